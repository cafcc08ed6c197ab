// What `nextStep` is given, and what it can answer.
import type { Progress, RepairAction, Stage } from '../../contract/stages'
import type { StageEvent } from '../changes/transitions'
import type { ChangeRecord } from '../store/change-record'
import type { PlanReviewStep } from './plan-review/next'
import type { LoopName } from './repair-loop'

/** Everything that decides what happens next. All of it is read afresh from files before each step. */
export interface PipelineState {
  progress: Progress
  until: Stage
  record: Pick<
    ChangeRecord,
    | 'gitSettings'
    | 'setupOwed'
    | 'planOwed'
    | 'planReviews'
    | 'planLoop'
    | 'reviews'
    | 'repairs'
    | 'shipped'
    | 'repair'
    | 'recordsOwed'
    | 'feedback'
    | 'inspectOwed'
    | 'waiver'
  >
  hasPlan: boolean
  hasOpenTasks: boolean
  /** The fingerprint of the code as it is now. */
  code: string
  /** The digest of what the plan asks for now. */
  terms?: string
  /** The digest of the plan's words. Only for a change whose plan must pass a review. */
  planTerms?: string
  repairLimit: number
  /** A setting, a path or a person asks for a deep review. */
  wantsDeep?: boolean
  /** A person has taken back a dismissal that the last pass rested on. */
  isPassWithdrawn?: boolean
  /** Whatever failed the last review has been taken back. */
  isFailureMoot?: boolean
  /** Something is asked that the last review did not judge. */
  hasNewFeedback?: boolean
  /** The files are as a merge with conflicts left them. */
  isConflicted?: boolean
  /** The failed checks and conflicts in hand, in words. */
  troubles?: string[]
  /** The change is in the rounds lane, which has not finished with its goal. */
  isGoalOpen?: boolean
  /** Only for a change that an issue tracks. */
  tracked?: { isPlanOnly: boolean; isLinked: boolean }
}

export type Work =
  | 'furnish'
  | 'intake'
  | 'gate'
  | 'plan'
  | 'review-plan'
  | 'repair-plan'
  | 'rest'
  | 'link-branch'
  | 'apply'
  | 'rounds'
  | 'review'
  | 'review-again'
  | 'void-verdict'
  | 'deepen'
  | 'hydrate'
  | 'ship'
  | 'push-records'
  | 'inspect'
  | 'triage'
  | 'review-repair'
  | 'push-fixes'
  | 'reply'

export type Step =
  | { do: Work }
  | PlanReviewStep
  | { do: 'move'; event: StageEvent; stage: Stage }
  | { do: 'repair'; loop: LoopName; action: RepairAction }
  | { do: 'offer-rework'; message: string }
  | { do: 'stop' }
