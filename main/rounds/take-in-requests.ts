import type { ChangeRun } from '../pipeline/change-run'
import { pendingRequests, savePending } from '../store/steering'
import { notify } from '../workers/workbench'
import { goalOf, keepGoal } from './goal'
import { numbered } from './slice-edits'
import { describeWish, withRequests } from './wishes'

/** Applies what a person has asked for since the last round. While a round is open, all of it stays pending. */
export function takeInRequests(run: ChangeRun): void {
  const { places } = run.repository
  const before = goalOf(run)
  const requests = before.open ? [] : pendingRequests(places, run.work, before)
  if (requests.length === 0) return
  const { goal, refused } = withRequests(before, requests)
  // Nothing is awaited between reading the requests and clearing them, so none can arrive in between and be lost.
  for (const { wish } of requests) run.pane.say(`You asked: ${describeWish(wish)}`)
  for (const refusal of refused) notify(run, refusal)
  keepGoal(run, numbered(goal))
  savePending(places, run.work, [])
}
