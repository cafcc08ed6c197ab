import { join } from 'node:path'
import { writeText } from '../store/files'
import type { Workbench } from './workbench'

const NOWHERE = 'slipway-does-the-pushing://'

/**
 * Variables that make `git push` fail in this worktree, and nowhere else: the project's own tests may push to
 * repositories of theirs. This stops an agent that oversteps. It is no sandbox against one that sets out to escape.
 */
export function pushBlock({ repository, worktree }: Workbench, folder: string): NodeJS.ProcessEnv {
  const file = join(folder, 'no-push.gitconfig')
  // `pushInsteadOf` covers every address, but loses to a longer match. `pushurl` is not open to such a rewrite.
  writeText(file, `[url "${NOWHERE}"]\n\tpushInsteadOf = ""\n[remote "origin"]\n\tpushurl = ${NOWHERE}\n`)
  const index = Number(repository.env.GIT_CONFIG_COUNT ?? 0)
  return {
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: `includeIf.gitdir:${worktree.gitDir.replace(/[*?[\]]/g, '\\$&')}.path`,
    [`GIT_CONFIG_VALUE_${index}`]: file,
  }
}
