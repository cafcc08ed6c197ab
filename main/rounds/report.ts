// The final report. It is made from the record each time, so it is as true at a pull request as at a stop.
import { groupBy } from '../../contract/group-by'
import type { Round } from '../../contract/round'
import { count, listSome, oneLine } from '../../contract/words'
import type { ChangeRecord } from '../store/change-record'
import type { Goal } from '../store/goal'
import { acceptedSlices, adviceOf, openFaults, roundsInForce } from './facts'
import { gateInHand, type Move, nextMove } from './next-move'
import { vetoable } from './person'
import { nextStepOf, type Standing, standingAfterGoal } from './standing'
import { routingLines } from './tiers'
import { ledgerLine, ledgerRole, stopCause } from './words'

const REPORT_LINES = 15
const LINE_CHARS = 400
const ITEM_CHARS = 60

const KEPT = {
  tree: 'The work is in the worktree, uncommitted',
  commit: 'Accepted work is committed',
  push: 'Accepted work is committed and pushed',
}

/** Empty for a change that has no goal. */
export function finalReport(record: ChangeRecord, standing: Standing = {}): string[] {
  const { goal } = record
  if (!goal) return []
  const move = nextMove(goal)
  const facts: [string, string | undefined][] = [
    ['Achieved', achieved(goal)],
    ['Evidence', evidence(goal)],
    ['Stands', move.do === 'finish' ? standingAfterGoal(record) : standingInRounds(goal)],
    ['Routing', routingLines(record).join('; ')],
    ['Decided for you', decided(goal)],
    ['Blockers', blockers(record, goal, move)],
    ['Next', nextStepOf(record, goal, standing)],
    ['Archive', standing.archives?.join(', ')],
  ]
  const lines = facts.flatMap(([label, text]) => (text ? [`${label}: ${text}`] : []))
  const ledger = folded(goal.ledger, REPORT_LINES - 1 - lines.length)
  // These two end in what matters most: a command, and the routes that could not be used.
  const whole = (line: string): number => (/^(Next|Routing): /.test(line) ? Infinity : LINE_CHARS)
  return [headline(goal, move), ...ledger, ...lines].map((line) => oneLine(line, whole(line)))
}

function headline(goal: Goal, move: Move): string {
  const used = `${goal.spent} of ${count(goal.budget, 'worker round')}`
  if (move.do === 'finish') return `The goal is met, in ${used}.`
  return move.do === 'stop' ? `Stopped. ${stopCause(goal, move)}` : `The goal is not met yet, after ${used}.`
}

/** The latest rounds in full, after one line that counts the others. */
function folded(ledger: Round[], room: number): string[] {
  if (ledger.length <= room) return ledger.map(ledgerLine)
  const earlier = ledger.slice(0, ledger.length - room + 1)
  const byKind = groupBy(earlier, ({ role, result, isUndone }) =>
    isUndone ? 'undone' : `${ledgerRole(role)} ${result}`,
  )
  const counts = [...byKind].map(([kind, { length }]) => `${length} ${kind}`).join(', ')
  return [`R1 to R${earlier.length}: ${counts}`, ...ledger.slice(earlier.length).map(ledgerLine)]
}

function achieved(goal: Goal): string {
  const [accepted, total] = [acceptedSlices(goal), goal.course.slices.length]
  if (total === 0) return 'The goal has not been cut into slices yet.'
  const titles = accepted.map(({ id, title }) => `${id} ${oneLine(title, ITEM_CHARS)}`)
  return `${accepted.length} of ${count(total, 'slice')} accepted${titles.length > 0 ? `: ${listSome(titles, 4)}` : ''}.`
}

/** Only what Slipway saw for itself. */
function evidence(goal: Goal): string | undefined {
  const accepted = acceptedSlices(goal)
  if (accepted.length === 0) return undefined
  const rounds = roundsInForce(goal)
  // A later result takes the place of an earlier one, since a fix can outdate an accepted slice's command.
  const results = new Map(rounds.flatMap(({ checks }) => checks.map(({ command, passed }) => [command, passed])))
  const verdicts = (role: Round['role'], noun: string): string[] => {
    const held = rounds.filter((round) => round.role === role)
    const clean = held.filter(({ result }) => result === 'clean')
    return held.length > 0 ? [`${clean.length} of ${count(held.length, noun)} clean`] : []
  }
  const proven = accepted.filter(({ acceptance }) => results.get(acceptance)).length
  const vacuous = accepted.filter(({ id, acceptance }) =>
    rounds.find(({ role, slices }) => role === 'implement' && slices.includes(id))?.passedBefore.includes(acceptance),
  ).length
  const caveat = vacuous > 0 ? `, but ${vacuous} passed before the work too` : ''
  return [
    `${proven} of ${count(accepted.length, 'acceptance command')} passed${caveat}`,
    ...(goal.isStrict ? verdicts('review', 'review') : ['slice reviews waived by --standard']),
    ...verdicts('deep-review', 'deep review'),
    `accepted as snapshot ${goal.course.accepted.slice(0, 10)}.`,
  ].join('; ')
}

function standingInRounds({ course, persist, run, spent, budget }: Goal): string {
  const gate = gateInHand(course)
  const inHand = gate ? ` ${listSome(gate.slices)} in hand${gate.kind === 'slice' ? '' : ', in a deep review'}.` : ''
  return `Run ${run}, with ${count(budget - spent, 'worker round')} left.${inHand} ${KEPT[persist]}.`
}

function decided(goal: Goal): string {
  const advice = vetoable(goal).map(({ round }) => `R${round} ${oneLine(adviceOf(goal, round), ITEM_CHARS)}`)
  const assumed = assumptionsOf(goal).length
  const parts = [
    ...(advice.length > 0 ? [`${listSome(advice, 4)} (advice that you can veto)`] : []),
    ...(assumed > 0 ? [`${count(assumed, 'assumption')} by workers`] : []),
  ]
  return `${parts.join('; ') || 'nothing'}.`
}

/** Each is listed once, at the round that first made it. */
export function assumptionsOf({ ledger }: Goal): { round: number; text: string }[] {
  const first = new Map<string, number>()
  for (const { number, notes, isUndone } of ledger)
    for (const text of isUndone ? [] : (notes?.assumptions ?? [])) if (!first.has(text)) first.set(text, number)
  return [...first].map(([text, round]) => ({ round, text }))
}

function blockers({ error, need }: ChangeRecord, goal: Goal, move: Move): string {
  if (error) return `It failed: ${error}`
  if (move.do === 'stop' && move.reason === 'decision') return move.decision.question
  if (need && move.do !== 'stop') return need.message
  const open = openFaults(gateInHand(goal.course))
  const texts = open.map(({ text }) => oneLine(text, 2 * ITEM_CHARS))
  if (open.length > 0) return `${count(open.length, 'open finding')}: ${listSome(texts, 3)}`
  return (move.do === 'stop' && move.reason === 'idle' && goal.ledger.at(-1)?.summary) || 'none.'
}
