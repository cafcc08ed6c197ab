// S3: looks for faults, and accounts for every hunk, sweep hit, symbol and acceptance item.
import { append } from '../../../contract/append'
import { LIMITS } from '../../../contract/limits'
import type { JudgedItem } from '../../../contract/review'
import { count, listSome } from '../../../contract/words'
import { unitKey } from '../inventory'
import { isBlank } from '../ledger'
import { AdversarialAnswer } from './answers'
import { planScopes } from './batches'
import { type Candidate, isStanding, raise } from './candidates'
import type { ClaimedReads } from './claimed-reads'
import { gapError, type Inquiry, pursue } from './inquiry'
import { hitKey, hitName, namesOf, type Owed, reconcile, symbolKey } from './ledger'
import type { Scope } from './material'
import { unchecked } from './notes'
import { briefing, diffOf, indexOf, lessBriefing, pathsOf, rulesText } from './packets'
import { type Carried, summariesOf, type Uncertainty } from './survey'

export interface Attacked {
  candidates: Candidate[]
  acceptance: JudgedItem[]
  /** The keys of the units, hits and symbols that a request was asked about, and settled. */
  settled: Record<'units' | 'hits' | 'symbols', Set<string>>
}

export async function attack(inquiry: Inquiry, carried: Carried, claimed: ClaimedReads): Promise<Attacked> {
  const { material, review, acceptance } = inquiry
  const plan = planScopes(material, review.rules, lessBriefing(inquiry))
  inquiry.notes.push(...plan.notes)
  // An acceptance item is about the whole change, so no request that sees only a part of it is asked.
  const isWhole = plan.scopes.length === 1
  const scopes: (Scope & Owed)[] = plan.scopes.map((scope) => ({ ...scope, acceptance: isWhole ? acceptance : [] }))
  if (!isWhole && acceptance.length > 0) scopes.push({ units: [], rules: [], hits: [], symbols: [], acceptance })

  const known = { hits: new Set(material.hits.map(hitKey)), symbols: new Set(material.symbols.map(symbolKey)) }
  const result: Attacked = {
    candidates: [],
    acceptance: [],
    settled: { units: new Set(), hits: new Set(), symbols: new Set() },
  }
  const resolved = new Set<string>()
  const doubts = { hits: [] as string[][], consumers: [] as string[][] }
  const uncertaintiesOf = ({ units }: Owed): Uncertainty[] =>
    pathsOf(units)
      .flatMap((path) => carried.uncertainties.get(path) ?? [])
      .filter(({ id }) => !resolved.has(id))
      .slice(0, LIMITS.askedUncertainties)

  inquiry.expect(scopes.length)
  for (const [index, { rules, ...scope }] of scopes.entries()) {
    const raised: Candidate[] = []
    const missing = await pursue(inquiry, scope, {
      isRequired: true,
      request: (owed) => ({
        stage: 'adversarial',
        doing:
          owed.units.length > 0
            ? `Reviewing ${count(owed.units.length, 'hunk')}`
            : `Checking ${listSome(namesOf(owed), 1)}`,
        packet: {
          ...briefing(inquiry),
          request: `${index + 1} of ${scopes.length}`,
          hunks: owed.units,
          acceptance: owed.acceptance,
          rules: indexOf(rules),
          sweepHits: owed.hits,
          symbols: owed.symbols,
          summaries: summariesOf(carried, owed.units),
          uncertainties: uncertaintiesOf(owed),
        },
        attachments: {
          ...inquiry.attachments,
          'changes.diff': diffOf(inquiry, owed.units),
          'rules.md': rulesText(review.rules.directives, rules),
        },
        answer: AdversarialAnswer,
      }),
      async read(answer: AdversarialAnswer, owed, corrects) {
        const found = await raise(inquiry, answer.findings, corrects)
        const ledger = reconcile(inquiry, known, owed, answer, [...raised, ...found.candidates].filter(isStanding))
        const answered = new Set(
          answer.uncertainties.filter(({ resolution }) => !isBlank(resolution)).map(({ id }) => id),
        )
        return {
          ...ledger,
          invented: [...found.invented, ...ledger.invented],
          flaws: [...found.flaws, ...ledger.flaws],
          candidates: found.candidates,
          paths: pathsOf(owed.units),
          answered: uncertaintiesOf(owed).filter(({ id }) => answered.has(id)),
        }
      },
      take(reading, reads) {
        raised.push(...reading.candidates)
        append(result.acceptance, reading.judged)
        for (const { id } of reading.answered) resolved.add(id)
        claimed.add(reading.consumersChecked, reads)
        claimed.addReviewed(reading.paths, reads)
        doubts.hits.push(reading.unanswered.map(hitName))
        doubts.consumers.push(reading.consumersSkipped)
      },
    })
    if (missing) throw gapError(inquiry, listSome(namesOf(missing)))
    append(result.candidates, raised)
    for (const unit of scope.units) result.settled.units.add(unitKey(unit))
    for (const hit of scope.hits) result.settled.hits.add(hitKey(hit))
    for (const symbol of scope.symbols) result.settled.symbols.add(symbolKey(symbol))
  }

  const open = [...carried.uncertainties.values()].flat().filter(({ id }) => !resolved.has(id))
  inquiry.notes.push(
    ...unchecked(
      open.map(({ path, question }) => `"${question}" (${path})`),
      'question',
      'Raised in the first reading, and never settled',
    ),
    ...unchecked(doubts.hits.flat(), 'sweep hit', 'Not answered one by one, so only the account of the hunk stands'),
    ...unchecked(doubts.consumers.flat(), 'use', 'Found by a search, and not checked by the reviewer'),
  )
  return result
}
