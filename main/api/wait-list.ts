import { awaitsReview } from '../../contract/attention'
import type { Card } from '../../contract/change'
import type { Stage } from '../../contract/stages'
import { hasStackedPull, isInFlight, isWaitOver } from '../changes/ties'
import { type ChangeRecord, readableRecord, readableRecords } from '../store/change-record'
import type { Places } from '../store/places'
import type { Board } from './board'

const otherOf = (places: Places, record: ChangeRecord | null): string | undefined =>
  record && isInFlight(places, record) ? (record.waitsFor ?? record.stackedOn)?.change : undefined

/** Sets a change going when the one that it waits for has moved on. It has no timer, and reads only records. */
export class WaitList {
  /** For each change that waits or is stacked, the other change. */
  private known: Map<string, string> | null = null
  private readonly starting = new Map<string, Promise<unknown>>()
  private readonly lastSeen = new Map<string, string>()
  /** Moving a pull request can come to nothing, and must then not be tried without end. */
  private readonly triedToMove = new Set<string>()

  constructor(
    private readonly places: Places,
    private readonly board: Board,
    private readonly start: (change: string, until: Stage) => Promise<unknown>,
  ) {}

  /** A task on this change has ended. */
  ended(name: string): void {
    const other = otherOf(this.places, readableRecord(this.places, name))
    if (other) this.ties.set(name, other)
    else this.ties.delete(name)
    this.consider(name)
    this.considerThoseBehind(name)
  }

  saw(card: Card): void {
    if (![...this.ties.values()].includes(card.name)) return
    // A worker changes its activity many times a second, and that ends no wait.
    const standing = JSON.stringify({ ...card, activity: card.activity?.worker })
    if (this.lastSeen.get(card.name) === standing) return
    this.lastSeen.set(card.name, standing)
    this.considerThoseBehind(card.name)
  }

  considerAll(): void {
    for (const name of this.ties.keys()) this.consider(name)
  }

  get aboutToRun(): string[] {
    return [...this.starting.keys()]
  }

  /** Set while a change is between the end of its wait and the start of its run. */
  startOf(name: string): Promise<unknown> | undefined {
    return this.starting.get(name)
  }

  private get ties(): Map<string, string> {
    return (this.known ??= new Map(
      readableRecords(this.places).flatMap((record) => {
        const other = otherOf(this.places, record)
        return other ? [[record.name, other] as const] : []
      }),
    ))
  }

  considerThoseBehind(name: string): void {
    for (const [behind, other] of this.ties) {
      if (other !== name) continue
      this.board.refresh(behind)
      this.consider(behind)
    }
  }

  private consider(name: string): void {
    const { workshop } = this.board
    if (!this.ties.has(name) || workshop.isShut || workshop.isRunning(name) || this.starting.has(name)) return
    // Its record still asks for a run, and each try would fail at once.
    if (workshop.unrecordedFailures.has(name)) return
    const record = readableRecord(this.places, name)
    const until = record && isInFlight(this.places, record) ? this.due(record) : null
    if (!until) return
    const start = this.start(name, until).catch((error: unknown) => this.giveUp(name, error))
    this.starting.set(
      name,
      start.finally(() => this.starting.delete(name)),
    )
  }

  /** How far the change should run now, if at all. */
  private due(record: ChangeRecord): Stage | null {
    const { places } = this
    const { name, waitsFor, wanted, need, error } = record
    if (waitsFor?.isLifted) return wanted
    const otherName = otherOf(places, record)
    const other = otherName === undefined ? null : readableRecord(places, otherName)
    if (waitsFor) return other && isWaitOver(places, waitsFor, other) ? wanted : null
    // A reviewer who is still to come should find the pull request on its new base.
    const needsPerson = error !== null || (need !== null && !awaitsReview(need))
    if (!other?.merged || needsPerson || this.triedToMove.has(name) || !hasStackedPull(places, record)) return null
    this.triedToMove.add(name)
    return 'review-pr'
  }

  private giveUp(name: string, error: unknown): void {
    if (this.board.workshop.isRunning(name) || !readableRecord(this.places, name)) return
    this.board.noteFailure(name, error, { wanted: null })
  }
}
