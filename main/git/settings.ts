import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Git, GitFailure } from './git'
import { hooksOf, settingsIn } from './hooks'

export const NO_SUCH_REMOTE = 2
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

/** One to a line. */
export const pushUrlsOf = (git: Git, remote: string, expect?: number[]): Promise<string> =>
  git.text(['remote', 'get-url', '--push', '--all', '--', remote], { expect })

/** From 2.55, a group that has the remote's name gets the push in its place. A member may be a remote or an address. */
async function pushAddresses(git: Git, remote: string, settings: Promise<string[]>): Promise<string> {
  const [own, all] = await Promise.all([pushUrlsOf(git, remote), settings])
  const group = `remotes.${remote}\n`
  const members = all.flatMap((each) => (each.startsWith(group) && each.slice(group.length).match(/\S+/g)) || [])
  const others = await Promise.all(members.map(async (name) => (await pushUrlsOf(git, name, [NO_SUCH_REMOTE])) || name))
  return [...new Set([own, ...others])].join('\n')
}

/** What decides which hooks run and where a push goes, by name. */
export async function shippingSettings(git: Git, remote: string | null): Promise<Record<string, string>> {
  const settings = settingsIn(git, 'hook', 'remotes')
  const [{ folder, hooks }, pushUrls] = await Promise.all([
    hooksOf(git, settings),
    remote && pushAddresses(git, remote, settings),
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
