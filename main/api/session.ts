import { toFailure } from '../../contract/errors'
import { HANDED_OVER, SocketClosed } from '../../contract/socket'
import { Listeners, refusalOfOversized, type Reply, type Transport } from '../../contract/transport'
import type { Repository } from '../git/repository'
import { type Link, linkTo } from './ownership'

const OWNER_DIED =
  'The Slipway process that was doing this has ended. Nothing is lost: its worker goes on, and continuing the change rejoins it.'
/** A watch must outlast any owner, and to ask for it twice does no harm. */
const ASKED_OF_EACH_OWNER = 'pulls.watch'

/** A lasting connection to one repository, whichever process owns it from moment to moment. */
export class Session implements Transport {
  private readonly listeners = new Listeners()
  private linking: Promise<Link> | null = null
  private link: Link | null = null
  private closing: Promise<void> | null = null
  private onLinked: (() => void) | null = null
  readonly listen = this.listeners.listen

  constructor(
    readonly repository: Repository,
    private readonly isDemo = false,
  ) {}

  /** What this process is running, for itself or for others. */
  get runningHere(): string[] {
    return this.link?.engine?.running ?? []
  }

  async send(name: string, input: unknown): Promise<Reply> {
    for (;;) {
      try {
        return refusalOfOversized(name, input) ?? (await (await this.connect()).send(name, input))
      } catch (error) {
        if (!(error instanceof SocketClosed)) return { ok: false, failure: toFailure(error) }
        if (error.code !== HANDED_OVER && name !== ASKED_OF_EACH_OWNER)
          return { ok: false, failure: { kind: 'failed', message: OWNER_DIED } }
      }
    }
  }

  whenLinked(task: () => void): () => void {
    this.onLinked = task
    if (this.link) task()
    return () => (this.onLinked = null)
  }

  async stopEverythingHere(): Promise<void> {
    await this.link?.engine?.stopEverything()
  }

  /** Resolves once whatever runs in this process has ended. */
  close(): Promise<void> {
    return (this.closing ??= Promise.resolve(this.linking).then(
      (link) => link?.close(),
      () => undefined,
    ))
  }

  private connect(): Promise<Link> {
    if (this.closing) return Promise.reject(new Error('Slipway is closing.'))
    return (this.linking ??= linkTo(this.repository, this.isDemo).then(
      (link) => {
        link.listen(this.listeners.emit)
        void link.lost.then(() => {
          this.linking = this.link = null
          this.listeners.emit({ type: 'stale' })
        })
        this.onLinked?.()
        return (this.link = link)
      },
      (error: unknown) => {
        this.linking = null
        throw error
      },
    ))
  }
}
