import { isBefore } from '../../contract/stage-rules'
import { type Stage, STAGES } from '../../contract/stages'
import { requireDocuments } from '../changes/derived'
import { readIntake } from '../changes/intake'
import { planProblems, readPlan, termsOf } from '../changes/plan'
import { readStatus } from '../changes/status'
import { describeTrouble, openMerge, openTroubles } from '../pulls/troubles'
import { isPassWithdrawn } from '../review/kept/pass'
import { repairLimit } from '../settings/project-rules'
import { readSettings } from '../settings/settings'
import { codeAndMemoryIn } from './base-merge'
import { type ChangeRun, codeIn, issuesOf, whyDeepFor } from './change-run'
import { restsOnCode } from './next-step'
import { planTermsOf } from './plan-review/loop'
import { hasNewFeedback, hasWorkForRepair } from './stages/rework'
import type { PipelineState } from './steps'

/** Reads all that `nextStep` decides by. */
export async function observe(run: ChangeRun, until: Stage): Promise<PipelineState> {
  const { repository, changeFolder, worktree } = run
  run.settings = readSettings(repository)
  const status = readStatus(changeFolder)
  const { progress } = status
  const currentPlan = readPlan(changeFolder)
  requireDocuments(changeFolder, status, readIntake(changeFolder), currentPlan)
  // A stage that was skipped ahead of time is settled already, and the work before it is not.
  const last = STAGES.findLast((stage) => !isBefore(until, stage) && !run.record.data.skips.includes(stage)) ?? until
  const merge = openMerge(run.record.data)
  const changes = restsOnCode({ progress, until: last, record: run.record.data })
    ? await (merge ? worktree.glimpsedChanges() : worktree.recentChanges())
    : null
  return {
    progress,
    until: last,
    record: run.record.data,
    hasPlan: planProblems(currentPlan).length === 0,
    hasOpenTasks: currentPlan?.tasks.some(({ done }) => !done) ?? false,
    code: changes ? codeIn(run, changes) : '',
    terms: termsOf(currentPlan),
    planTerms: await planTermsOf(run),
    repairLimit: repairLimit(repository.root),
    wantsDeep: changes !== null && (await whyDeepFor(run, changes)) !== null,
    isPassWithdrawn: isPassWithdrawn(repository.places, run.record.data.reviews.at(-1)),
    isFailureMoot: run.record.data.reviews.at(-1)?.verdict === 'fail' && !hasWorkForRepair(run.record.data),
    hasNewFeedback: hasNewFeedback(run.record.data),
    isConflicted: Boolean(merge?.conflicts.length) && merge?.files === codeAndMemoryIn(run, changes ?? []),
    troubles: openTroubles(run.record.data).map(describeTrouble),
    isGoalOpen: run.record.data.lane === 'rounds' && (await run.extensions.rounds()).isGoalOpen(run.record.data),
    tracked: (await issuesOf(run))?.stateOf(run),
  }
}
