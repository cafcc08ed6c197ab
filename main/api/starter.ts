// What every way of starting a change shares: the checks, the fetch, and the launch of its run.
import { MICRO } from '../../contract/approvals'
import type { BacklogEntry } from '../../contract/begin'
import { messageOf } from '../../contract/errors'
import type { Stage } from '../../contract/stages'
import type { Started, StartOptions } from '../../contract/start'
import type { Wait } from '../../contract/ties'
import { backlogEntries } from '../begin/backlog'
import { type ChangeEntry, entryInWorktree, listChanges } from '../changes/catalog'
import { askForDeep } from '../changes/depth'
import { changeName } from '../changes/names'
import { askForPlanReview } from '../changes/plan-gate'
import { checkWait } from '../changes/ties'
import { type Base, freshBase } from '../git/remote'
import type { Repository } from '../git/repository'
import type { ChangeRun } from '../pipeline/change-run'
import { drive } from '../pipeline/drive'
import { createChange, type NewChange } from '../pipeline/open-change'
import { checkShipping, reachesShip } from '../pipeline/preflight'
import { goalTermsIn } from '../pipeline/rounds-rules'
import { ROLES } from '../settings/providers'
import { readSettings } from '../settings/settings'
import { requireTrust } from '../settings/trust'
import { agentFor } from '../workers/routing'
import type { Opener } from '../workers/workbench'
import type { Board } from './board'

interface Launch {
  run: ChangeRun
  until: Stage
  preflight?: () => Promise<void>
}

export interface Prepared {
  base: Base
  until: Stage
  listed: ChangeEntry[]
  backlog: BacklogEntry[]
  /** The names whose ids a new change must not have. */
  taken(): string[]
  /** Checks what ship will need, if the run goes that far. */
  checkShip(): Promise<void>
  /** The record is written before this returns, so a second start at the same moment finds it. */
  create(
    change: Pick<NewChange, 'name' | 'sentence' | 'origin' | 'tracked' | 'guidance' | 'inherited'>,
  ): Promise<Started>
}

export class Starter {
  constructor(
    readonly repository: Repository,
    readonly board: Board,
  ) {}

  entryOf({ work, worktree, record }: ChangeRun): ChangeEntry {
    return this.board.track(entryInWorktree(work, worktree.path, record.data.branch))
  }

  /** Answers once the change is open. The run goes on behind the answer, and `change.wait` waits for its end. */
  launch(name: string, open: (opener: Opener) => Promise<Launch>): Promise<Started> {
    return new Promise((resolve, reject) => {
      const work = this.board.workshop.run(name, async (opener) => {
        const { run, until, preflight } = await open(opener)
        const driving = drive(run, until, preflight)
        resolve({ card: this.board.card(this.entryOf(run)), until, started: true })
        await driving.catch((error: unknown) => this.board.workshop.unrecordedFailures.set(name, messageOf(error)))
      })
      work.catch(reject)
    })
  }

  async resolveWait({ kind, change }: Wait, waiter?: string): Promise<Wait> {
    const wait = { kind, change: (await this.board.find(change)).name }
    checkWait(this.repository.places, wait, waiter)
    return wait
  }

  /** Makes the checks and the fetch once, and returns the way to start any number of changes on them. */
  async prepare(options: StartOptions): Promise<Prepared> {
    const { repository, board } = this
    const { until: target, lane, force, approvePlan, wait, draft, anyway } = options
    const goalTerms = goalTermsIn(options)
    const until = draft ? 'intake' : target
    const waitsFor = wait && (await this.resolveWait(wait))
    const settings = readSettings(repository)
    for (const role of ROLES) agentFor(settings, role, repository.env)
    if (options.deep || settings.slipway.deep_review || settings.slipway.deep_paths.length > 0)
      (await import('../pipeline/stages/deep-review')).termsFor(repository, settings)
    if (goalTerms) (await import('../rounds/routes')).checkedRoutes(settings, repository.env)
    requireTrust(repository, settings)
    const base = await freshBase(repository)
    const listed = await listChanges(repository)
    const backlog = backlogEntries(repository.root)
    // With a backlog item's id, a change would tick that item when it is archived.
    const taken = [...listed.map(({ name }) => name), ...backlog.map(({ id }) => changeName(id, ''))]
    const choices = { target, wanted: until, lane, forced: force, approvePlan, approved: anyway ? [MICRO] : [] }
    let queuedAt = Date.now()
    let warning: string | null = null
    let previous: Promise<Started> | undefined

    return {
      ...{ base, until, listed, backlog },
      taken: () => [...taken, ...board.workshop.works],
      async checkShip() {
        if (reachesShip(until)) warning = await checkShipping(repository, base.remote, base)
      },
      create: (own) => {
        if (options.deep) askForDeep(repository.places, own.name, true)
        if (options.reviewPlan !== undefined) askForPlanReview(repository.places, own.name, options.reviewPlan)
        const change = { ...own, chosenType: options.type, ...choices, goalTerms, waitsFor, queuedAt: queuedAt++ }
        const turn = previous && Promise.allSettled([previous])
        previous = this.launch(own.name, async (opener) => {
          if (warning) opener.pane.say(warning, 'warning')
          return {
            run: {
              ...(await createChange(opener, change, base, turn)),
              isDrafting: draft,
              trustsAcceptance: options.trustAcceptance,
            },
            until,
          }
        })
        return previous
      },
    }
  }
}
