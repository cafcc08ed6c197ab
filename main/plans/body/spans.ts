// Markdown's code spans, within one line.

export { codeSpan } from '../../store/fences'

export interface Piece {
  text: string
  isCode: boolean
}

/** The line cut into code spans, with their backticks, and what lies between them. */
export function piecesOf(line: string): Piece[] {
  const runs = [...line.matchAll(/`+/g)].map(({ 0: marks, index }) => ({ start: index, end: index + marks.length }))
  // A span ends at the next run of the same length. Finding those from the right takes one pass.
  const nextOfLength = new Map<number, number>()
  const spanEnds = new Map<number, number | undefined>()
  for (const { start, end } of runs.toReversed()) {
    spanEnds.set(start, nextOfLength.get(end - start))
    nextOfLength.set(end - start, end)
  }
  const pieces: Piece[] = []
  let done = 0
  for (const { start } of runs) {
    const end = spanEnds.get(start)
    if (start < done || end === undefined || line[start - 1] === '\\') continue
    pieces.push({ text: line.slice(done, start), isCode: false }, { text: line.slice(start, end), isCode: true })
    done = end
  }
  return [...pieces, { text: line.slice(done), isCode: false }].filter(({ text }) => text !== '')
}

export const outsideCode = (line: string, change: (prose: string) => string): string =>
  piecesOf(line)
    .map(({ text, isCode }) => (isCode ? text : change(text)))
    .join('')

/** What a text holds if it is one code span, and else the text itself. */
export function withoutBackticks(text: string): string {
  const [first, ...others] = piecesOf(text)
  if (!first?.isCode || others.length > 0) return text
  const marks = text.search(/[^`]/)
  return text.slice(marks, -marks).trim()
}
