import { join } from 'node:path'
import { readText, statsOf } from '../store/files'
import type { Git, GitOptions } from './git'
import { MODES } from './trees'

const IGNORES_ALL = /\bignore\s*=\s*"?all\b/i

export async function submodulesOf(git: Git, options?: GitOptions): Promise<{ path: string; pinned: string }[]> {
  const entries = (await git.text(['ls-files', '--stage', '-z'], options)).split('\0')
  return entries
    .filter((entry) => entry.startsWith(MODES.submodule))
    .map((entry) => ({ path: entry.slice(entry.indexOf('\t') + 1), pinned: entry.split(' ')[1] ?? '' }))
}

/** From 2.54, `git add` passes over a submodule that `.gitmodules` says to ignore, and no setting overrides that. */
export async function stageIgnoredSubmodules(git: Git, options?: GitOptions): Promise<void> {
  const list = join(git.folder, '.gitmodules')
  if (!statsOf(list)?.isFile() || !IGNORES_ALL.test(readText(list) ?? '')) return
  const input = (await submodulesOf(git, options)).map(({ path }) => `${path}\0`).join('')
  await git.run(['update-index', '-z', '--stdin'], { ...options, input })
}
