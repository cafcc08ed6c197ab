// The settings that can be edited in the window and from the CLI.
import type { Edit, Setting, SettingValue } from '../../contract/settings'
import { STAGES } from '../../contract/stages'
import { SWITCH_WORDS } from './plain-text'
import { ROLES } from './providers'
import { parseSetting, type Settings } from './settings'
import { HOOK_MOMENTS } from './stage-hooks'

type Kind = Setting['kind']

const all = (kind: Kind, prefix: string, names: readonly string[]): [string, Kind][] =>
  names.map((name) => [`${prefix}.${name}`, kind])

const KINDS = new Map<string, Kind>([
  ...all('list', 'slipway', ['copy', 'setup', 'verify']),
  ...all('text', 'slipway', ['dev', 'launcher', 'editor']),
  ...all('text', 'agent', ['workers', 'session']),
  ...ROLES.flatMap((role) => all('text', `agent.profiles.${role}`, ['provider', 'model', 'effort'])),
  ['dispatch.mode', 'text'],
  ...all('number', 'slipway', ['max_workers', 'stall_minutes', 'retry_seconds', 'command_minutes']),
  ...['job', 'change', 'day'].flatMap((span) => all('number', `slipway.budgets.${span}`, ['minutes', 'tokens', 'usd'])),
  ...all('switch', 'slipway.notifications', ['questions', 'reviews', 'pull_requests', 'errors']),
  ...all('switch', 'slipway', ['approve_plan', 'review_plan', 'commit_records']),
  ['slipway.deep_review', 'switch'],
  ['slipway.deep_paths', 'list'],
  ['slipway.copilot_minutes', 'number'],
  ['slipway.review_bots', 'list'],
  ...STAGES.flatMap((stage) => all('text', `stage_hooks.${stage}`, HOOK_MOMENTS)),
  ['slipway.watch', 'switch'],
  ['slipway.watch_seconds', 'number'],
  ['source_paths', 'list'],
  ['test_paths', 'list'],
  ['checklist.extra_categories', 'list'],
  ['slipway.reproducers', 'switch'],
  ['slipway.reproducer_minutes', 'number'],
  ['true_impact_exclude', 'list'],
  ['project.linear_workspace', 'text'],
])

const PROVIDER_KEY = new RegExp(
  `^providers\\.(.+)\\.((?:headless|interactive|dispatch|session)_command|profiles\\.(?:${ROLES.join('|')})\\.(?:model|effort))$`,
  'i',
)

/** A provider's name keeps its letter case, and may hold a dot. */
export function pathOf(key: string): string[] {
  const [, name, rest] = PROVIDER_KEY.exec(key) ?? []
  return name && rest ? ['providers', name, ...rest.toLowerCase().split('.')] : key.toLowerCase().split('.')
}

export const kindOf = (key: string): Kind | undefined =>
  PROVIDER_KEY.test(key) ? 'text' : KINDS.get(key.toLowerCase())

export function keysIn({ providers }: Settings): string[] {
  const ofProviders = Object.entries(providers).flatMap(([name, entry]) => {
    // fab-kit's older names are edited where they are in use.
    const headless = entry.dispatch_command && !entry.headless_command ? 'dispatch' : 'headless'
    const interactive = entry.session_command && !entry.interactive_command ? 'session' : 'interactive'
    const profiles = Object.entries(entry.profiles).flatMap(([role, profile]) =>
      Object.keys(profile).map((field) => `profiles.${role}.${field}`),
    )
    return [`${headless}_command`, `${interactive}_command`, ...profiles].map((rest) => `providers.${name}.${rest}`)
  })
  return [...KINDS.keys(), ...ofProviders.filter(kindOf)]
}

const PARSERS = { text: String, number: numberIn, switch: switchIn }

/** The value that the file will hold. Throws a sentence to show at the field. */
export function checkedValue({ key, value: typed }: Edit): SettingValue {
  const kind = kindOf(key)
  if (!kind) throw new Error('There is no such setting. "slipway settings" lists them.')
  const texts = [typed ?? []].flat().flatMap((item) => String(item).trim() || [])
  const [text] = texts
  if (text === undefined) return null
  if (kind !== 'list' && texts.length > 1) throw new Error('It takes one value. Put quotes around one with spaces.')
  const value = kind === 'list' ? texts : PARSERS[kind](text)
  return parseSetting(pathOf(key), value) as SettingValue
}

function numberIn(text: string): number {
  if (!/^(\d*\.)?\d+$/.test(text) || Number(text) === 0)
    throw new Error('Expected a number above 0, written as 1000 or 2.5.')
  return Number(text)
}

function switchIn(text: string): boolean {
  const value = SWITCH_WORDS.get(text.toLowerCase())
  if (value === undefined) throw new Error('Expected true or false.')
  return value
}
