import type { RepairAction } from '../../contract/stages'
import type { Fault } from '../review/verdict'

export type LoopName = 'review' | 'feedback'

/** The limits of one `judge → repair → judge again` loop. */
export interface RepairPolicy {
  repairs: number
  /** After this many code fixes in a row, the plan is suspected. */
  fixesInARow: number
  survivorChangesCourse: boolean
  stopsWhenUnchanged: boolean
}

export const reviewPolicy = (repairs: number): RepairPolicy => ({
  repairs,
  fixesInARow: 2,
  survivorChangesCourse: true,
  stopsWhenUnchanged: false,
})

export const FEEDBACK_POLICY: RepairPolicy = {
  repairs: 3,
  fixesInARow: Infinity,
  survivorChangesCourse: false,
  stopsWhenUnchanged: true,
}

export interface LoopState {
  repairs: RepairAction[]
  /** What the last repair set out to fix. */
  before: Fault[]
  now: Fault[]
}

export type LoopDecision = { repair: RepairAction } | { stop: 'spent' | 'unchanged' }

export function decideRepair(policy: RepairPolicy, { repairs, before, now }: LoopState): LoopDecision {
  if (repairs.length >= policy.repairs) return { stop: 'spent' }

  const returned = now.filter(({ key }) => before.some((fault) => fault.key === key))
  const unchanged = now.length > 0 && returned.length === now.length && now.length === before.length
  if (policy.stopsWhenUnchanged && unchanged) return { stop: 'unchanged' }

  const lastRevision = repairs.findLastIndex((action) => action !== 'fix-code')
  const survived = policy.survivorChangesCourse && returned.some(({ kind }) => kind === 'finding')
  if (!survived && repairs.length - 1 - lastRevision < policy.fixesInARow) return { repair: 'fix-code' }
  return { repair: lastRevision < 0 ? 'revise-plan' : 'revise-requirements' }
}
