import type { Handlers, RepositoryCall } from '../../contract/calls'
import type { Card } from '../../contract/change'
import { type BranchRequest, sourceName } from '../../contract/deep-review'
import type { BranchReview } from '../../contract/review'
import { call, Listeners, type Reply, type Transport } from '../../contract/transport'
import type { Repository } from '../git/repository'
import { PullWatch } from '../pulls/watch'
import { readSettings } from '../settings/settings'
import { grantTrust } from '../settings/trust'
import { wantedChanges } from '../store/change-record'
import { adoptHandlers } from './adopt-calls'
import { archiveHandlers } from './archive-calls'
import { beginHandlers } from './begin-calls'
import { Board } from './board'
import { changeHandlers } from './change-calls'
import { deepReviewHandlers } from './deep-review-calls'
import { deliveryHandlers } from './delivery-calls'
import { depthHandlers } from './depth-calls'
import { diffHandlers } from './diff-calls'
import { dispatch } from './dispatch'
import { examine } from './doctor'
import { evalHandlers } from './eval-calls'
import { initHandlers } from './init-calls'
import { Keeper } from './keeper'
import { linkHandlers } from './link-calls'
import { memoryHandlers } from './memory-calls'
import { Neighbours } from './neighbours'
import { pageHandlers } from './page-calls'
import { planHandlers } from './plan-calls'
import { planReviewHandlers } from './plan-review-calls'
import { previewHandlers } from './preview-calls'
import { queueHandlers } from './queue-calls'
import { reportHandlers } from './report-calls'
import { describeRepository } from './repository-info'
import { roundsHandlers } from './rounds-calls'
import { rulesetHandlers } from './ruleset-calls'
import { rulingHandlers } from './ruling-calls'
import { settingsHandlers } from './settings-calls'
import { steeringHandlers } from './steering-calls'
import { vetoHandlers } from './veto-calls'
import { workerHandlers } from './worker-calls'

/** Answers every call about one repository. Only the repository's owner has one. */
export class Engine implements Transport {
  private readonly listeners = new Listeners()
  private readonly board: Board
  private readonly neighbours: Neighbours
  private readonly pulls: PullWatch
  private readonly handlers: Handlers<RepositoryCall>
  private readonly answering = new Set<Promise<Reply>>()
  private readonly reviewing = new Set<BranchRequest>()
  readonly listen = this.listeners.listen

  constructor(
    private readonly repository: Repository,
    isDemo: boolean,
  ) {
    const board = (this.board = new Board(repository, this.listeners.emit))
    this.neighbours = new Neighbours(repository, board, this)
    this.pulls = new PullWatch(repository, {
      isRunning: (name) => board.workshop.isRunning(name),
      keeper: new Keeper(repository, board),
      onNews: (name) => {
        board.refresh(name)
        this.neighbours.waits.considerThoseBehind(name)
      },
    })
    const follow = (card: Card): Card => {
      if (card.prs.length > 0 && !card.archived) this.pulls.follow(card.name, card.prs.at(-1))
      return card
    }
    this.listen((event) => event.type === 'card' && follow(event.card))
    this.handlers = {
      ...changeHandlers(repository, board),
      ...beginHandlers(repository, board, this),
      ...workerHandlers(repository, board),
      ...queueHandlers(repository, board, this.pulls, (names) => this.continueCutOff(names)),
      ...pageHandlers(repository, board),
      ...steeringHandlers(repository, board),
      ...rulingHandlers(repository, board, this.listeners.emit),
      ...depthHandlers(repository, board),
      ...planReviewHandlers(repository, board),
      ...diffHandlers(repository, board),
      ...reportHandlers(repository, this),
      ...archiveHandlers(repository, board),
      ...adoptHandlers(repository, this),
      ...deliveryHandlers(repository, this),
      ...deepReviewHandlers(repository, board),
      ...initHandlers(repository, board),
      'change.wait': ({ change }) => this.neighbours.atRest(change),
      ...settingsHandlers(repository, board),
      ...previewHandlers(repository, board),
      ...memoryHandlers(repository, board),
      ...linkHandlers(repository),
      ...evalHandlers(repository, board),
      ...rulesetHandlers(repository),
      ...planHandlers(repository, board, this),
      ...roundsHandlers(repository, board),
      ...vetoHandlers(repository, board),
      'repository.resume': () => this.resume(),
      'repository.get': () => describeRepository(repository, isDemo),
      'repository.trust': ({ digest }) => {
        grantTrust(repository, readSettings(repository), digest)
        this.listeners.emit({ type: 'stale' })
        return describeRepository(repository, isDemo)
      },
      'repository.doctor': ({ probe }) => examine(repository.root, repository.env, probe),
      'changes.list': async () => (await board.cards()).map(follow),
      'change.get': async ({ change }) => board.detail(await board.find(change)),
      'branch.review': (request) => this.review(request),
      'branch.running': () => [...this.reviewing].map((request) => ({ ...request, branch: sourceName(request) })),
      'branch.reviews': async () => (await import('../review/branch')).pastBranchReviews(repository),
    }
  }

  /** With those whose wait has just ended, or an app with no window would find nothing to stay for. */
  get running(): string[] {
    return [...new Set([...this.board.workshop.works, ...this.neighbours.waits.aboutToRun])]
  }

  get isIdle(): boolean {
    return this.running.length === 0 && this.answering.size === 0
  }

  send(name: string, input: unknown): Promise<Reply> {
    const reply = dispatch(this.handlers, name, input).finally(() => this.answering.delete(reply))
    // A viewer is always waiting for output, and can as well ask the next owner.
    if (name !== 'terminal.read') this.answering.add(reply)
    return reply
  }

  /** Waits for what is under way now. More may have begun by then. */
  async settle(): Promise<void> {
    await Promise.all([...this.answering, ...this.running.map((work) => this.board.workshop.ended(work))])
  }

  stopEverything(): Promise<void> {
    return this.board.workshop.shut()
  }

  async close(): Promise<void> {
    this.pulls.close()
    await this.neighbours.overlaps.settled()
    return this.board.close()
  }

  /** Each goes as far as the run that an earlier Slipway left was going. */
  private async continueCutOff(only?: string[]): Promise<void> {
    for (const { name, until, waits } of wantedChanges(this.repository.places)) {
      if (waits || this.board.workshop.isRunning(name) || only?.includes(name) === false) continue
      await this.send('change.continue', { change: name, until })
    }
  }

  private async resume(): Promise<null> {
    await this.continueCutOff()
    this.neighbours.waits.considerAll()
    this.pulls.start()
    // A review's file still says `running` only after a crash. One that cannot go on stays interrupted.
    for (const { id, state } of (await call(this, 'reviews.standing', {})).waiting) {
      if (state === 'running') await this.send('review.resume', { review: id, budget: {} })
    }
    return null
  }

  private async review(request: BranchRequest): Promise<BranchReview> {
    const review = this.board.workshop.run(request.id, async (opener) =>
      (await import('../review/branch')).reviewBranch(opener, request),
    )
    this.reviewing.add(request)
    this.listeners.emit({ type: 'stale' })
    try {
      return await review
    } finally {
      this.reviewing.delete(request)
      this.listeners.emit({ type: 'stale' })
    }
  }
}
