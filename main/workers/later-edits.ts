// A person may edit a worktree between a crash and the next run. Only the files' times tell that from a program's work.
import { lstatSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { treeChanges, treeWith } from '../git/trees'
import type { Worktree } from '../git/worktree'
import { endedAt, wasStarted } from './host/ending-file'

/** A file that is gone has left its time on the folder that held it. */
const changedAt = (path: string): number =>
  lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? changedAt(dirname(path))

/** Whether a path has changed since a job's program ended. False where no host saw it end. */
export function isLaterEdit(worktree: Worktree, jobFolder: string, path: string): boolean {
  const ended = wasStarted(jobFolder) ? (endedAt(jobFolder) ?? Infinity) : changedAt(jobFolder)
  return changedAt(join(worktree.path, path)) > ended
}

/** The tree of a snapshot, with the edits that came after a job's program. */
export async function withLaterEdits(worktree: Worktree, jobFolder: string, snapshot: string): Promise<string> {
  const { git, gitDir } = worktree
  const changes = await treeChanges(git, snapshot, await worktree.currentTree())
  const later = changes.filter(({ path }) => isLaterEdit(worktree, jobFolder, path))
  return treeWith(git, gitDir, snapshot, later)
}
