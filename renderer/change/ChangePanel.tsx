import './change.css'
import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import { STAGES } from '../../contract/stages'
import { useDetail } from '../engine/hooks'
import { ask } from '../engine/transport'
import { takeFocus } from '../kit/keys'
import { Alert, Button, WebLink } from '../kit/parts'
import { needsPerson, pullNumber, STAGE_NAMES, standingOf } from './standing'
import { useContinue } from './use-continue'
import { Section, Work } from './Work'

interface Props {
  card: Card
  onClose: () => void
  onDecide?: () => void
}

export function ChangePanel({ card, onClose, onDecide }: Props): ReactNode {
  const detail = useDetail(card)
  const { text, tone } = standingOf(card)
  return (
    <aside className="change-panel" aria-label={card.title} ref={takeFocus} tabIndex={-1}>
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
  const [hasChecked, setHasChecked] = useState(false)
  return (
    <>
      <div className="row">
        {card.activity && <Button onClick={() => run(() => ask('work.stop', { work: card.name }))}>Stop</Button>}
        {card.activity?.isPerson && (
          <Button primary onClick={() => run(() => ask('change.handBack', { change: card.name }))}>
            Hand back
          </Button>
        )}
        {card.waiting?.startsWith('Usage limit') && (
          <Button onClick={() => run(() => ask('workers.unpause', {}))}>Try now</Button>
        )}
        {!card.archived && needsPerson(card) && (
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
        {isIdle && card.compareUrl && (
          <Button
            disabled={isBusy}
            title="For when Slipway has a GitHub token"
            onClick={() => resume({ kind: 'open-pull' })}
          >
            Let Slipway open it
          </Button>
        )}
        {isIdle && pull && card.finished && card.worktree && (
          <Button disabled={isBusy} onClick={() => resume({ kind: 'check-comments' }, () => setHasChecked(true))}>
            Check for comments
          </Button>
        )}
        {card.worktree && (
          <Button onClick={() => run(() => ask('change.shell', { change: card.name }))}>Open a shell</Button>
        )}
      </div>
      {hasChecked && isIdle && card.finished && <p className="soft">No comment waits for an answer.</p>}
      <Alert>{error ?? (card.archived && card.problem)}</Alert>
    </>
  )
}
