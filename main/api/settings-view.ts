import { messageOf } from '../../contract/errors'
import type { Setting, SettingsView, SettingValue } from '../../contract/settings'
import type { Repository } from '../git/repository'
import { viewTiers } from '../rounds/routes'
import { keysIn, kindOf, pathOf } from '../settings/keys'
import { scopesOf, USER_FILE, valueIn } from '../settings/layers'
import { suggestionsFor } from '../settings/proposal'
import { providersOf, type Role, ROLES } from '../settings/providers'
import { rulesInForce } from '../settings/rules-in-force'
import { settingsFile } from '../settings/save'
import { readSettings, type Settings, SETTINGS_FILE } from '../settings/settings'
import { pendingTrust } from '../settings/trust'
import { agentOn, labelOf, routeOf } from '../workers/routing'

/** Every setting that can be edited, with what each layer says of it. */
export async function viewSettings(repository: Repository): Promise<SettingsView> {
  const files = { project: settingsFile(repository, 'project'), user: settingsFile(repository, 'user') }
  const settings = readSettings(repository)
  return {
    files,
    settings: keysIn(settings).map((key) => describeSetting(settings, key)),
    providers: providersOf(settings).map((name) => ({ name, label: labelOf(name) })),
    roles: ROLES.map((role) => describeRole(settings, role, repository.env)),
    tiers: viewTiers(settings, repository.env),
    rules: rulesInForce(repository.root, settings),
    trust: pendingTrust(repository, settings),
    suggestions: await suggestionsFor(repository, settings),
  }
}

export function describeSetting(settings: Settings, key: string): Setting {
  const [path, kind = 'text'] = [pathOf(key), kindOf(key)]
  const read = (tree: unknown): SettingValue => {
    const items = [valueIn(tree, path) ?? []].flat() as (string | number | boolean)[]
    if (items[0] === undefined) return null
    return kind === 'list' ? items.map(String) : kind === 'text' ? String(items[0]) : items[0]
  }
  const inFile = (name: string): SettingValue => read(settings.layers.find(({ origin }) => origin === name)?.values)
  const scopes = scopesOf(path.join('.'))
  const origin = settings.layers.find(({ values }) => read(values) !== null)?.origin ?? null
  const isIgnored = origin === SETTINGS_FILE && !scopes.includes('project')
  return {
    key: path.join('.'),
    kind,
    value: isIgnored ? null : read(settings),
    origin: isIgnored ? null : origin,
    project: inFile(SETTINGS_FILE),
    user: inFile(USER_FILE),
    scopes,
  }
}

function describeRole(settings: Settings, role: Role, env: NodeJS.ProcessEnv): SettingsView['roles'][number] {
  const route = routeOf(settings, role)
  const known = { role, ...route, model: route.model ?? null, effort: route.effort ?? null }
  try {
    agentOn(settings, route, env)
    return { ...known, problem: null }
  } catch (error) {
    return { ...known, problem: messageOf(error).split('\n')[0] ?? '' }
  }
}
