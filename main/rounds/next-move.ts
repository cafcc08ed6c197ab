// The coordinator's decisions, as a pure function. A restart asks it again, and gets the same answer.
import type { OpenDecision, Slice } from '../../contract/round'
import { CAPS, isWorkerRole } from '../../contract/rounds-words'
import { count, listSome } from '../../contract/words'
import { decideRepair, slicePolicy } from '../pipeline/repair-loop'
import { type Course, Gate, type GateFault, type Goal } from '../store/goal'
import { escalationOf, periodicAudit } from './audits'
import { openFaults } from './facts'

/** Each of these is a line of the ledger. */
export type RoundMove =
  | { do: 'explore'; question: string }
  | { do: 'implement'; gate: Gate; slice: Slice }
  | { do: 'fix'; gate: Gate; faults: GateFault[] }
  | { do: 'review'; gate: Gate }
  | { do: 'deep-review'; gate: Gate }
  | { do: 'consult'; decision: OpenDecision }

export type Stop =
  | { do: 'stop'; reason: 'budget' | 'idle' }
  /** `why` tells what keeps a consult from settling it. */
  | { do: 'stop'; reason: 'decision'; decision: OpenDecision; why: string }

export type Move =
  | RoundMove
  | Stop
  | { do: 'slice'; why: string | null }
  | { do: 'check'; gate: Gate }
  | { do: 'accept'; gate: Gate }
  | { do: 'finish' }

/** A deep review stands in front of the slice that it is about. */
export const gateInHand = ({ audit, gate }: Course): Gate | null => audit ?? gate

export function nextMove(goal: Goal): Move {
  const move = wantedMove(goal)
  if (goal.open || !isWorkerRole(move.do)) return move
  if (goal.idle >= CAPS.idleRounds) return { do: 'stop', reason: 'idle' }
  if (goal.spent < goal.budget) return move
  const closing = gateInHand(goal.course) ? null : periodicAudit(goal, true)
  return closing ? { do: 'deep-review', gate: closing } : { do: 'stop', reason: 'budget' }
}

function wantedMove(goal: Goal): Move {
  const { course } = goal
  const gate = gateInHand(course)
  if (course.decision) return decide(goal, course.decision)
  // A verdict is reached before anything else is begun, so that no budget stop leaves finished work unjudged.
  if (gate && gate.phase !== 'implement' && gate.phase !== 'fix') return judge(goal, gate)

  const [question] = course.questions
  if (question !== undefined) return { do: 'explore', question }
  if (gate?.phase === 'fix') return repair(goal, gate)
  if (course.slices.length === 0 || course.recut !== null) return { do: 'slice', why: course.recut }

  const slice = course.slices.find(({ id, isAccepted }) => (gate ? gate.slices.includes(id) : !isAccepted))
  const audit = gate ? null : periodicAudit(goal, !slice)
  if (audit) return { do: 'deep-review', gate: audit }
  return slice ? { do: 'implement', slice, gate: gate ?? gateFor(slice, course) } : { do: 'finish' }
}

const gateFor = ({ id }: Slice, { accepted }: Course): Gate =>
  Gate.parse({ kind: 'slice', slices: [id], from: accepted, phase: 'implement', mostFixes: CAPS.sliceFixes })

function judge(goal: Goal, gate: Gate): Move {
  if (gate.phase === 'check') return { do: 'check', gate }
  if (gate.phase === 'review') return gate.kind === 'slice' ? { do: 'review', gate } : { do: 'deep-review', gate }
  const escalation = gate.kind === 'slice' ? escalationOf(goal, gate) : null
  return escalation ? { do: 'deep-review', gate: escalation } : { do: 'accept', gate }
}

function repair(goal: Goal, gate: Gate): Move {
  const open = openFaults(gate)
  const repairs = Array.from({ length: gate.fixes }, () => 'fix-code' as const)
  const isSpent = 'stop' in decideRepair(slicePolicy(gate.mostFixes), { repairs, before: [], now: [] })
  const lacksReview = gate.reviewsLeft === 0 && !gate.faults.every(({ isMechanical }) => isMechanical)
  if (!isSpent && !lacksReview) {
    // Each finding of a deep review gets a round of its own, as far as the cap has rounds to give.
    const share = gate.kind === 'slice' ? open.length : Math.ceil(open.length / (gate.mostFixes - gate.fixes))
    return { do: 'fix', gate, faults: open.slice(0, share) }
  }
  const capped = isSpent ? `Only you can allow more than ${CAPS.fixes} fixes.` : 'It has had all of its deep reviews.'
  return decide(goal, {
    topic: 'findings',
    question: `After ${count(gate.fixes, 'fix round')}, this still stands: ${listSome(open.map(({ text }) => text))}`,
    options: [],
    reserved: gate.kind === 'slice' && gate.mostFixes < CAPS.fixes ? null : capped,
  })
}

function whyNoConsult({ course, consults }: Goal, { reserved, topic }: OpenDecision): string | null {
  if (reserved !== null) return reserved
  if (gateInHand(course)?.consulted.includes(topic)) return 'A consult has not settled it.'
  return consults >= CAPS.consults ? `This run has had its ${CAPS.consults} consults.` : null
}

function decide(goal: Goal, decision: OpenDecision): Move {
  const why = whyNoConsult(goal, decision)
  return why === null ? { do: 'consult', decision } : { do: 'stop', reason: 'decision', decision, why }
}
