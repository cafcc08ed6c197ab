import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { bytesOf, listFolder } from '../store/files'
import type { Git } from './git'

const OWNER_MAY_RUN = 0o100

const digest = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex').slice(0, 12)

export const hooksFolder = (git: Git): Promise<string> =>
  git.text(['rev-parse', '--path-format=absolute', '--git-path', 'hooks'])

interface HookFile {
  name: string
  path: string
  mayRun: boolean
}

/** Git's samples, like any name with a dot, are no hooks. */
export function hookFiles(folder: string): HookFile[] {
  return listFolder(folder).flatMap(({ name }) => {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false })
    if (!stats?.isFile() || name.includes('.')) return []
    return { name, path: join(folder, name), mayRun: Boolean(stats.mode & OWNER_MAY_RUN) }
  })
}

function versionOf({ path, mayRun }: HookFile): string {
  const content = digest(bytesOf(path))
  return mayRun ? content : `${content}, not executable`
}

/** Each setting in these sections: its name, a line end and its value. */
export const settingsIn = async (git: Git, ...sections: string[]): Promise<string[]> =>
  (await git.lookUp(['config', '-z', '--get-regexp', `^(${sections.join('|')})\\.`]))?.split('\0') ?? []

/** From 2.54, git also runs the commands that `hook.NAME.command` and `hook.NAME.event` describe. */
function configuredHooks(settings: string[]): [string, string][] {
  const hooks = new Map<string, string>()
  for (const setting of settings.filter((each) => each.startsWith('hook.'))) {
    const name = /^hook\.([^\n]*)\./.exec(setting)?.[1] ?? ''
    hooks.set(name, `${hooks.get(name) ?? ''}${setting}\0`)
  }
  return [...hooks].map(([name, all]) => [`configured ${name}`.trim(), digest(all)])
}

/** Each hook by its name, with a few characters that tell it from any other version of it. */
export async function hooksOf(
  git: Git,
  settings: Promise<string[]> = settingsIn(git, 'hook'),
): Promise<{ folder: string; hooks: Map<string, string> }> {
  const [folder, configured] = await Promise.all([hooksFolder(git), settings.then(configuredHooks)])
  const files = hookFiles(folder).map((file): [string, string] => [file.name, versionOf(file)])
  return { folder, hooks: new Map([...files, ...configured]) }
}
