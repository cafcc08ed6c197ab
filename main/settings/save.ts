import { isUtf8 } from 'node:buffer'
import { existsSync, realpathSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { messageOf } from '../../contract/errors'
import { LIMITS } from '../../contract/limits'
import type { Edit, Saved, Scope, SettingValue } from '../../contract/settings'
import type { Repository } from '../git/repository'
import { bytesOf, digestOf, readVerbatim, writeText } from '../store/files'
import { type Assignment, withValues } from './edit-yaml'
import { checkedValue, pathOf } from './keys'
import { scopesOf, USER_FILE, userFileIn } from './layers'
import { providersOf } from './providers'
import { readSettings, type Settings, SETTINGS_FILE } from './settings'
import { extendTrust, pendingTrust } from './trust'

export interface SaveRequest {
  scope: Scope
  version: string
  edits: Edit[]
  /** Names the commands that the person was shown and has said yes to. */
  digest?: string | null
}

const PROVIDER_CHOICE = /^agent\.(workers|session|profiles\.\w+\.provider)$/i

export function settingsFile({ root, env }: Repository, scope: Scope): { name: string; path: string; version: string } {
  const [name, path] = scope === 'user' ? [USER_FILE, userFileIn(env)] : [SETTINGS_FILE, join(root, SETTINGS_FILE)]
  return { name, path, version: digestOf(readVerbatim(path, LIMITS.documentBytes)) }
}

/** Writes all of the edits or none. Nothing here waits, so no other call comes between the checks and the write. */
export function saveSettings(repository: Repository, { scope, version, edits, digest }: SaveRequest): Saved {
  const before = readSettings(repository)
  const file = settingsFile(repository, scope)
  if (file.version !== version)
    throw new Error(`${file.name} has changed since it was shown, so nothing was saved. Check it, then save again.`)
  const pending = pendingTrust(repository, before)
  if (pending && digest !== undefined && digest !== pending.digest)
    throw new Error('The commands changed after they were shown to you. Look at them again.')

  const assignments: Assignment[] = []
  const problems: Saved['problems'] = []
  for (const edit of edits) {
    try {
      const value = checkedValue(edit)
      if (value !== null) checkPlace(edit.key, scope)
      if (PROVIDER_CHOICE.test(edit.key)) checkProvider(value, before, edits)
      assignments.push({ path: pathOf(edit.key), value })
    } catch (error) {
      problems.push({ key: edit.key, message: messageOf(error) })
    }
  }
  if (problems.length > 0) return { problems }

  if (scope === 'project' && assignments.length > 0) refuseLinkOutside(repository.root, file.path)
  if (assignments.length > 0)
    rewrite(file.path, assignments, join(repository.places.settingsCopies, `${Date.now()}-${scope}.yaml`))
  const typed = assignments.flatMap(({ value }) => value ?? []).map(String)
  if (!pending || digest) extendTrust(repository, before, readSettings(repository), typed)
  return { problems }
}

function checkPlace(key: string, scope: Scope): void {
  if (scopesOf(pathOf(key).join('.')).includes(scope)) return
  throw new Error(
    scope === 'user'
      ? `Only ${SETTINGS_FILE} can set this. Leave out --user.`
      : `Only ${USER_FILE} can set this. Add --user.`,
  )
}

function checkProvider(name: SettingValue, settings: Settings, edits: Edit[]): void {
  const added = edits.flatMap(({ key, value }) => (value && /_command$/i.test(key) ? (pathOf(key)[1] ?? []) : []))
  const known = [...new Set([...providersOf(settings), ...added])]
  if (name !== null && !known.some((each) => each.toLowerCase() === String(name).toLowerCase()))
    throw new Error(`There is no such agent. Use one of ${known.join(', ')}, or give it a command first.`)
}

/** A repository can hold a link, which would make a save write to any file of the person's. */
export function refuseLinkOutside(root: string, path: string): void {
  if (!existsSync(path)) return refuseLinkOutside(root, dirname(path))
  const real = realpathSync(path)
  if (!(real + sep).startsWith(realpathSync(root) + sep))
    throw new Error(`${path} leads out of the repository, to ${real}. Nothing was saved: edit that by hand.`)
}

function rewrite(path: string, assignments: Assignment[], copy: string): void {
  const bytes = bytesOf(path)
  const original = bytes.toString()
  let text: string
  try {
    if (!isUtf8(bytes)) throw new Error('it is not saved as UTF-8')
    text = withValues(original, assignments)
    if (Buffer.byteLength(text) > LIMITS.documentBytes) throw new Error('it would be over the limit for its size')
  } catch (cause) {
    throw new Error(`${path} was left as it is: ${messageOf(cause)}. Edit it by hand.`, { cause })
  }
  if (text === original || (original === '' && text.trim() === '')) return
  if (original !== '') writeText(copy, original, 0o600)
  writeText(path, text)
}
