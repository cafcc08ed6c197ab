// The code behind these is loaded at the first call, so that a repository with no goal pays nothing.
import PQueue from 'p-queue'
import type { Handlers } from '../../contract/calls'
import type { roundsReadingCalls, roundsSteeringCalls } from '../../contract/rounds'
import type { Repository } from '../git/repository'
import type { Board } from './board'
import type { WishOf } from './steer-goal'

type Names = keyof typeof roundsReadingCalls | keyof typeof roundsSteeringCalls

export function roundsHandlers(repository: Repository, board: Board): Handlers<Names> {
  // One at a time, or a second request would take the first one's applying for a run, and stay pending.
  const queue = new PQueue({ concurrency: 1 })
  const steer = (change: string, wishOf: WishOf): Promise<null> =>
    queue.add<null>(async () => (await import('./steer-goal')).steer(repository, board, change, wishOf), {
      throwOnTimeout: true,
    })

  return {
    'rounds.get': async ({ change }) =>
      (await import('../rounds/view')).readRounds(repository, await board.find(change)),
    async 'rounds.setSlices'({ change, ...list }) {
      const { editBetween } = await import('../rounds/slice-edits')
      return steer(change, (goal, request) => ({ kind: 'slices', edit: editBetween(goal, list, request) }))
    },
    'rounds.explore': ({ change, question }) => steer(change, () => ({ kind: 'explore', question })),
    'rounds.recut': ({ change, why }) => steer(change, () => ({ kind: 'recut', why })),
    'rounds.deepReview': ({ change }) => steer(change, () => ({ kind: 'deep-review' })),
  }
}
