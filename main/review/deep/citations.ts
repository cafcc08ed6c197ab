// Holds a quote against the pinned commits.
import type { KeptFinding } from '../../../contract/kept-review'
import { firstPassing } from '../bisect'
import { excerptOf } from '../findings'
import { type ChangedFile, type Hunk, isBinary, isSubmodule, type Range, type Unit, unitsOf } from '../inventory'
import { locateQuote, squeeze, tighten } from '../quotes'
import { leavesCheckout } from './claimed-reads'
import type { Inquiry } from './inquiry'
import { changeOf } from './packets'

type Side = KeptFinding['side']
type Sources = Pick<Inquiry, 'material' | 'files' | 'documents'>
type Place = Pick<KeptFinding, 'side' | 'lineStart' | 'lineEnd' | 'quote' | 'excerpt' | 'movedFrom'>

export interface Claim extends Pick<KeptFinding, 'path' | 'lineStart' | 'lineEnd' | 'quote'> {
  side?: Side | null
}

export interface Citation extends Place {
  /** Names the place by what it says, so that it holds when the lines move. */
  anchor: string
  /** The units that the quoted lines lie in. */
  within: Unit[]
}

interface Text {
  lines: string[]
  /** For each line, how many above it read the same. */
  twins: number[]
}

const WHOLE_FILE = { lineStart: 1, lineEnd: 1, quote: '', excerpt: [], movedFrom: null, anchor: '' }

// Many findings can cite one long file.
const texts = new WeakMap<Sources['material'], Map<string, Text>>()

export async function textAt({ material, files, documents }: Sources, side: Side, path: string): Promise<Text | null> {
  const whole =
    documents.get(path) ?? (await material.read(side, side === 'old' ? (files.get(path)?.oldPath ?? path) : path))
  if (whole === null) return null
  const cache = texts.get(material) ?? new Map<string, Text>()
  const key = `${side}:${path}`
  const text = cache.get(key) ?? textOf(whole)
  texts.set(material, cache.set(key, text))
  return text
}

function textOf(whole: string): Text {
  const lines = whole.split(/\r?\n/)
  const seen = new Map<string, number>()
  const twins = lines.map((line) => {
    const above = seen.get(line.trim()) ?? 0
    seen.set(line.trim(), above + 1)
    return above
  })
  return { lines, twins }
}

/** A file that has one side only is cited on that side, whatever is said. */
function sidesOf(file: ChangedFile | undefined, stated: Claim['side']): Side[] {
  if (!file || changeOf(file) === 'added') return ['new']
  if (changeOf(file) === 'deleted') return ['old']
  return stated ? [stated] : ['new', 'old']
}

/** Where the quote truly is, or the reason why it is nowhere. A quote with no side is looked for on both. */
export async function cite(sources: Sources, claim: Claim): Promise<Citation | string> {
  const { path, quote } = claim
  if (leavesCheckout(path)) return 'Its path is outside the repository.'
  const file = sources.files.get(path)
  const sides = sidesOf(file, claim.side)
  // A binary, an empty file or a bare rename has no changed line to quote, and can still be wrong.
  if (file && (isBinary(file) || isSubmodule(file) || (file.hunks.length === 0 && squeeze(quote) === '')))
    return { ...WHOLE_FILE, side: sides[0] ?? 'new', within: unitsOf([file]) }

  const claimed = { start: Math.min(claim.lineStart, claim.lineEnd), end: Math.max(claim.lineStart, claim.lineEnd) }
  const readings = await Promise.all(sides.map(async (side) => ({ side, text: await textAt(sources, side, path) })))
  for (const { side, text } of readings) {
    const found = text && locateQuote(text.lines, quote, claimed)
    if (!found) continue
    const range = tighten(text.lines, quote, found)
    const indexes = hunksAt(file?.hunks ?? [], side, range)
    const hunks = indexes.flatMap((index) => file?.hunks[index] ?? [])
    return {
      side,
      lineStart: range.start,
      lineEnd: range.end,
      quote,
      excerpt: excerptOf(file && { ...file, hunks }, side, range, text.lines),
      movedFrom: range.start < claimed.start || range.end > claimed.end ? claimed.start : null,
      anchor: anchorOf(text, hunks, side, range),
      within: file?.hunks.length === 0 ? unitsOf([file]) : indexes.map((hunk) => ({ path, hunk })),
    }
  }
  if (readings.every(({ text }) => !text)) return 'There is no such file.'
  const where = file && sides.length === 1 ? `the ${sides[0]} side of the file` : 'the file'
  return `Its quote is neither at those lines nor at exactly one other place in ${where}.`
}

/** By bisection, since a generated file can have thousands. */
function hunksAt(hunks: Hunk[], side: Side, { start, end }: Range): number[] {
  const first = firstPassing(hunks, (hunk) => hunk[side].end >= start)
  const past = firstPassing(hunks, (hunk) => hunk[side].start > end)
  return Array.from({ length: past - first }, (_, index) => first + index)
}

/** The first changed line that says something, since reviewers differ in how much they quote around it. */
function anchorOf({ lines, twins }: Text, hunks: Hunk[], side: Side, { start, end }: Range): string {
  const isWorded = (number: number): boolean => /[\p{L}\p{N}]/u.test(lines[number - 1] ?? '')
  const changed = hunks.flatMap((hunk) =>
    hunk.lines.flatMap((line) => (line.mark === ' ' ? [] : ((side === 'new' ? line.number : line.oldNumber) ?? []))),
  )
  const quoted = Array.from({ length: end - start + 1 }, (_, index) => start + index)
  const number = [...changed.filter((each) => start <= each && each <= end), ...quoted].find(isWorded) ?? start
  // Two lines that read the same are still two places.
  return `${twins[number - 1]} ${squeeze(lines[number - 1] ?? '')}`
}
