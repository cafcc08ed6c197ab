import { type ReactNode, useState } from 'react'
import type { ChangeDetail } from '../../contract/change'
import type { LedgerRow } from '../../contract/rounds'
import { clockTime } from '../../contract/words'
import { showRoundDiff } from '../diff/offers'
import { ItemRow } from '../findings/ItemRow'
import { coverageOf, itemsOf } from '../findings/items'
import { Facts } from '../kit/Facts'
import { duration } from '../kit/format'
import { Button, Marked } from '../kit/parts'
import { Transcript } from '../terminals/Transcript'
import { adviceRows } from './Decided'

export function RoundDetail({ detail: { card, jobs }, round }: { detail: ChangeDetail; round: LedgerRow }): ReactNode {
  const { occasion, notes, advice, review, checks, from, to } = round
  const [reading, setReading] = useState(-1)
  const [first, end] = round.jobs
  const items = review ? itemsOf(review) : []
  return (
    <div className="stack round-detail">
      <Facts
        rows={[
          ['Began', `${clockTime(Date.parse(round.startedAt))}${round.worker && `, by ${round.worker}`}`],
          [round.role === 'deep-review' ? 'Why' : 'Question', occasion ?? ''],
          ...(advice ? [['Advice', advice.decision], ...adviceRows(advice)] : []),
          ['Established', notes?.established.join('\n') ?? ''],
          ['Tried', notes?.tried.join('\n') ?? ''],
          ['Assumed', notes?.assumptions.join('\n') ?? ''],
          ['Handed on', notes?.next ?? ''],
          ['Coverage', review ? coverageOf(review) : ''],
        ]}
      />
      {checks.map(({ command, passed, seconds, output }, index) => (
        <Marked key={index} mark={passed ? '✓' : '✗'} tone={passed ? 'good' : 'bad'}>
          <details open={!passed}>
            <summary>
              <code>{command}</code>{' '}
              <span className="soft">
                {passed ? 'passed' : 'failed'} in {duration(seconds)}, run by Slipway
              </span>
            </summary>
            <pre className="output" tabIndex={0}>
              {output || 'It printed nothing.'}
            </pre>
          </details>
        </Marked>
      ))}
      {review && items.length > 0 && (
        <ul className="rows cycle">
          {items.map((item, index) => (
            <ItemRow key={index} item={item} review={review} />
          ))}
        </ul>
      )}
      <div className="row">
        {from === to ? (
          <span className="soft">It changed no file.</span>
        ) : (
          <Button onClick={() => showRoundDiff(card.name, round.number)}>Show its diff</Button>
        )}
        {jobs.slice(first, end).map(({ name }, index) => (
          <button key={index} type="button" className="chip" onClick={() => setReading(first + index)}>
            Transcript of job {first + index + 1}, {name}
          </button>
        ))}
      </div>
      {jobs[reading] && (
        <Transcript change={card.name} job={jobs[reading]} number={reading + 1} onClose={() => setReading(-1)} />
      )}
    </div>
  )
}
