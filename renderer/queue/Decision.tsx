import { lazy, type ReactNode, Suspense } from 'react'
import { isIntakeConfirmation, isIssueEdit, isPlanApproval } from '../../contract/approvals'
import { isRepairingMerge, problemHeadline } from '../../contract/attention'
import type { Card } from '../../contract/change'
import { isCommandTrust, isStepConsent } from '../../contract/enforcement-words'
import type { Need } from '../../contract/need'
import { planStopOf } from '../../contract/plan-review-words'
import { roundsStopOf } from '../../contract/rounds-words'
import { isAboutUnclaimed } from '../../contract/unclaimed'
import { count } from '../../contract/words'
import { beginChoices } from '../begin/actions'
import { roundsFigures } from '../cards/standing'
import { type Controls, useContinue } from '../cards/use-continue'
import { KeyedButtons } from '../commands/KeyedButtons'
import { type Command, useCommands } from '../commands/commands'
import { Inline } from '../kit/Inline'
import { headline } from '../kit/format'
import { Alert } from '../kit/parts'
import { DocumentView } from '../page/DocumentView'
import { STOP_NAMES, withoutCommand } from '../rounds/offers'
import { recoverChoices } from '../stages/actions'
import { ChangePane } from '../terminals/WorkerPane'
import { waitChoices } from '../ties/actions'
import { Choices } from './Choices'
import { Unsettled } from './Unsettled'

const StopChoices = lazy(() => import('../rounds/StopChoices'))

const KINDS: Record<Need['kind'], string> = {
  questions: 'Questions',
  blocked: 'Blocked',
  rework: 'Review failed',
  unsettled: 'Open question',
  approval: 'Approval',
  trust: 'Trust',
  worker: 'Worker',
  attention: 'Waiting',
}

function tagOf(need: Need, { planIssue }: Card): string {
  if (need.kind === 'attention' && planIssue?.blocked) return 'Blocked'
  const stop = roundsStopOf(need)
  if (stop) return STOP_NAMES[stop.reason]
  if (planStopOf(need)) return 'Plan review'
  if (isCommandTrust(need)) return 'Acceptance'
  if (isStepConsent(need)) return 'Effect'
  if (isAboutUnclaimed(need)) return 'After a crash'
  return isIssueEdit(need) ? 'Edited on GitHub' : KINDS[need.kind]
}

interface Props {
  card: Card
  sentence: string | null
  hasHeading: boolean
}

export function Decision({ card, sentence, hasHeading }: Props): ReactNode {
  const controls = useContinue(card)
  const failure = card.problem ?? card.error
  const need = failure ? null : card.need
  const [title, rest] = openingOf(card, need, sentence)
  const inHand = card.watch?.repairing ?? []
  const isForCommentsAlone = card.commentsToFix > 0 && inHand.length <= 1
  const tag = need?.kind === 'rework' && inHand.length > 0 ? 'Pull request' : need && tagOf(need, card)
  const leave = {
    id: 'queue.leaveComments',
    label: `Leave ${isForCommentsAlone ? count(card.commentsToFix, 'comment') : 'it'} unfixed`,
    key: 'x',
    run: () => controls.resume({ kind: 'decline' }),
  }
  const leaving = card.commentsToFix + inHand.length > 0 || isRepairingMerge(card) ? [leave] : []
  const hasChoices =
    need?.kind !== 'worker' && need?.kind !== 'unsettled' && !isPlanApproval(need) && !isIntakeConfirmation(need)
  const type = (): void => document.querySelector<HTMLElement>('.sheet :is(textarea, .budget input)')?.focus()
  const takesText = need !== null && ['worker', 'questions', 'blocked', 'rework'].includes(need.kind)
  const typing = need?.kind === 'worker' ? 'Type to it' : need?.kind === 'rework' ? 'Type a note' : 'Type an answer'
  useCommands('This item', takesText ? [{ id: 'queue.type', label: typing, key: 't', run: type }] : [])
  return (
    <>
      {hasHeading && (
        <div className="stack">
          <div className="row">
            <span className={need ? 'tag label warn' : 'tag label bad'}>{tag ?? 'Stopped'}</span>
            <code className="soft">{card.name}</code>
          </div>
          <h1>
            <Inline>{title}</Inline>
          </h1>
          {rest && (
            <p className="prose">
              <Inline>{rest}</Inline>
            </p>
          )}
        </div>
      )}
      {!hasHeading && card.adopted && <p className="notice">{need?.message}</p>}
      {inHand.map((what) => (
        <p key={what} className="notice">
          Still open on its pull request: {what}
        </p>
      ))}
      {failure && <pre className="output whole">{failure}</pre>}
      <Ways card={card} need={need} controls={controls} leaving={leaving} />
      {!hasChoices && leaving.length > 0 && <KeyedButtons choices={leaving} isBusy={controls.isBusy} />}
      <Alert>{controls.error}</Alert>
      {card.planIssue?.phase === 'blocked' && (
        <p className="notice">Issue #{card.planIssue.number} shows as blocked until this is settled.</p>
      )}
    </>
  )
}

interface WaysProps {
  card: Card
  need: Need | null
  controls: Controls
  leaving: Command[]
}

/** The ways in which a person can meet the need. */
function Ways({ card, need, controls, leaving }: WaysProps): ReactNode {
  if (need?.kind === 'worker') {
    return (
      <div className="framed-pane">
        <ChangePane card={card} />
      </div>
    )
  }
  if (need?.kind === 'unsettled') return <Unsettled need={need} controls={controls} />
  const stop = roundsStopOf(need)
  if (stop) {
    return (
      <Suspense>
        <p className="soft">{roundsFigures(card)}</p>
        <StopChoices key={card.name} card={card} stop={stop} />
      </Suspense>
    )
  }
  if (isPlanApproval(need)) return <DocumentView key={card.name} card={card} name="plan" />
  if (isIntakeConfirmation(need)) return <DocumentView key={card.name} card={card} name="intake" />
  const recovering = recoverChoices(card).map((choice) => ({ ...choice, key: 'r' }))
  const more = [...recovering, ...beginChoices(card), ...waitChoices(card), ...leaving]
  return <Choices key={card.name} change={card.name} lane={card.lane} more={more} need={need} controls={controls} />
}

function openingOf(card: Card, need: Need | null, sentence: string | null): [title: string, rest: string] {
  if (!need) return [card.problem ? problemHeadline(card) : `It stopped at ${card.stage}`, '']
  if (need.kind === 'worker')
    return [
      headline(need.message)[0],
      'It is still running. Press t, or click its terminal, to type to it. Ctrl+] leaves.',
    ]
  if (roundsStopOf(need)) return headline(withoutCommand(need.message))
  if (need.kind !== 'questions') return headline(need.message)
  const asked = sentence && sentence !== card.title ? `You asked: ${sentence}\n` : ''
  return [card.title, `${asked}${headline(need.message)[0]}, so no code has been written yet.`]
}
