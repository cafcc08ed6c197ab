// Words a pull request's review. It is given confirmed findings alone, so it can let slip nothing of the others.
import type { PostedComment } from '../../../contract/delivery'
import { whereIs } from '../../../contract/deep-words'
import { unmasked } from '../../../contract/diff-words'
import type { KeptFinding } from '../../../contract/kept-review'
import { LIMITS } from '../../../contract/limits'
import { oneLine, printable } from '../../../contract/words'
import { asText } from '../../github/markdown'
import { fenced } from '../../store/fences'
import type { ChangedFile } from '../inventory'

export interface Remark {
  finding: KeptFinding
  mark: string
  text: string
  /** Null puts it in the body. */
  anchor: Omit<PostedComment, 'body'> | null
}

// Escaping at most doubles a text, so any one remark fits in a body.
const TEXT_CHARS = 20_000
const QUOTE_CHARS = 2000
const NAME_CHARS = 1000
const MARKS = /<!-- slipway-findings:([\da-f,]+) -->\s*$/

export const marksIn = (body: string): string[] => MARKS.exec(body)?.[1]?.split(',') ?? []

export const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, '')}…` : text

/** The person's own comment stands alone, since they may have corrected what the reviewer said. */
export const wordsOf = ({ issue, comment }: KeptFinding, edited: string | null | undefined): string =>
  edited ?? (comment.includes(issue) ? comment : `${issue}\n\n${comment}`.trim())

/** GitHub refuses the whole review unless both ends of each range are in one hunk, on the side that it names. */
export function anchorOf(
  { repo, path, side, lineStart, lineEnd }: KeptFinding,
  files: ChangedFile[],
): Remark['anchor'] {
  const file = repo === null ? files.find((each) => [each.path, side === 'old' && each.oldPath].includes(path)) : null
  for (const hunk of file?.hunks ?? []) {
    const quoted = hunk.lines.flatMap(({ mark, number, oldNumber }) => {
      const at = side === 'new' ? number : oldNumber
      if (at === null || at < lineStart || at > lineEnd) return []
      // An unchanged line belongs to the right side, under its new number.
      return [mark === '-' ? ({ side: 'LEFT', line: at } as const) : ({ side: 'RIGHT', line: number ?? at } as const)]
    })
    const removed = quoted.filter((each) => each.side === 'LEFT')
    const lines = removed.length > 0 ? removed : quoted
    const [first, last] = [lines[0], lines.at(-1)]
    if (!file || !first || !last) continue
    return { path: file.path, ...(first !== last && { start_line: first.line, start_side: first.side }), ...last }
  }
  return null
}

const asProse = (text: string): string => asText(clipped(text, TEXT_CHARS))

function inBody({ finding, text }: Remark): string {
  const { severity, repo, side, quote } = finding
  const place = oneLine(unmasked(whereIs(finding)), NAME_CHARS)
  const heading = `**${severity}** · ${asText(place)}${side === 'old' ? ' (before the change)' : ''}`
  // Those who can read this pull request may have no right to read a linked repository.
  const code = repo === null && quote.trim() ? [fenced(clipped(printable(quote), QUOTE_CHARS))] : []
  return [heading, ...code, asProse(text)].join('\n\n')
}

/** `taken` is what fits in one review. The rest can follow in another. */
export function composeReview(
  remarks: Remark[],
  opening: string,
): { body: string; comments: PostedComment[]; taken: Remark[] } {
  const closing = (marks: string[]): string => `<!-- slipway-findings:${marks.join(',')} -->`
  const comments: PostedComment[] = []
  const sections = [opening]
  const taken: Remark[] = []
  let room = LIMITS.pullBodyChars - opening.length - closing([]).length - 2
  for (const remark of remarks) {
    const anchor = comments.length < LIMITS.postedComments ? remark.anchor : null
    const section = anchor ? '' : `---\n\n${inBody(remark)}`
    const size = remark.mark.length + 1 + (section ? section.length + 2 : 0)
    if (size > room) continue
    room -= size
    taken.push(remark)
    if (anchor) comments.push({ ...anchor, body: `**${remark.finding.severity}**\n\n${asProse(remark.text)}` })
    else sections.push(section)
  }
  const body = taken.length > 0 ? [...sections, closing(taken.map(({ mark }) => mark))].join('\n\n') : ''
  return { body, comments, taken }
}
