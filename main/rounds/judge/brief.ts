// What a gate's reviewer is told and asked. It is pure, and bounded however long the goal has run.
import type { Review, VerifyResult } from '../../../contract/review'
import { listSome, oneLine } from '../../../contract/words'
import type { AcceptanceItem } from '../../review/ledger'
import type { Gate, Goal } from '../../store/goal'
import { adviceOf, slicesOf } from '../facts'
import { vetoable } from '../person'
import { nitsOf, workOn } from './findings'

const MOST_LISTED = 20
const MOST_REPORTS = 3
const SUMMARY_CHARS = 400

const brief = (text: string): string => oneLine(text, SUMMARY_CHARS)

/** What every gate's reviewer gets. */
export function commonContext(goal: Goal, previous: Review | null): object {
  const { slices, standards, gate } = goal.course
  const later = slices.filter(({ id, isAccepted }) => !isAccepted && !gate?.slices.includes(id))
  return {
    standards,
    decisions: vetoable(goal)
      .filter(({ about }) => about.topic !== 'standard')
      .slice(-MOST_REPORTS)
      .map(({ round, about }) => ({
        question: brief(about.question),
        decision: brief(adviceOf(goal, round)),
      })),
    laterSlices: later.slice(0, MOST_LISTED).map(({ title }) => brief(title)),
    knownNits: nitsOf(goal)
      .filter(({ id }) => !previous?.findings.some((finding) => finding.id === id))
      .slice(-MOST_LISTED)
      .map(({ place, text }) => `${place}: ${text}`),
  }
}

export function sliceContext(goal: Goal, gate: Gate, others: string[]): object {
  const [slice] = slicesOf(goal, gate.slices).map(({ id, title, acceptance, hard }) => ({
    id,
    title,
    acceptance,
    hard,
  }))
  return {
    slice,
    unverifiedReports: workOn(goal, gate)
      .slice(-MOST_REPORTS)
      .map(({ role, result, summary, notes }) => ({
        role,
        status: result,
        summary: brief(summary),
        assumptions: (notes?.assumptions ?? []).slice(0, MOST_LISTED).map(brief),
      })),
    editedByOthers: others.slice(0, 5 * MOST_LISTED),
  }
}

export function auditContext(goal: Goal, gate: Gate, older: VerifyResult[]): object {
  const slices = slicesOf(goal, gate.slices)
  const reportOn = (id: string): string =>
    goal.ledger.findLast((round) => round.role === 'implement' && !round.isUndone && round.slices.includes(id))
      ?.summary ?? ''
  return {
    audit: {
      kind: gate.kind,
      why: gate.occasion,
      sliceCount: slices.length,
      slices: slices.slice(-MOST_LISTED).map(({ id, title, acceptance, hard }) => ({
        ...{ id, title: brief(title), acceptance, hard },
        unverifiedReport: brief(reportOn(id)),
        passes: older.find(({ command }) => command === acceptance)?.passed,
      })),
      deferred: goal.course.unaudited.deferred.filter((id) => gate.slices.includes(id)),
    },
  }
}

const outdatedId = (goal: Goal, gate: Gate, command: string): string =>
  `outdated-${slicesOf(goal, gate.slices).find(({ acceptance }) => acceptance === command)?.id}`

export function itemsOf(goal: Goal, gate: Gate, older: VerifyResult[]): AcceptanceItem[] {
  const slices = slicesOf(goal, gate.slices)
  if (gate.kind === 'periodic') {
    return [
      { id: 'seams', text: `These slices work together, and with the code around them: ${listSome(gate.slices)}` },
      ...older
        .filter(({ passed }) => !passed)
        .map(({ command }) => ({
          id: outdatedId(goal, gate, command),
          text: `This acceptance command now fails only because later work rightly outdated it: ${command}`,
        })),
    ]
  }
  const done = slices.map(({ id, title }) => ({ id, text: `The slice is done: ${title}` }))
  return gate.kind === 'slice'
    ? [...done, { id: 'scope', text: 'The workers changed only what the slice needs.' }]
    : done
}

/** An older command that the reviewer does not excuse counts as any failed command does, and running it settles it. */
export function withRegressions(review: Review, goal: Goal, gate: Gate, older: VerifyResult[]): Review {
  const unmet = new Set(review.acceptance.filter(({ met }) => !met).map(({ id }) => id))
  const broken = older.filter(({ command }) => unmet.has(outdatedId(goal, gate, command)))
  const ids = broken.map(({ command }) => outdatedId(goal, gate, command))
  return {
    ...review,
    acceptance: review.acceptance.filter(({ id }) => !ids.includes(id)),
    verify: [...review.verify, ...older.filter(({ passed }) => passed), ...broken],
  }
}
