import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import type { Need } from '../../contract/need'
import type { RepairAction } from '../../contract/stages'
import { count } from '../../contract/words'
import { useContinue } from '../change/use-continue'
import { ask } from '../engine/transport'
import { headline } from '../kit/format'
import { Alert, Button } from '../kit/parts'
import { TrustTerms } from '../shell/Trust'

const KINDS: Record<Need['kind'], string> = {
  questions: 'Questions',
  blocked: 'Blocked',
  rework: 'Review failed',
  approval: 'Approval',
  trust: 'Trust',
  attention: 'Waiting',
}

const REWORK_MENU: [RepairAction, string, string][] = [
  ['fix-code', 'Fix the code', 'The plan is right, and the code falls short of it'],
  ['revise-plan', 'Revise the plan', 'The requirements are right, and the approach is not'],
  ['revise-requirements', 'Revise the requirements', 'What was asked of the code is wrong or incomplete'],
]

type Controls = ReturnType<typeof useContinue>

export function Decision({ card, hasHeading }: { card: Card; hasHeading: boolean }): ReactNode {
  const controls = useContinue(card)
  const failure = card.problem ?? card.error
  const need = failure ? null : card.need
  const [title, rest] = headline(need?.message ?? '')
  return (
    <>
      {hasHeading && (
        <div className="stack">
          <div className="row">
            <span className={need ? 'tag label warn' : 'tag label bad'}>{need ? KINDS[need.kind] : 'Stopped'}</span>
            <code className="soft">{card.name}</code>
          </div>
          <h1>{need ? title : card.problem ? 'Its files cannot be read' : `It stopped at ${card.stage}`}</h1>
          {rest && <p className="prose">{rest}</p>}
        </div>
      )}
      {failure && <pre className="output">{failure}</pre>}
      <Choices need={need} controls={controls} />
      {card.commentsToFix > 0 && (
        <div className="row">
          <Button disabled={controls.isBusy} onClick={() => controls.resume({ kind: 'decline' })}>
            Leave {count(card.commentsToFix, 'comment')} unfixed
          </Button>
        </div>
      )}
      <Alert>{controls.error}</Alert>
      {card.worktree && (
        <p className="soft worktree">
          Its files are in <code>{card.worktree}</code>
        </p>
      )}
    </>
  )
}

function Choices({ need, controls }: { need: Need | null; controls: Controls }): ReactNode {
  const { resume, run, isBusy } = controls
  const [text, setText] = useState('')
  const choice = (label: string, onClick: () => void, primary = false, title?: string): ReactNode => (
    <Button key={label} primary={primary} title={title} disabled={isBusy} onClick={onClick}>
      {label}
    </Button>
  )
  const answer = (): void => resume({ kind: 'answer', text })
  const field = (label: string, placeholder: string, rows: number, onSend?: () => void): ReactNode => (
    <textarea
      className="field"
      aria-label={label}
      placeholder={placeholder}
      rows={rows}
      value={text}
      onChange={({ target }) => setText(target.value)}
      onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && onSend?.()}
    />
  )

  switch (need?.kind) {
    case 'questions':
    case 'blocked':
      return (
        <div className="stack choices">
          {need.kind === 'questions' && (
            <ol className="questions">
              {need.questions.map((question, index) => (
                <li key={index}>{question}</li>
              ))}
            </ol>
          )}
          {field('Your answer', 'Answer in your own words. Ctrl+Enter sends it.', 4, answer)}
          <div className="row">
            {choice('Answer and continue', answer, true)}
            {need.kind === 'questions'
              ? choice('Go on with its assumptions', () => resume({ kind: 'force' }))
              : choice('Try again', () => resume())}
          </div>
        </div>
      )
    case 'rework':
      return (
        <div className="stack choices">
          <h2 className="label soft">What next</h2>
          {field('A note for the worker', 'A note for the worker and the reviewer, if you have one', 2)}
          <div className="row">
            {REWORK_MENU.map(([action, label, when], index) =>
              choice(label, () => resume({ kind: 'rework', action, note: text }), index === 0, when),
            )}
            {choice(
              'Review it again',
              () => resume({ kind: 'review-again' }),
              false,
              'After you have changed the code, the plan or the setup yourself',
            )}
          </div>
        </div>
      )
    case 'approval':
      return (
        <div className="stack choices">
          {need.items.map(({ key, label }) => (
            <pre key={key} className="output">
              {label}
            </pre>
          ))}
          <div className="row">
            {choice('Approve and continue', () => resume({ kind: 'approve' }), true)}
            {need.canDecline
              ? choice('Decline', () => resume({ kind: 'decline' }))
              : choice('Check again', () => resume())}
          </div>
        </div>
      )
    case 'trust':
      return (
        <div className="stack choices">
          <TrustTerms request={need.request} />
          <div className="row">
            {choice(
              'Trust and continue',
              () => run(() => ask('repository.trust', { digest: need.request.digest }).then(() => resume())),
              true,
            )}
            {choice('Check again', () => resume())}
          </div>
        </div>
      )
    default:
      return <div className="row">{choice(need ? 'Continue' : 'Try again', () => resume(), true)}</div>
  }
}
