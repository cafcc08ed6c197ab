import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Git, GitFailure } from './git'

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

/** The settings that decide which hooks run and where a push goes, as `name = value` lines. */
export async function shippingSettings(git: Git, remote: string | null): Promise<string[]> {
  const hooks = await git.lookUp(['config', '--get', 'core.hooksPath'])
  const pushUrls = remote && (await git.text(['remote', 'get-url', '--push', '--all', '--', remote]))
  const withoutPasswords = pushUrls?.replace(/\/\/[^/@\s]+@/g, '//').replaceAll('\n', ', ')
  return [`core.hooksPath = ${hooks ?? '(not set)'}`, ...(remote ? [`push address = ${withoutPasswords}`] : [])]
}

export async function missingHooksFolder(git: Git): Promise<string | null> {
  const hooks = await git.lookUp(['config', '--type=path', '--get', 'core.hooksPath'])
  return hooks && !existsSync(resolve(git.folder, hooks)) ? hooks : null
}
