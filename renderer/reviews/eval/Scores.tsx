import type { ReactNode } from 'react'
import type { Score } from '../../../contract/eval'
import { EXTRA_WORDS, KEY_NOTE, OUTCOME_WORDS, precisionOf, recallOf, scoreRows } from '../../../contract/eval-words'
import { reviewerInWords } from '../../../contract/preflight-words'
import { Facts } from '../../kit/Facts'
import { joined } from '../../kit/format'
import { Marked } from '../../kit/parts'

export function Scores({ scores }: { scores: Score[] }): ReactNode {
  return (
    <section className="sheet" aria-label="Scores">
      <header>
        <h1>Scores</h1>
        <p className="soft">{KEY_NOTE}</p>
      </header>
      <div>
        {scores.map((score, index) => (
          <details key={score.id} className="score" open={index === 0}>
            <summary>
              <b>{reviewerInWords(score.reviewer)}</b> <span>Recall {recallOf(score)}</span>{' '}
              <span>Precision {precisionOf(score)}</span>{' '}
              <span className="soft">
                {joined(score.at.slice(0, 10), ...score.rulesets.map(({ name, version }) => `${name} v${version}`))}
              </span>
            </summary>
            <Details score={score} />
          </details>
        ))}
      </div>
    </section>
  )
}

function Details({ score }: { score: Score }): ReactNode {
  return (
    <div className="score-details">
      <div className="stack remarks">
        {score.defects.map(({ subject, arrival, about, outcome, said }) => (
          <Marked key={subject} {...(outcome === 'found' ? { mark: '✓', tone: 'good' } : { mark: '✗', tone: 'bad' })}>
            {joined(subject, arrival, OUTCOME_WORDS[outcome])}
            <small className="soft">{said ? `It said: ${said}` : about}</small>
          </Marked>
        ))}
        {score.extras.map(({ kind, place, issue }, index) => (
          <Marked key={index} mark="+" tone="warn">
            {joined(place, EXTRA_WORDS[kind])}
            <small className="soft">{issue}</small>
          </Marked>
        ))}
      </div>
      <div className="stack">
        <Facts rows={scoreRows(score)} />
        {score.notes.map(({ text }) => (
          <p key={text} className="soft remark">
            {text}
          </p>
        ))}
      </div>
    </div>
  )
}
