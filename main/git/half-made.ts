import { existsSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { readText } from '../store/files'
import type { Repository } from './repository'

/**
 * Removes a worktree of Slipway's whose git was killed in the middle of the checkout. The files that it lacks would
 * pass for deletions. Git keeps a new worktree locked until it is done, and writes its index last.
 */
export function removeIfHalfMade({ commonDir, places }: Repository, work: string): void {
  const path = places.worktree(work)
  const linked = /^gitdir: (.+)$/m.exec(readText(join(path, '.git')) ?? '')?.[1]
  const gitDir = linked && join(commonDir, 'worktrees', basename(linked))
  if (!gitDir || !existsSync(join(gitDir, 'locked')) || existsSync(join(gitDir, 'index'))) return
  for (const folder of [gitDir, path]) rmSync(folder, { recursive: true, force: true })
}
