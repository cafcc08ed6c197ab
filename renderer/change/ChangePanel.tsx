import './change.css'
import type { ReactNode } from 'react'
import type { Card, ChangeDetail } from '../../contract/change'
import { placeOf, type Review } from '../../contract/review'
import { STAGES } from '../../contract/stages'
import { count } from '../../contract/words'
import { useDetail } from '../engine/hooks'
import { ask } from '../engine/transport'
import { dollars, headline, joined } from '../kit/format'
import { Alert, Button, WebLink } from '../kit/parts'
import { needsPerson, pullNumber, STAGE_NAMES, standingOf } from './standing'
import { useContinue } from './use-continue'

interface Props {
  card: Card
  onClose: () => void
  onDecide?: () => void
}

export function ChangePanel({ card, onClose, onDecide }: Props): ReactNode {
  const detail = useDetail(card)
  const { text, tone } = standingOf(card)
  return (
    <aside className="change-panel" aria-label={card.title}>
      <header className="stack">
        <div className="spread">
          <span className="mono soft clip">{card.name}</span>
          <button type="button" className="quiet" onClick={onClose}>
            Close <kbd>esc</kbd>
          </button>
        </div>
        <h1>{card.title}</h1>
        {detail?.sentence && detail.sentence !== card.title && <p className="soft sentence">{detail.sentence}</p>}
        <ol className="stage-track">
          {STAGES.map((stage) => (
            <li
              key={stage}
              data-state={card.progress[stage]}
              aria-label={`${STAGE_NAMES[stage]}: ${card.progress[stage]}`}
            >
              {STAGE_NAMES[stage]}
            </li>
          ))}
        </ol>
        {!card.archived && <p className={tone}>{text}</p>}
        <Actions card={card} onDecide={onDecide} />
        {card.notices.map((notice) => (
          <p key={notice} className="notice">
            {notice}
          </p>
        ))}
      </header>
      {detail && <Work detail={detail} />}
      {card.worktree && (
        <Section title="Worktree">
          <code className="soft">{card.worktree}</code>
        </Section>
      )}
    </aside>
  )
}

function Actions({ card, onDecide }: Omit<Props, 'onClose'>): ReactNode {
  const { resume, run, isBusy, error } = useContinue(card)
  const isIdle = !card.activity && !card.archived
  const pull = card.prs.at(-1)
  return (
    <>
      <div className="row">
        {card.activity && <Button onClick={() => run(() => ask('work.stop', { work: card.name }))}>Stop</Button>}
        {isIdle && needsPerson(card) && (
          <Button primary onClick={onDecide}>
            See what it needs
          </Button>
        )}
        {isIdle && !card.finished && !needsPerson(card) && (
          <Button primary disabled={isBusy} onClick={() => resume()}>
            Continue
          </Button>
        )}
        {isIdle && card.mergeInto && (
          <Button primary disabled={isBusy} onClick={() => run(() => ask('change.merge', { change: card.name }))}>
            Merge into {card.mergeInto}
          </Button>
        )}
        {pull && (
          <WebLink url={pull} primary={card.finished}>
            Pull request {pullNumber(pull)} ↗
          </WebLink>
        )}
        {card.compareUrl && <WebLink url={card.compareUrl}>Open a pull request ↗</WebLink>}
        {isIdle && pull && card.finished && card.worktree && (
          <Button disabled={isBusy} onClick={() => resume({ kind: 'check-comments' })}>
            Check for comments
          </Button>
        )}
      </div>
      <Alert>{error ?? (card.archived && card.problem)}</Alert>
    </>
  )
}

function Work({ detail: { tasks, reviews, jobs, card } }: { detail: ChangeDetail }): ReactNode {
  return (
    <>
      {tasks.length > 0 && (
        <Section title="Tasks" aside={`${card.tasks.done} of ${card.tasks.total}`}>
          {tasks.map(({ text, done }) => (
            <Marked key={text} mark={done ? '✓' : '○'} tone={done ? 'good' : 'soft'}>
              {text}
            </Marked>
          ))}
        </Section>
      )}
      {reviews.map((review, index) => <ReviewSection key={index} review={review} number={index + 1} />).reverse()}
      {jobs.length > 0 && (
        <Section title="Jobs" aside={dollars(card.costUsd)}>
          {jobs.map(({ folder, name, agent, outcome, seconds, costUsd }) => (
            <div key={folder} className="spread" title={folder}>
              <Marked mark={outcome === 'accepted' ? '✓' : '✗'} tone={outcome === 'accepted' ? 'good' : 'bad'}>
                {name} <span className="soft">{joined(agent, outcome !== 'accepted' && outcome)}</span>
              </Marked>
              <span className="mono soft">{joined(dollars(costUsd), `${seconds}s`)}</span>
            </div>
          ))}
        </Section>
      )}
    </>
  )
}

function ReviewSection({ review, number }: { review: Review; number: number }): ReactNode {
  const { verdict, coverage, verify, findings, acceptance, discarded } = review
  return (
    <Section
      title={`Review ${number}: ${verdict === 'pass' ? 'passed' : 'failed'}`}
      aside={`${coverage.accounted} of ${count(coverage.total, 'hunk')}`}
    >
      {findings.map((finding, index) => (
        <Marked key={index} mark={finding.severity === 'must-fix' ? '✗' : '!'} tone={finding.severity}>
          <details>
            <summary>
              {headline(finding.issue)[0]} <code className="soft">{placeOf(finding)}</code>
            </summary>
            <p className="soft">{joined(finding.severity, headline(finding.issue)[1])}</p>
          </details>
        </Marked>
      ))}
      {discarded.map((finding, index) => (
        <Marked key={index} mark="–" tone="soft">
          <span className="soft">Discarded for misquoting: {finding.issue}</span>
        </Marked>
      ))}
      {verify.map(({ command, passed }, index) => (
        <Marked key={index} mark={passed ? '✓' : '✗'} tone={passed ? 'good' : 'bad'}>
          <code>{command}</code>
        </Marked>
      ))}
      {acceptance.map(({ id, text, met, evidence }) => (
        <Marked key={id} mark={met ? '✓' : '✗'} tone={met ? 'good' : 'bad'}>
          <details>
            <summary>{`${id} ${text}`}</summary>
            <p className="soft">{evidence}</p>
          </details>
        </Marked>
      ))}
    </Section>
  )
}

function Section({ title, aside, children }: { title: string; aside?: string; children: ReactNode }): ReactNode {
  return (
    <section>
      <div className="spread soft">
        <h2 className="label">{title}</h2>
        <span className="mono">{aside}</span>
      </div>
      {children}
    </section>
  )
}

function Marked({ mark, tone, children }: { mark: string; tone: string; children: ReactNode }): ReactNode {
  return (
    <div className="marked">
      <span className={tone}>{mark}</span>
      <div>{children}</div>
    </div>
  )
}
