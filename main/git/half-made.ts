import { existsSync, realpathSync, rmSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { listFolder, readText } from '../store/files'
import type { Repository } from './repository'

/** Git keeps a new worktree locked until it is done, and writes its index last. */
const isHalfMade = (gitDir: string): boolean => existsSync(join(gitDir, 'locked')) && !existsSync(join(gitDir, 'index'))

/**
 * Removes a worktree of Slipway's whose git was killed in the middle of the checkout. The files that it lacks would
 * pass for deletions.
 */
export function removeIfHalfMade({ commonDir, places }: Repository, work: string): void {
  const path = places.worktree(work)
  if (!existsSync(dirname(path))) return
  const link = join(realpathSync.native(dirname(path)), basename(path), '.git')
  const gitDir = listFolder(join(commonDir, 'worktrees'))
    .filter(({ name }) => name.startsWith(basename(path)))
    .map(({ name }) => join(commonDir, 'worktrees', name))
    .find((each) => isHalfMade(each) && resolve(each, readText(join(each, 'gitdir'))?.trim() ?? '') === link)
  if (!gitDir) return
  // Git's own folder goes last, since it is what tells the next try that there is something to remove.
  for (const folder of [path, gitDir]) rmSync(folder, { recursive: true, force: true })
}
