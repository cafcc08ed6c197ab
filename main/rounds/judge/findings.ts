// What the ledger's reviews have found: for a fix, and for the backlog. All of it is pure.
import type { Finding, Review, Severity } from '../../../contract/review'
import { placeOf } from '../../../contract/review-words'
import type { Round } from '../../../contract/round'
import { isWorkerRole } from '../../../contract/rounds-words'
import { oneLine } from '../../../contract/words'
import { forRepair } from '../../review/for-repair'
import type { Gate, GateFault, Goal } from '../../store/goal'
import { roundsInForce } from '../facts'
import { gateInHand } from '../next-move'

const MOST_ALONGSIDE = 10
const NIT_CHARS = 300

const isAbout = (round: Round, gate: Gate): boolean => round.slices.join() === gate.slices.join()

/** The workers' rounds on a gate that no veto has taken back. */
export const workOn = (goal: Goal, gate: Gate): Round[] =>
  roundsInForce(goal).filter((round) => isWorkerRole(round.role) && isAbout(round, gate))

/** Null until this gate has had a review. */
export function lastReviewOf({ ledger }: Goal, gate: Gate): Review | null {
  const role = gate.kind === 'slice' ? 'review' : 'deep-review'
  const last = ledger.findLast((round) => round.role === role && !round.isUndone)
  // An earlier deep review can have been about the very same slices.
  return last && gate.judged !== null && isAbout(last, gate) ? last.review : null
}

export interface FixBrief {
  findings: { path: string }[]
  unmetAcceptance: Review['acceptance']
  failedVerify: { command: string; output: string[] }[]
}

/** What a fix must know of its faults, under the names that a repair's packet has in the other lanes. */
export function findingsBehind(goal: Goal, faults: GateFault[]): FixBrief {
  const gate = gateInHand(goal.course)
  const { findings = [], acceptance = [] } = (gate && lastReviewOf(goal, gate)) ?? {}
  const faultOf = (key: string): GateFault | undefined => faults.find((fault) => fault.key === key)
  const musts = findings.flatMap((finding) => {
    const fault = faultOf(`finding:${finding.id}`)
    if (!fault) return []
    const { reproduction } = finding
    return { ...finding, reproduction: reproduction && { ...reproduction, ...fault.seen } }
  })
  // A deep review's findings are shared out among fixes.
  const goesAlong = ({ severity, path }: Finding): boolean =>
    severity === 'should-fix' && (gate?.kind === 'slice' || musts.some((must) => must.path === path))
  return {
    findings: [...musts, ...findings.filter(goesAlong).slice(0, MOST_ALONGSIDE)].map(forRepair),
    unmetAcceptance: acceptance.filter(({ id }) => faultOf(`acceptance:${id}`)),
    failedVerify: faults
      .filter(({ key }) => key.startsWith('verify:'))
      .map(({ key, seen }) => ({ command: key.slice('verify:'.length), output: seen?.output.split('\n') ?? [] })),
  }
}

/** The findings that block nothing and that no later review has seen go, each with the round that first raised it. */
export function openNits({ ledger }: Pick<Goal, 'ledger'>): { round: number; finding: Finding }[] {
  const open = new Map<string, { round: number; finding: Finding }>()
  for (const { number, review, isUndone } of ledger) {
    if (isUndone || !review) continue
    for (const id of review.resolved ?? []) open.delete(id)
    for (const finding of review.findings) {
      if (finding.severity === 'must-fix') open.delete(finding.id)
      else open.set(finding.id, { round: open.get(finding.id)?.round ?? number, finding })
    }
  }
  return [...open.values()]
}

export interface Nit {
  /** It stays the same for as long as the nit is open. */
  id: string
  round: number
  severity: Severity
  place: string
  text: string
}

export const nitsOf = (goal: Pick<Goal, 'ledger'>): Nit[] =>
  openNits(goal).map(({ round, finding }) => ({
    id: finding.id,
    round,
    severity: finding.severity,
    place: oneLine(placeOf(finding)),
    text: oneLine(finding.issue, NIT_CHARS),
  }))
