import { UsageError } from '../../contract/errors'
import type { EngineEvent } from '../../contract/events'
import { Pane } from '../workers/pane'

const IDLE_PANES_KEPT = 20

interface Running {
  stopper: AbortController
  ended: Promise<void>
}

/** Keeps track of what is running, and of the panes that show it. */
export class Workshop {
  private readonly running = new Map<string, Running>()
  private readonly panes = new Map<string, Pane>()
  private isShut = false

  constructor(
    private readonly emit: (event: EngineEvent) => void,
    private readonly refreshCard: (work: string) => void,
  ) {}

  get works(): string[] {
    return [...this.running.keys()]
  }

  isRunning(work: string): boolean {
    return this.running.has(work)
  }

  paneOf(work: string): Pane | undefined {
    return this.panes.get(work)
  }

  /** Runs one task for a piece of work. There is never a second one beside it. */
  run<T>(work: string, task: (pane: Pane, signal: AbortSignal) => Promise<T>): Promise<T> {
    if (this.running.has(work)) throw new UsageError(`${work} is running. Wait for it, or stop it first.`)
    const pane = this.bringForward(work)
    const stopper = new AbortController()
    pane.show('Starting', 'Slipway')
    const result = task(pane, stopper.signal).finally(() => {
      this.running.delete(work)
      pane.rest()
    })
    const ignore = (): void => undefined
    this.running.set(work, { stopper, ended: result.then(ignore, ignore) })
    if (this.isShut) void this.stop(work)
    return result
  }

  /** Stops everything, and whatever was about to begin. */
  async shut(): Promise<void> {
    this.isShut = true
    await Promise.all(this.works.map((work) => this.stop(work)))
  }

  async ended(work: string): Promise<void> {
    await this.running.get(work)?.ended
  }

  /** Resolves once the work's processes have ended. */
  stop(work: string): Promise<void> {
    this.running.get(work)?.stopper.abort(new Error('It was stopped.'))
    return this.ended(work)
  }

  private bringForward(work: string): Pane {
    const pane = this.panes.get(work) ?? new Pane(work, this.emit, () => this.refreshCard(work))
    this.panes.delete(work)
    const idle = [...this.panes].filter(([name]) => !this.running.has(name))
    for (const [name, oldest] of idle.slice(0, -IDLE_PANES_KEPT)) {
      oldest.terminal.dispose()
      this.panes.delete(name)
    }
    this.panes.set(work, pane)
    return pane
  }
}
