// The handoff files on disk. Anyone may have put a link where one of them, or a folder above it, should be.
import { lstatSync, readFileSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { ACTIVE_HANDOFF, ARCHIVE_FOLDER, isArchive, isBacklog, SIDE_BACKLOG } from '../../changes/handoff-paths'
import { LIMITS } from '../../../contract/limits'
import { listFolder, writeText } from '../../store/files'
import { unlessGone } from '../../store/gone'
import { lineEndingOf } from '../../store/text-form'

const statsAt = (root: string, path: string): Stats | undefined =>
  lstatSync(join(root, path), { throwIfNoEntry: false })

/** What stands where a plain file or its folder should be: a link, say, or a file too large to read. */
export function obstacleTo(root: string, path: string): string | null {
  const parts = path.split('/')
  for (let length = 1; length <= parts.length; length++) {
    const part = parts.slice(0, length).join('/')
    const stats = statsAt(root, part)
    if (!stats) return null
    if (!(part === path ? stats.isFile() && stats.size <= LIMITS.diffBytes : stats.isDirectory())) return part
  }
  return null
}

/** Null where there is no plain file. */
export const readPlain = (root: string, path: string): Buffer | null =>
  obstacleTo(root, path) === null ? (unlessGone(() => readFileSync(join(root, path))) ?? null) : null

/** False where something is in the way, and nothing was written. */
export function writePlain(root: string, path: string, bytes: Buffer): boolean {
  if (obstacleTo(root, path) !== null) return false
  if (!readPlain(root, path)?.equals(bytes)) writeText(join(root, path), bytes)
  return true
}

export const backlogsIn = (root: string): string[] =>
  listFolder(root).flatMap(({ name }) => (isBacklog(name) ? name : []))

function archivesIn(root: string): string[] {
  const listed = obstacleTo(root, `${ARCHIVE_FOLDER}/any`) === null ? listFolder(join(root, ARCHIVE_FOLDER)) : []
  return listed.map(({ name }) => `${ARCHIVE_FOLDER}/${name}`).filter(isArchive)
}

/** Every path that holds a handoff file, or may come to. */
export const handoffPathsIn = (root: string): string[] => [
  ...[ACTIVE_HANDOFF, SIDE_BACKLOG],
  ...backlogsIn(root),
  ...archivesIn(root),
]

/** What must follow a text for a blank line to part it from whatever is added. */
export function gapAfter(text: string): string {
  const ending = lineEndingOf(text)
  if (text === '' || text.endsWith(ending + ending)) return ''
  return /[\r\n]$/.test(text.slice(-1)) ? ending : ending + ending
}
