import type { Handlers } from '../../contract/calls'
import type { Altered } from '../../contract/page'
import type { SteeringCall } from '../../contract/steering'
import { PLAN_ISSUE_FILE } from '../changes/plan'
import { isSound, NOTHING_TO_PUT_BACK, recoverFiles } from '../changes/recover'
import { setType } from '../changes/status-writer'
import type { Repository } from '../git/repository'
import type { ChangeRun } from '../pipeline/change-run'
import { resetStage } from '../pipeline/reset'
import { skipStage } from '../pipeline/skip'
import { altererOf } from './alter'
import type { Board } from './board'

type Steer = (folder: string, run: ChangeRun | null) => string | Promise<string>

export function steeringHandlers(repository: Repository, board: Board): Handlers<SteeringCall> {
  const alter = altererOf(repository, board)
  const steer = (change: string, task: Steer, needsWorktree?: boolean): Promise<Altered> =>
    alter(
      change,
      async (run, { folder }) => ({ snapshot: null, outcome: await task(run?.changeFolder ?? folder, run) }),
      needsWorktree,
    )

  return {
    'change.reset': ({ change, stage }) => steer(change, (folder, run) => resetStage(folder, run, stage)),
    'change.skip': ({ change, ...skip }) =>
      steer(change, (folder, run) => skipStage(folder, run, skip), skip.unreviewed !== undefined),
    'change.setType': ({ change, type }) =>
      steer(change, (folder) => {
        setType(folder, type)
        return `Its type is ${type}, and stays so.`
      }),
    async 'change.recover'({ change }) {
      const altered = await alter(change, async (run, entry) => {
        const outcome = await recoverFiles(repository, entry)
        if (outcome !== NOTHING_TO_PUT_BACK && isSound(entry.folder, PLAN_ISSUE_FILE))
          (await import('../plans/document')).derivePlan(entry.folder)
        if (board.card(entry).problem === null) run?.record.set({ error: null })
        return { snapshot: null, outcome }
      })
      const { problem } = altered.card
      if (problem) throw new Error(`Neither Slipway nor git has a sound copy, so put it right by hand.\n${problem}`)
      return altered
    },
  }
}
