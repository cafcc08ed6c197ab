// A person may edit a worktree between a crash and the next run. Only the files' times tell that from a program's work.
import { lstatSync } from 'node:fs'
import { uptime } from 'node:os'
import { dirname, join } from 'node:path'
import { treeChanges, treeWith } from '../git/trees'
import type { Worktree } from '../git/worktree'
import { endedAt, startedAt } from './host/ending-file'

/** A file that is gone has left its time on the folder that held it. */
const changedAt = (path: string): number =>
  lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? changedAt(dirname(path))

/** Where no host saw a program end, a restart of the machine has ended it for certain. */
function endedBy(jobFolder: string): number {
  const started = startedAt(jobFolder)
  if (started === undefined) return changedAt(jobFolder)
  const booted = Date.now() - uptime() * 1000
  return endedAt(jobFolder) ?? (booted > started ? booted : Infinity)
}

/** Whether a path has changed since a job's program ended. False where nothing tells when that was. */
export function isLaterEdit(worktree: Worktree, jobFolder: string, path: string): boolean {
  return changedAt(join(worktree.path, path)) > endedBy(jobFolder)
}

/** The tree of a snapshot, with the edits that came after a job's program. */
export async function withLaterEdits(worktree: Worktree, jobFolder: string, snapshot: string): Promise<string> {
  const { git, gitDir } = worktree
  const changes = await treeChanges(git, snapshot, await worktree.currentTree())
  const later = changes.filter(({ path }) => isLaterEdit(worktree, jobFolder, path))
  return treeWith(git, gitDir, snapshot, later)
}
