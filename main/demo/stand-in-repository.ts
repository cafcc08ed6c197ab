import type { StandInBranches } from './stand-in-branches'
import { refusal, refuse, type StandInReply } from './stand-in-exchange'
import { type NewIssue, StandInIssue } from './stand-in-issue'
import { type NewReview, refusalOf } from './stand-in-reviews'
import {
  type CheckRun,
  type Comment,
  type CommitStatus,
  type Mergeability,
  type StandInPull,
  TOKEN_HOLDER,
  type User,
  type WorkflowRun,
} from './stand-in-shapes'

const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +#(\d+)/gi

/** One repository's issues, pull requests and comments, as the stand-in for GitHub holds them. */
export class StandInRepository {
  readonly pulls: StandInPull[] = []
  readonly issues: StandInIssue[] = []
  /** By commit. The statuses are newest first. */
  readonly checkRuns: Record<string, CheckRun[]> = {}
  readonly statuses: Record<string, CommitStatus[]> = {}
  readonly workflowRuns: Record<string, WorkflowRun[]> = {}
  /** The names of the checks that a merge must wait for. */
  readonly requiredChecks = new Set<string>()
  /** By the id of a check run of GitHub Actions. */
  readonly jobLogs: Record<string, string> = {}
  /** It cannot rebase, and says so as a repository that forbids it would. */
  readonly methods = new Set(['merge', 'squash'])
  canPush = true
  allowsDrafts = true
  hasIssues = true
  isPrivate = true
  /** Whether a merge closes the issues that its pull request names or is linked to. */
  closesIssues = true
  issuesPermission: 'write' | 'read' | 'none' = 'write'
  /** As a workflow's token is. It belongs to no user. */
  isAppToken = false
  readonly nodeId = 'R_1'
  /** What comes of a request for Copilot's review. GitHub has both ways of not having it. */
  copilot: 'refused' | 'ignored' | 'taken' = 'refused'
  /** By login. Anyone else can write if they have commented as a member. */
  readonly access: Record<string, 'admin' | 'write' | 'read' | 'none'> = {}
  /** By branch, who has pushed to it. Any other was pushed with the token. */
  readonly pushers: Record<string, string> = {}
  /** By owner. Each has this repository's name, and a bare repository of its own. */
  readonly forks: Record<string, { bare: string; canPush: boolean }> = {}
  /** An Enterprise Server answers under `/api/v3` and at `/api/graphql`, and nowhere else. */
  isEnterprise = false
  /** The `owner/repo` that it had before a rename or a transfer. */
  formerName: string | null = null
  private lastCommentId = 0

  constructor(
    readonly url: string,
    readonly owner: string,
    readonly repo: string,
    readonly branches: StandInBranches,
  ) {}

  get fullName(): string {
    return `${this.owner}/${this.repo}`
  }

  openIssue(fields: NewIssue = {}): StandInIssue {
    const issue = new StandInIssue(
      this.freeNumber(),
      `${this.url}/${this.fullName}`,
      () => ++this.lastCommentId,
      fields,
    )
    this.issues.push(issue)
    return issue
  }

  issueNumbered(number: number): StandInIssue | undefined {
    return this.issues.find((issue) => issue.number === number)
  }

  /** By a keyword or by a link. Neither counts unless the pull request goes into the default branch. */
  issuesClosedBy({ fields }: StandInPull): StandInIssue[] {
    if (fields.base.ref !== this.branches.defaultBranch()) return []
    const named = [...(fields.body ?? '').matchAll(CLOSING)].map(([, number]) => Number(number))
    return this.issues.filter(
      ({ number, linkedPulls }) => named.includes(number) || linkedPulls.includes(fields.number),
    )
  }

  /** Issues and pull requests draw on the same numbers. */
  private freeNumber(first = 1): number {
    let number = first
    while (this.pullNumbered(number) || this.issueNumbered(number)) number++
    return number
  }

  comment(
    pull: StandInPull,
    kind: 'inline' | 'conversation' | 'reviews',
    fields: Partial<Comment> & { body: string },
  ): Comment {
    const id = ++this.lastCommentId
    const comment = {
      id,
      html_url: `${pull.fields.html_url}#comment-${id}`,
      user: TOKEN_HOLDER,
      author_association: 'MEMBER',
      ...fields,
    }
    pull[kind].push(comment)
    return comment
  }

  requestReview({ fields, events }: StandInPull, reviewer: User): void {
    fields.requested_reviewers.push(reviewer)
    events.push({ event: 'review_requested', requested_reviewer: reviewer })
  }

  review(pull: StandInPull, review: NewReview): StandInReply {
    const { base, head } = pull.fields
    const { commit_id, body, comments = [] } = review
    const refused = pull.reviews.some(({ state, user }) => state === 'PENDING' && user.login === TOKEN_HOLDER.login)
      ? 'User can only have one pending review per pull request'
      : this.branches.brings(base.ref, head.sha, commit_id)
        ? refusalOf(review, (path) => this.branches.patchOf(base.ref, commit_id, path))
        : 'The commitOID is not part of the pull request'
    if (refused) {
      const documentation_url = 'https://docs.github.com/rest/pulls/reviews'
      return { status: 422, body: { message: 'Unprocessable Entity', errors: [refused], documentation_url } }
    }
    for (const comment of comments) this.comment(pull, 'inline', { ...comment, commit_id })
    return { status: 200, body: this.comment(pull, 'reviews', { body, commit_id, state: 'COMMENTED' }) }
  }

  mergeabilityOf({ fields, mergeability }: StandInPull): Mergeability {
    if (mergeability) return mergeability
    if (fields.state !== 'open') return { mergeable: null, mergeable_state: 'unknown' }
    const mergeable = this.branches.mergedTree(fields.base.ref, fields.head.sha) !== null
    return { mergeable, mergeable_state: mergeable ? 'clean' : 'dirty' }
  }

  merge(pull: StandInPull, { sha, merge_method = 'merge' }: { sha?: string; merge_method?: string }): StandInReply {
    const { fields } = pull
    if (fields.draft) return refuse(405, 'Pull Request is still a draft')
    if (sha && sha !== fields.head.sha) return refuse(409, 'Head branch was modified. Review and try the merge again.')
    if (!this.methods.has(merge_method)) return refuse(405, 'Such merges are not allowed on this repository.')
    const message = `${fields.title} (#${fields.number})`
    const commit =
      fields.state === 'open' &&
      this.branches.merge(fields.base.ref, fields.head.sha, message, merge_method === 'squash')
    if (!commit) return refuse(405, 'Pull Request is not mergeable')
    Object.assign(fields, { state: 'closed', merged_at: new Date().toISOString(), merge_commit_sha: commit })
    for (const issue of this.issuesClosedBy(pull))
      if (this.closesIssues && issue.fields.state === 'open') issue.close('completed', { pull: fields.number })
    return { status: 200, body: { sha: commit, merged: true, message: 'Pull Request successfully merged' } }
  }

  pullNumbered(number: number): StandInPull | undefined {
    return this.pulls.find(({ fields }) => fields.number === number)
  }

  /** It gets the lowest free number from `first` on. */
  openPull(
    {
      head,
      base,
      title,
      body,
      draft = false,
    }: {
      head: string
      base: string
      title: string
      body: string
      draft?: boolean
    },
    first = 1,
  ): StandInReply {
    if (draft && !this.allowsDrafts) return refusal('Draft pull requests are not supported in this repository.')
    const label = head.includes(':') ? head : `${this.owner}:${head}`
    if (this.pulls.some(({ fields }) => fields.state === 'open' && fields.head.label === label)) {
      return refusal(`A pull request already exists for ${label}.`)
    }
    const number = this.freeNumber(first)
    for (const { linkedBranches, linkedPulls } of this.issues.filter((issue) => issue.linkedBranches.includes(head))) {
      linkedBranches.splice(linkedBranches.indexOf(head), 1)
      linkedPulls.push(number)
    }
    const html_url = `${this.url}/${this.owner}/${this.repo}/pull/${number}`
    const refs = { head: { ref: head.replace(/.*:/, ''), label }, base: { ref: base } }
    const fields: StandInPull['fields'] = {
      number,
      node_id: `PR_${number}`,
      html_url,
      user: TOKEN_HOLDER,
      state: 'open',
      title,
      body,
      draft,
      merged_at: null,
      requested_reviewers: [],
      ...refs,
    }
    this.pulls.push({ fields, inline: [], conversation: [], reviews: [], events: [] })
    return { status: 201, body: fields }
  }
}
