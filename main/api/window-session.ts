import { homedir } from 'node:os'
import { type Handlers, type WindowCall, windowCalls } from '../../contract/calls'
import { messageOf } from '../../contract/errors'
import type { Place } from '../../contract/place'
import type { WindowState } from '../../contract/repository'
import { call, Listeners, type Reply, type Transport } from '../../contract/transport'
import type { PageReport } from '../../contract/window'
import { Repository } from '../git/repository'
import { forgetRepository, recentRepositories, rememberRepository } from '../store/recent'
import { dispatch } from './dispatch'
import { Session } from './session'

/** What the desktop app adds to a window. Without one, as in a browser, a page shows whatever it opens itself. */
export interface Desk {
  /** Resolves once PATH holds what the login shell's does. */
  programsFound(): Promise<void>
  /** These three choose the window. */
  open(path: string): Promise<void>
  browse(): Promise<void>
  openDemo(): Promise<void>
  place(): Promise<Place | null>
  hear(report: PageReport): void
  recentChanged(): void
}

/** What a page needs in order to show. They start no program but git, so they do not wait for the login shell. */
const READS = ['repository.get', 'changes.list', 'change.get', 'terminal.read']

/** What stands behind one window or browser page: the repository that it shows, if it shows one yet. */
export class WindowSession implements Transport {
  /** Why the folder that the window was started on did not open. */
  problem: string | null = null
  private readonly listeners = new Listeners()
  /** A repository that the window has left stays here until its work is done. */
  private readonly sessions = new Set<Session>()
  private current: { session: Session; leave(): void } | null = null
  private lastOpened: Repository | null = null
  private demoMade: Promise<unknown> = Promise.resolve()
  readonly listen = this.listeners.listen

  private readonly handlers: Handlers<WindowCall> = {
    'window.get': () => this.state(),
    'window.open': ({ path }) => this.after(this.open(path.replace(/^~(?=$|[\\/])/, () => homedir()))),
    'window.browse': () => this.after(this.desk?.browse()),
    'window.demo': () => this.after(this.desk ? this.desk.openDemo() : this.showDemo()),
    'window.recent': () => recentRepositories(this.env),
    'window.forget': ({ root }) => {
      forgetRepository(this.env, root)
      this.desk?.recentChanged()
      return null
    },
    'window.report': (report) => {
      this.desk?.hear(report)
      return null
    },
  }

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly desk?: Desk,
  ) {}

  get runningHere(): string[] {
    return [...this.sessions].flatMap((session) => session.runningHere)
  }

  /** Opens the first repository, and owns it if nobody does. If that fails, the window says why and offers others. */
  async begin({ path, demo }: { path?: string; demo?: boolean }): Promise<void> {
    try {
      if (demo) await this.showDemo()
      else if (path) await this.after(this.open(path))
    } catch (error) {
      this.problem = messageOf(error)
    }
  }

  async send(name: string, input: unknown): Promise<Reply> {
    if (Object.hasOwn(windowCalls, name)) return dispatch(this.handlers, name, input)
    if (!this.current) return { ok: false, failure: { kind: 'usage', message: 'Open a repository first.' } }
    return this.sendTo(this.current.session, name, input)
  }

  show(repository: Repository): void {
    this.lastOpened = repository
    if (repository.root === this.current?.session.repository.root) return
    this.enter(new Session(repository))
  }

  showDemo(): Promise<void> {
    const making = this.makeDemo()
    this.demoMade = making.catch(() => undefined)
    return making
  }

  /** Has the page read everything again. */
  refresh(): void {
    this.listeners.emit({ type: 'stale' })
  }

  async quit(): Promise<void> {
    await this.demoMade
    await Promise.all([...this.sessions].map((session) => session.stopEverythingHere().then(() => session.close())))
    this.current?.leave()
  }

  private async sendTo(session: Session, name: string, input: unknown): Promise<Reply> {
    if (!READS.includes(name)) await this.desk?.programsFound()
    return session.send(name, input)
  }

  private async open(path: string): Promise<void> {
    if (this.desk) return this.desk.open(path)
    const repository = await Repository.open(path, this.env)
    rememberRepository(this.env, repository.root)
    this.show(repository)
  }

  private async makeDemo(): Promise<void> {
    const [{ DEMO_CHANGE, openDemo }] = await Promise.all([import('./open-demo'), this.desk?.programsFound()])
    const { session, close } = await openDemo(this.env)
    await call(session, 'change.start', DEMO_CHANGE)
    this.enter(session, close)
  }

  private enter(session: Session, afterwards?: () => Promise<void>): void {
    this.current?.leave()
    const stopRelaying = session.listen(this.listeners.emit)
    // Now, and whenever the owner goes away under the window.
    const stopResuming = session.whenLinked(() => void this.sendTo(session, 'repository.resume', {}))
    const leave = (): void => {
      this.current = null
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
    this.refresh()
  }

  private async after(task: Promise<void> | undefined): Promise<WindowState> {
    await task
    return this.state()
  }

  private async state(): Promise<WindowState> {
    await this.demoMade
    const repository = this.current && (await call(this, 'repository.get', {}))
    const left = repository?.demo ? this.lastOpened : null
    const beforeDemo = left && { root: left.root, name: left.name }
    const place = (await this.desk?.place()) ?? null
    return { repository, beforeDemo, place, problem: this.problem, canBrowse: this.desk !== undefined }
  }
}
