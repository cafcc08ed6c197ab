// The code behind each of these is loaded at its first call, so that a repository with no plan issue pays nothing.
import type { Handlers } from '../../contract/calls'
import type { planCalls } from '../../contract/plans'
import type { Transport } from '../../contract/transport'
import type { Repository } from '../git/repository'
import type { PlanReader } from '../plans/reader'
import type { Board } from './board'
import { Starter } from './starter'

export function planHandlers(
  repository: Repository,
  board: Board,
  engine: Transport,
): Handlers<keyof typeof planCalls> {
  const starter = new Starter(repository, board)
  let loaded: Promise<PlanReader> | undefined
  const reader = (): Promise<PlanReader> =>
    (loaded ??= import('../plans/reader').then(({ PlanReader }) => new PlanReader(repository)))

  return {
    'issues.list': async ({ search }) => (await reader()).issues(search),
    'plans.list': async ({ all }) => (await reader()).plans(all),
    'plan.show': async ({ issue }) => (await reader()).show(issue),
    'issue.start': async (input) => (await import('./issues/start')).startFromIssue(starter, input),
    'plan.publish': async ({ change, mode }) => (await import('./issues/publish')).publishPlan(starter, change, mode),
    'plan.retire': async (input) => (await import('./issues/retire')).retirePlan({ repository, board, engine }, input),
    'plan.archive': async ({ issue }) =>
      (await import('../plans/landing/leave')).archiveIssue(repository, engine, issue),
  }
}
