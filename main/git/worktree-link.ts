import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { readText } from '../store/files'
import type { Repository } from './repository'

/** A linked worktree names its repository by path. That path is wrong after a move, and another's after a copy. */
export async function requireLinked(repository: Repository, path: string): Promise<void> {
  const { root, commonDir, git } = repository
  // Without this file, git would look upwards and could settle on some other repository.
  if (!existsSync(resolve(path, '.git')))
    throw new Error(`${path} has lost its .git file. Run "git worktree repair" in ${root}.`)
  if (path === root) return
  const named = /^gitdir: (.+)$/m.exec(readText(resolve(path, '.git')) ?? '')?.[1] ?? ''
  // With `worktree.useRelativePaths`, git counts the steps from where the worktree really is.
  const linked = resolve(realpathSync.native(path), named)
  const own = join(commonDir, 'worktrees', basename(linked))
  if (existsSync(linked)) {
    if (!existsSync(own) || realpathSync.native(linked) === realpathSync.native(own)) return
    const original = dirname(dirname(linked))
    throw new Error(`${path} belongs to ${original}, of which this repository is a copy. Go on with the change there.`)
  }
  if (!existsSync(own))
    throw new Error(
      `Git no longer knows the worktree ${path}. Move it away and continue, which makes it again from the last snapshot. Then copy back any later edits.`,
    )
  await repository.inTurn(() => git.run(['worktree', 'repair', path]))
}
