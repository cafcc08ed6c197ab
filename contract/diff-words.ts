import type { DiffFile, DraftComment, LineComment } from './diff'
import { count, listSome } from './words'

/** Spells out the characters with which code or a name could look like something that it is not. */
export const unmasked = (text: string): string =>
  text.replace(
    /[^\P{Cc}\t]|[\p{Bidi_Control}\u200B\u2028\u2029]/gu,
    (hidden) => `<U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
  )

export const lineName = ({ path, side, line }: Pick<DraftComment, 'path' | 'side' | 'line'>): string =>
  `${unmasked(path)}:${line}${side === 'old' ? ' (old side)' : ''}`

/** All that there is to say of a file besides its name and its counts. */
export function fileFacts({ status, oldPath, remarks }: DiffFile): string {
  const how = status === 'renamed' ? `renamed from ${unmasked(oldPath)}` : status
  return [...(status === 'modified' ? [] : [how]), ...remarks].join(', ')
}

/** What a person should know before a merge, or null if no comment is still a draft. */
export function unsentWarning(comments: LineComment[]): string | null {
  const drafts = comments.filter(({ state }) => state === 'draft')
  if (drafts.length === 0) return null
  const places = listSome(drafts.map(lineName))
  return `It has ${count(drafts.length, 'draft line comment')} that no worker has seen: ${places}. Drafts cannot be sent after a merge.`
}
