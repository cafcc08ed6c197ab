import { type FSWatcher, watch } from 'chokidar'
import { basename, dirname, join, relative, sep } from 'node:path'
import type { Card, ChangeDetail } from '../../contract/change'
import type { EngineEvent } from '../../contract/events'
import { type ChangeEntry, findChange, listChanges } from '../changes/catalog'
import type { Repository } from '../git/repository'
import { readDetail } from './cards'
import { Workshop } from './workshop'

// Several writes make one step. Gathering them keeps a card from being read half way through.
const GATHER_MS = 40
const CHECKOUT_DEPTH = 3

/** The cards, kept live. They are always read from the files, so an edit by hand shows like any other. */
export class Board {
  readonly workshop: Workshop
  private readonly entries = new Map<string, ChangeEntry>()
  private readonly timers = new Map<string, NodeJS.Timeout>()
  private watcher: FSWatcher | null = null

  constructor(
    private readonly repository: Repository,
    private readonly emit: (event: EngineEvent) => void,
  ) {
    this.workshop = new Workshop(repository, emit, (work) => this.refresh(work))
  }

  async cards(): Promise<Card[]> {
    this.watcher ??= this.watchCheckout()
    return (await listChanges(this.repository)).map((entry) => this.detail(this.track(entry)).card)
  }

  async find(typed: string): Promise<ChangeEntry> {
    return this.track(await findChange(this.repository, typed))
  }

  detail(entry: ChangeEntry): ChangeDetail {
    const detail = readDetail(this.repository, entry)
    return { ...detail, card: { ...detail.card, activity: this.workshop.paneOf(entry.name)?.activity ?? null } }
  }

  track(entry: ChangeEntry): ChangeEntry {
    this.entries.set(entry.name, entry)
    if (entry.worktree) this.watcher?.add(entry.folder)
    return entry
  }

  refresh(name: string): void {
    this.soon(name, () => {
      const entry = this.entries.get(name)
      if (entry) this.emit({ type: 'card', card: this.detail(entry).card })
    })
  }

  refreshAll(): void {
    this.soon('', () => this.emit({ type: 'stale' }))
  }

  async close(): Promise<void> {
    for (const timer of this.timers.values()) clearTimeout(timer)
    await Promise.all([this.watcher?.close(), this.workshop.crew.host.close()])
  }

  private watchCheckout(): FSWatcher {
    const { root } = this.repository
    const partsOf = (path: string): string[] | null => {
      const parts = relative(root, path).split(sep)
      return parts[0] === '..' ? null : parts.filter(Boolean)
    }
    const isChangeFolder = (path: string): boolean => this.entries.get(basename(path))?.folder === path
    const ignored = (path: string): boolean => {
      if (isChangeFolder(path) || isChangeFolder(dirname(path)))
        return path.startsWith(join(root, 'fab', 'changes', 'archive'))
      const parts = partsOf(path)
      return parts !== null && parts.length > 0 && (parts[0] !== 'fab' || parts[2] === 'archive')
    }
    // The root is watched, and not `fab/` itself, because `fab/` may not exist yet.
    return (
      watch(root, { ignoreInitial: true, depth: CHECKOUT_DEPTH, ignored, followSymlinks: false })
        .on('all', (_event, path) => {
          if (isChangeFolder(dirname(path))) this.refresh(basename(dirname(path)))
          else this.refreshAll()
        })
        // Out of watches, edits by hand show at the next read. What Slipway does itself shows regardless.
        .on('error', () => undefined)
    )
  }

  private soon(key: string, task: () => void): void {
    if (this.timers.has(key)) return
    const timer = setTimeout(() => {
      this.timers.delete(key)
      task()
    }, GATHER_MS)
    this.timers.set(key, timer)
  }
}
