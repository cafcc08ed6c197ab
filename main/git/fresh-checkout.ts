// Git doubts a file that was written in the same second as the index, and reads it again at every look. After a
// checkout that can be all of them, until the index is written in a later second.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { Git } from './git'

/** Some hundreds of files. Fewer are read again in less time than git takes to start. */
const LARGE_INDEX_BYTES = 32_000

const freshPaths = new Set<string>()

/** For a worktree that Slipway has just made. The index of any other is a person's, and stays as it is. */
export const noteCheckout = (path: string): void => void freshPaths.add(path)

/** Has git read the doubtful files once more, as soon as that can settle them for good. */
export async function settleCheckout(git: Git, gitDir: string): Promise<void> {
  if (!freshPaths.has(git.folder)) return
  const { size = 0, mtimeMs = 0 } = statSync(join(gitDir, 'index'), { throwIfNoEntry: false }) ?? {}
  const isLarge = size >= LARGE_INDEX_BYTES
  // The clock that stamps files can lag this one.
  if (isLarge && Math.floor((Date.now() - 20) / 1000) <= Math.floor(mtimeMs / 1000)) return
  freshPaths.delete(git.folder)
  // An edited file, or a lock that an agent's git holds, is no failure here.
  if (isLarge) await git.run(['update-index', '-q', '--refresh', '--force-write-index'], { expect: [1, 128] })
}
