import { oneLine, printable } from '../../contract/words'
import { fenceAfter } from '../store/fences'

// It has no width, and unlike a backslash it reads the same in prose, in a code span and in a fence.
export const JOINER = '\u2060'

const REFERENCES = /@(?=\S)|#(?=\d)|\bGH(?=\\?-\d)|:(?=\\?\/\\?\/)|\bwww(?=\.)/gi
const MARKUP = /[\\`*_[\]<>|~&!$]|#(?!\d)/g
const CODE_SPAN = /(`[^`\n]+`)(?!`)/
// Such a line makes the one above it a heading, or the head of a table, whose cells cut through code spans.
const UNDERLINE = /^([ \t]*)([-=:][-=: \t]*)$/gm

/** Nothing in it mentions a person, names an issue or is an address. GitHub finds those even through backslashes. */
export const withoutReferences = (text: string): string => text.replace(REFERENCES, `$&${JOINER}`)

/**
 * Text for a GitHub body that stays text. Code spans are kept; outside them nothing can become markup, mention a
 * person, or close an issue. A plan, which is also read as it is written, takes `inert` instead.
 */
export const asText = (text: string): string =>
  printable(text)
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 === 1 ? part : withoutReferences(part.replace(MARKUP, '\\$&'))))
    .join('')
    .replace(UNDERLINE, '$1\\$2')

const ITEM_CHARS = 300

export function bulleted(items: string[], most: number): string {
  const more = items.length > most ? [`And ${items.length - most} more.`] : []
  return [...items.slice(0, most), ...more].map((item) => `- ${asText(oneLine(item, ITEM_CHARS))}`).join('\n')
}

const opensComment = (line: string): boolean => /^\s*<!--/.test(line) && !line.includes('-->')

/** The lines of a document, with a blank for each that begins inside a code fence or a comment, or opens one. */
export function proseLines(markdown: string): { lines: string[]; unclosed: string | null } {
  let closer: string | null = null
  const lines = markdown.split('\n').map((line) => {
    const wasInside = closer !== null
    if (closer !== '-->') closer = fenceAfter(line, closer) ?? (!wasInside && opensComment(line) ? '-->' : null)
    else if (line.includes(closer)) closer = null
    return wasInside || closer !== null ? '' : line.trimEnd()
  })
  return { lines, unclosed: closer }
}
