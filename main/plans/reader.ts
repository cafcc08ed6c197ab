// Lists and shows issues and plans. It writes nothing, here or on GitHub.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Output } from '../../contract/calls'
import { messageOf } from '../../contract/errors'
import { issueNumberIn } from '../../contract/issue-name'
import { LIMITS } from '../../contract/limits'
import type { IssueRow, PlanRow, PlanView } from '../../contract/plans'
import { matches } from '../../contract/words'
import { routeOf } from '../git/remote'
import type { Repository } from '../git/repository'
import { reachGitHub } from '../github/client'
import { askConditionally } from '../github/conditional'
import { GitHubFailure } from '../github/failures'
import { type Issue, listIssueComments, listIssues, readIssue } from '../github/issues'
import { fatalFaults } from './body/check'
import { isPlanText } from './body/parse'
import { changesByIssue, issueMeant } from './changes'
import { orderPlans, readQueue } from './queue'
import { QUEUE_FILE } from './queue-file'
import { type Reach, reachIssues } from './reach'
import { rowOf, statusOf } from './status'
import { readableBody, viewOf } from './view'

const SHOWN_ISSUES = 50
// It outlasts the client's longest wait for a rate limit.
const PATIENCE_MS = 75_000
// After this, the remote and the token are looked up again.
const REACH_KEPT_MS = 10 * 60_000

export class PlanReader {
  private kept: { reach: Promise<Reach>; at: number } | null = null

  constructor(private readonly repository: Repository) {}

  /** One client serves many calls, so that GitHub can answer "not modified", which costs none of the rate limit. */
  async ask<T>(question: (reach: Reach) => Promise<T>): Promise<T> {
    if (!this.kept || performance.now() - this.kept.at > REACH_KEPT_MS)
      this.kept = { reach: this.connect(), at: performance.now() }
    try {
      return await question(await this.kept.reach)
    } catch (error) {
      this.kept = null
      throw error
    }
  }

  numberOf(issueOrChange: string): Promise<number> {
    return this.ask((reach) => issueMeant(this.repository, reach, issueOrChange))
  }

  issues(search: string): Promise<Output<'issues.list'>> {
    return this.ask(async (reach) => {
      const number = issueNumberIn(search, reach.fullName)
      const most = search ? LIMITS.listedIssues : SHOWN_ISSUES
      const listed = await listIssues(reach.github, { most: most + 1 })
      const isCut = listed.length > most
      const numbered = listed.find((each) => each.number === number) ?? (isCut ? await openIssue(reach, number) : null)
      const found = listed.filter(
        (each) => each !== numbered && matches(search, [`#${each.number}`, each.title, ...each.labels].join(' ')),
      )
      if (numbered) found.unshift(numbered)
      return { issues: this.rows(reach, found.slice(0, SHOWN_ISSUES)), hasMore: isCut || found.length > SHOWN_ISSUES }
    })
  }

  async plans(all: boolean): Promise<Output<'plans.list'>> {
    try {
      if (!this.kept && (await this.hasNoPlans())) return { plans: [], notices: [], unavailable: null }
      return { ...(await this.ask((reach) => this.listPlans(reach, all))), unavailable: null }
    } catch (error) {
      return { plans: [], notices: [], unavailable: messageOf(error) }
    }
  }

  show(number: number): Promise<PlanView> {
    return this.ask(async (reach) => {
      const issue = await readIssue(reach.github, number)
      const change = changesByIssue(this.repository.places, reach).get(number)?.name ?? null
      const view = viewOf(issue, await listIssueComments(reach.github, number))
      const row = rowOf(issue, reach.login, change)
      // A plan in a comment shows in none of the issue's own fields, once its labels have been taken off.
      return { ...view, issue: view.text === null ? row : { ...row, status: statusOf(issue) } }
    })
  }

  /** Every board asks for the plans, so a repository that keeps none pays for one request and no more. */
  private async hasNoPlans(): Promise<boolean> {
    const { git, root } = this.repository
    if (existsSync(join(root, QUEUE_FILE))) return false
    const remote = (await routeOf(git))?.remote ?? null
    const github = (await reachGitHub(git, remote, AbortSignal.timeout(PATIENCE_MS)))?.client
    return !!github && (await listIssues(github, { state: 'all', labels: ['plan'], most: 1 })).length === 0
  }

  private async connect(): Promise<Reach> {
    const { repository } = this
    const reach = await reachIssues(repository, (await routeOf(repository.git))?.remote ?? null)
    askConditionally(reach.github)
    reach.github.octokit.hook.before('request', (options) => {
      options.request = { ...options.request, signal: AbortSignal.timeout(PATIENCE_MS) }
    })
    return reach
  }

  private rows(reach: Reach, issues: Issue[]): IssueRow[] {
    const changes = changesByIssue(this.repository.places, reach)
    return issues.map((issue) => rowOf(issue, reach.login, changes.get(issue.number)?.name ?? null))
  }

  private async listPlans(reach: Reach, all: boolean): Promise<{ plans: PlanRow[]; notices: string[] }> {
    const queue = readQueue(this.repository.root, reach.fullName)
    const most = LIMITS.listedIssues
    const states = all || queue.rows.length > 0 ? (['open', 'closed'] as const) : (['open'] as const)
    const lists = await Promise.all(
      states.map((state) => listIssues(reach.github, { state, labels: ['plan'], most: most + 1 })),
    )
    const issues = new Map(lists.flatMap((list) => list.slice(0, most)).map((issue) => [issue.number, issue]))
    const cut = states.filter((_, index) => (lists[index]?.length ?? 0) > most)

    const order = orderPlans(queue, new Map([...issues].map(([number, issue]) => [number, statusOf(issue)])))
    // A plan that is kept in a comment would cost a request to check, so it keeps its turn.
    const unusable = order.startable.filter((number) => {
      const body = issues.get(number)?.body ?? ''
      return isPlanText(body) && fatalFaults(body).length > 0
    })
    const startable = order.startable.filter((number) => !unusable.includes(number))
    const turns = new Map(startable.map((number, index) => [number, index + 1]))
    const changes = changesByIssue(this.repository.places, reach)
    const place = ({ state, number }: Issue): number => turns.get(number) ?? turns.size + (state === 'open' ? 1 : 2)
    const plans = [...issues.values()]
      .filter(({ state }) => all || state === 'open')
      .sort((a, b) => place(a) - place(b) || a.number - b.number)
      .map((issue): PlanRow => {
        const { number, body } = issue
        const change = changes.get(number)
        const row = rowOf(issue, reach.login, change?.name ?? null)
        // The reason in a plan comment would cost a request, so for those it is known only where the change is.
        const reason = (): string | null => (readableBody(body) ?? change?.tracked)?.blocked ?? null
        const blocked = row.status === 'blocked' ? reason() : null
        return { ...row, turn: turns.get(number) ?? null, waitsFor: order.waitsFor.get(number) ?? [], blocked }
      })
    const cutNotices = cut.map((state) => `Of the ${state} plans, only the ${most} that changed last were read.`)
    const faultNotices = unusable.map(
      (number) => `#${number} has a plan that cannot be used. To see why: slipway plan show ${number}`,
    )
    return { plans, notices: [...cutNotices, ...order.notices, ...faultNotices] }
  }
}

/** Null where the number is of no open issue, such as a pull request's. */
async function openIssue({ github }: Reach, number: number | null): Promise<Issue | null> {
  try {
    const issue = number === null ? null : await readIssue(github, number)
    return issue?.state === 'open' ? issue : null
  } catch (error) {
    if (error instanceof GitHubFailure && ![404, 410].includes(error.status)) throw error
    return null
  }
}
