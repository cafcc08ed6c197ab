import { providersOf, type Role } from '../settings/providers'
import { commandOf, originOf, type Settings, SETTINGS_FILE } from '../settings/settings'
import { type Adapter, builtInAgent, findProgram, searchPathOf } from './agents/adapter'
import type { Agent, ModelChoice } from './agents/agent'
import { claude } from './agents/claude'
import { codex } from './agents/codex'
import { commandAgent } from './agents/command'
import { gemini } from './agents/gemini'
import { opencode } from './agents/opencode'

export const ADAPTERS = [claude, codex, gemini, opencode]

export interface Route extends ModelChoice {
  provider: string
  why: string
}

export const adapterFor = (provider: string): Adapter | undefined =>
  ADAPTERS.find((adapter) => adapter.provider === provider)

export const labelOf = (provider: string): string => adapterFor(provider)?.label ?? provider

/** Letter case counts only where it tells two providers apart. */
export function providerNamed(settings: Settings, typed: string): string {
  const [match, ...others] = providersOf(settings).filter((name) => name.toLowerCase() === typed.toLowerCase())
  return match && others.length === 0 ? match : typed
}

/** fab-kit's order of precedence, with the setting behind each choice. */
export function routeOf(settings: Settings, role: Role): Route {
  const { agent, providers } = settings
  const reasons: string[] = []
  const firstSet = (what: string, candidates: Record<string, string | undefined>): string | undefined => {
    const [key, value] = Object.entries(candidates).find(([, candidate]) => candidate !== undefined) ?? []
    if (key) reasons.push(`${what} from ${key} in ${originOf(settings, key)}`)
    return value
  }
  const fromProfile = (key: 'provider' | keyof ModelChoice): Record<string, string | undefined> => ({
    [`agent.profiles.${role}.${key}`]: agent.profiles?.[role]?.[key],
    [`agent.tiers.${role}.${key}`]: agent.tiers?.[role]?.[key],
  })

  const session = role === 'default' ? agent.session : undefined
  const typed =
    firstSet('provider', { ...fromProfile('provider'), 'agent.session': session, 'agent.workers': agent.workers }) ??
    'claude'
  const provider = providerNamed(settings, typed)
  const entry = Object.keys(providers).find((name) => providerNamed(settings, name) === provider) ?? provider
  if (reasons.length === 0) reasons.push('the default provider')
  const choose = (key: keyof ModelChoice): string | undefined =>
    firstSet(key, {
      ...fromProfile(key),
      [`providers.${entry}.profiles.${role}.${key}`]: providers[entry]?.profiles[role]?.[key],
      [`providers.${entry}.profiles.default.${key}`]: providers[entry]?.profiles.default?.[key],
    })
  const [model, effort] = [choose('model'), choose('effort')]
  return { provider, model, effort, why: `Role ${role}: ${reasons.join('; ')}` }
}

export const agentFor = (settings: Settings, role: Role, env: NodeJS.ProcessEnv): Agent =>
  agentOn(settings, routeOf(settings, role), env)

export function agentOn(settings: Settings, { provider, ...choice }: Route, env: NodeJS.ProcessEnv): Agent {
  const headless = commandOf(settings, provider)
  if (headless)
    return commandAgent(provider, { headless, interactive: commandOf(settings, provider, 'interactive') }, choice)
  const adapter = adapterFor(provider)
  if (!adapter) {
    const known = providersOf(settings).join(', ')
    throw new Error(
      `Slipway has no built-in agent called "${provider}". Use one of ${known}, or set providers.${provider}.headless_command in ${SETTINGS_FILE}.`,
    )
  }
  const executable = findProgram(provider, env)
  if (!executable) throw new Error(`${notInstalled(adapter, env)}\nLooked in: ${searchPathOf(env)}`)
  return builtInAgent(adapter, executable, choice, env)
}

function notInstalled({ provider, label }: Adapter, env: NodeJS.ProcessEnv): string {
  const other = ADAPTERS.find((each) => findProgram(each.provider, env))
  if (other)
    return `"${provider}" is not on PATH. Install ${label}, or set agent.workers to ${other.provider} in ${SETTINGS_FILE}.`
  const ways = `Install ${label}, or name a command of your own under "providers" in ${SETTINGS_FILE}.`
  return `No agent is installed: "${provider}" is not on PATH. ${ways} "slipway demo" works without one.`
}
