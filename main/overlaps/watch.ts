import { isDeepStrictEqual } from 'node:util'
import type { Card } from '../../contract/change'
import { classifierFor } from '../changes/path-kinds'
import { changesBelow, hasBegun, isInFlight } from '../changes/ties'
import type { Repository } from '../git/repository'
import { Worktree, type WorktreePlace } from '../git/worktree'
import { isShelved } from '../store/archive-record'
import { type ChangeRecord, changeRecordPath, readableRecord, recordedChanges } from '../store/change-record'
import { stampOf } from '../store/files'
import { type Overlap, savedOverlaps, saveOverlaps } from '../store/overlaps'
import { Comparer, type Draft } from './compare'

const LEAST_PAUSE_MS = 3000
// In a large repository a look takes long, and must leave the machine to the workers.
const PAUSE_PER_LOOK = 10

/** All that a look needs of a record. Hundreds can be in flight, and whole records would fill the heap while git runs. */
interface Subject extends Omit<Draft, 'tree'> {
  place: WorktreePlace
  /** Differs once a job has begun or ended. */
  asOf: string
  hasOpenJob: boolean
}

/** Looks for overlaps at intervals while any work runs, and once more as each task ends. */
export class OverlapWatch {
  private readonly comparer: Comparer
  private readonly running = new Set<string>()
  /** The changes that may be in flight. Merged ones pile up, so their records are read only once. */
  private candidates: Set<string> | null = null
  private readonly trees = new Map<string, { tree: string; asOf: string }>()
  /** Those of changes at rest, by the state of their records, so that a look does not parse each one again. */
  private readonly resting = new Map<string, { stamp: string; subject: Subject }>()
  private saved: Overlap[]
  private timer: NodeJS.Timeout | undefined
  private looking = Promise.resolve()
  private isLookQueued = false

  constructor(
    private readonly repository: Repository,
    private readonly refreshCard: (name: string) => void,
  ) {
    this.comparer = new Comparer(repository.git)
    this.saved = savedOverlaps(repository.places)
  }

  began(work: string): void {
    this.running.add(work)
    this.timer ??= setTimeout(() => this.lookSoon(), LEAST_PAUSE_MS)
  }

  ended(work: string): void {
    this.running.delete(work)
    this.candidates?.add(work)
    this.trees.delete(work)
    this.resting.delete(work)
    this.lookSoon()
  }

  /** A card drops its overlaps when it merges or is put away. Its partners' cards must follow. */
  saw({ name, overlaps }: Card): void {
    if (overlaps.length > 0) return
    for (const { changes } of this.saved.filter((overlap) => overlap.changes.includes(name))) {
      this.saved = this.saved.filter((overlap) => overlap.changes !== changes)
      changes.forEach(this.refreshCard)
    }
  }

  settled(): Promise<void> {
    return this.looking
  }

  private lookSoon(): void {
    if (this.isLookQueued) return
    this.isLookQueued = true
    this.looking = this.looking.then(async () => {
      this.isLookQueued = false
      const started = performance.now()
      // A flag is advice. If git fails here, the flags stay as they were, and the work itself reports the cause.
      await this.look().catch(() => undefined)
      const pause = Math.max(LEAST_PAUSE_MS, (performance.now() - started) * PAUSE_PER_LOOK)
      clearTimeout(this.timer)
      this.timer = this.running.size > 0 ? setTimeout(() => this.lookSoon(), pause) : undefined
    })
  }

  private async look(): Promise<void> {
    const { places } = this.repository
    const subjects = this.begunAndInFlight()
    const drafts: Draft[] = []
    for (const subject of subjects.length > 1 ? subjects : []) {
      const tree = await this.treeOf(subject)
      if (tree) drafts.push({ ...subject, tree })
    }
    const found = await this.comparer.overlaps(drafts)
    const before = savedOverlaps(places)
    this.saved = found
    if (isDeepStrictEqual(found, before)) return
    saveOverlaps(places, found)
    for (const { changes } of [...before, ...found]) changes.forEach(this.refreshCard)
  }

  private begunAndInFlight(): Subject[] {
    const { places } = this.repository
    const names = this.candidates ? [...new Set([...this.candidates, ...this.running])].sort() : recordedChanges(places)
    const candidates = (this.candidates = new Set<string>())
    return names.flatMap((name) => {
      const { subject, isCandidate } = this.read(name)
      if (isCandidate) candidates.add(name)
      if (!subject) this.trees.delete(name)
      return subject ?? []
    })
  }

  private read(name: string): { subject?: Subject; isCandidate: boolean } {
    const { places } = this.repository
    const stamp = stampOf(changeRecordPath(places, name))
    const known = this.resting.get(name)
    if (known?.stamp === stamp && !isShelved(places, name)) return { subject: known.subject, isCandidate: true }
    this.resting.delete(name)
    const record = readableRecord(places, name)
    if (!record || !hasBegun(record) || !isInFlight(places, record)) return { isCandidate: record?.merged === false }
    const subject = this.subjectOf(record)
    // What a stacked change holds is in other changes' records too.
    if (!this.running.has(name) && !record.stackedOn) this.resting.set(name, { stamp, subject })
    return { subject, isCandidate: true }
  }

  /** Only a worktree in which something has run is read again. This takes no snapshot, and no lock of a worker's. */
  private async treeOf({ name, base, place, asOf, hasOpenJob }: Subject): Promise<string | null> {
    const known = this.trees.get(name)
    if (known?.asOf === asOf && !(hasOpenJob && this.running.has(name))) return known.tree
    try {
      const tree = await (await Worktree.open(this.repository, place)).currentTree()
      this.trees.set(name, { tree, asOf })
      return tree
    } catch {
      // The worktree is gone, or its worker removed a file while git read it.
      return known?.asOf.startsWith(base) ? known.tree : null
    }
  }

  private subjectOf(record: ChangeRecord): Subject {
    const { name, worktree, base, branch, jobs, openJob, copied, setupBlobs, stackedOn } = record
    const classify = classifierFor(name, () => copied)
    const below = stackedOn ? changesBelow(this.repository.places, name) : []
    return {
      name,
      base,
      place: { work: name, path: worktree, base, branch },
      asOf: `${base} ${jobs.length} ${openJob?.folder}`,
      hasOpenJob: openJob !== null,
      counts: (change) => classify(change) === 'code' && !setupBlobs.includes(change.blob),
      holds: new Map(below.map(({ change, commit }) => [change, commit])),
    }
  }
}
