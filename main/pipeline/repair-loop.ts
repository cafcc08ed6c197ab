import type { RepairAction } from '../../contract/stages'
import { FEEDBACK_REPAIRS } from '../pulls/troubles'
import type { Fault } from '../review/verdict'

export type LoopName = 'review' | 'feedback'

/** The limits of one `judge → repair → judge again` loop. */
export interface RepairPolicy {
  repairs: number
  /** After this many code fixes in a row, the plan is suspected. */
  fixesInARow: number
  survivorChangesCourse: boolean
  stopsWhenUnchanged: boolean
  /** Each repair must resolve something, and no finding may outlive the repair that was meant for it. */
  mustConverge?: boolean
}

export const reviewPolicy = (repairs: number): RepairPolicy => ({
  repairs,
  fixesInARow: 2,
  survivorChangesCourse: true,
  stopsWhenUnchanged: false,
})

export const FEEDBACK_POLICY: RepairPolicy = {
  repairs: FEEDBACK_REPAIRS,
  fixesInARow: Infinity,
  survivorChangesCourse: false,
  stopsWhenUnchanged: true,
}

/** For a plan's review, and for the code review of a change that an issue tracks. Four repairs make five reviews. */
export const CONVERGING_POLICY: RepairPolicy = {
  repairs: 4,
  fixesInARow: Infinity,
  survivorChangesCourse: false,
  stopsWhenUnchanged: true,
  mustConverge: true,
}

/** `repairs` is the project's limit, which does not bind a change that an issue tracks. */
export const codeReviewPolicy = (repairs: number, isTracked: boolean): RepairPolicy =>
  isTracked ? CONVERGING_POLICY : reviewPolicy(repairs)

/** For a slice of the rounds lane, or a deep review of some. A consult or a person can raise the number. */
export const slicePolicy = (repairs: number): RepairPolicy => ({
  repairs,
  fixesInARow: Infinity,
  survivorChangesCourse: false,
  stopsWhenUnchanged: false,
})

export type StopReason = 'spent' | 'unchanged' | 'survived'

/** Why a converging loop has ended, as a clause. */
export const STOP_WORDS: Record<StopReason, string> = {
  spent: `${CONVERGING_POLICY.repairs + 1} reviews have not passed it`,
  unchanged: 'the last repair resolved nothing',
  survived: 'a finding survived its fix',
}

export interface LoopState {
  repairs: RepairAction[]
  /** What the last repair set out to fix. */
  before: Fault[]
  now: Fault[]
}

export type LoopDecision = { repair: RepairAction } | { stop: StopReason }

export function decideRepair(policy: RepairPolicy, { repairs, before, now }: LoopState): LoopDecision {
  if (repairs.length >= policy.repairs) return { stop: 'spent' }

  const returned = now.filter(({ key }) => before.some((fault) => fault.key === key))
  const unchanged = now.length > 0 && returned.length === now.length && now.length === before.length
  if (policy.stopsWhenUnchanged && unchanged) return { stop: 'unchanged' }
  if (policy.mustConverge && returned.length > 0) {
    if (before.every(({ key }) => returned.some((fault) => fault.key === key))) return { stop: 'unchanged' }
    if (returned.some(({ kind }) => kind === 'finding')) return { stop: 'survived' }
  }

  const lastRevision = repairs.findLastIndex((action) => action !== 'fix-code')
  const survived = policy.survivorChangesCourse && returned.some(({ kind }) => kind === 'finding')
  if (!survived && repairs.length - 1 - lastRevision < policy.fixesInARow) return { repair: 'fix-code' }
  return { repair: lastRevision < 0 ? 'revise-plan' : 'revise-requirements' }
}
