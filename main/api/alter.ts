import { UsageError } from '../../contract/errors'
import type { Altered } from '../../contract/page'
import type { ChangeEntry } from '../changes/catalog'
import type { Repository } from '../git/repository'
import type { ChangeRun } from '../pipeline/change-run'
import { keepForRescue } from '../pipeline/rescue'
import { openChangeRecord } from '../store/change-record'
import { writeOffEndedTurn } from '../workers/turn-log'
import type { Board } from './board'
import { runningError } from './workshop'

export type Outcome = Omit<Altered, 'card'>
type Task = (run: ChangeRun | null, entry: ChangeEntry) => Promise<Outcome>
type Alter = (change: string, task: Task, needsWorktree?: boolean) => Promise<Altered>

/**
 * Gives the way to run a task on a change that is at rest. The task gets null for one that Slipway has never run,
 * unless it `needsWorktree`.
 */
export function altererOf({ places }: Repository, board: Board): Alter {
  const { workshop } = board
  return async (change, task, needsWorktree = false) => {
    const entry = await board.findOpen(change)
    const record = openChangeRecord(places, entry.name)?.data
    if (record?.merged) throw new UsageError(`${entry.name} is merged. Start a new change for further work.`)
    if (board.card(entry).running) throw runningError(entry.name)
    const inWorktree = async (run: ChangeRun): Promise<Outcome> => {
      await writeOffEndedTurn(run)
      const result = await task(run, entry)
      await keepForRescue(run)
      return result
    }
    const outcome = await (record || needsWorktree
      ? workshop.runOn(entry, inWorktree)
      : workshop.run(entry.name, () => task(null, entry)))
    return { ...outcome, card: board.card(needsWorktree ? await board.find(entry.name) : entry) }
  }
}
