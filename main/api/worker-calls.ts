import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Handlers } from '../../contract/calls'
import { UsageError } from '../../contract/errors'
import { LIMITS } from '../../contract/limits'
import { shellOf } from '../../contract/works'
import type { Repository } from '../git/repository'
import { transcriptOf } from '../host/output-log'
import { drive } from '../pipeline/drive'
import { chooseJob, folderForShell, shellProgram, takeOver } from '../pipeline/take-over'
import { readSettings } from '../settings/settings'
import { openChangeRecord, wantedChanges } from '../store/change-record'
import { makeFolder, readVerbatim } from '../store/files'
import { withoutRepositoryVariables } from '../system/environment'
import { spentToday } from '../workers/budgets'
import { currentPauses, liftPauses } from '../workers/pauses'
import { writeOffEndedTurn } from '../workers/turn-log'
import type { Board } from './board'

type WorkerCall =
  | 'workers.list'
  | 'workers.unpause'
  | 'work.stop'
  | 'change.takeOver'
  | 'change.handBack'
  | 'change.shell'
  | 'job.transcript'
  | 'terminal.read'
  | 'terminal.type'
  | 'terminal.resize'

const NO_HOST_WAIT_MS = 300

export function workerHandlers(repository: Repository, board: Board): Handlers<WorkerCall> {
  const { workshop } = board
  const { crew } = workshop
  const { host } = crew
  const { env, places } = repository

  /** Also stops a worker that an earlier Slipway left running, so that its change does not start again by itself. */
  async function stop(work: string): Promise<void> {
    await workshop.stop(work)
    await host.callIfThere('stop', { work })
    const record = work.includes('/') || workshop.isRunning(work) ? null : openChangeRecord(places, work)
    if (record?.data.wanted) record.set({ wanted: null, waiting: null })
    board.refresh(work)
  }

  return {
    'workers.list': async () => ({
      workers: (await host.callIfThere('list', {})) ?? [],
      busy: crew.busy,
      most: readSettings(repository).slipway.max_workers,
      queued: crew.queued,
      pauses: currentPauses(env),
      today: spentToday(env),
    }),

    'workers.unpause'() {
      liftPauses(env)
      return null
    },

    async 'work.stop'({ work }) {
      const held = work === undefined ? ((await host.callIfThere('list', {})) ?? []).map((worker) => worker.work) : []
      const works =
        work === undefined
          ? [...new Set([...workshop.works, ...held, ...wantedChanges(places).map(({ name }) => name)])]
          : [work]
      await Promise.all(works.map(stop))
      return works
    },

    async 'change.takeOver'({ change, job }) {
      const entry = await board.findOpen(change)
      if (!entry.worktree) throw new UsageError(`${entry.name} has not run yet, so it has no conversation.`)
      // Before the worker is stopped for nothing.
      const { jobs = [], openJob } = openChangeRecord(places, entry.name)?.data ?? {}
      if (!openJob?.key || (job ?? 0) > jobs.length + 1) chooseJob(jobs, job)
      await stop(entry.name)
      return new Promise((resolve, reject) => {
        const work = workshop.runOn(entry, async (run) => {
          await writeOffEndedTurn(run)
          const ending = await takeOver(run, chooseJob(run.record.data.jobs, job), () => resolve(board.card(entry)))
          if (run.signal.aborted) return
          if (ending.cause === 'exit' && ending.exitCode !== 0 && ending.seconds < 5) {
            return run.record.set({ error: `The conversation could not be opened:\n${ending.output}` })
          }
          await drive(run, run.record.data.target)
        })
        work.catch(reject)
      })
    },

    async 'change.handBack'({ change }) {
      const entry = await board.find(change)
      if (!board.card(entry).activity?.isPerson) throw new UsageError(`Nobody has taken over ${entry.name}.`)
      return host.callIfThere('stop', { work: entry.name })
    },

    async 'change.shell'({ change }) {
      const card = board.card(await board.find(change))
      const [cwd, work] = [folderForShell(card), shellOf(card.name)]
      if ((await host.call('list', {})).some((worker) => worker.work === work)) return { work }
      const folder = join(places.jobs(card.name), 'shell')
      makeFolder(folder)
      // This is the person's own shell: no launcher, no time limit, and their own credentials.
      const program = { ...shellProgram(env), env: withoutRepositoryVariables(env) }
      await host.call('start', {
        work,
        folder,
        label: 'shell',
        program,
        cwd,
        minutes: null,
        stallMinutes: null,
        budget: {},
        isPersonal: true,
      })
      const refresh = (): void => board.refreshAll()
      refresh()
      host.call('wait', { folder }).then(refresh, refresh)
      return { work }
    },

    async 'job.transcript'({ change, job }) {
      const { name } = await board.find(change)
      const { folder } = chooseJob(openChangeRecord(places, name)?.data.jobs ?? [], job)
      return (readVerbatim(transcriptOf(folder), Infinity) ?? '').slice(-LIMITS.documentBytes)
    },

    async 'terminal.read'(input) {
      const piece = await host.callIfThere('read', input)
      return piece ?? sleep(NO_HOST_WAIT_MS, { kind: 'output', data: '', cursor: input.cursor } as const)
    },
    'terminal.type': (input) => host.callIfThere('type', input),
    'terminal.resize': (input) => host.callIfThere('resize', input),
  }
}
