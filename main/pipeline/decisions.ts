import { isIntakeConfirmation, isIssueEdit, isPlanApproval, itemsToApprove } from '../../contract/approvals'
import { isRepairingMerge } from '../../contract/attention'
import type { Card, Decision } from '../../contract/change'
import { isStepConsent } from '../../contract/enforcement-words'
import { UsageError } from '../../contract/errors'
import type { Need } from '../../contract/need'
import { planStopOf } from '../../contract/plan-review-words'
import { roundsStopOf } from '../../contract/rounds-words'
import { isSettled } from '../../contract/stages'
import { isAboutUnclaimed } from '../../contract/unclaimed'
import { shellWord } from '../../contract/words'
import { readStatus } from '../changes/status'
import { moveStage } from '../changes/status-writer'
import { abandonMerge } from './base-merge'
import type { ChangeRun } from './change-run'
import { wishForCopilot } from './copilot-review'
import { checkSending, sendComments } from './line-comments'
import { requireBasePushed, requireUnmerged } from './local-merge'
import { answerPlanStop, overrulePlanReview, restartPlanLoop } from './plan-review/loop'
import { repairAfresh } from './stages/inspect'
import { reviewAgain } from './stages/review'
import { chargeRepair, dropFixes } from './stages/rework'
import { findingsSettled, settle } from './unsettled'

export const takesAnswer = (need: Need | null): boolean =>
  need?.kind === 'questions' || need?.kind === 'blocked' || isPlanApproval(need) || isIntakeConfirmation(need)

/** Refuses a decision that nothing is waiting for, before anything is made or changed. */
export function checkDecision(card: Card, decision: Decision): void {
  const { kind } = decision
  const { need, progress, prs, commentsToFix, compareUrl, stackedOn, isStranded } = card
  if (kind === 'send-comments') return checkSending(card)
  const hasFailed = need?.kind === 'rework' || (progress.review === 'failed' && !card.running)
  const planStop = planStopOf(need)
  const unshipped = prs.length > 0 ? 'It must go through ship again first.' : 'It has no pull request yet.'
  const fits: Record<typeof kind, [fits: boolean, otherwise: string]> = {
    answer: [takesAnswer(need), 'It has asked no question to answer.'],
    force: [!isSettled(progress.intake), 'It is already past the confidence gate, which is all that can be forced.'],
    rework: [hasFailed, 'It has no failed review to rework.'],
    'review-again': [
      planStop ? planStop.ending === 'unproven' : hasFailed || Boolean(roundsStopOf(need)?.canReviewAgain),
      planStop
        ? 'The findings on its plan stand. Answer them, or edit the plan.'
        : 'It has no failed review to repeat.',
    ],
    regardless: [
      planStop?.canOverrule ?? false,
      planStop
        ? 'An issue tracks it, so its plan must pass. Answer, or edit the plan.'
        : 'No plan review has stopped it.',
    ],
    settle: [need?.kind === 'unsettled', 'No finding in it waits for your decision.'],
    approve: [
      need?.kind === 'approval',
      takesAnswer(need) ? 'It waits for an answer: use --answer.' : 'Nothing in it waits for approval.',
    ],
    decline: [
      (need?.kind === 'approval' && need.canDecline) ||
        commentsToFix > 0 ||
        Boolean(card.watch?.repairing.length) ||
        isRepairingMerge(card),
      'Nothing in it can be declined.',
    ],
    'repair-pull': [
      (Boolean(card.watch ?? card.mergeConflicts) || isRepairingMerge(card)) && progress.ship === 'done',
      card.mergeInto ? 'No merge of it has met a conflict.' : 'It has no open pull request that Slipway shipped.',
    ],
    'open-pull': [compareUrl !== null || card.pull?.state === 'closed', 'It is not waiting for a pull request.'],
    unstack: [
      isStranded,
      stackedOn
        ? `${stackedOn.change} may still merge. Abandon it first. If you closed its pull request, "slipway pr ${shellWord(stackedOn.change)}" reads that.`
        : 'It is not stacked on another.',
    ],
    'ask-copilot': [prs.length > 0 && progress.ship === 'done', unshipped],
    'check-comments': [prs.length > 0 && progress.ship === 'done', unshipped],
  }
  const [fit, otherwise] = fits[kind]
  if (!fit) throw new UsageError(`That does not apply to this change. ${otherwise}`)
  if (decision.kind === 'settle') findingsSettled(need, decision)
  keysDecided(need, decision)
}

/** The keys of the items that a yes or a no is for. */
function keysDecided(need: Need | null, decision: Decision): string[] {
  const keys = itemsToApprove(need).map(({ key }) => key)
  const only = decision.kind === 'approve' || decision.kind === 'decline' ? decision.only : undefined
  if (!only) return keys
  if (only.length === 0) throw new UsageError('Nothing is chosen. Choose at least one of the items.')
  return only.map((name) => {
    const key = keys.find((each) => each === name || each.startsWith(`${name}:`))
    if (!key) throw new UsageError(`${name} does not wait for approval, or has changed since it was shown. Look again.`)
    return key
  })
}

export const reopensFinished = (decision?: Decision): boolean =>
  decision !== undefined &&
  ['check-comments', 'ask-copilot', 'repair-pull', 'open-pull', 'send-comments', 'unstack'].includes(decision.kind)

async function orderWorkOn(run: ChangeRun, answer: string): Promise<void> {
  const { record, changeFolder } = run
  const { need, goal } = record.data
  if (planStopOf(need)) return answerPlanStop(run)
  if (goal && (await run.extensions.rounds()).takeAnswer(run, answer)) return
  if (isPlanApproval(need)) record.set({ planOwed: true })
  if (readStatus(changeFolder).progress.intake === 'ready') moveStage(changeFolder, 'reset', 'intake', 'answered')
}

/** Writes a person's decision to disk. The next step then follows from the files, as always. */
export async function recordDecision(run: ChangeRun, decision: Decision): Promise<void> {
  const { record, changeFolder } = run
  const { need, guidance, approved, declined, feedback, repairs, repair, stackedOn, shipped } = record.data
  const { progress } = readStatus(changeFolder)
  const keys = keysDecided(need, decision)
  const planStop = planStopOf(need)
  // A decision's last write, which closes the question too. So one that is given again after a crash counts once.
  const remember = (said: string): void => {
    const asked = need?.kind === 'questions' ? need.questions.join('\n') : (need?.message ?? '')
    record.set({ guidance: [...guidance, { asked, said }], need: null })
  }

  switch (decision.kind) {
    case 'answer':
      await orderWorkOn(run, decision.text)
      return remember(decision.text)
    case 'force':
      return record.set({ forced: true })
    case 'rework':
      if (!repair) chargeRepair(run, feedback ? 'feedback' : 'review', decision.action)
      if (decision.note && !(repair && guidance.at(-1)?.said === decision.note)) remember(decision.note)
      return
    case 'review-again':
      if (roundsStopOf(need)) return (await run.extensions.rounds()).lookAgain(run)
      return planStop ? restartPlanLoop(run) : reviewAgain(run)
    case 'regardless':
      return planStop && overrulePlanReview(run, planStop.review)
    case 'settle':
      return settle(run, decision)
    case 'approve':
      return record.set({ approved: [...approved, ...keys] })
    case 'decline':
      if (isStepConsent(need) || isIssueEdit(need) || isAboutUnclaimed(need))
        return record.set({ declined: [...declined, ...keys] })
      await abandonMerge(run)
      if (shipped === 'local') record.set({ inspectOwed: false })
      return feedback ? dropFixes(run) : record.set({ declined: [...declined, ...keys] })
    case 'repair-pull':
      if (shipped === 'local') {
        await requireUnmerged(run)
        await requireBasePushed(run)
      }
      return repairAfresh(run)
    case 'open-pull':
      if (isSettled(progress.ship)) moveStage(changeFolder, 'reset', 'ship')
      return
    case 'unstack':
      return record.set({ stackedOn: stackedOn && { ...stackedOn, isLifted: true } })
    case 'send-comments':
      return sendComments(run, decision.comments)
    case 'ask-copilot':
      wishForCopilot(run)
      return recordDecision(run, { kind: 'check-comments' })
    case 'check-comments':
      if (!isSettled(progress['review-pr'])) return
      record.set({ repairs: { ...repairs, feedback: [] } })
      return moveStage(changeFolder, 'reset', 'review-pr')
  }
}
