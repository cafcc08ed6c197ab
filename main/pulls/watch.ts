import { isDeepStrictEqual } from 'node:util'
import { messageOf } from '../../contract/errors'
import type { PullStanding } from '../../contract/pull'
import { routeOf } from '../git/remote'
import type { Repository } from '../git/repository'
import type { GitHub } from '../github/client'
import { askConditionally } from '../github/conditional'
import { Allowance } from '../github/rate-limit'
import { readStanding } from '../github/standing'
import { DEFAULT_SETTINGS, readableSettings } from '../settings/settings'
import { type ChangeRecord, recordedChanges } from '../store/change-record'
import { requireGitHub } from './reading'
import { type Subject, subjectOf } from './subject'

const MOST_DOUBLINGS = 4

export interface News {
  troubles: string[]
  comments: string[]
  /** The reviewers that the stage stopped for are done. */
  isReviewed: boolean
}

interface Changes {
  /** A task has the change's record to itself, and reads the pull request as it ends. */
  isRunning: (name: string) => boolean
  onNews: (name: string) => void
  keeper?: {
    newsOf(record: ChangeRecord, pull: PullStanding, github: GitHub): Promise<News | null>
    start(record: ChangeRecord, news: News): void
  }
}

const isSame = (a: PullStanding | null, b: PullStanding): boolean => isDeepStrictEqual({ ...a, readAt: b.readAt }, b)

/** GitHub looks for conflicts anew whenever the base moves, which would take every item out of the queue and back. */
function withLastAnswer(pull: PullStanding, last: PullStanding | null): PullStanding {
  const isLookingAgain = pull.mergeability === 'unknown' && pull.head === last?.head && pull.base === last.base
  return isLookingAgain ? { ...pull, mergeability: last.mergeability } : pull
}

/** A status file can come from a fork or a copy, where the same number is another pull request. */
async function requireOwnPull(github: GitHub, url = ''): Promise<void> {
  if (!(await github.holds(url, 'pull'))) throw new Error(`${url} is not in ${github.fullName}, so it is not read.`)
}

/** Keeps the standing of the open pull requests fresh. Its timer starts no process: the clients are made beforehand. */
export class PullWatch {
  /** With the time of each one's last good reading, which is written down only when there is news. */
  private readonly watched = new Map<string, string | null>()
  private readonly addresses = new Map<string, string | undefined>()
  private readonly clients = new Map<string | null, Promise<GitHub>>()
  private readonly allowance = new Allowance()
  private readonly stopper = new AbortController()
  private timer: NodeJS.Timeout | undefined
  private rounds: Promise<void> = Promise.resolve()
  private followsAll = false
  private failedRounds = 0

  constructor(
    private readonly repository: Repository,
    private readonly changes: Changes,
    private readonly intervalMs?: number,
  ) {}

  start(): void {
    if (this.followsAll) return
    this.followsAll = true
    for (const name of [...recordedChanges(this.repository.places), ...this.addresses.keys()]) this.add(name)
    void this.nextRound()
  }

  /** For a terminal, which must spend nothing on changes that it was not asked about. Resolves after a reading. */
  startFor(names: string[]): Promise<void> {
    for (const name of names) this.add(name)
    return this.nextRound()
  }

  /** For a change that may have gained a pull request. */
  follow(name: string, url: string | undefined): void {
    this.addresses.set(name, url)
    // One that a run has just opened has been read by that run.
    if (this.followsAll && this.add(name)?.record === null) this.schedule(0)
  }

  /** On request. The token is looked up afresh, since the person may have just put it right. */
  async refresh(name: string, url: string | undefined): Promise<void> {
    this.addresses.set(name, url)
    this.connect(this.subjectOf(name)?.record?.remote ?? null)
    if (await this.read(name, true)) this.failedRounds = 0
  }

  close(): void {
    this.stopper.abort()
    clearTimeout(this.timer)
  }

  private add(name: string): Subject | null {
    const subject = this.watched.has(name) ? null : this.subjectOf(name)
    if (!subject?.isOpen) return null
    this.watched.set(name, null)
    const remote = subject.record?.remote ?? null
    if (!this.clients.has(remote)) this.connect(remote)
    return subject
  }

  /** Null stands for the repository's usual remote. */
  private connect(remote: string | null): void {
    const { git } = this.repository
    const client = Promise.resolve(remote ?? routeOf(git).then((route) => route?.remote ?? null)).then(
      async (named) => {
        const github = await requireGitHub(git, named, this.stopper.signal)
        this.allowance.follow(github)
        askConditionally(github)
        return github
      },
    )
    // Each reading that needs the client reports why there is none.
    client.catch(() => undefined)
    this.clients.set(remote, client)
  }

  private schedule(delayMs: number): void {
    clearTimeout(this.timer)
    if (!this.stopper.signal.aborted) this.timer = setTimeout(() => void this.nextRound(), delayMs).unref()
  }

  private nextRound(): Promise<void> {
    return (this.rounds = this.rounds.then(() => this.round()))
  }

  private async round(): Promise<void> {
    const outcomes: boolean[] = []
    for (const name of this.watched.keys()) {
      if (this.allowance.waitMs() > 0) break
      if (!this.subjectOf(name)?.isOpen) this.watched.delete(name)
      else if (!this.changes.isRunning(name)) {
        // Where even the failure cannot be written down, as on a full disk, the next round tries again.
        outcomes.push(await this.read(name, false).catch(() => false))
      }
    }
    // One pull request that is gone must not slow the others down.
    this.failedRounds = outcomes.length === 0 || outcomes.includes(true) ? 0 : this.failedRounds + 1
    const usual = this.interval() * 2 ** Math.min(this.failedRounds, MOST_DOUBLINGS)
    this.schedule(Math.max(usual, this.allowance.waitMs()))
  }

  private interval(): number {
    return this.intervalMs ?? (readableSettings(this.repository) ?? DEFAULT_SETTINGS).slipway.watch_seconds * 1000
  }

  private async read(name: string, isAsked: boolean): Promise<boolean> {
    const { isRunning, onNews, keeper } = this.changes
    const before = this.subjectOf(name)
    const client = before && this.clients.get(before.record?.remote ?? null)
    if (!before || !client) return false
    const { record, number } = before
    // Whatever wrote to the record meanwhile knows better than this reading.
    const ifCurrent = (act: (subject: Subject) => void): void => {
      const now = this.subjectOf(name)
      const isCurrent = now && now.record?.tip === record?.tip && isDeepStrictEqual(now.pull, before.pull)
      if (isCurrent && !isRunning(name) && !this.stopper.signal.aborted) act(now)
    }
    try {
      const github = await client
      if (!record) await requireOwnPull(github, this.addresses.get(name))
      const reading = await readStanding(github, number, record?.tip ?? null)
      const pull = isAsked ? reading : withLastAnswer(reading, before.pull)
      const news = record && this.watched.has(name) ? await keeper?.newsOf(record, reading, github) : null
      ifCurrent((subject) => {
        const isChanged = isAsked || before.pullFailure !== null || !isSame(before.pull, pull)
        if (isChanged) subject.keep({ pull, pullFailure: null })
        if (news && subject.record) keeper?.start(subject.record, news)
        if (isChanged) onNews(name)
      })
      if (this.watched.has(name)) this.watched.set(name, pull.readAt)
      return true
    } catch (error) {
      const pullFailure = messageOf(error)
      const seenAt = this.watched.get(name) ?? ''
      const pull = before.pull && seenAt > before.pull.readAt ? { ...before.pull, readAt: seenAt } : before.pull
      // A checkout can hold hundreds of old changes, and nobody wants to hear of each that it cannot be read.
      const isOfInterest = isAsked || record !== null || pull !== null
      if (!isOfInterest || pullFailure === before.pullFailure) return false
      ifCurrent((subject) => {
        subject.keep({ pull, pullFailure })
        onNews(name)
      })
      return false
    }
  }

  private subjectOf(name: string): Subject | null {
    return subjectOf(this.repository.places, name, this.addresses.get(name))
  }
}
