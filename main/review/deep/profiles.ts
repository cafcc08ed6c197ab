// Who reviews, and how much it is asked to hold at once. It is settled when a review starts, and kept with it.
import { type Profile, PROFILES } from '../../../contract/deep-words'
import { messageOf, UsageError } from '../../../contract/errors'
import type { Reviewer, RunNote } from '../../../contract/kept-review'
import { amountOf } from '../../../contract/words'
import { providersOf } from '../../settings/providers'
import { commandOf, PlainName, type Settings } from '../../settings/settings'
import { agentOn, type Route, routeOf } from '../../workers/routing'
import { capacityOf, modelKey } from './models'

export type ReviewerChoice = Partial<Pick<Reviewer, 'provider' | 'model' | 'effort' | 'profile' | 'mode'>>

/** Any other agent takes whatever word its model knows. */
const EFFORTS = new Map([
  ['claude', ['low', 'medium', 'high', 'xhigh']],
  ['codex', ['minimal', 'low', 'medium', 'high', 'xhigh']],
  ['gemini', []],
])
const DEFAULT_EFFORT = 'high'
const UNBOUNDED_EFFORTS = ['max', 'ultra']

const NOT_ENFORCED: RunNote = {
  kind: 'unchecked',
  text:
    'A person ran each prompt. Slipway checked the answers, and that the files stayed as they were. ' +
    'It could not enforce the model or the effort, read-only tools, ' +
    'a new conversation for verification, or the budget, and it has no figure for what was spent.',
}

export const profilesUpTo = (highest: Profile): Profile[] => PROFILES.slice(PROFILES.indexOf(highest))

export function chooseReviewer(
  settings: Settings,
  env: NodeJS.ProcessEnv,
  choice: ReviewerChoice = {},
): { reviewer: Reviewer; notes: RunNote[] } {
  const notes: RunNote[] = []
  const note = (text: string): void => void notes.push({ kind: 'note', text })
  const route = routeWith(settings, choice.provider?.trim())
  const { provider } = route
  const named = { provider, model: plain('model', choice.model) ?? route.model }
  const name = modelKey(named)
  const setting = `"${name}" under slipway.models`

  const { window, profile: highestProfile, isGuessed } = capacityOf(settings, named)
  if (!highestProfile)
    throw new UsageError(
      `${name} is too small a model to judge code in a deep review. ` +
        `Choose a larger one with --model or agent.profiles.review.model. If you know better, give a profile for ${setting}.`,
    )
  const profile = choice.profile ?? highestProfile
  if (!profilesUpTo(highestProfile).includes(profile))
    throw new UsageError(
      `A profile can be lowered and never raised, and that of ${name} is ${highestProfile}. ` +
        `Choose ${profilesUpTo(highestProfile).join(' or ')}, or a stronger model.`,
    )
  if (profile !== highestProfile) note(`The profile was lowered from ${highestProfile} to ${profile}.`)
  if (isGuessed)
    note(
      `Slipway does not know ${name}, and takes its window to be ${amountOf('tokens', window)}. To correct that, give a window for ${setting}.`,
    )

  const effort = effortOf(settings, route, plain('effort', choice.effort)?.toLowerCase(), note)
  const mode = choice.mode ?? 'headless'
  if (mode === 'headless') requireAgent(settings, route, env)
  else notes.push(NOT_ENFORCED)
  return { reviewer: { ...named, effort, profile, highestProfile, window, mode }, notes }
}

/** The model and the effort that the settings give one provider mean nothing to another. */
function routeWith(settings: Settings, provider: string | undefined): Route {
  const usual = routeOf(settings, 'review')
  if (!provider) return usual
  const agent = { profiles: { review: { provider } } }
  const chosen = routeOf({ ...settings, agent }, 'review')
  const known = providersOf(settings)
  if (!known.includes(chosen.provider))
    throw new UsageError(`There is no agent called "${provider}". Choose one of ${known.join(', ')}.`)
  return chosen.provider === usual.provider ? usual : chosen
}

/** It ends up in a shell command. */
function plain(what: string, typed: string | undefined): string | undefined {
  const name = typed?.trim()
  if (name && !PlainName.safeParse(name).success)
    throw new UsageError(`The ${what} must be a plain name, with no spaces or shell characters.`)
  return name || undefined
}

function effortOf(
  settings: Settings,
  { provider, effort: usual }: Route,
  chosen: string | undefined,
  note: (text: string) => void,
): string | undefined {
  const levels = commandOf(settings, provider) ? undefined : EFFORTS.get(provider)
  const fallback = levels?.find((level) => level === DEFAULT_EFFORT)
  const effort = chosen ?? usual?.toLowerCase()
  const objection = effort && objectionTo(effort, provider, levels)
  if (!objection) return effort ?? fallback
  if (chosen) throw new UsageError(objection)
  note(`The effort in the settings was passed over${fallback ? ` for ${fallback}` : ''}. ${objection}`)
  return fallback
}

function objectionTo(effort: string, provider: string, levels: string[] | undefined): string | null {
  if (levels?.length === 0) return `${provider} cannot be given an effort. Leave it out.`
  const advice = levels ? `Choose one of ${levels.join(', ')}.` : 'Choose a lower one.'
  if (UNBOUNDED_EFFORTS.includes(effort))
    return `A deep review makes many requests unattended, and the effort "${effort}" puts no bound on what each spends. ${advice}`
  return levels && !levels.includes(effort) ? `${provider} has no effort called "${effort}". ${advice}` : null
}

function requireAgent(settings: Settings, route: Route, env: NodeJS.ProcessEnv): void {
  try {
    agentOn(settings, route, env)
  } catch (cause) {
    throw new Error(`${messageOf(cause)}\nA manual review (--manual) needs no agent here: you run each prompt.`, {
      cause,
    })
  }
}
