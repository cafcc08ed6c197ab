import { matterOf } from '../../contract/attention'
import type { Handlers } from '../../contract/calls'
import type { Card } from '../../contract/change'
import { UsageError } from '../../contract/errors'
import type { queueCalls } from '../../contract/queue-calls'
import { shellWord } from '../../contract/words'
import { archivedError, type ChangeEntry } from '../changes/catalog'
import type { Repository } from '../git/repository'
import { markReady } from '../github/merge'
import { pullNumberIn } from '../github/pulls'
import { mergeReviewed } from '../pulls/merge-reviewed'
import type { PullWork } from '../pulls/pull-work'
import { notePull, requireGitHub } from '../pulls/reading'
import type { PullWatch } from '../pulls/watch'
import { switchWatch } from '../pulls/watching'
import { type ChangeRecordFile, openChangeRecord } from '../store/change-record'
import { writeSetAside } from '../store/set-aside'
import type { Board } from './board'

export function queueHandlers(
  repository: Repository,
  board: Board,
  watch: PullWatch,
  continueCutOff: (names: string[]) => Promise<void>,
): Handlers<keyof typeof queueCalls> {
  function pullOf(entry: ChangeEntry): { record: ChangeRecordFile | null; number: number; url: string | undefined } {
    const { name, prs, archived } = board.card(entry)
    if (archived) throw archivedError(name)
    const record = openChangeRecord(repository.places, name)
    const number = record?.data.pullNumber ?? pullNumberIn(prs.at(-1))
    if (!number) throw new UsageError(`${name} has no pull request yet. It gets one when it ships to GitHub.`)
    return { record, number, url: prs.at(-1) }
  }

  function ownPullOf(entry: ChangeEntry): { record: ChangeRecordFile; number: number } {
    const { record, number, url } = pullOf(entry)
    if (!record) throw new UsageError(`${entry.name} was not run by Slipway here. Its pull request is at ${url}`)
    return { record, number }
  }

  async function actOn(change: string, doing: string, act: (work: PullWork) => Promise<void>): Promise<Card> {
    const entry = await board.find(change)
    const { record, number } = ownPullOf(entry)
    await board.workshop.run(entry.name, async ({ pane, signal }) => {
      pane.show(`${doing} #${number}`, 'Slipway')
      const github = await requireGitHub(repository.git, record.data.remote, signal)
      const hasShipped = board.card(entry).progress.ship === 'done'
      await act({ repository, record, github, number, hasShipped, pane, signal })
    })
    return board.card(entry)
  }

  return {
    async 'queue.setAside'({ change, aside }) {
      const entry = await board.find(change)
      const matter = matterOf(board.card(entry))
      if (aside && !matter) throw new UsageError(`${entry.name} needs nothing from you, so it is not in the queue.`)
      writeSetAside(repository.places, entry.name, aside && matter ? matter.key : null)
      board.refresh(entry.name)
      return board.card(entry)
    },

    async 'pull.refresh'({ change }) {
      const entry = await board.find(change)
      await watch.refresh(entry.name, pullOf(entry).url)
      return board.card(entry)
    },

    async 'pull.setWatch'({ change, on }) {
      const entry = await board.find(change)
      // It can be switched off ahead of time, for a pull request that is still to come.
      if (on && ownPullOf(entry).record.data.skips.includes('review-pr'))
        throw new UsageError(
          `review-pr was skipped. Bring it back first: slipway reset ${shellWord(entry.name)} review-pr`,
        )
      switchWatch(repository.places, entry.name, on)
      const resting =
        on || board.workshop.isRunning(entry.name) ? null : openChangeRecord(repository.places, entry.name)
      if (resting?.data.isWatchRun) resting.set({ wanted: null, waiting: null, isWatchRun: false })
      board.refresh(entry.name)
      return board.card(entry)
    },

    async 'pulls.watch'({ changes }) {
      const entries = await Promise.all(changes.map((change) => board.find(change)))
      await continueCutOff(entries.filter((entry) => board.card(entry).watch?.on).map(({ name }) => name))
      await watch.startFor(entries.map(({ name }) => name))
      return entries.map((entry) => board.card(entry))
    },

    'pull.ready': ({ change }) =>
      actOn(change, 'Marking ready', async ({ github, number, record }) => {
        await markReady(github, number)
        await notePull(record, number, github)
      }),

    'pull.merge': ({ change, ...wishes }) => actOn(change, 'Merging', (work) => mergeReviewed(work, wishes)),
  }
}
