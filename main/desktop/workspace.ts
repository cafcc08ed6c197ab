import { screen } from 'electron'
import type { Place } from '../../contract/place'
import type { WindowState } from '../../contract/repository'
import { Listeners, type Reply, type Transport } from '../../contract/transport'
import type { PageReport } from '../../contract/window'
import { fitOnDisplay } from './bounds'
import type { EngineThread } from './engine-thread'
import type { Frame } from './frame'
import { type Item, Lookout, type Notified } from './lookout'
import type { DesktopMemory } from './memory'
import type { Bounds, Kept } from './memory-file'
import { Notifier } from './notifier'
import type { FirstLook, Located, WantedNotices } from './thread-calls'

/** What a workspace needs from the app around it. */
export interface Surroundings {
  thread: EngineThread
  programsFound: Promise<void>
  memory: DesktopMemory
  /** Resolves when the first board has had its turn. */
  settled: Promise<void>
  isSettled: boolean
  /** The page has what it needs to draw its board. */
  boardSent(): void
  recentChanged(): Promise<void>
  newFrame(): Frame
  open(path: string, from: Workspace): Promise<void>
  browse(from: Workspace): Promise<void>
  openDemo(from: Workspace): Promise<void>
  focused(workspace: Workspace): void
  closed(): Promise<void>
  changed(): void
}

/** One repository in the app, with its window or with none. Before it has a repository, a welcome or the demo. */
export class Workspace {
  readonly session: ReturnType<EngineThread['newSession']>
  repository: Located | null = null
  frame: Frame | null = null
  isDemo = false
  /** The ids of the commands that its page offers now. */
  commands: string[] = []
  private readonly transport: Transport
  private firstLook: Promise<FirstLook | null> | null = null
  private place: Place | null = null
  private lookout: Lookout | null = null
  private notifier: Notifier | null = null

  constructor(private readonly around: Surroundings) {
    const { emit, listen } = new Listeners()
    this.session = around.thread.newSession({
      emit,
      programsFound: () => around.programsFound,
      open: (path) => around.open(path, this),
      browse: () => around.browse(this),
      openDemo: () => around.openDemo(this),
      settled: () => around.settled,
      recentChanged: () => void around.recentChanged(),
      place: () => Promise.resolve(this.place),
      hear: (report) => this.hear(report),
    })
    this.transport = { send: (name, input) => this.send(name, input), listen }
  }

  get name(): string {
    return this.repository?.name ?? (this.isDemo ? 'Demo' : 'Welcome')
  }

  get items(): Item[] {
    return this.lookout?.items ?? []
  }

  get running(): number {
    return this.lookout?.running ?? 0
  }

  /** It has no window, and no card gives a reason to keep it without one. */
  get isUnwatched(): boolean {
    return !this.frame && !this.lookout?.hasBusiness
  }

  hold(repository: Located): void {
    const kept = this.around.memory.of(repository.root)
    this.repository = repository
    this.isDemo = false
    this.place = kept.place
    if (!this.around.isSettled) this.firstLook = this.around.thread.calls.firstLook(repository.root).catch(() => null)
    void this.session.show(repository.root)
    const wanted = (): Promise<WantedNotices> => this.around.thread.calls.wantedNotices(repository.root)
    this.notifier = new Notifier(repository, wanted, (place) => this.goTo(place))
    this.lookout = new Lookout(this.transport, kept.notified, (fresh, notified) => this.notice(fresh, notified))
    void this.around.settled.then(() => this.lookout?.readSoon())
    if (this.frame) this.keep(this.shape(this.frame))
  }

  /** Brings its window to the front, and makes one first if it has none. */
  reveal(): void {
    const frame = this.frame ?? this.makeWindow()
    frame.raise()
    // Not every desktop grants the focus, or says that it has.
    this.around.focused(this)
  }

  /** By default, to the whole queue of what needs a person. */
  goTo(place: Place = { screen: 'queue', change: null, tab: null }): void {
    this.place = place
    // A new page asks where it is.
    this.frame?.tell({ type: 'go', place: this.place })
    this.reveal()
  }

  makeWindow(): Frame {
    const frame = (this.frame = this.around.newFrame())
    const { window } = frame
    const kept = this.repository && this.around.memory.of(this.repository.root)
    // Wayland takes the size, and lets no program choose a place.
    window.setBounds(onScreen(kept?.bounds ?? window.getBounds()))
    if (kept?.isMaximized) window.maximize()
    frame.connect(this.transport)

    const keepShape = (): void => this.keep(this.shape(frame))
    window.on('resize', keepShape).on('move', keepShape).on('maximize', keepShape).on('unmaximize', keepShape)
    window.on('close', keepShape).on('focus', () => this.around.focused(this))
    window.on('closed', () => {
      this.frame = null
      this.commands = []
      void this.around.closed()
    })
    return frame
  }

  keep(fields: Partial<Kept>): void {
    if (this.repository) this.around.memory.keep(this.repository.root, fields)
  }

  /** Stops whatever runs here. That is no news to anyone, so it raises no notification. */
  end(): Promise<void> {
    this.lookout?.stop()
    this.notifier?.update([], [])
    return this.session.quit()
  }

  /** Until the engines have loaded, a page draws its board from the first look. They then have it read everything again. */
  private async send(name: string, input: unknown): Promise<Reply> {
    const look = !this.around.isSettled && (await this.firstLook)
    if (name === 'changes.list') this.around.boardSent()
    if (look && name === 'changes.list') return { ok: true, value: look.cards }
    if (!look || name !== 'window.get') return this.session.send(name, input)
    const { repository } = look
    const state: WindowState = { repository, beforeDemo: null, place: this.place, problem: null, canBrowse: true }
    return { ok: true, value: state }
  }

  private shape({ window }: Frame): Partial<Kept> {
    return { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() }
  }

  private hear({ place, commands }: PageReport): void {
    this.keep({ place })
    this.place = place
    this.commands = commands
    this.around.changed()
  }

  private notice(fresh: Item[], notified: Notified): void {
    this.keep({ notified })
    // At once, so that not even a crash has it said twice.
    if (fresh.length > 0) this.around.memory.save()
    this.notifier?.update(this.items, fresh)
    this.around.changed()
  }
}

function onScreen(bounds: Bounds): Bounds {
  const areas = screen.getAllDisplays().map(({ workArea }) => workArea)
  return fitOnDisplay(bounds, screen.getPrimaryDisplay().workArea, areas)
}
