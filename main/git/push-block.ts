import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { writeText } from '../store/files'
import type { Worktree } from './worktree'

const NOWHERE = 'slipway-does-the-pushing://'
// `pushInsteadOf` covers every address, but loses to a longer match. `pushurl` is not open to such a rewrite.
const CONFIG = `[url "${NOWHERE}"]\n\tpushInsteadOf = ""\n[remote "origin"]\n\tpushurl = ${NOWHERE}\n`

/**
 * Variables that make `git push` fail in this worktree, and nowhere else: the project's own tests may push to
 * repositories of theirs. This stops a program that oversteps. It is no sandbox against one that sets out to escape.
 */
export function pushBlock({ git, gitDir }: Worktree): Record<string, string> {
  const file = join(gitDir, 'slipway-no-push')
  if (!existsSync(file)) writeText(file, CONFIG)
  const index = Number(git.env.GIT_CONFIG_COUNT ?? 0)
  return {
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: `includeIf.gitdir:${gitDir.replace(/[*?[\]]/g, '\\$&')}.path`,
    [`GIT_CONFIG_VALUE_${index}`]: file,
  }
}
