// A repository's folder under Slipway's home is named after its path. This note keeps that name when it is moved.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { REPOSITORY_FOLDER_NAME } from './own-folders'
import { RecordFile } from './record-file'

const HomeNote = z.object({
  version: z.literal(1),
  /** Where this store was when the note was written. */
  store: z.string(),
  folder: z.string().regex(REPOSITORY_FOLDER_NAME),
})
type HomeNote = z.infer<typeof HomeNote>

const pathIn = (store: string): string => join(store, 'home.json')

function noteIn(store: string): Readonly<HomeNote> | undefined {
  try {
    return RecordFile.open(pathIn(store), HomeNote)?.data
  } catch {
    // Each change's record names its worktree, so no work is lost without it.
    return undefined
  }
}

/** A copy has the note too, but the folder stays with the original. */
export function notedFolder(store: string): string | undefined {
  const note = noteIn(store)
  return note && (note.store === store || !existsSync(note.store)) ? note.folder : undefined
}

export function noteFolder(store: string, folder: string): void {
  if (noteIn(store)?.store !== store) RecordFile.create(pathIn(store), { version: 1, store, folder })
}
