import type { DiffLine } from '../../contract/diff'
import { groupBy } from '../../contract/group-by'
import type { FileModel } from './model'
import { linesFor, type Note } from './notes'

export type CodeRow = { kind: 'code'; file: FileModel; hunk: DiffLine[]; old?: DiffLine; new?: DiffLine }

export type Row =
  | CodeRow
  | { kind: 'file'; file: FileModel }
  | { kind: 'hunk'; file: FileModel; header: string }
  | { kind: 'elsewhere'; file?: undefined }
  | { kind: 'note'; file?: FileModel; note: Note; isAdrift: boolean }

/** The list that the viewer draws. A note without its line is listed at its file, and one without its file first. */
export function rowsOf(files: FileModel[], notes: Note[], isSplit: boolean): Row[] {
  const byPath = groupBy(notes, ({ anchor }) => anchor.path)
  const paths = new Set(files.map(({ path }) => path))
  const strays = notes.filter(({ anchor }) => !paths.has(anchor.path))
  const rows: Row[] = strays.length > 0 ? [{ kind: 'elsewhere' }] : []
  for (const note of strays) rows.push({ kind: 'note', note, isAdrift: true })

  for (const file of files) {
    const own = byPath.get(file.path) ?? []
    const places = linesFor(file, own)
    const byLine = groupBy(own.entries(), ([index]) => places[index])
    const addNotes = (line: DiffLine | undefined): void => {
      for (const [, note] of byLine.get(line) ?? []) rows.push({ kind: 'note', file, note, isAdrift: !line })
    }
    rows.push({ kind: 'file', file })
    addNotes(undefined)
    for (const { header, lines } of file.hunks) {
      rows.push({ kind: 'hunk', file, header })
      for (const row of codeRows(file, lines, isSplit)) {
        rows.push(row)
        if (row.old && row.old !== row.new) addNotes(row.old)
        if (row.new) addNotes(row.new)
      }
    }
  }
  return rows
}

/** Side by side, each added line goes beside the first removed line before it that has no partner yet. */
function codeRows(file: FileModel, hunk: DiffLine[], isSplit: boolean): CodeRow[] {
  const rows: CodeRow[] = []
  let unpaired = 0
  for (const line of hunk) {
    const partner = isSplit && line.mark === '+' ? rows[unpaired] : undefined
    if (partner) {
      partner.new = line
      unpaired++
      continue
    }
    const [old, added] = [line.mark === '+' ? undefined : line, line.mark === '-' ? undefined : line]
    rows.push({ kind: 'code', file, hunk, old, new: added })
    if (line.mark !== '-') unpaired = rows.length
  }
  return rows
}

/** Whether two rows stand for the same place, though the diff was read again or laid out anew between them. */
export function isSamePlace(a: Row, b: Row): boolean {
  if (a.kind === 'note' && b.kind === 'note') return a.note.key === b.note.key
  if (a.kind !== b.kind || a.file?.path !== b.file?.path) return false
  if (a.kind === 'hunk' && b.kind === 'hunk') return a.header === b.header
  if (a.kind !== 'code' || b.kind !== 'code') return true
  return a.new ? a.new.number === b.new?.number : a.old?.oldNumber === b.old?.oldNumber
}
