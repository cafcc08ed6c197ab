import { Quitting, STOPPED, UsageError } from '../../contract/errors'
import type { EngineEvent } from '../../contract/events'
import type { ChangeEntry } from '../changes/catalog'
import type { Repository } from '../git/repository'
import type { ChangeRun } from '../pipeline/change-run'
import { openChange } from '../pipeline/open-change'
import { keepAwake } from '../workers/awake'
import { Crew } from '../workers/crew'
import { HostLink } from '../workers/host/link'
import { Pane } from '../workers/pane'
import { rejoinOpenJob } from '../workers/rejoin'
import type { Opener } from '../workers/workbench'

interface Running {
  pane: Pane
  stopper: AbortController
  ended: Promise<void>
}

export const runningError = (work: string): UsageError =>
  new UsageError(`${work} is running. Wait for it, or stop it first.`)

/** Keeps track of what is running, and keeps the machine awake for it. */
export class Workshop {
  readonly crew: Crew
  private readonly running = new Map<string, Running>()
  private letSleep: (() => void) | null = null
  /** Why a run ended, where that could not be written to its record, as on a full disk. */
  readonly unrecordedFailures = new Map<string, string>()
  isShut = false
  /** Told as each task begins, and as it ends, before anything that waits for that end. */
  observer: { began(work: string): void; ended(work: string): void } | null = null

  constructor(
    private readonly repository: Repository,
    private readonly emit: (event: EngineEvent) => void,
    private readonly refreshCard: (work: string) => void,
  ) {
    this.crew = new Crew(new HostLink(repository.places.host))
  }

  get works(): string[] {
    return [...this.running.keys()]
  }

  isRunning(work: string): boolean {
    return this.running.has(work)
  }

  paneOf(work: string): Pane | undefined {
    return this.running.get(work)?.pane
  }

  /** Runs one task for a piece of work. There is never a second one beside it. */
  run<T>(work: string, task: (opener: Opener) => Promise<T>): Promise<T> {
    if (this.running.has(work)) throw runningError(work)
    this.unrecordedFailures.delete(work)
    const pane = new Pane(work, this.crew.host, this.emit, () => this.refreshCard(work))
    const stopper = new AbortController()
    this.letSleep ??= keepAwake(this.repository.env)
    pane.show('Starting', 'Slipway')
    const result = task({
      repository: this.repository,
      crew: this.crew,
      pane,
      signal: stopper.signal,
    }).finally(() => this.finish(work))
    const ignore = (): void => undefined
    this.running.set(work, { pane, stopper, ended: result.then(ignore, ignore) })
    this.observer?.began(work)
    if (this.isShut) stopper.abort(new Quitting())
    return result
  }

  /** Runs one task in a change's worktree. */
  runOn<T>(entry: ChangeEntry, task: (run: ChangeRun) => Promise<T>): Promise<T> {
    return this.run(entry.name, async (opener) => {
      const run = await openChange(opener, entry)
      // What a crash left open is closed first, or the next run would take this task's work for that job's.
      await rejoinOpenJob(run)
      return task(run)
    })
  }

  /** Stops everything, shells included, and whatever was about to begin. */
  async shut(): Promise<void> {
    this.isShut = true
    await Promise.all(this.works.map((work) => this.stop(work, new Quitting())))
    await this.crew.host.callIfThere('stop', {}).catch(() => undefined)
  }

  async ended(work: string): Promise<void> {
    await this.running.get(work)?.ended
  }

  /** Resolves once the work's processes have ended. Until then, its card says that it is stopping. */
  stop(work: string, reason = new Error(STOPPED)): Promise<void> {
    this.paneOf(work)?.show('Stopping')
    this.running.get(work)?.stopper.abort(reason)
    return this.ended(work)
  }

  private finish(work: string): void {
    this.running.delete(work)
    this.refreshCard(work)
    this.observer?.ended(work)
    if (this.running.size > 0) return
    this.letSleep?.()
    this.letSleep = null
  }
}
