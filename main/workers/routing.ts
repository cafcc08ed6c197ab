import { commandOf, type Settings, SETTINGS_FILE } from '../settings/settings'
import type { Agent, ModelChoice } from './agents/agent'
import { CLAUDE_LABEL, claudeAgent } from './agents/claude'
import { commandAgent } from './agents/command'

export const ROLES = ['default', 'doing', 'review', 'hydrate'] as const
export type Role = (typeof ROLES)[number]

export function providerOf({ agent }: Settings, role: Role): string {
  const own = (agent.profiles ?? agent.tiers)?.[role]?.provider
  return own ?? (role === 'default' ? agent.session : undefined) ?? agent.workers ?? 'claude'
}

function modelFor(settings: Settings, role: Role): ModelChoice {
  const own = (settings.agent.profiles ?? settings.agent.tiers)?.[role]
  const offered = settings.providers[providerOf(settings, role)]?.profiles
  const choose = (key: keyof ModelChoice): string | undefined =>
    own?.[key] ?? offered?.[role]?.[key] ?? offered?.default?.[key]
  return { model: choose('model'), effort: choose('effort') }
}

export function agentFor(settings: Settings, role: Role, env: NodeJS.ProcessEnv): Agent {
  const provider = providerOf(settings, role)
  const choice = modelFor(settings, role)
  const command = commandOf(settings, provider)
  if (command) return commandAgent(provider, command, choice)
  if (provider === 'claude') return claudeAgent(choice, env)
  throw new Error(
    `Slipway has no built-in agent called "${provider}". Use "claude", or set providers.${provider}.headless_command in ${SETTINGS_FILE}.`,
  )
}

export function agentLabel(settings: Settings, role: Role): string {
  const provider = providerOf(settings, role)
  return provider === 'claude' ? CLAUDE_LABEL : provider
}
