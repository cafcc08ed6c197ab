// The archive's index and the backlog are people's files: an edit keeps every other byte of them.
import { isUtf8 } from 'node:buffer'
import { join } from 'node:path'
import type { BacklogItem } from '../../contract/archive'
import { LIMITS } from '../../contract/limits'
import { bytesOf, readVerbatim, writeText } from '../store/files'
import { notUtf8 } from '../store/text-form'

const BOM = '\uFEFF'
const NEW_INDEX = '# Archive Index\n\n'
const NO_DESCRIPTION = '(no description — pre-index archive)'

function editText(path: string, edit: (text: string) => string): void {
  const before = readVerbatim(path, LIMITS.documentBytes) ?? ''
  const bytes = bytesOf(path)
  if (!isUtf8(bytes) || bytes.includes(0)) throw notUtf8(path)
  const after = edit(before)
  if (after !== before) writeText(path, (bytes.toString('utf8', 0, 3) === BOM ? BOM : '') + after)
}

/** Each with its ending. */
const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? []

const namesIn = (text: string): string[] =>
  [...text.toLowerCase().matchAll(/\*\*([^*\r\n]+)\*\*/g)].map(([, name = '']) => name)

/** Puts the changes that it lacks at the head of the index, and any of the `earlier` ones that it lacks at its foot. */
export function addToIndex(path: string, descriptions: Map<string, string>, earlier: string[]): void {
  editText(path, (before) => {
    const text = before.trim() === '' ? NEW_INDEX : before
    const listed = new Set(namesIn(text))
    const ending = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
    const linesFor = (names: string[]): string[] =>
      names
        .filter((name) => !listed.has(name.toLowerCase()))
        .map((name) => `- **${name}** — ${descriptions.get(name) ?? NO_DESCRIPTION}${ending}`)
    const [head, foot] = [
      linesFor([...descriptions.keys()]),
      linesFor(earlier.filter((name) => !descriptions.has(name))),
    ]
    if (head.length + foot.length === 0) return before

    const lines = linesOf(/[\r\n]$/.test(text) ? text : text + ending)
    const belowHeading = lines.findIndex((line) => /^\s*#\s/.test(line)) + 1
    const at = belowHeading + Number(belowHeading > 0 && lines[belowHeading]?.trim() === '')
    return [...lines.slice(0, at), ...head, ...lines.slice(at), ...foot].join('')
  })
}

export function removeFromIndex(path: string, name: string): void {
  const isItsLine = (line: string): boolean => namesIn(line).includes(name.toLowerCase())
  editText(path, (text) =>
    linesOf(text)
      .filter((line) => !isItsLine(line))
      .join(''),
  )
}

export const backlogIn = (root: string): string => join(root, 'fab', 'backlog.md')

/** `below` is the indented lines that continue an item's text. */
export function readBacklog(path: string): (BacklogItem & { below: string; isOpen: boolean })[] {
  const items = (readVerbatim(path, LIMITS.documentBytes) ?? '').matchAll(
    /^[-*][^\S\r\n]+\[(x|[^\S\r\n])\][^\S\r\n]+\[(\w+)\](.*)((?:(?:\r\n|\r|\n)[^\S\r\n]+(?![-*] +\[[ x]\])\S.*)*)/gim,
  )
  return [...items].map(([, box = '', id = '', text = '', below = '']) => ({
    id,
    text,
    below,
    isOpen: box.trim() === '',
  }))
}

export function tickBacklog(path: string, ids: string[]): void {
  const done = new Set(ids.map((id) => id.toLowerCase()))
  const openItem = /^([-*][^\S\r\n]+)\[[^\S\r\n]\]([^\S\r\n]+\[(\w+)\])/gm
  editText(path, (text) =>
    text.replace(openItem, (item, bullet: string, rest: string, itemId: string) =>
      done.has(itemId.toLowerCase()) ? `${bullet}[x]${rest}` : item,
    ),
  )
}
