import { isSettled, type Stage } from '../../contract/stages'
import { count, listSome } from '../../contract/words'
import { openStage } from '../changes/transitions'
import { faultsOf } from '../review/verdict'
import type { ChangeRecord } from '../store/change-record'
import { planReviewStep, type PlanReviewStep } from './plan-review/next'
import { codeReviewPolicy, decideRepair, FEEDBACK_POLICY, type LoopName, STOP_WORDS } from './repair-loop'
import type { PipelineState, Step, Work } from './steps'
import { isWaived } from './waiver'

/** The whole control flow of the pipeline, as a pure function. A restart asks it again, and gets the same answer. */
export function nextStep(state: PipelineState): Step {
  const { progress, record } = state
  if (areRecordsDue(state)) return { do: 'push-records' }
  const stage = openStage(progress)
  if (!stage || isSettled(progress[state.until])) return { do: 'stop' }
  if (record.gitSettings === null || record.setupOwed) return { do: 'furnish' }
  if (progress[stage] === 'pending') return { do: 'move', event: 'start', stage }
  // Anything can write to the status, and only the ledger says that a goal is met.
  if (state.isGoalOpen && stage !== 'intake')
    return stage === 'apply' ? { do: 'rounds' } : { do: 'move', event: 'reset', stage: 'apply' }
  // A skip, a reset or an edit can find a later stage open, and none is a way round the plan's review or the link.
  const isHeldBack = stage !== 'intake' && state.tracked && (beforeCode(state) ?? planStep(state))
  return isHeldBack ? authorStep(state) : BY_STAGE[stage](state)
}

/** They are owed before the status moves, so that no crash loses the debt, and due only once it has. */
const areRecordsDue = ({ progress, record }: Pick<PipelineState, 'progress' | 'record'>): boolean =>
  record.recordsOwed && isSettled(progress.ship) && !(record.shipped === 'local' && progress['review-pr'] === 'active')

/** Whether `nextStep` may read what follows from the code. To find that out, git has to look at every file. */
export function restsOnCode({
  progress,
  record,
  until,
}: Pick<PipelineState, 'progress' | 'record' | 'until'>): boolean {
  if (!isSettled(progress.apply) || isSettled(progress[until])) return false
  if (areRecordsDue({ progress, record })) return false
  const stage = openStage(progress)
  if (stage === 'review') return progress.review === 'failed'
  return stage !== 'review-pr' || record.feedback !== null
}

const BY_STAGE: Record<Stage, (state: PipelineState) => Step> = {
  intake: ({ progress }) => ({ do: progress.intake === 'ready' ? 'gate' : 'intake' }),
  apply: authorStep,
  review(state) {
    const { progress, record } = state
    // fab-kit can leave it there, and only an active review can fail.
    if (progress.review === 'ready') return { do: 'move', event: 'reset', stage: 'review' }
    if (progress.review !== 'failed') {
      return state.hasOpenTasks && progress.apply === 'done'
        ? { do: 'move', event: 'reset', stage: 'apply' }
        : { do: 'review' }
    }
    // The status can say `failed` with no findings on record, as when fab-kit ran the review.
    return record.repair || record.reviews.at(-1)?.verdict === 'fail'
      ? repairStep(state, 'review')
      : { do: 'offer-rework', message: 'Review failed.' }
  },
  hydrate: (state) => whilePassHolds(state, 'hydrate'),
  ship: (state) => whilePassHolds(state, 'ship'),
  'review-pr'(state) {
    if (state.progress['review-pr'] === 'failed') return { do: 'move', event: 'start', stage: 'review-pr' }
    switch (state.record.feedback) {
      case null:
        return { do: state.record.inspectOwed ? 'inspect' : 'triage' }
      case 'unresolved':
        return repairStep(state, 'feedback')
      case 'repairing':
        return authorStep(state)
      case 'reviewing':
        return { do: 'review-repair' }
      case 'pushing':
        return whilePassHolds(state, 'push-fixes')
      case 'replying':
        return { do: 'reply' }
    }
  },
}

function authorStep(state: PipelineState): Step {
  if (state.record.planOwed || !state.hasPlan) return { do: 'plan' }
  return planStep(state) ?? { do: beforeCode(state) ?? 'apply' }
}

const planStep = ({ record, planTerms, tracked }: PipelineState): PlanReviewStep | null =>
  planTerms ? planReviewStep(record, planTerms, Boolean(tracked)) : null

/** What stands between a tracked change's plan and any work on its code. */
function beforeCode({ tracked }: PipelineState): Work | null {
  if (tracked?.isPlanOnly) return 'rest'
  return tracked && !tracked.isLinked ? 'link-branch' : null
}

/** The status file is not evidence of a review, since anything can write to it. Only Slipway's own record is. */
function passHolds(reviews: ChangeRecord['reviews'], code: string): boolean {
  const last = reviews.at(-1)
  return last?.verdict === 'pass' && last.code === code
}

/** A person can let exact code ship with no review, and that too is on record. */
export const mayShip = (record: Pick<ChangeRecord, 'reviews' | 'waiver'>, code: string): boolean =>
  passHolds(record.reviews, code) || isWaived(record, code)

function judgedAnotherPlan({ record, terms }: PipelineState): boolean {
  const judged = record.reviews.at(-1)?.terms
  return Boolean(judged) && judged !== terms
}

function whilePassHolds(state: PipelineState, work: Work): Step {
  if (isWaived(state.record, state.code)) return { do: work }
  if (!passHolds(state.record.reviews, state.code) || judgedAnotherPlan(state)) return { do: 'void-verdict' }
  if (state.isPassWithdrawn) return { do: 'review-again' }
  return { do: state.wantsDeep && !state.record.reviews.at(-1)?.deep ? 'deepen' : work }
}

function repairStep(state: PipelineState, loop: LoopName): Step {
  const { record, code, repairLimit, isFailureMoot, hasNewFeedback, isConflicted, troubles = [] } = state
  if (record.repair) return { do: 'repair', loop, action: record.repair }
  const [last, previous] = [record.reviews.at(-1), record.reviews.at(-2)]
  // A person has worked on it since.
  if (last && last.code !== code && !isConflicted) return { do: 'void-verdict' }
  if (isFailureMoot) return { do: 'review-again' }

  const repairs = record.repairs[loop]
  const ofReview = codeReviewPolicy(repairLimit, Boolean(state.tracked))
  const decision = decideRepair(loop === 'review' ? ofReview : FEEDBACK_POLICY, {
    repairs,
    before: last?.judgesRepair && previous && !(loop === 'feedback' && hasNewFeedback) ? faultsOf(previous) : [],
    now: last ? faultsOf(last) : [],
  })
  if ('repair' in decision) return { do: 'repair', loop, action: decision.repair }

  const spent = count(repairs.length, 'repair')
  if (loop === 'review' && state.tracked)
    return { do: 'offer-rework', message: `Review still fails after ${spent}: ${STOP_WORDS[decision.stop]}.` }
  if (loop === 'review') {
    return { do: 'offer-rework', message: repairs.length > 0 ? `Review still fails after ${spent}.` : 'Review failed.' }
  }
  const reason = decision.stop === 'spent' ? `after ${spent}` : 'and the last repair made no difference'
  const subject = record.shipped === 'local' ? 'merge' : 'pull request'
  const message =
    troubles.length > 0
      ? `The ${subject} is not mended${decision.stop === 'spent' ? '' : ','} ${reason}. Still open: ${listSome(troubles)}.`
      : `Comments on the pull request are still unresolved ${reason}.`
  return { do: 'offer-rework', message }
}
