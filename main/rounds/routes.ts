// What the settings make of each role of the rounds lane, and how that reads.
import { messageOf } from '../../contract/errors'
import { INHERIT, TIER_OF, TIER_ROLES, type TierRole, TIERS } from '../../contract/tiers'
import { firstLine } from '../../contract/words'
import { valueAt } from '../settings/layers'
import { providersOf } from '../settings/providers'
import type { Settings } from '../settings/settings'
import { type Chain, type Choice, RoundsSettings } from '../settings/tiers'
import type { RoleRoutes } from '../store/routing'
import { agentOn, providerNamed, type Route, routeOf } from '../workers/routing'

const JUDGES: TierRole[] = ['review', 'deep-review', 'consult']

/** The strongest layer that has an entry gives all of it. The merged settings would mix two layers' fields. */
function entryIn<Entry>(
  { layers }: Settings,
  pick: (rounds: RoundsSettings) => Entry | undefined,
): { entry: Entry; origin: string } | undefined {
  return layers.flatMap(({ origin, values }) => {
    const entry = pick(RoundsSettings.parse(valueAt(values, 'slipway.rounds') ?? {}))
    return entry === undefined ? [] : [{ entry, origin }]
  })[0]
}

function routesOf(settings: Settings, role: TierRole): RoleRoutes {
  const exception = entryIn(settings, ({ roles }) => roles[role])
  const tier = exception ? TIERS.find((name) => name === exception.entry) : TIER_OF[role]
  const defined = tier && entryIn(settings, ({ tiers }) => tiers[tier])
  const entry = tier ? defined?.entry : exception?.entry
  const chain: Chain | null = typeof entry === 'object' ? entry : null

  const likeRole = JUDGES.includes(role) ? 'review' : 'doing'
  const own = routeOf(settings, likeRole)
  const source = [
    exception && `exception in ${exception.origin}`,
    exception && tier && `tier ${tier}`,
    defined && `from ${defined.origin}`,
    !chain && `inherits the role ${likeRole}`,
  ]
    .filter(Boolean)
    .join(', ')
  const why = `Role ${role}${exception ? '' : `, tier ${tier}`}: ${source}`
  const toRoute = (choice: Choice | typeof INHERIT): Route => {
    if (choice === INHERIT) return { ...own, why: `${why}. ${own.why}` }
    const { provider = own.provider, model, effort } = choice
    return { provider: providerNamed(settings, provider), model, effort, why }
  }
  const routes = chain ? [chain, ...chain.fallbacks].map(toRoute) : [toRoute(INHERIT)]
  return { role, tier: exception ? null : TIER_OF[role], source, routes }
}

export const resolveRoutes = (settings: Settings): RoleRoutes[] => TIER_ROLES.map((role) => routesOf(settings, role))

export const nameOf = ({ provider, model, effort }: Route): string =>
  [provider, model, effort && `${effort} effort`].filter(Boolean).join(' · ')

const chainOf = ({ routes }: RoleRoutes): string => routes.map(nameOf).join(', or else ')

const said = (each: RoleRoutes): string => `${chainOf(each)} (${each.source})`

/** A line for each tier, and for each role that departs from its tier. */
function describeRoutes(roles: RoleRoutes[]): string[] {
  const tiers = TIERS.flatMap((tier) => {
    const members = roles.filter((each) => each.tier === tier)
    // A tier's roles part ways where they inherit from different roles of the pipeline.
    return [...new Set(members.map(said))].map((text) => {
      const names = members.filter((each) => said(each) === text).map(({ role }) => role)
      return `${tier} (${names.join(', ')}): ${text}`
    })
  })
  return [...tiers, ...roles.filter(({ tier }) => tier === null).map((each) => `${each.role}: ${said(each)}`)]
}

/** As short as it can be said, for a report: roles that have the same routes from the same source share a line. */
export function summariseRoutes(roles: RoleRoutes[]): string[] {
  const chains = [...new Set(roles.map(chainOf))]
  if (chains.length === 1) return [`${chains.join()} for every role`]
  return [...new Set(roles.map(said))].map((text) => {
    const names = roles.filter((each) => said(each) === text).map(({ role }) => role)
    return `${names.join(', ')}: ${text}`
  })
}

export const changesBetween = (before: RoleRoutes[], now: RoleRoutes[]): string[] =>
  now.flatMap((each) => {
    const was = before.find(({ role }) => role === each.role)
    return was && chainOf(was) !== chainOf(each)
      ? [`${each.role} now has ${chainOf(each)}, and had ${chainOf(was)}.`]
      : []
  })

/** Why its agent cannot even be started. Null if it can. */
export function whyUnusable(settings: Settings, route: Route, env: NodeJS.ProcessEnv): string | null {
  try {
    agentOn(settings, route, env)
    return null
  } catch (error) {
    return firstLine(messageOf(error)).split(/(?<=\.) /)[0] ?? ''
  }
}

/** Why a role could not run at all. A misspelt provider counts even among fallbacks, which may be needed only at night. */
function problemWith(settings: Settings, each: RoleRoutes, env: NodeJS.ProcessEnv): string | null {
  const known = providersOf(settings)
  const unknown = each.routes.find(({ provider }) => !known.includes(provider))
  if (unknown) return `There is no provider "${unknown.provider}". Use one of ${known.join(', ')}.`
  const reasons = each.routes.map((route) => whyUnusable(settings, route, env))
  return reasons.includes(null) ? null : [...new Set(reasons)].join(' ')
}

/** Throws unless each role has an agent to go to. */
export function checkedRoutes(settings: Settings, env: NodeJS.ProcessEnv): RoleRoutes[] {
  const roles = resolveRoutes(settings)
  for (const each of roles) {
    const problem = problemWith(settings, each, env)
    if (problem)
      throw new Error(
        `The rounds lane has no agent for ${each.role} (${each.source}). ${problem}\nInstall it, or correct slipway.rounds.`,
      )
  }
  return roles
}

/** What a run that began now would get, and each listed route that it could not use. */
export function viewTiers(settings: Settings, env: NodeJS.ProcessEnv): { lines: string[]; problems: string[] } {
  const roles = resolveRoutes(settings)
  // With nothing set, the pipeline's own roles already say what is wrong.
  const routes = settings.slipway.rounds ? roles.flatMap((each) => each.routes) : []
  const problems = routes.flatMap((route) => {
    const reason = whyUnusable(settings, route, env)
    return reason ? [`${nameOf(route)} cannot be used. ${reason}`] : []
  })
  return { lines: describeRoutes(roles), problems: [...new Set(problems)] }
}
