// The work behind each step that `nextStep` can ask for.
import { NeedsPerson } from '../../contract/errors'
import { MEMORY_FOLDER } from '../../contract/memory-words'
import { CHANGES_FOLDER } from '../changes/names'
import { moveStage } from '../changes/status-writer'
import { requireLeaveToRepair } from './adopted/run'
import type { ChangeRun } from './change-run'
import { askAboutPlan, repairPlan } from './plan-review/loop'
import { pushRecords } from './publish'
import { failReviewPr } from './pull-comments'
import { apply } from './stages/apply'
import { furnish } from './stages/furnish'
import { hydrate } from './stages/hydrate'
import { inspect } from './stages/inspect'
import { gate, intake } from './stages/intake'
import { plan } from './stages/plan'
import { deepen, review, reviewAgain, voidVerdict } from './stages/review'
import { pushFixes, reply, triage } from './stages/review-pr'
import { reviewRepair } from './stages/review-repair'
import { beginRepair } from './stages/rework'
import { ship } from './stages/ship'
import type { Step, Work } from './steps'

const WORK: Record<Work, (run: ChangeRun) => void | Promise<void>> = {
  furnish,
  intake,
  gate,
  plan,
  'review-plan': async (run) => (await import('./plan-review/review')).reviewPlan(run),
  'repair-plan': repairPlan,
  rest: async (run) => (await run.extensions.issues()).rest(run),
  'link-branch': async (run) => (await run.extensions.issues()).linkBranch(run),
  apply,
  rounds: async (run) => (await run.extensions.rounds()).run(run),
  review,
  'review-again': reviewAgain,
  'void-verdict': voidVerdict,
  deepen,
  hydrate,
  ship,
  'push-records': pushRecords,
  inspect,
  triage: (run) => triage(run).catch((error: unknown) => failReviewPr(run, error)),
  'review-repair': reviewRepair,
  'push-fixes': pushFixes,
  reply,
}

/** These are no stage's own work, so no `pre` hook comes before them. */
export const BETWEEN_STAGES: Step['do'][] = [
  'furnish',
  'move',
  'offer-rework',
  'ask-about-plan',
  'void-verdict',
  'deepen',
  'review-again',
  'push-records',
  'rest',
  'link-branch',
]

/** In these, Slipway's own writes are to the change's folder and the memory. */
const WRITING_ONLY_RECORDS: Step['do'][] = [
  'furnish',
  'move',
  'intake',
  'gate',
  'plan',
  'apply',
  'review',
  'hydrate',
  'ship',
  'push-records',
  'triage',
]

/** Lets a step glance at the files where it would otherwise look at them all. An issue or a goal brings more writes. */
export function expectWrites({ worktree, record, work }: ChangeRun, step: Step['do']): void {
  const isPlain = WRITING_ONLY_RECORDS.includes(step) && !record.data.tracked && record.data.lane !== 'rounds'
  worktree.looks.expectWritesOnlyIn(isPlain ? [`${CHANGES_FOLDER}/${work}`, MEMORY_FOLDER] : null)
}

export function perform(run: ChangeRun, step: Exclude<Step, { do: 'stop' }>): void | Promise<void> {
  if (step.do === 'offer-rework') throw new NeedsPerson({ kind: 'rework', message: step.message })
  if (step.do === 'ask-about-plan') return askAboutPlan(run, step.ending)
  if (step.do === 'move') return moveStage(run.changeFolder, step.event, step.stage)
  if (step.do === 'repair') requireLeaveToRepair(run, step.loop)
  if (step.do === 'repair') return beginRepair(run, step.loop, step.action)
  return WORK[step.do](run)
}
