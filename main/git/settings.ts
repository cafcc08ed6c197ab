import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Git, GitFailure } from './git'
import { hooksOf } from './hooks'

export const PUSH_ADDRESS = 'The push address'

/** The name that commits will carry. */
export async function gitIdentity(git: Git): Promise<string> {
  try {
    return (await git.text(['var', 'GIT_AUTHOR_IDENT'])).replace(/ <.*/, '')
  } catch (cause) {
    if (!(cause instanceof GitFailure)) throw cause
    const advice = 'Set user.name and user.email with "git config --global".'
    throw new Error(`Git does not know who you are, so it could not commit. ${advice}`, { cause })
  }
}

/** What decides which hooks run and where a push goes, by name. */
export async function shippingSettings(git: Git, remote: string | null): Promise<Record<string, string>> {
  const [{ folder, hooks }, pushUrls] = await Promise.all([
    hooksOf(git),
    remote && git.text(['remote', 'get-url', '--push', '--all', '--', remote]),
  ])
  return {
    'The hooks folder': folder,
    ...Object.fromEntries([...hooks].map(([name, version]) => [`The ${name} hook`, version])),
    ...(pushUrls && { [PUSH_ADDRESS]: pushUrls.replace(/\/\/[^/@\s]+@/g, '//').replaceAll('\n', ', ') }),
  }
}

export const hasHooks = (settings: Record<string, string>): boolean =>
  Object.keys(settings).some((name) => name.endsWith(' hook'))

export async function missingHooksFolder(git: Git): Promise<string | null> {
  const hooks = await git.lookUp(['config', '--type=path', '--get', 'core.hooksPath'])
  return hooks && !existsSync(resolve(git.folder, hooks)) ? hooks : null
}
