import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Git } from './git'

/**
 * Lends an environment in which git has the repository's objects and the checkout's `.gitattributes`, and no refs,
 * settings or other attributes. No option makes it pass over `.git/info/attributes`.
 */
export async function withOwnAttributes<T>(git: Git, task: (env: Record<string, string>) => Promise<T>): Promise<T> {
  const facts = await git.text(['rev-parse', '--show-object-format', '--path-format=absolute', '--git-path', 'objects'])
  const [format, objects = ''] = facts.split('\n')
  const empty = mkdtempSync(join(tmpdir(), 'slipway-diff-'))
  const env = {
    HOME: empty,
    XDG_CONFIG_HOME: empty,
    GIT_CONFIG_GLOBAL: join(empty, 'none'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    GIT_DIR: join(empty, 'git'),
    GIT_WORK_TREE: git.folder,
  }
  try {
    await git.run(['init', '--template=', `--object-format=${format}`], { env })
    return await task({ ...env, GIT_OBJECT_DIRECTORY: objects })
  } finally {
    rmSync(empty, { recursive: true, force: true })
  }
}
