// Git compares times in whole seconds. So it doubts a file that was written in the same second as the index, and reads
// it again at every look. After a checkout that can be all of them. The file system's finer times settle the doubt.
import { closeSync, fstatSync, futimesSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { statsOf } from '../store/files'
import type { Git } from './git'
import { INDEX_COPY, indexStats, isLargeIndex, MOST_PATHSPECS, withIndex } from './trees'

/** The files that git doubts, or null once one of them may have an edit that only the doubt would find. */
type Doubts = { indexedAt: number; paths: string[] | null }

const checkouts = new Map<string, Doubts | null>()

/** For a worktree that Slipway has just made. The index of any other is a person's, and stays as it is. */
export const noteCheckout = (path: string): void => void checkouts.set(path, null)

const secondAfter = (indexedAt: number): Date => new Date(Math.floor(indexedAt) + 1000)

/** The time that a copy of the index will bear if `settleCheckout` finds nothing amiss. */
export function hopedTime({ folder }: Git, gitDir: string): Date | undefined {
  if (!checkouts.has(folder) || checkouts.get(folder)?.paths === null) return
  const { size, mtimeMs } = indexStats(gitDir)
  return isLargeIndex(size) ? secondAfter(mtimeMs) : undefined
}

/**
 * Ends the doubt for good, as soon as that second is over. Until then it returns a later time for a copy of the index
 * to bear, if that would hide no edit to the files that are about to be looked at.
 */
export async function settleCheckout(git: Git, gitDir: string, within?: string[]): Promise<Date | undefined> {
  const { folder } = git
  if (!checkouts.has(folder)) return
  const { size, mtimeMs: indexedAt } = indexStats(gitDir)
  if (!isLargeIndex(size)) return void checkouts.delete(folder)

  const nextSecond = (Math.floor(indexedAt / 1000) + 1) * 1000
  const known = checkouts.get(folder)
  const suspects = known?.indexedAt === indexedAt ? known.paths : await trackedFiles(git)
  const isOver = fileClock(gitDir) >= nextSecond
  const asked = within ? suspects?.filter((path) => within.some((start) => path.startsWith(start))) : suspects
  const paths = asked ? await stillDoubted(git, gitDir, asked, indexedAt) : null
  checkouts.set(folder, { indexedAt, paths: paths && within ? suspects : paths })
  const later = secondAfter(indexedAt)
  if (!isOver || within) return paths ? later : undefined

  checkouts.delete(folder)
  if (paths) redate(join(gitDir, 'index'), indexedAt, later)
  // An edited file, or a lock that an agent's git holds, is no failure here.
  else await git.run(['update-index', '-q', '--refresh', '--force-write-index'], { expect: [1, 128] })
}

/** The clock that stamps files can lag this one, and on a network's disk by any amount. */
function fileClock(gitDir: string): number {
  const probe = join(gitDir, `${INDEX_COPY}clock-${process.pid}`)
  writeFileSync(probe, '')
  const { mtimeMs } = statSync(probe)
  rmSync(probe)
  return mtimeMs
}

const trackedFiles = async (git: Git): Promise<string[]> =>
  (await git.text(['ls-files', '-z'])).split('\0').slice(0, -1)

/** Null if one of them may have an edit that git would miss. It sees by itself that a file bears another second. */
async function stillDoubted(git: Git, gitDir: string, paths: string[], indexedAt: number): Promise<string[] | null> {
  const second = Math.floor(indexedAt / 1000)
  const [doubted, touched]: [string[], string[]] = [[], []]
  for (const path of paths) {
    const stats = statsOf(`${git.folder}/${path}`)
    if (stats && Math.floor(stats.mtimeMs / 1000) !== second) continue
    doubted.push(path)
    if (!stats || Math.max(stats.mtimeMs, stats.ctimeMs) >= indexedAt) touched.push(path)
  }
  return touched.length === 0 || (await noticesAll(git, gitDir, touched, secondAfter(indexedAt))) ? doubted : null
}

/** Most edits change a file's size, which git sees whatever the time of the index. */
async function noticesAll(git: Git, gitDir: string, paths: string[], time: Date): Promise<boolean> {
  if (paths.length > MOST_PATHSPECS) return false
  const args = ['diff-files', '--name-only', '-z', '--', ...paths.map((path) => `:(literal)${path}`)]
  const noticed = (await withIndex(gitDir, { time }, (env) => git.text(args, { env }))).split('\0')
  return paths.every((path) => noticed.includes(path))
}

/** Through a descriptor, so that an index which another git has put in its place meanwhile keeps its time. */
function redate(index: string, indexedAt: number, time: Date): void {
  const file = openSync(index, 'r+')
  try {
    if (fstatSync(file).mtimeMs === indexedAt) futimesSync(file, time, time)
  } finally {
    closeSync(file)
  }
}
