import { type Exchange, NOT_FOUND, paged, refusal, type StandInReply } from './stand-in-exchange'
import { StandInGraph } from './stand-in-graph'
import { issueRoutes } from './stand-in-issue-routes'
import type { StandInRepository } from './stand-in-repository'
import type { NewReview } from './stand-in-reviews'
import { answerGraphql } from './stand-in-selection'
import { type StandInPull, TOKEN_HOLDER } from './stand-in-shapes'

const REPO = '/repos/{owner}/{repo}'
const PULL = `${REPO}/pulls/{pull_number}`
const ISSUE = `${REPO}/issues/{issue_number}`
const COMMIT = `${REPO}/commits/{ref}`
const BY_ID = '/repositories/1'
export const GRAPHQL = 'POST /graphql'

/** GitHub's routes, each answered from one repository. */
export class StandInApi {
  private readonly routes: Record<string, (exchange: Exchange) => StandInReply> = {
    [`GET ${REPO}`]: () => ({
      status: 200,
      body: {
        name: this.repository.repo,
        full_name: this.repository.fullName,
        node_id: this.repository.nodeId,
        private: this.repository.isPrivate,
        has_issues: this.repository.hasIssues,
        owner: { login: this.repository.owner },
        default_branch: this.repository.branches.defaultBranch(),
        permissions: { admin: false, pull: true, push: this.repository.canPush },
        allow_merge_commit: this.repository.methods.has('merge'),
        allow_squash_merge: this.repository.methods.has('squash'),
        allow_rebase_merge: false,
      },
    }),
    [`GET ${REPO}/pulls`]: ({ url }) => {
      const { head, state = 'open' } = Object.fromEntries(url.searchParams)
      const all = this.repository.pulls.map(({ fields }) => fields).reverse()
      return paged(
        url,
        all.filter((pull) => (!head || head === pull.head.label) && [pull.state, 'all'].includes(state)),
      )
    },
    [`POST ${REPO}/pulls`]: ({ body }) => {
      const pull = body as Parameters<StandInRepository['openPull']>[0]
      if (pull.head === pull.base) return refusal(`No commits between ${pull.base} and ${pull.head}`)
      return this.repository.openPull(pull)
    },
    [`GET ${PULL}`]: this.onPull((pull) => ({
      status: 200,
      body: { ...this.repository.mergeabilityOf(pull), ...pull.fields, comments: pull.conversation.length },
    })),
    [`PATCH ${PULL}`]: this.onPull(({ fields }, { body }) => {
      const { base = fields.base.ref, ...texts } = body as { base?: string; title?: string; body?: string }
      Object.assign(fields, texts, { base: { ...fields.base, ref: base } })
      return { status: 200, body: fields }
    }),
    [`PUT ${PULL}/merge`]: this.onPull((pull, { body }) =>
      this.repository.merge(pull, body as Parameters<StandInRepository['merge']>[1]),
    ),
    [`GET ${COMMIT}/check-runs`]: ({ url, params: { ref = '' } }) => {
      const runs = this.repository.checkRuns[ref] ?? []
      const page = paged(url, runs)
      return { ...page, body: { total_count: runs.length, check_runs: page.body } }
    },
    [`GET ${REPO}/actions/runs`]: ({ url }) => {
      const runs = this.repository.workflowRuns[url.searchParams.get('head_sha') ?? ''] ?? []
      const page = paged(url, runs)
      return { ...page, body: { total_count: runs.length, workflow_runs: page.body } }
    },
    [`GET ${REPO}/git/ref/{ref}`]: ({ params: { ref = '' } }) => {
      const name = decodeURIComponent(ref)
      const sha = this.repository.branches.tipOf(name.replace(/^heads\//, ''))
      return sha ? { status: 200, body: { ref: `refs/${name}`, object: { type: 'commit', sha } } } : NOT_FOUND
    },
    [`GET ${REPO}/activity`]: ({ url }) => {
      const ref = url.searchParams.get('ref') ?? ''
      const branch = ref.replace(/^refs\/heads\//, '')
      const after = this.repository.branches.tipOf(branch)
      const actor = { login: this.repository.pushers[branch] ?? TOKEN_HOLDER.login }
      return paged(url, after ? [{ ref, after, activity_type: 'push', actor }] : [])
    },
    [`GET ${REPO}/git/trees/{tree_sha}`]: () => NOT_FOUND,
    [`GET ${REPO}/git/blobs/{file_sha}`]: () => NOT_FOUND,
    [`GET ${REPO}/actions/jobs/{job_id}/logs`]: ({ params: { job_id = '' } }) =>
      job_id in this.repository.jobLogs
        ? { status: 302, body: null, headers: { location: `${this.repository.url}/logs/${job_id}` } }
        : NOT_FOUND,
    [`GET ${COMMIT}/statuses`]: ({ url, params: { ref = '' } }) => paged(url, this.repository.statuses[ref] ?? []),
    [`GET ${PULL}/comments`]: this.onPull((pull, { url }) => paged(url, pull.inline)),
    [`GET ${PULL}/reviews`]: this.onPull((pull, { url }) => paged(url, pull.reviews)),
    [`POST ${PULL}/reviews`]: this.onPull((pull, { body }) => this.repository.review(pull, body as NewReview)),
    [`GET ${PULL}/requested_reviewers`]: this.onPull(({ fields }) => ({
      status: 200,
      body: { users: fields.requested_reviewers, teams: [] },
    })),
    [`POST ${PULL}/requested_reviewers`]: this.onPull((pull, { body }) => {
      const isCopilot = (body as { reviewers: string[] }).reviewers.includes('copilot-pull-request-reviewer[bot]')
      if (!isCopilot || this.repository.copilot === 'refused')
        return { status: 422, body: { message: 'Reviews may only be requested from collaborators.' } }
      if (this.repository.copilot === 'taken') this.repository.requestReview(pull, { login: 'Copilot', type: 'Bot' })
      return { status: 201, body: pull.fields }
    }),
    [`GET ${REPO}/collaborators/{username}/permission`]: ({ params: { username = '' } }) => {
      if (!this.repository.canPush)
        return { status: 403, body: { message: 'Must have push access to view collaborator permission.' } }
      const isMember = this.repository.pulls
        .flatMap(({ inline, conversation, reviews }) => [...inline, ...conversation, ...reviews])
        .some(({ user, author_association }) => user.login === username && author_association === 'MEMBER')
      const permission = this.repository.access[username] ?? (isMember ? 'write' : 'read')
      return { status: 200, body: { permission, role_name: permission } }
    },
    [`GET ${ISSUE}/events`]: this.onPull((pull, { url }) => paged(url, pull.events)),
    [`GET ${ISSUE}/comments`]: this.onPull((pull, { url }) => paged(url, pull.conversation)),
    [`POST ${ISSUE}/comments`]: this.onPull((pull, { body }) => ({
      status: 201,
      body: this.repository.comment(pull, 'conversation', body as { body: string }),
    })),
    [`POST ${PULL}/comments/{comment_id}/replies`]: this.onPull((pull, { params, body }) => {
      const parent = pull.inline.find(({ id }) => id === Number(params.comment_id))
      if (!parent) return NOT_FOUND
      return {
        status: 201,
        body: this.repository.comment(pull, 'inline', {
          ...(body as { body: string }),
          in_reply_to_id: parent.id,
          path: parent.path,
        }),
      }
    }),
  }

  constructor(private readonly repository: StandInRepository) {
    this.routes = { ...this.routes, ...issueRoutes(repository, this.routes) }
  }

  /** Where a request goes that has the repository's former name. */
  movedTo({ pathname, search }: URL): string | null {
    const { formerName, url } = this.repository
    const former = `/repos/${formerName}`
    return `${pathname}/`.startsWith(`${former}/`) ? url + pathname.replace(former, BY_ID) + search : null
  }

  route(method: string, url: URL, body: unknown): Exchange {
    const path = this.repository.isEnterprise
      ? /^\/api(?:\/v3(?=\/repos|\/user)|(?=\/graphql$))(.*)/.exec(url.pathname)?.[1]
      : url.pathname
    const asked = `${method} ${path?.replace(BY_ID, `/repos/${this.repository.fullName}`)}`
    for (const route of Object.keys(this.routes)) {
      const params = new RegExp(`^${route.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(asked)?.groups
      if (params) return { route, url, params: { ...params }, body }
    }
    return { route: asked, url, params: {}, body }
  }

  answer(exchange: Exchange): StandInReply {
    if (exchange.route === GRAPHQL) return answerGraphql(new StandInGraph(this.repository).root, exchange.body)
    const { owner = this.repository.owner, repo = this.repository.repo } = exchange.params
    const fork = exchange.route === `GET ${REPO}` && repo === this.repository.repo && this.repository.forks[owner]
    if (fork) {
      const parent = { full_name: `${this.repository.owner}/${repo}` }
      const permissions = { admin: false, pull: true, push: fork.canPush }
      return { status: 200, body: { name: repo, owner: { login: owner }, fork: true, parent, permissions } }
    }
    return (
      (owner === this.repository.owner && repo === this.repository.repo && this.routes[exchange.route]?.(exchange)) ||
      NOT_FOUND
    )
  }

  private onPull(
    answer: (pull: StandInPull, exchange: Exchange) => StandInReply,
  ): (exchange: Exchange) => StandInReply {
    return (exchange) => {
      const pull = this.repository.pullNumbered(Number(exchange.params.pull_number ?? exchange.params.issue_number))
      if (!pull) return NOT_FOUND
      const { state, head } = pull.fields
      const fork = this.repository.forks[head.label?.split(':')[0] ?? '']
      if (state === 'open')
        head.sha = fork
          ? this.repository.branches.takeFrom(fork.bare, head.ref)
          : this.repository.branches.tipOf(head.ref)
      return answer(pull, exchange)
    }
  }
}
