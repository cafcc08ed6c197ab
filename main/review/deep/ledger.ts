// Holds one answer against what its own request owed. What it says of another request's units counts for nothing.
import { append } from '../../../contract/append'
import { groupBy } from '../../../contract/group-by'
import type { JudgedItem } from '../../../contract/review'
import type { SweepHit } from '../../../contract/rules'
import type { Unit } from '../inventory'
import { type AcceptanceItem, isBlank, nameOf, reconcileAcceptance, reconcileUnits } from '../ledger'
import type { AdversarialAnswer } from './answers'
import { type Candidate, isUnit, ruleCodeOf } from './candidates'
import { exists, outsideCheckout } from './claimed-reads'
import { type Faults, type Inquiry, pathIn } from './inquiry'
import type { ChangedSymbol } from './material'

export interface Owed {
  units: Unit[]
  hits: SweepHit[]
  symbols: ChangedSymbol[]
  acceptance: AcceptanceItem[]
}

export const hitKey = ({ path, line, ruleCode }: SweepHit): string => `${line}\0${ruleCode}\0${path}`
export const symbolKey = ({ path, name }: Pick<ChangedSymbol, 'path' | 'name'>): string => `${name}\0${path}`
export const hitName = ({ path, line, ruleCode }: SweepHit): string => `the hit of rule ${ruleCode} at ${path}:${line}`

export const namesOf = ({ units, hits, symbols, acceptance }: Owed): string[] => [
  ...units.map(nameOf),
  ...hits.map(hitName),
  ...symbols.map(({ name, path }) => `${name} in ${path}`),
  ...acceptance.map(({ id }) => `the acceptance item ${id}`),
]

/** For the stages that answer file by file. `required` are the fields that may not be blank. */
export function accountForFiles<
  Item extends { path: string },
  Field extends string,
  Entry extends Record<Field | 'path', string>,
>(
  inquiry: Inquiry,
  owed: Item[],
  claims: Entry[],
  required: Field[],
): Faults & { entries: Entry[]; missing: Item[] | null } {
  const wanted = new Set(owed.map(({ path }) => path))
  const faults: Faults = { invented: [], flaws: [] }
  const entries: Entry[] = []
  for (const claim of claims) {
    const path = pathIn(inquiry, claim.path)
    const blank = required.find((field) => isBlank(claim[field]))
    if (!inquiry.files.has(path)) faults.invented.push(`The answer names ${path}, which is not in the diff.`)
    else if (!wanted.has(path)) continue
    else if (blank) faults.flaws.push(`The ${blank} for ${path} is blank.`)
    else entries.push({ ...claim, path })
  }
  const answered = new Set<string>(entries.map(({ path }) => path))
  const missing = owed.filter(({ path }) => !answered.has(path))
  return { ...faults, entries, missing: missing.length > 0 ? missing : null }
}

export interface Reconciled extends Faults {
  missing: Owed | null
  judged: JudgedItem[]
  /** The hits that only the account of their hunk speaks for. */
  unanswered: SweepHit[]
  consumersChecked: string[]
  /** Where code found a symbol used, and the reviewer did not look. */
  consumersSkipped: string[]
}

/** The keys of all the review's hits and symbols, which tell an invented one from another request's. */
export type KnownKeys = Record<'hits' | 'symbols', Set<string>>

/** `findings` are those whose quotes held, in this answer and in the earlier ones about the same scope. */
export function reconcile(
  inquiry: Inquiry,
  known: KnownKeys,
  owed: Owed,
  answer: AdversarialAnswer,
  findings: Candidate[],
): Reconciled {
  const faults: Faults = { invented: [], flaws: [] }
  const byPath = groupBy(findings, ({ path }) => path)
  const units = missingUnits(inquiry, owed.units, answer.cleared, findings, faults)
  const open = missingHits(inquiry, known, owed.hits, answer.sweepHits ?? [], byPath, faults)
  const standsIn = inquiry.isCustomAgent && answer.sweepHits === undefined
  const { symbols, ...consumers } = missingSymbols(inquiry, known, owed.symbols, answer.symbols, findings, faults)

  const items = reconcileAcceptance(inquiry.acceptance, owed.acceptance, answer.acceptance)
  append(faults.invented, items.invented)
  append(faults.flaws, items.flaws)

  const missing = { units, hits: standsIn ? [] : open, symbols, acceptance: items.missing }
  const isSettled = namesOf(missing).length === 0
  return {
    ...faults,
    ...consumers,
    missing: isSettled ? null : missing,
    judged: items.judged,
    unanswered: standsIn ? open : [],
  }
}

function missingUnits(
  inquiry: Inquiry,
  owed: Unit[],
  cleared: AdversarialAnswer['cleared'],
  findings: Candidate[],
  faults: Faults,
): Unit[] {
  const reasoned = cleared.flatMap(({ path, hunk = null, reason }) => {
    const unit = { path: pathIn(inquiry, path), hunk }
    // At standard depth this clears the rest of a file. Here it names no hunk, so they are asked about again.
    if (hunk === null && inquiry.files.get(unit.path)?.hunks.length) return []
    if (!isUnit(inquiry, unit) || !isBlank(reason)) return [unit]
    faults.flaws.push(`The answer clears ${nameOf(unit)} with no reason.`)
    return []
  })
  const settled = findings.flatMap(({ settles }) => settles)
  const { missing, invented } = reconcileUnits(inquiry.files, owed, { cleared: reasoned, settled })
  append(faults.invented, invented)
  return missing
}

function missingHits(
  inquiry: Inquiry,
  known: KnownKeys,
  owed: SweepHit[],
  claims: NonNullable<AdversarialAnswer['sweepHits']>,
  findings: Map<string, Candidate[]>,
  faults: Faults,
): SweepHit[] {
  const stated = claims.map((claim) => ({
    ...claim,
    path: pathIn(inquiry, claim.path),
    ruleCode: ruleCodeOf(inquiry, claim.ruleCode) ?? '',
    excerpt: '',
  }))
  for (const hit of stated)
    if (!known.hits.has(hitKey(hit))) faults.invented.push(`The answer names ${hitName(hit)}, and there is none.`)
  const byKey = groupBy(stated, hitKey)

  return owed.filter((hit) => {
    const said = byKey.get(hitKey(hit)) ?? []
    const inFile = findings.get(hit.path) ?? []
    const isOnLine = ({ side, lineStart, lineEnd }: Candidate): boolean =>
      side === 'new' && lineStart <= hit.line && hit.line <= lineEnd
    const isOfRule = ({ ruleCode }: Candidate): boolean => ruleCode === hit.ruleCode
    if (inFile.some((finding) => isOnLine(finding) && isOfRule(finding))) return false
    if (said.some(({ disposition }) => disposition === 'finding')) {
      if (inFile.some((finding) => isOnLine(finding) || isOfRule(finding))) return false
      faults.flaws.push(
        `The answer calls ${hitName(hit)} a finding, and has no finding on that line or under that rule.`,
      )
    } else if (said.some(({ reason }) => !isBlank(reason))) return false
    else if (said.length > 0) faults.flaws.push(`The answer clears ${hitName(hit)} with no reason.`)
    return true
  })
}

function missingSymbols(
  inquiry: Inquiry,
  known: KnownKeys,
  owed: ChangedSymbol[],
  claims: AdversarialAnswer['symbols'],
  findings: Candidate[],
  faults: Faults,
): Pick<Owed, 'symbols'> & Pick<Reconciled, 'consumersChecked' | 'consumersSkipped'> {
  const stated = claims.map((claim) => ({ ...claim, path: pathIn(inquiry, claim.path) }))
  for (const symbol of stated) {
    if (!known.symbols.has(symbolKey(symbol)))
      faults.invented.push(`${symbol.name} in ${symbol.path} is not a changed symbol.`)
    append(faults.flaws, outsideCheckout(inquiry, symbol.consumersChecked))
  }
  const byKey = groupBy(stated, symbolKey)
  const cited = new Set(findings.flatMap(({ path, cause }) => [path, cause?.path]))
  const [consumersChecked, consumersSkipped]: [string[], string[]] = [[], []]

  const symbols = owed.filter((symbol) => {
    const said = byKey.get(symbolKey(symbol)) ?? []
    if (said.length === 0) return true
    const checked = said.flatMap((claim) => claim.consumersChecked.map((path) => pathIn(inquiry, path)))
    const lack = lackIn(inquiry, said, {
      checked,
      hasFinding: [symbol.path, ...checked].some((path) => cited.has(path)),
    })
    if (lack) {
      faults.flaws.push(`The verdict on ${symbol.name} in ${symbol.path} has ${lack}.`)
      return true
    }
    const read = new Set(checked)
    const skipped = symbol.consumers.filter((path) => !read.has(path) && !cited.has(path))
    for (const path of skipped)
      faults.flaws.push(`${path} names ${symbol.name} too. Read it, and list it in consumersChecked.`)
    append(consumersChecked, checked)
    append(
      consumersSkipped,
      skipped.map((path) => `${symbol.name} in ${path}`),
    )
    return false
  })
  return { symbols, consumersChecked, consumersSkipped }
}

/** What the verdicts on one symbol would need in order to count. Null if they do. */
function lackIn(
  inquiry: Inquiry,
  said: AdversarialAnswer['symbols'],
  { checked, hasFinding }: { checked: string[]; hasFinding: boolean },
): string | null {
  const says = (wanted: string): boolean => said.some(({ verdict }) => verdict === wanted)
  if (says('finding')) return hasFinding ? null : 'no finding in its file or in a consumer'
  if (said.every(({ reason }) => isBlank(reason))) return 'no reason'
  return says('consumers-verified') && !checked.some((path) => exists(inquiry, path)) ? 'no consumer that exists' : null
}
