// Slipway's part of a backlog stands between two markers. The rest of the file is a person's, and keeps every byte.
import { digestOf } from '../../store/files'
import { lineEndingOf } from '../../store/text-form'
import { gapAfter } from './disk'

const MOST_LINES = 149
/** For a file that its owner's text has filled already. */
const LINES_WHEN_FULL = 40
const MOST_CARRIED = 60
const END = '<!-- slipway end -->'
const KEPT = '### Kept'
const TICKED = /^\s*[-*+] \[[xX]\]/
const ITEM = /^\s*[-*+] (?:\[.\]|Decision )/
const OWN_ITEM = /^[-*+] (?:\[.\] )?(?:Nit|Blocker|Decision) \(/

export interface Section {
  title: string
  /** The first ones have the best claim to room. */
  lines: string[]
}

export interface Part {
  /** Of the change that writes it. */
  id: string
  head: string[]
  sections: Section[]
  /** Where what has no room is to be found. */
  archive: string
}

export interface Rewritten {
  bytes: Buffer
  /** The marks of this goal's own lines. */
  written: string[]
  overflow: string[]
  /** The whole part that an earlier goal left, where this one has taken its place. */
  earlier: string | null
}

/** The same for a line that has been ticked, or that a formatter has been over. */
export const markOf = (line: string): string =>
  digestOf(line.replace(TICKED, '').replace(/[^\p{L}\p{N}]/gu, '')).slice(0, 12)

/** Latin-1 gives each byte a character of its own, so text in any encoding comes back as it was. */
function split(bytes: Buffer): { before: string; after: string; owner?: string; lines: string[] } {
  const text = bytes.toString('latin1')
  const marks = [...text.matchAll(/(?<=^|^\xEF\xBB\xBF)<!-- slipway (?:begin (\S+)|end) -->/gm)]
  const at = marks.findLastIndex((mark, index) => mark[1] && marks[index + 1]?.[0] === END)
  const [begin, end] = [marks[at], marks[at + 1]]
  const ending = lineEndingOf(text)
  if (!begin || !end) return { before: text ? text + gapAfter(text) : '# Backlog\n\n', after: ending, lines: [] }
  const inside = bytes.subarray(begin.index + begin[0].length, end.index).toString()
  return {
    ...{ before: text.slice(0, begin.index), after: text.slice(end.index + END.length), owner: begin[1] },
    lines: inside.split(/\r\n?|\n/).filter((line) => line.trim() !== ''),
  }
}

/** The archive gets the whole of an earlier goal's part, so the items of many goals need not pile up here. */
function carriedOver(above: string[], kept: string[], archive: string): string[] {
  const lines = [
    ...above.filter((line) => ITEM.test(line)),
    ...kept.filter((line) => !(OWN_ITEM.test(line) && TICKED.test(line))),
  ]
  const older = new Set(lines.filter((line) => OWN_ITEM.test(line)).slice(MOST_CARRIED))
  const pointer = `- Older items are in ${archive}`
  return [...lines.filter((line) => !older.has(line)), ...(older.size > 0 && !lines.includes(pointer) ? [pointer] : [])]
}

/** `written` are the marks of all that this goal has put there before. */
export function rewriteBacklog(old: Buffer, part: Part, written: ReadonlySet<string>): Rewritten {
  const { before, after, owner, lines: found } = split(old)
  const isEarlier = owner !== undefined && owner !== part.id
  const own = new Set([...part.head, ...part.sections.flatMap(({ lines }) => lines)].map(markOf))
  const [above, below] = found.includes(KEPT)
    ? [found.slice(0, found.indexOf(KEPT)), found.slice(found.indexOf(KEPT) + 1)]
    : [found, []]
  const kept = isEarlier
    ? carriedOver(above, below, part.archive)
    : [...above.filter((line) => !written.has(markOf(line)) && !own.has(markOf(line))), ...below]
  const ticked = tickedIn(old)
  const sections = part.sections.map(({ title, lines }) => ({
    title,
    lines: lines.map((line) => (ticked.has(markOf(line)) ? line.replace('- [ ]', '- [x]') : line)),
  }))

  const render = (most: number): { lines: string[]; overflow: string[] } => {
    const fits = (line: string, index: number): boolean => index < most || TICKED.test(line)
    const overflow = sections.flatMap(({ lines }) => lines.filter((line, index) => !fits(line, index)))
    const blocks = [
      ...part.head.map((line) => [line]),
      ...sections.flatMap(({ title, lines }) => (lines.some(fits) ? [[`### ${title}`], lines.filter(fits)] : [])),
      ...(overflow.length > 0 ? [[`${overflow.length} more had no room here: see ${part.archive}`]] : []),
    ]
    return { lines: blocks.flatMap((block) => [...block, '']), overflow }
  }
  const tail = kept.length > 0 ? [KEPT, '', ...kept, ''] : []
  const fixed = `${before}begin\n\nend${after}`.split(/\r\n?|\n/).length + tail.length
  const room = MOST_LINES - fixed >= render(0).lines.length ? MOST_LINES - fixed : LINES_WHEN_FULL
  let most = Math.min(MOST_LINES, Math.max(0, ...sections.map(({ lines }) => lines.length)))
  while (most > 0 && render(most).lines.length > room) most--

  const { lines, overflow } = render(most)
  const block = [`<!-- slipway begin ${part.id} -->`, '', ...lines, ...tail, END].join(lineEndingOf(before + after))
  return {
    bytes: Buffer.concat([Buffer.from(before, 'latin1'), Buffer.from(block), Buffer.from(after, 'latin1')]),
    written: lines.filter(Boolean).map(markOf),
    overflow,
    earlier: isEarlier ? found.join('\n') : null,
  }
}

/** The marks of the boxes that are ticked in Slipway's part. */
export const tickedIn = (bytes: Buffer): Set<string> =>
  new Set(split(bytes).lines.flatMap((line) => (TICKED.test(line) ? markOf(line) : [])))
