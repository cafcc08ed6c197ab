import { join } from 'node:path'
import type { Card, ChangeDetail } from '../../contract/change'
import { messageOf } from '../../contract/errors'
import type { EngineEvent } from '../../contract/events'
import { POINTER_FILE } from '../archive/pointer'
import { archivedError, type ChangeEntry, findChange, listChanges } from '../changes/catalog'
import type { Repository } from '../git/repository'
import { type ChangeRecord, openChangeRecord } from '../store/change-record'
import { readCards, readDetail } from './cards'
import { FolderWatch } from './folder-watch'
import { Workshop } from './workshop'

// Several writes make one step. Gathering them keeps a card from being read half way through.
const GATHER_MS = 40
// A run can take many steps in a second, and waits for each reading of its card.
const GATHER_WHILE_RUNNING_MS = 120
const SHARED_FOLDERS = ['fab', 'fab/project', 'fab/changes', 'fab/changes/archive']

/** The cards, kept live. They are always read from the files, so an edit by hand shows like any other. */
export class Board {
  readonly workshop: Workshop
  private readonly entries = new Map<string, ChangeEntry>()
  private readonly timers = new Map<string, NodeJS.Timeout>()
  private watch: FolderWatch | null = null

  constructor(
    private readonly repository: Repository,
    private readonly emit: (event: EngineEvent) => void,
  ) {
    this.workshop = new Workshop(repository, emit, (work) => this.refresh(work))
  }

  async cards(): Promise<Card[]> {
    this.watchCheckout()
    const entries = await listChanges(this.repository)
    for (const entry of entries) this.track(entry)
    return readCards(this.repository, entries).map((card) => this.live(card))
  }

  async find(typed: string): Promise<ChangeEntry> {
    return this.track(await findChange(this.repository, typed))
  }

  /** Refuses a change that is archived. */
  async findOpen(typed: string): Promise<ChangeEntry> {
    const entry = await this.find(typed)
    if (entry.archived) throw archivedError(entry.name)
    return entry
  }

  detail(entry: ChangeEntry): ChangeDetail {
    const detail = readDetail(this.repository, entry)
    return { ...detail, card: this.live(detail.card) }
  }

  card(entry: ChangeEntry): Card {
    return this.detail(entry).card
  }

  track(entry: ChangeEntry): ChangeEntry {
    const known = this.entries.get(entry.name)
    if (known && known.folder !== entry.folder) this.watch?.remove(known.folder)
    this.entries.set(entry.name, entry)
    if (!entry.archived) this.watch?.add(entry.folder, () => this.refresh(entry.name))
    return entry
  }

  /** For a name that no change has any more. */
  forget(name: string): void {
    const known = this.entries.get(name)
    if (known) this.watch?.remove(known.folder)
    this.entries.delete(name)
  }

  refresh(name: string): void {
    this.soon(name, () => {
      const entry = this.entries.get(name)
      if (entry) this.emit({ type: 'card', card: this.card(entry) })
    })
  }

  /** For a run that nobody waits for. What made it fail, such as a full disk, may keep that off its record too. */
  noteFailure(name: string, error: unknown, fields: Partial<ChangeRecord> = {}): void {
    try {
      openChangeRecord(this.repository.places, name)?.set({ ...fields, error: messageOf(error) })
    } catch (failure) {
      this.workshop.unrecordedFailures.set(name, messageOf(failure))
    }
    this.refresh(name)
  }

  refreshAll(): void {
    this.soon('', () => this.emit({ type: 'stale' }))
  }

  async close(): Promise<void> {
    for (const timer of this.timers.values()) clearTimeout(timer)
    this.watch?.close()
    await this.workshop.crew.host.close()
  }

  /** With what only this process knows. */
  private live(card: Card): Card {
    const activity = this.workshop.paneOf(card.name)?.activity ?? null
    const error = this.workshop.unrecordedFailures.get(card.name)
    return { ...card, activity, ...(error && { error, running: false, waiting: null }) }
  }

  /** Before each reading, so that no edit falls between the two, and a folder that has since appeared is taken in. */
  private watchCheckout(): void {
    const { root } = this.repository
    const watch = (this.watch ??= new FolderWatch())
    watch.add(root, (name) => (name === 'fab' || name === POINTER_FILE) && this.refreshAll())
    for (const folder of SHARED_FOLDERS) watch.add(join(root, folder), () => this.refreshAll())
  }

  private soon(key: string, task: () => void): void {
    if (this.timers.has(key)) return
    const gatherMs = this.workshop.isRunning(key) ? GATHER_WHILE_RUNNING_MS : GATHER_MS
    const timer = setTimeout(() => {
      this.timers.delete(key)
      task()
    }, gatherMs)
    this.timers.set(key, timer)
  }
}
