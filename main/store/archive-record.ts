import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { Places } from './places'
import { RecordFile, recordNames } from './record-file'

/** How a worktree stood when its change was archived. While this record exists, the change is archived. */
export const ArchiveRecord = z.object({
  version: z.literal(1),
  worktree: z.string(),
  /** Null for a change that was still planning on an issue. */
  branch: z.string().nullable(),
  /** Where the branch was. */
  tip: z.string(),
  /** A worker can leave HEAD detached, or on some other branch. */
  head: z.string(),
  headBranch: z.string().nullable(),
  snapshot: z.string(),
  /** The index as a tree. Null if it held conflicts. */
  staged: z.string().nullable(),
  notes: z.array(z.string()),
  /** Set while the worktree is being made again, and so cannot be taken for whole. */
  restoring: z.boolean().default(false),
})
export type ArchiveRecord = z.infer<typeof ArchiveRecord>

const pathOf = (places: Places, name: string): string => join(places.archive, `${name}.json`)

/** The change's own folder, as its worktree had it. */
export const shelvedFolder = (places: Places, name: string): string => join(places.archive, name)

export const isShelved = (places: Places, name: string): boolean => existsSync(pathOf(places, name))

export function openArchiveRecord(places: Places, name: string): RecordFile<ArchiveRecord> | null {
  return RecordFile.open(pathOf(places, name), ArchiveRecord)
}

export function createArchiveRecord(places: Places, name: string, data: ArchiveRecord): void {
  RecordFile.create(pathOf(places, name), data)
}

export const removeArchiveRecord = (places: Places, name: string): void => rmSync(pathOf(places, name))

export function shelvedChanges(places: Places): string[] {
  return recordNames(places.archive)
}
