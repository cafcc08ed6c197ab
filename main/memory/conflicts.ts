// Settles git's conflict markers in an index or a log, and keeps what either side wrote.
import { posix } from 'node:path'
import { COLUMNS, findTable, NO_DESCRIPTION, type Row, tableLines } from './index-table'
import { entriesOf, type Log, logLines, parseLog, piecesOf, withEntries } from './log-text'
import { frontmatterOf, linesOf, textLike } from './markdown'
import { LOG_FILE } from './topics'

export const hasConflict = (text: string): boolean => /^<{7,}( |\r?$)/m.test(text) && /^>{7,}( |\r?$)/m.test(text)

/** Null when code cannot settle it: the markers do not pair up, or a side's table is laid out by hand. */
export function settledText(path: string, text: string): string | null {
  const sides = sidesOf(linesOf(text))
  const lines = sides && (posix.basename(path) === LOG_FILE ? uniteLogs : uniteIndexes)(sides.theirs, sides.ours)
  return lines && textLike(text, lines)
}

type Part = 'both' | 'ours' | 'base' | 'theirs'
const NEXT_PART: Record<Part, Record<string, Part>> = {
  both: { '<': 'ours' },
  ours: { '|': 'base', '=': 'theirs' },
  base: { '=': 'theirs' },
  theirs: { '>': 'both' },
}

function sidesOf(lines: string[]): Record<'ours' | 'theirs', string[]> | null {
  const sides = { ours: [] as string[], theirs: [] as string[] }
  let part: Part = 'both'
  for (const line of lines) {
    const mark = /^([<|=>])\1{6,}( |$)/.exec(line)?.[1]
    const next: Part | undefined = mark ? NEXT_PART[part][mark] : undefined
    if (next) part = next
    else if (mark === '<' || mark === '>') return null
    else for (const side of ['ours', 'theirs'] as const) if (part === 'both' || part === side) sides[side].push(line)
  }
  return part === 'both' ? sides : null
}

/** All of `first`, with each passage that only `second` has after the line that it followed there. */
function unite(first: string[], second: string[]): string[] {
  const places = new Map<string, number[]>()
  for (const [index, line] of [...first.entries()].reverse())
    if (line.trim() && !places.get(line)?.push(index)) places.set(line, [index])
  const passages = new Map<number, string[]>()
  let anchor = -1
  for (const line of second) {
    const place = places.get(line)?.pop()
    if (place !== undefined) anchor = place
    else if (!passages.get(anchor)?.push(line)) passages.set(anchor, [line])
  }
  const after = (index: number): string[] => {
    const passage = passages.get(index) ?? []
    const end = passage.findLastIndex((line) => line.trim()) + 1
    // Its closing blank line is needed only where the other side has none.
    return end > 0 && first[index + 1]?.trim() ? passage : passage.slice(0, end)
  }
  return [...after(-1), ...first.flatMap((line, index) => [line, ...after(index)])]
}

/** A file has one title and one of each frontmatter key. Those of `second` that lose stay, as comments. */
function uniteTexts(first: string[], second: string[]): string[] {
  const split = (lines: string[]): [string[], string[]] => {
    const { length } = frontmatterOf(lines.join('\n'))
    return [lines.slice(0, length), lines.slice(length)]
  }
  const [[head, body], [otherHead, otherBody]] = [split(first), split(second)]
  const keyOf = (line: string): string | undefined => /^[\w-]+:/.exec(line)?.[0].toLowerCase()
  const keys = new Set(head.map(keyOf).filter(Boolean))
  const isTitle = (line: string): boolean => line.startsWith('# ')
  const [title, otherTitle] = [body.find(isTitle), otherBody.find(isTitle)]
  const noted = (line: string): string[] =>
    title && line === otherTitle && line !== title ? [title, `<!-- Also titled: ${line.slice(2)} -->`] : [line]
  return [
    ...unite(
      head,
      otherHead.map((line) => (keys.has(keyOf(line)) && !head.includes(line) ? `# ${line}` : line)),
    ),
    ...unite(body, otherBody.flatMap(noted)),
  ]
}

function uniteIndexes(first: string[], second: string[]): string[] | null {
  // Each table stands aside, as one line, while the text around it is united.
  const tables = new Map(COLUMNS.map((column) => [`\0${column}`, { column, rows: new Map<string, Row>() }]))
  const texts: string[][] = []
  for (let lines of [first, second]) {
    for (const [placeholder, { column, rows }] of tables) {
      const table = findTable(lines, column)
      if (typeof table === 'string') return null
      if (!table) continue
      for (const row of table.rows)
        if ((rows.get(row.link)?.description ?? NO_DESCRIPTION) === NO_DESCRIPTION) rows.set(row.link, row)
      lines = [...lines.slice(0, table.start), placeholder, ...lines.slice(table.end)]
    }
    texts.push(lines)
  }
  return uniteTexts(texts[0] ?? [], texts[1] ?? []).flatMap((line) => {
    const table = tables.get(line)
    return table ? tableLines(table.column, [...table.rows.values()]) : [line]
  })
}

function uniteLogs(firstLines: string[], secondLines: string[]): string[] {
  const [first, second] = [parseLog(firstLines), parseLog(secondLines)]
  const united: Log = withEntries({ ...first, head: uniteTexts(first.head, second.head) }, entriesOf(second))
  for (const day of second.days) {
    const same = united.days.find(({ date }) => date === day.date)
    const had = new Set(same?.lines)
    const notes = piecesOf(day).filter(
      (piece, index): piece is string =>
        typeof piece === 'string' && piece.trim() !== '' && index > 0 && !had.has(piece),
    )
    if (!same) united.days.push(day)
    else if (notes.length > 0) same.lines = same.lines.concat(same.lines.at(-1)?.trim() ? [''] : [], notes, '')
  }
  return logLines(united)
}
