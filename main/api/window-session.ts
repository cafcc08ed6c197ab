import { homedir } from 'node:os'
import { type Handlers, type WindowCall, windowCalls } from '../../contract/calls'
import { messageOf } from '../../contract/errors'
import type { WindowState } from '../../contract/repository'
import { call, Listeners, type Reply, type Transport } from '../../contract/transport'
import { DEMO_CHANGE, openDemo } from '../demo/demo'
import { Repository } from '../git/repository'
import { dispatch } from './dispatch'
import { Session } from './session'

/** What stands behind one window or browser page: the repository that it shows, if it shows one yet. */
export class WindowSession implements Transport {
  private readonly listeners = new Listeners()
  /** A repository that the window has left stays here until its work is done. */
  private readonly sessions = new Set<Session>()
  private current: { session: Session; leave(): void } | null = null
  private problem: string | null = null
  private lastOpened: Repository | null = null
  readonly listen = this.listeners.listen

  private readonly handlers: Handlers<WindowCall> = {
    'window.get': () => this.state(),
    'window.open': ({ path }) => this.open(path.replace(/^~(?=$|[\\/])/, () => homedir())),
    'window.browse': async () => {
      const path = await this.pickFolder?.()
      return path ? this.open(path) : this.state()
    },
    'window.demo': async () => {
      const { session, close } = await openDemo(this.env)
      await call(session, 'change.start', DEMO_CHANGE)
      return this.show(session, close)
    },
  }

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly pickFolder?: () => Promise<string | undefined>,
  ) {}

  get runningHere(): string[] {
    return [...this.sessions].flatMap((session) => session.runningHere)
  }

  /** Opens the first repository. If that fails, the window says why and offers others. */
  async begin({ path, demo }: { path?: string; demo?: boolean }): Promise<void> {
    try {
      if (demo) await call(this, 'window.demo', {})
      else if (path) await this.open(path)
    } catch (error) {
      this.problem = messageOf(error)
    }
  }

  send(name: string, input: unknown): Promise<Reply> {
    if (Object.hasOwn(windowCalls, name)) return dispatch(this.handlers, name, input)
    return (
      this.current?.session.send(name, input) ??
      Promise.resolve({ ok: false, failure: { kind: 'usage', message: 'Open a repository first.' } })
    )
  }

  async quit(): Promise<void> {
    await Promise.all([...this.sessions].map((session) => session.stopEverythingHere().then(() => session.close())))
  }

  private async open(path: string): Promise<WindowState> {
    const repository = (this.lastOpened = await Repository.open(path, this.env))
    return repository.root === this.current?.session.repository.root ? this.state() : this.show(new Session(repository))
  }

  private show(session: Session, afterwards?: () => Promise<void>): Promise<WindowState> {
    this.current?.leave()
    const stopRelaying = session.listen(this.listeners.emit)
    // Now, and whenever the owner goes away under the window.
    const stopResuming = session.whenLinked(() => void session.send('repository.resume', {}))
    const leave = (): void => {
      stopRelaying()
      stopResuming()
      void session
        .close()
        .then(afterwards)
        .finally(() => this.sessions.delete(session))
    }
    this.sessions.add(session)
    this.current = { session, leave }
    this.problem = null
    this.listeners.emit({ type: 'stale' })
    return this.state()
  }

  private async state(): Promise<WindowState> {
    const repository = this.current && (await call(this.current.session, 'repository.get', {}))
    const left = repository?.demo ? this.lastOpened : null
    const beforeDemo = left && { root: left.root, name: left.name }
    return { repository, beforeDemo, problem: this.problem, canBrowse: this.pickFolder !== undefined }
  }
}
