// What a person's word, given with `continue`, does to a change in the rounds lane.
import { isPlanApproval } from '../../contract/approvals'
import type { ChangeRun } from '../pipeline/change-run'
import type { ChangeRecord } from '../store/change-record'
import type { Goal } from '../store/goal'
import { changed } from './advance'
import { roundsInForce } from './facts'
import { goalOf, keepGoal } from './goal'
import { productChanges } from './handoff/paths'
import { nextMove } from './next-move'
import { answered, isMet, withFreshLook, withNewRun } from './person'

/** Whether the rounds still have apply in hand. A veto can give it back to them. */
export const isGoalOpen = ({ lane, goal, roundsEnded }: ChangeRecord): boolean =>
  lane === 'rounds' && !(roundsEnded && goal && isMet(goal))

const isAtStop = (goal: Goal): boolean => !goal.open && nextMove(goal).do === 'stop'

/** It may come while a round is open: a new run only lifts caps, so that round is still the next move. */
export function addBudget(run: ChangeRun, rounds: number): void {
  const { goal, goalTerms } = run.record.data
  if (!isGoalOpen(run.record.data)) run.pane.say('The goal is met, so it needs no more rounds.', 'warning')
  else if (goal) keepGoal(run, withNewRun(goal, rounds))
  else if (goalTerms) run.record.set({ goalTerms: { ...goalTerms, budget: goalTerms.budget + rounds } })
}

/** False if what is answered is not the lane's own question. */
export function takeAnswer(run: ChangeRun, text: string): boolean {
  const { goal, need } = run.record.data
  if (!goal || goal.open || !isGoalOpen(run.record.data)) return false
  if (isPlanApproval(need))
    keepGoal(
      run,
      changed(goal, ({ course }) => void (course.recut = `The person read the slices, and said: ${text}`)),
    )
  else if (need?.kind === 'blocked' && need.rounds && need.rounds.reason !== 'budget')
    keepGoal(run, answered(goal, text))
  else return false
  return true
}

export function lookAgain(run: ChangeRun): void {
  if (isAtStop(goalOf(run))) keepGoal(run, withFreshLook(goalOf(run)))
}

/** Notes how the files stand at a stop, so that what differs afterwards is known to be a person's work. */
export async function markStop(run: ChangeRun): Promise<void> {
  const { commit } = await run.worktree.snapshot('as the rounds stopped')
  run.record.set({ roundsStop: { snapshot: commit, rounds: roundsInForce(goalOf(run)).length } })
}

export async function noticeOwnEdits(run: ChangeRun): Promise<void> {
  const [goal, stop] = [goalOf(run), run.record.data.roundsStop]
  if (!stop) return
  // A veto moves the files too, and that is nobody's edit.
  const isSameStop = !goal.open && stop.rounds === roundsInForce(goal).length
  const isEdited = isSameStop && (await productChanges(run, stop.snapshot, await run.worktree.currentTree())).length > 0
  if (isEdited) run.pane.say('The files have changed since the stop, so the work gets a fresh look.')
  run.record.set({ roundsStop: null, goal: isEdited ? withFreshLook(goal) : goal })
}
