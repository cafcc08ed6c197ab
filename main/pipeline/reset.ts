// Reopening a stage. Only states move: the code, the intake, the plan and its ticks all stay.
import { UsageError } from '../../contract/errors'
import { isBefore, resetRefusal } from '../../contract/stage-rules'
import { type Progress, type Stage, stagesAfter } from '../../contract/stages'
import { shellWord } from '../../contract/words'
import { appendHistory } from '../changes/history'
import { readStatus } from '../changes/status'
import { moveStage, placeStages } from '../changes/status-writer'
import { openStage } from '../changes/transitions'
import { openLineComments, returnToDrafts } from '../diff/comments'
import { closeTroubles } from '../pulls/troubles'
import { withoutAnswersOf } from '../store/job-record'
import { abandonMerge } from './base-merge'
import type { ChangeRun } from './change-run'
import { restartPlanLoop } from './plan-review/loop'
import { standingWaiver } from './waiver'

const REASON = 'reset by a person'

/** `run` is null for a change that is only in the checkout, and is edited where it lies. */
export async function resetStage(folder: string, run: ChangeRun | null, stage: Stage): Promise<string> {
  const status = readStatus(folder)
  const { progress } = status
  const refusal = resetRefusal(status, stage)
  if (refusal) throw new UsageError(refusal)
  if (progress[stage] === 'active') return `${stage} is already active.`

  const open = openStage(progress)
  appendHistory(folder, [{ event: 'command', cmd: 'slipway-reset', args: stage }])
  run?.record.set({ skips: run.record.data.skips.filter((skipped) => isBefore(skipped, stage)) })
  // Two stages may not be active at once.
  if (open && isBefore(open, stage)) {
    placeStages(folder, [stage, ...stagesAfter(stage)], 'pending')
    return `${stage} is pending again, and runs in its turn.`
  }
  // The record first: after a crash here, the same command finishes the job.
  if (run) await forgetFrom(run, stage)
  moveStage(folder, progress[stage] === 'failed' ? 'start' : 'reset', stage, REASON)
  return `${stage} is active again.${whatFollows(run, progress, stage)}`
}

function whatFollows(run: ChangeRun | null, progress: Progress, stage: Stage): string {
  if (isBefore(stage, 'review')) {
    const toChangeIt = run?.record.data.tracked
      ? `To change it: slipway edit ${shellWord(run.work)} plan`
      : 'Delete plan.md to have a new one written.'
    return ` The plan and its ticks are kept. ${toChangeIt}`
  }
  const isUnjudged = progress.review === 'skipped' && !(run && standingWaiver(run.record.data))
  return isUnjudged && stage !== 'review' ? ' Its review was skipped, so the code is reviewed first.' : ''
}

/** Ends any repair and any question. Comments that were being dealt with are taken up afresh, and none is lost. */
export async function dropWorkInHand(run: ChangeRun): Promise<void> {
  const { record, repository } = run
  await abandonMerge(run)
  returnToDrafts(repository.places, record, openLineComments(record.data))
  record.set({
    comments: record.data.comments.filter(({ closed }) => closed),
    troubles: closeTroubles(record.data, 'left', 'Its repair was called off.'),
    feedback: null,
    repair: null,
    planOwed: record.data.planOwed && !record.data.repair,
    sentBack: null,
    blockedAnswer: undefined,
    need: null,
    error: null,
    wanted: null,
    waiting: null,
  })
}

async function forgetFrom(run: ChangeRun, stage: Stage): Promise<void> {
  await dropWorkInHand(run)
  const { jobs, repairs, shipped, reviewResets } = run.record.data
  const reaches = (later: Stage): boolean => !isBefore(later, stage)
  if (reaches('apply')) await restartPlanLoop(run)
  run.record.set({
    jobs: withoutAnswersOf(jobs, stage),
    repairs: { review: reaches('review') ? [] : repairs.review, feedback: [] },
    ...(stage === 'review' && { reviewResets: reviewResets + 1 }),
    ...(reaches('intake') && { forced: false }),
    ...(reaches('review') && { waiver: null }),
    ...(reaches('hydrate') && { hydrateOwed: true }),
    ...(reaches('ship') && {
      shipped: shipped === 'pull-request' ? shipped : null,
      compareUrl: null,
      recordsOwed: false,
    }),
  })
}
