// What the pipeline asks of plan issues and of the rounds lane. Both build on it, so it is handed them.
import type { Review } from '../../contract/review'
import type { PlanItem } from '../changes/plan'
import type { ReviewablePlan } from '../changes/plan-gate'
import type { Worktree } from '../git/worktree'
import type { ReviewBrief } from '../review/review'
import type { Verified } from '../review/verify'
import type { ChangeRecord, ChangeRecordFile } from '../store/change-record'
import type { Tracking } from '../store/tracking'
import type { Job } from '../workers/job'
import type { FileGuard } from '../workers/workbench'
import type { AuthorAnswer } from './author'
import type { ChangeRun } from './change-run'
import type { PipelineState, Step } from './steps'

/** Each is loaded when a change first needs it. */
export interface Extensions {
  issues(): Promise<PlanIssues>
  rounds(): Promise<RoundsLane>
}

/** For a change that is tracked as an issue. */
export interface PlanIssues {
  takeUp(run: ChangeRun): Promise<void>
  follow(run: ChangeRun): Follower
  putDown(run: ChangeRun, lastStep: Step['do'] | null): Promise<void>
  stateOf(run: ChangeRun): PipelineState['tracked']
  attachment(run: ChangeRun): Record<string, string>

  planFormat(run: ChangeRun, tracked: Tracking): PlanFormat
  reviewablePlan(folder: string): ReviewablePlan | null
  passOnIssue(run: ChangeRun, terms: string): Promise<string | null>
  writeQuestions(folder: string, questions: string[]): void
  editProblems(before: string, after: string): string[]
  saveEdit(folder: string, record: ChangeRecordFile | null, before: string, after: string): string
  rest(run: ChangeRun): void

  linkBranch(run: ChangeRun): Promise<void>
  dropOtherFolders(run: ChangeRun): Promise<void>
  nextApplyOrders(run: ChangeRun): ApplyOrders | null
  checkAgainstPlan(run: ChangeRun): Promise<PlanChecks>
  requireShippable(run: ChangeRun, hasToken: boolean): void
  publicTitle(run: ChangeRun, title: string): string
}

export interface RoundsLane {
  run(run: ChangeRun): Promise<void>
  guard(record: ChangeRecordFile, worktree: Worktree): FileGuard
  isGoalOpen(record: ChangeRecord): boolean
  takeAnswer(run: ChangeRun, text: string): boolean
  lookAgain(run: ChangeRun): void
  finishVeto(run: ChangeRun, order: NonNullable<ChangeRecord['veto']>): Promise<unknown>
}

/** Keeps the issue in step with a run. */
export interface Follower {
  beforeStep(): Promise<void>
  admits(step: Step): boolean
  perform(step: () => void | Promise<void>): Promise<void>
  finish(): Promise<void>
}

export interface PlanFormat extends Pick<Job<AuthorAnswer>, 'skill' | 'attempt' | 'packet' | 'attachments'> {
  problems(isLastRound: boolean): string[]
  /** Puts right whatever is for code to say, once the job's answer is accepted. */
  settle(): void
}

export interface ApplyOrders {
  /** In the order in which to do them. */
  open: PlanItem[]
  /** The ids of the tasks that it must leave. */
  held: string[]
  packet: object
  attachments: Record<string, string>
  /** Returns what to tell the worker about each tick that it had no right to make. */
  takeBackTicks: () => string[]
  /** Turns the ticks into statuses. That rewrites `plan.md`, by which the job's answer is found again. */
  settle: () => void
}

export interface PlanChecks {
  verified: Verified
  overrule: (review: Review) => Review
  addTo: (brief: ReviewBrief) => ReviewBrief
  writeResults: (review: Review) => void
  noteBlocked: (error: unknown) => never
}
