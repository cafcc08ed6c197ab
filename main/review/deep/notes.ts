// What a review says of its own limits.
import type { RunNote } from '../../../contract/kept-review'
import { count, listSome } from '../../../contract/words'
import { type ChangedFile, isBinary, isSubmodule } from '../inventory'

export const NAMED_IN_A_NOTE = 20

/** One note about a list that can be long, or none if it is empty. */
export function unchecked(items: Iterable<string>, noun: string, what: string): RunNote[] {
  const all = [...new Set(items)]
  if (all.length === 0) return []
  return [{ kind: 'unchecked', text: `${what} (${count(all.length, noun)}): ${listSome(all, NAMED_IN_A_NOTE)}` }]
}

export function notesOnUnread(files: ChangedFile[]): RunNote[] {
  const pathsOf = (test: typeof isBinary): string[] => files.filter(test).map(({ path }) => path)
  return [
    ...unchecked(pathsOf(isBinary), 'binary file', 'Judged by name alone, with the content unread'),
    ...unchecked(pathsOf(isSubmodule), 'submodule', 'Judged by commit id alone, with the content unread'),
  ]
}

export const eachOnce = (notes: RunNote[]): RunNote[] => [...new Map(notes.map((note) => [note.text, note])).values()]
