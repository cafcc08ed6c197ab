import { listSome } from '../../contract/words'
import { bringIn } from './commit'
import type { Worktree } from './worktree'

/**
 * Puts a snapshot's work into a new worktree, on top of whatever has been committed to the branch since. Returns a
 * sentence to append to the news if there were conflicts.
 */
export async function replaySnapshot(worktree: Worktree, snapshot: string): Promise<string> {
  const from = await worktree.git.text(['merge-base', 'HEAD', snapshot])
  const conflicted = await bringIn(worktree, { from, to: snapshot, head: 'HEAD' })
  return conflicted.length > 0 ? ` Resolve the conflict markers in ${listSome(conflicted)}.` : ''
}
