import { commandOf, type Settings } from './settings'

export const ROLES = ['default', 'doing', 'review', 'hydrate'] as const
export type Role = (typeof ROLES)[number]

const BUILT_IN_PROVIDERS = ['claude', 'codex', 'gemini', 'opencode'] as const
export type BuiltIn = (typeof BUILT_IN_PROVIDERS)[number]

export const providersOf = (settings: Settings): string[] => [
  ...new Set([...BUILT_IN_PROVIDERS, ...Object.keys(settings.providers).filter((name) => commandOf(settings, name))]),
]
