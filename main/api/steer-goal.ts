// Takes a person's request: checks it, keeps it, and applies it at once if the change is at rest.
import { UsageError } from '../../contract/errors'
import { LIMITS } from '../../contract/limits'
import { PLAN_FILE } from '../changes/plan'
import type { Repository } from '../git/repository'
import type { ChangeRun } from '../pipeline/change-run'
import { goalOf } from '../rounds/goal'
import { writeHandoff } from '../rounds/handoff/write'
import { nextMove } from '../rounds/next-move'
import { isMet } from '../rounds/person'
import { syncPlan } from '../rounds/plan-file'
import { takeInRequests } from '../rounds/take-in-requests'
import { needAt } from '../rounds/stop-need'
import { noRoundsError } from '../rounds/view'
import { withRequests, withWish } from '../rounds/wishes'
import { openChangeRecord } from '../store/change-record'
import type { Goal } from '../store/goal'
import type { Places } from '../store/places'
import { pendingRequests, savePending, type SteeringRequest, type Wish } from '../store/steering'
import { altererOf } from './alter'
import type { Board } from './board'

/** Gets the goal as it will be once earlier requests are taken in, and the number of this request. */
export type WishOf = (goal: Goal, request: number) => Wish

export async function steer(repository: Repository, board: Board, change: string, wishOf: WishOf): Promise<null> {
  const { places } = repository
  const entry = await board.findOpen(change)
  const { name } = entry
  const goal = openChangeRecord(places, name)?.data.goal
  if (!goal) throw noRoundsError(name)
  const requests = withRequest(places, name, goal, wishOf)

  if (goal.open || board.workshop.isRunning(name) || board.card(entry).running) {
    savePending(places, name, requests)
    board.refresh(name)
  } else {
    await altererOf(repository, board)(name, async (run) => {
      if (run) await applyAtRest(run, wishOf)
      return { snapshot: null, outcome: '' }
    })
  }
  return null
}

/** The pending requests and this one. Throws a `UsageError` if it cannot be granted. */
function withRequest(places: Places, name: string, goal: Goal, wishOf: WishOf): SteeringRequest[] {
  if (isMet(goal))
    throw new UsageError(
      `The goal of ${name} is met, so no round is left to steer. For more work on it, use "slipway comment", or start a new change.`,
    )
  const pending = pendingRequests(places, name, goal)
  if (pending.length >= LIMITS.pendingSteering)
    throw new UsageError(`${pending.length} requests are already pending. Wait for the round to end, and ask again.`)
  const expected = withRequests(goal, pending).goal
  const number = expected.steered + 1
  const wish = wishOf(expected, number)
  withWish(expected, wish)
  return [...pending, { number, wish }]
}

async function applyAtRest(run: ChangeRun, wishOf: WishOf): Promise<void> {
  const { work, repository, record } = run
  // What a person has done to the tasks by hand comes first, or it would be written over.
  await syncPlan(run).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error
    throw new UsageError(`${PLAN_FILE} has an edit that cannot be used. Put that right first. ${error.message}`)
  })
  savePending(repository.places, work, withRequest(repository.places, work, goalOf(run), wishOf))
  takeInRequests(run)
  const [goal, { need }] = [goalOf(run), record.data]
  const move = nextMove(goal)
  if (need?.kind === 'blocked' && need.rounds)
    record.set({ need: move.do === 'stop' ? needAt(goal, move, work) : null })
  await syncPlan(run)
  if (goal.course.slices.length > 0) await writeHandoff(run)
}
