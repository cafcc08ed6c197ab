// A plan is a model's text, and is published. Unlike `inert`, this leaves its headings, tables and links working.
import { plainText } from '../../changes/documents'
import { CLOSING_KEYWORD } from '../../github/closing'
import { isFenced, layoutOf } from '../body/layout'
import { outsideCode } from '../body/spans'
import { withoutLeaks } from '../../privacy/leaks'

const MENTION = /(?<![\w/])(?:@|&(?:commat|#0*64|#x0*40);)\w[\w./-]*(?<!\.)/gi
/** The issue that is named after a word such as "Closes". */
const CLOSED = new RegExp(String.raw`(?<=${CLOSING_KEYWORD} {1,4})(?:[\w./-]*#\d+|GH-\d+|https?:\S+/issues/\d+)`, 'gi')

const asCode = (prose: string): string => prose.replace(MENTION, '`$&`').replace(CLOSED, '`$&`')

/** A line that `earlier` has too may be a person's, and stays as it is. */
export function defused(text: string, earlier: string | null, hide = withoutLeaks): string {
  const known = new Set(plainText(earlier ?? '').split('\n'))
  // A private key spans lines, so new ones are cleaned together.
  const blocks: { isNew: boolean; lines: string[] }[] = []
  for (const line of layoutOf(plainText(text)).lines) {
    const isNew = !known.has(line.text)
    if (blocks.at(-1)?.isNew !== isNew) blocks.push({ isNew, lines: [] })
    blocks.at(-1)?.lines.push(isNew && !isFenced(line) ? outsideCode(line.text, asCode) : line.text)
  }
  return blocks.map(({ isNew, lines }) => (isNew ? hide(lines.join('\n')) : lines.join('\n'))).join('\n')
}
