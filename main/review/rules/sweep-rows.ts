import type { Line, Warn } from './blocks'
import { checkLength, hasEmptyAlternative } from './patterns'

export interface SweepRow {
  pattern: string
  codes: string[]
}

const CODE = /^\d+[a-z]?$/
const TOKEN = /[\p{L}\d]+(?:[.-]\d+)*|[^\s*_`]/gu
const CUE = /^(rules?|see|#|§)$/i
const JOINER = /^(,|and|or|&|\/|\+|#)$/i
const isWord = (token = ''): boolean => /^[\p{L}\d%]/u.test(token) && !JOINER.test(token) && !CODE.test(token)

/** Null for any line but a table row that has a pattern and names a rule. */
export function readSweepRow({ number, text, isFenced }: Line, warn: Warn): SweepRow | null {
  if (!text.trimStart().startsWith('|')) return null
  const [first = '', second = ''] = cellsOf(text.trim().slice(1))
  const [written, another] = codeSpans(first)
  const codes = codesIn(second)
  // In a fence, a line that begins with a pipe is more likely an example of code than a row.
  const say = (message: string): void => void (isFenced || warn(number, message))
  if (written === undefined) {
    if (codes.length > 0 && /\brules? /i.test(second))
      say('This row has no pattern between backticks in its first cell, so nothing is searched for.')
    return null
  }
  if (codes.length === 0) {
    say('This row names no rule, so its pattern is not searched for. Name one in the second cell, as in "rule 7".')
    return null
  }
  if (another !== undefined) say('Only the first pattern of a row is searched for. Give each a row of its own.')
  checkLength(written, number)
  return { pattern: withoutTableEscapes(written), codes }
}

/** A code span between one or two backticks. Its groups are the marks and the text. */
const SPAN = /(?<!`)(`{1,2})(?!`)(.+?)(?<!`)\1(?!`)/.source

/** Between double backticks, a space at each end only keeps a backtick of the text apart from them. */
export const codeSpans = (text: string): string[] =>
  [...text.matchAll(new RegExp(SPAN, 'g'))].map(([, marks, inner = '']) =>
    marks === '``' ? inner.replace(/^ (.+) $/, '$1') : inner,
  )

function cellsOf(row: string): string[] {
  const cells = ['']
  for (const [piece] of row.matchAll(new RegExp(`${SPAN}|\\\\\\||.`, 'gs'))) {
    if (piece === '|') cells.push('')
    else cells[cells.length - 1] += piece
  }
  return cells
}

/**
 * A table needs `a\|b` for "a or b". The backslash is the pattern's own, and means a pipe, if the pattern also has a
 * bare pipe, or if it makes no sense without, as in `\|\| 0`.
 */
function withoutTableEscapes(pattern: string): string {
  const unescaped = pattern.replaceAll('\\|', '|')
  return /(?<!\\)\|/.test(pattern) || hasEmptyAlternative(unescaped) ? pattern : unescaped
}

/**
 * A number is a code straight after "rule" or "see", or in a list that begins there, at the start of the cell or in
 * brackets. Other numbers, and those that count something, as in "30 seconds", are prose.
 */
function codesIn(cell: string): string[] {
  const tokens = cell.match(TOKEN) ?? []
  const codes = new Set<string>()
  let isList = true
  let cue = ''
  for (const [index, token] of tokens.entries()) {
    if (CUE.test(token)) {
      isList = true
      cue = token.toLowerCase()
    } else if (CODE.test(token)) {
      if (isList && (cue.startsWith('rule') || !isWord(tokens[index + 1]))) codes.add(token)
      if (cue !== 'rules') cue = ''
    } else if (!JOINER.test(token) && !(token === ':' && CUE.test(tokens[index - 1] ?? ''))) {
      isList = token === '(' || token === '['
      cue = ''
    }
  }
  return [...codes]
}
