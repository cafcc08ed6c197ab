import type { ReactNode } from 'react'
import type { RuledReview } from '../../../contract/kept-review'
import { reviewerInWords } from '../../../contract/preflight-words'
import { spendingWords } from '../../../contract/progress-words'
import { shortCommit } from '../../../contract/pull-rules'
import { NO_VERIFY } from '../../../contract/review-words'
import { examinedWords, pairOf, standing } from '../../../contract/ruling-words'
import { clockTime, listSome } from '../../../contract/words'
import { Facts } from '../../kit/Facts'
import { joined } from '../../kit/format'
import { Button, WebLink } from '../../kit/parts'
import { openPage } from '../../places/place'
import { SetVerify } from '../../settings/SetVerify'
import { showAdopt } from '../AdoptDialog'
import { DeleteButton } from '../History'
import { Part, Prose } from './FindingDetail'

const MOST_FILES_NAMED = 30

export function About({ review }: { review: RuledReview }): ReactNode {
  const { id, depth, origin, pins, reviewer, rules, spent, notes, description, verify, acceptance, examined } = review
  const record = [
    ...pins.map((pin) => [
      pin.repo ?? 'Pins',
      joined(pairOf(pin), [pin.base, pin.head].filter(Boolean).map(shortCommit).join('..')),
    ]),
    [
      'Reviewer',
      depth === 'deep' ? reviewerInWords(reviewer) : joined(reviewer.provider, reviewer.model, reviewer.effort),
    ],
    ['Rulesets', rules.rulesets.map(({ name, version }) => `${name} v${version}`).join(', ')],
    ['Also read', listSome(examined?.chainFiles ?? [], MOST_FILES_NAMED)],
    ['Began', clockTime(Date.parse(review.startedAt))],
    ['Spent', joined(...spendingWords(spent))],
    ['Id', id],
  ]
  return (
    <>
      <div className="stack">
        <h1>{standing(review).length === 0 ? 'No findings to decide' : 'What was examined'}</h1>
        <Prose>{`${examinedWords(review)} Code gave the verdict, and your decisions do not change it.`}</Prose>
      </div>
      {notes.length > 0 && (
        <Part title="Left out, and other notes">
          {notes.map(({ text }, index) => (
            <p key={index} className="prose">
              {text} {text === NO_VERIFY && <SetVerify review={review} />}
            </p>
          ))}
        </Part>
      )}
      {verify.length + acceptance.length > 0 && (
        <Part title="Checks">
          {verify.map(({ command, passed, output }, index) => (
            <div key={index} className="stack">
              <p>
                <Mark isGood={passed} /> <code>{command}</code>
              </p>
              {!passed && (
                <pre className="output" tabIndex={0}>
                  {output}
                </pre>
              )}
            </div>
          ))}
          {acceptance.map(({ id, text, met, evidence }) => (
            <p key={id}>
              <Mark isGood={met} /> {id} {text} <span className="soft">{evidence}</span>
            </p>
          ))}
        </Part>
      )}
      {description && (
        <Part title="What it was said to do">
          <Prose>{description}</Prose>
        </Part>
      )}
      <Facts rows={record} />
      <div className="row">
        {origin.kind === 'pull' && <WebLink url={origin.url}>Open #{origin.number}</WebLink>}
        {origin.kind === 'change' && <Button onClick={() => openPage(origin.change)}>Open the change</Button>}
        {origin.kind === 'branch' && <Button onClick={() => void showAdopt(pins[0].branch)}>Adopt…</Button>}
        <DeleteButton review={id} />
      </div>
    </>
  )
}

const Mark = ({ isGood }: { isGood: boolean }): ReactNode => (
  <span className={isGood ? 'good' : 'bad'} role="img" aria-label={isGood ? 'Passes' : 'Fails'}>
    {isGood ? '✓' : '✗'}
  </span>
)
