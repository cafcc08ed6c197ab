import { fenceAfter } from '../store/fences'
// What the rules need to know of a memory file's text. Everything here takes time in proportion to the text.

export const linesOf = (text: string): string[] => text.split(/\r?\n/)

/** Joins lines with the line ending that a file already has. */
export const textLike = (before: string | null, lines: string[]): string =>
  lines.join(before?.includes('\r\n') ? '\r\n' : '\n')

export interface Frontmatter {
  state: 'none' | 'unclosed' | 'closed'
  /** How many lines it takes, with both fences. */
  length: number
  type: string | null
  description: string | null
  hasOpenQuote: boolean
  /** The description is a YAML block, or runs on to the next line. An index would get a part of it. */
  isWrapped: boolean
}

const QUOTED = /^(["'])(.*)\1(\s*#.*)?$/s
const BLOCK_SCALAR = /^[>|][+\d-]*$/

/** fab-kit reads lines and not YAML, so a colon in a description is no error. */
export function frontmatterOf(markdown: string): Frontmatter {
  const lines = markdown.split('\n').map((line) => line.trimEnd())
  const opening = lines.findIndex(Boolean)
  const closing = lines[opening] === '---' ? lines.indexOf('---', opening + 1) : null
  const fields = closing && closing > 0 ? lines.slice(opening + 1, closing) : []
  const indexOf = (key: string): number => fields.findIndex((line) => line.toLowerCase().startsWith(`${key}:`))
  const rawOf = (key: string): string => fields[indexOf(key)]?.slice(key.length + 1).trim() ?? ''
  const unquoted = (raw: string): string | null => (QUOTED.exec(raw)?.[2] ?? raw.split(/(^|\s)#/)[0])?.trim() || null

  const raw = rawOf('description')
  const isBlock = BLOCK_SCALAR.test(raw)
  const below = indexOf('description') < 0 ? '' : (fields[indexOf('description') + 1] ?? '')
  return {
    state: closing === null ? 'none' : closing < 0 ? 'unclosed' : 'closed',
    length: Math.max(closing ?? -1, -1) + 1,
    type: unquoted(rawOf('type')),
    description: isBlock ? null : unquoted(raw),
    hasOpenQuote: /^["']/.test(raw) && !QUOTED.test(raw),
    isWrapped: isBlock || /^\s+[^\s#]/.test(below),
  }
}

export interface ProseLine {
  number: number
  text: string
}

/** The lines that are neither frontmatter nor in a code fence. */
export function proseOf(markdown: string): ProseLine[] {
  const start = frontmatterOf(markdown).length
  let fence: string | null = null
  return linesOf(markdown).flatMap((text, index) => {
    if (index < start) return []
    const wasInside = fence !== null
    fence = fenceAfter(text, fence)
    return wasInside || fence ? [] : [{ number: index + 1, text }]
  })
}

export const withoutCode = (line: string): string => line.replace(/``[^`]*(?:`[^`]+){0,8}``|`[^`]*`/g, '')

/** A change may be cited in brackets, and as the origin of a decision. */
export const withoutCitations = (line: string): string =>
  /^[\W_]*(Introduced|Updated) by/i.test(line) ? '' : withoutCode(line).replace(/\([^()]*\)/g, '')

export function titleOf(markdown: string): string | null {
  const heading = proseOf(markdown).find(({ text }) => /^#\s/.test(text))
  return heading?.text.slice(1).trim() || null
}

const INLINE_LINK = /\]\(\s*(?:<([^<>]+)>|((?:[^\s()]|\([^\s()]*\))+))/g
const LINK_DEFINITION = /^ {0,3}\[[^\]^][^\]]*\]:\s*<?([^\s<>]+)>?\s*(?:["'(].*)?$/s

/** The addresses that a line links to, as they are written. */
export function linksIn(line: string): string[] {
  const text = withoutCode(line)
  const defined = LINK_DEFINITION.exec(text)?.[1]
  return defined ? [defined] : [...text.matchAll(INLINE_LINK)].map(([, angled, plain]) => angled ?? plain ?? '')
}

/** An address that Markdown reads back as this path. */
export const addressOf = (path: string): string => (/[\s()]/.test(path) ? `<${path}>` : path)
