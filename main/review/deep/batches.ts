// Divides S3 into requests. Each is a conversation of its own, so none has to hold what an earlier one did.
import { groupBy } from '../../../contract/group-by'
import type { RunNote } from '../../../contract/kept-review'
import type { FrozenRules, SweepHit } from '../../../contract/rules'
import { total } from '../../../contract/total'
import { amountOf, count, listSome } from '../../../contract/words'
import type { ChangedFile, Unit } from '../inventory'
import { appliesTo } from '../rules/applies'
import type { ChangedSymbol, Material, Scope } from './material'
import { NAMED_IN_A_NOTE } from './notes'
import { type Holder, MOST_ENTRIES, pack } from './pack'
import { checkPlan, type LeftOut } from './plan-check'
import { ENTRY_TOKENS, hunkTokens, roomOf, tokensIn } from './tokens'

type Rule = Scope['rules'][number]
type Planned = Pick<Material, 'files' | 'hits' | 'symbols'>

export interface Plan {
  /** Each with the tokens that it holds, beyond those of any request. */
  scopes: (Scope & { tokens: number })[]
  leftOut: LeftOut[]
  notes: RunNote[]
}

/** A unit, with what is asked about along with it. */
interface Piece {
  unit: Unit
  hits: SweepHit[]
  symbols: ChangedSymbol[]
  tokens: number
}

/** Below `full-context`, a request holds no more rules than this. */
const RULES_AT_ONCE = 12
/** The description, the change's totals, and the like. */
const SUMMARY_TOKENS = 2000
/** What S1 and S2 said of one file. */
const FILE_SUMMARY_TOKENS = 200

const entriesOf = ({ hits, symbols }: Piece): number => 1 + hits.length + symbols.length
const pieceTokens = (pieces: Piece[]): number =>
  total(pieces, (piece) => piece.tokens + entriesOf(piece) * ENTRY_TOKENS)
const ruleTokens = ({ markdown }: Rule): number => tokensIn(markdown)

/** `material.files` is in the order in which they are to be reviewed. */
export function planScopes(material: Planned, rules: FrozenRules, reviewer: Holder): Plan {
  const hitsIn = groupBy(material.hits, ({ path }) => path)
  const symbolsIn = groupBy(material.symbols, ({ path }) => path)
  const carried = SUMMARY_TOKENS + total(rules.directives, tokensIn)
  const leftOut: LeftOut[] = []
  const scopes: Plan['scopes'] = []

  const ask = (files: ChangedFile[], chosen: Rule[]): void =>
    ruleGroups(chosen, reviewer, carried).forEach((group, index) => {
      const codes = new Set(group.map(({ code }) => code))
      const fixed = carried + total(group, ruleTokens)
      const parts = files.flatMap((file) => {
        const hits = hitsIn.get(file.path)?.filter(({ ruleCode }) => codes.has(ruleCode)) ?? []
        const symbols = index === 0 ? (symbolsIn.get(file.path) ?? []) : []
        return partsOf(piecesOf(file, hits, symbols, reviewer), reviewer, fixed)
      })
      const partTokens = (part: Piece[]): number => FILE_SUMMARY_TOKENS + total(part, ({ tokens }) => tokens)
      for (const batch of pack(parts, partTokens, reviewer, { fixed, entriesOf: (part) => total(part, entriesOf) })) {
        const pieces = batch.flat()
        scopes.push({
          units: pieces.map(({ unit }) => unit),
          rules: group,
          hits: pieces.flatMap(({ hits }) => hits),
          symbols: pieces.flatMap(({ symbols }) => symbols),
          tokens: fixed + batch.length * FILE_SUMMARY_TOKENS + pieceTokens(pieces),
        })
      }
    })

  if (reviewer.profile !== 'decomposed') ask(material.files, rules.rules)
  else
    for (const file of material.files) {
      const swept = new Set(hitsIn.get(file.path)?.map(({ ruleCode }) => ruleCode))
      const isAsked = (rule: Rule): boolean =>
        rule.tags.includes('security') || swept.has(rule.code) || appliesTo(rule, file.path)
      const byAsked = groupBy(rules.rules, isAsked)
      for (const { code, globs } of byAsked.get(false) ?? [])
        leftOut.push({ path: file.path, ruleCode: code, reason: `it is about ${globs.join(', ')}` })
      ask([file], byAsked.get(true) ?? [])
    }

  checkPlan(material, rules, scopes, leftOut)
  return { scopes, leftOut, notes: [...leftOutNotes(leftOut), ...sizeNotes(scopes, carried, reviewer)] }
}

/** Each rule is in one group, with the others of its theme where they fit. With no rule there is one empty group. */
function ruleGroups(rules: Rule[], reviewer: Holder, carried: number): Rule[][] {
  // Rules may take half of the room, so that there is always some for code.
  const fixed = (roomOf(reviewer) + Math.min(carried, roomOf(reviewer) / 2)) / 2
  const isWhole = reviewer.profile === 'full-context'
  const limits = isWhole ? { fixed, entriesOf: () => 0 } : { fixed, most: RULES_AT_ONCE }
  const themes = isWhole ? [rules] : [...groupBy(rules, ({ tags }) => tags[0]).values()]
  const parts = themes.flatMap((theme) => pack(theme, ruleTokens, reviewer, limits))
  const groups = pack(parts, (part) => total(part, ruleTokens), reviewer, {
    entriesOf: (part) => part.length,
    ...limits,
  })
  return groups.length > 0 ? groups.map((group) => group.flat()) : [[]]
}

/** A hunk with more hits and symbols than one answer can name is asked about more than once. */
function piecesOf(file: ChangedFile, hits: SweepHit[], symbols: ChangedSymbol[], { profile }: Holder): Piece[] {
  const most = MOST_ENTRIES[profile] - 1
  const hitsBy = hitsByHunk(file, hits)
  return (file.hunks.length > 0 ? file.hunks : [null]).flatMap((hunk, index) => {
    const unit = { path: file.path, hunk: hunk && index }
    const shown = tokensIn(file.path) + (hunk ? hunkTokens(hunk) : 0)
    const asked = [...(hitsBy.get(index) ?? []), ...(index === 0 ? symbols : [])]
    return Array.from({ length: Math.max(1, Math.ceil(asked.length / most)) }, (_, part) => {
      const some = asked.slice(part * most, (part + 1) * most)
      return {
        unit,
        hits: some.filter((each) => 'ruleCode' in each),
        symbols: some.filter((each) => 'consumers' in each),
        tokens: shown + total(some, (each) => tokensIn(JSON.stringify(each))),
      }
    })
  })
}

function hitsByHunk({ hunks }: ChangedFile, hits: SweepHit[]): Map<number, SweepHit[]> {
  let index = 0
  return groupBy(
    hits.toSorted((a, b) => a.line - b.line),
    ({ line }) => {
      while (line >= (hunks[index + 1]?.new.start ?? Infinity)) index++
      return index
    },
  )
}

/** A file stays whole if one request can hold it. */
const partsOf = (pieces: Piece[], reviewer: Holder, fixed: number): Piece[][] =>
  pack(pieces, ({ tokens }) => tokens, reviewer, { fixed: fixed + FILE_SUMMARY_TOKENS, entriesOf })

function leftOutNotes(leftOut: LeftOut[]): RunNote[] {
  return [...groupBy(leftOut, ({ ruleCode }) => ruleCode)].map(([code, pairs]) => {
    const paths = pairs.map(({ path }) => path)
    const text = `Rule ${code} was not applied to ${count(paths.length, 'file')}, since ${pairs[0]?.reason}: ${listSome(paths, NAMED_IN_A_NOTE)}.`
    return { kind: 'left-out', text }
  })
}

function sizeNotes(scopes: Plan['scopes'], carried: number, reviewer: Holder): RunNote[] {
  const room = roomOf(reviewer)
  const notes: RunNote[] = []
  const over = scopes.filter(({ tokens }) => tokens > room)
  const names = new Set(over.flatMap(({ units }) => units.map(({ path, hunk }) => `${path} (hunk ${hunk ?? 0})`)))
  if (names.size > 0) {
    const isProse = carried > room / 2
    const cause = isProse ? ` The prose of the rulesets alone takes ${amountOf('tokens', carried)}.` : ''
    notes.push({
      kind: 'too-large',
      text:
        `Too large for a request, which has room for ${amountOf('tokens', room)}: ${listSome([...names], NAMED_IN_A_NOTE)}.` +
        `${cause} Each goes in a request of its own, and the reviewer may not take in all of it.`,
    })
  }
  const split = splitFiles(scopes)
  if (split.length > 0)
    notes.push({
      kind: 'note',
      text: `Divided by hunks among several requests: ${listSome(split, NAMED_IN_A_NOTE)}.`,
    })
  if (reviewer.profile === 'full-context' && scopes.some(({ rules }) => rules !== scopes[0]?.rules))
    notes.push({ kind: 'note', text: 'The rules are too long for one request, so they were asked in groups.' })
  return notes
}

function splitFiles(scopes: Scope[]): string[] {
  const starts = scopes.flatMap(({ units: [first] }) => (first?.hunk ? [first.path] : []))
  return [...new Set(starts)]
}
