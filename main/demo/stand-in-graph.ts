// The part of GitHub's GraphQL API that Slipway uses: linked branches, what closed an issue, and required checks.
import type { StandInIssue } from './stand-in-issue'
import type { StandInRepository } from './stand-in-repository'
import { connection, type GraphNode, GraphRefusal } from './stand-in-selection'
import type { Closer, StandInPull } from './stand-in-shapes'

interface NewLink {
  issueId: string
  oid: string
  name?: string | null
  repositoryId?: string | null
}

function found<T>(thing: T | undefined | false, what: string): T {
  if (!thing) throw new GraphRefusal('NOT_FOUND', `Could not resolve to ${what}.`)
  return thing
}

export class StandInGraph {
  constructor(private readonly held: StandInRepository) {}

  /** Queries and mutations alike. */
  readonly root: GraphNode = {
    repository: ({ owner, name }: { owner: string; name: string }) =>
      found(`${owner}/${name}` === this.held.fullName && this.repository(), 'a Repository'),
    node: ({ id }: { id: string }) => this.issue(this.issueWith(id)),
    markPullRequestReadyForReview: ({ input }: { input: { pullRequestId: string } }) => {
      const pull = this.held.pulls.find(({ fields }) => fields.node_id === input.pullRequestId)
      found(pull, 'a node').fields.draft = false
      return { pullRequest: { isDraft: false } }
    },
    createLinkedBranch: ({ input }: { input: NewLink }) => this.createLinkedBranch(input),
  }

  private issueWith(id: string): StandInIssue {
    return found(
      this.held.issues.find(({ fields, isDeleted }) => fields.node_id === id && !isDeleted),
      'a node',
    )
  }

  private repository(fullName = this.held.fullName): GraphNode {
    const { held } = this
    return {
      id: fullName === held.fullName ? held.nodeId : `R_${fullName}`,
      nameWithOwner: fullName,
      defaultBranchRef: () => this.ref(held.branches.defaultBranch() ?? ''),
      issue: ({ number }: { number: number }) => this.issue(this.issueWith(`I_${number}`)),
      pullRequest: ({ number }: { number: number }) => this.pull(found(held.pullNumbered(number), 'a PullRequest')),
      object: ({ oid }: { oid: string }) => this.commit(oid),
    }
  }

  /** `owner/repo:branch` names a branch of another repository. Null for a branch that was deleted. */
  private ref(branch: string): GraphNode | null {
    const [name = '', elsewhere] = branch.split(':').reverse()
    const oid = elsewhere ? '0'.repeat(40) : this.held.branches.tipOf(name)
    return oid
      ? { name, prefix: 'refs/heads/', target: this.commit(oid), repository: this.repository(elsewhere) }
      : null
  }

  private link(branch: string): GraphNode {
    return { id: `LB_${branch}`, ref: this.ref(branch) }
  }

  private issue(issue: StandInIssue): GraphNode {
    if (this.held.issuesPermission === 'none')
      throw new GraphRefusal('FORBIDDEN', 'Resource not accessible by personal access token')
    const events = issue.closers.map((closer) => ({ __typename: 'ClosedEvent', closer: () => this.closer(closer) }))
    return {
      __typename: 'Issue',
      id: issue.fields.node_id,
      number: issue.number,
      linkedBranches: connection(issue.linkedBranches.map((branch) => this.link(branch))),
      timelineItems: connection(events),
      closedByPullRequestsReferences: (given: { userLinkedOnly?: boolean; includeClosedPrs?: boolean }) => {
        const pulls = this.held.pulls.filter(
          (pull) =>
            this.held.issuesClosedBy(pull).includes(issue) &&
            (!given.userLinkedOnly || issue.linkedPulls.includes(pull.fields.number)) &&
            (given.includeClosedPrs || pull.fields.state === 'open' || pull.fields.merged_at),
        )
        return connection(pulls.map((pull) => this.pull(pull)))(given as object)
      },
    }
  }

  private closer(closer: Closer | null): GraphNode | null {
    if (!closer) return null
    return 'commit' in closer ? this.commit(closer.commit) : this.pull(found(this.held.pullNumbered(closer.pull), 'it'))
  }

  private commit(oid: string): GraphNode {
    const pulls = this.held.pulls.filter(({ fields }) => [fields.head.sha, fields.merge_commit_sha].includes(oid))
    return {
      __typename: 'Commit',
      oid,
      associatedPullRequests: (given: object) => connection(pulls.map((pull) => this.pull(pull)))(given),
      statusCheckRollup: () => this.rollup(oid),
    }
  }

  private pull({ fields }: StandInPull): GraphNode {
    const { number, html_url, merged_at, head, base } = fields
    return {
      __typename: 'PullRequest',
      id: fields.node_id,
      number,
      url: html_url,
      mergedAt: merged_at,
      state: merged_at ? 'MERGED' : fields.state.toUpperCase(),
      baseRefName: base.ref,
      headRefName: head.ref,
      headRefOid: head.sha ?? this.held.branches.tipOf(head.ref),
      body: fields.body,
      mergeCommit: fields.merge_commit_sha ? { oid: fields.merge_commit_sha } : null,
      repository: this.repository(),
    }
  }

  /** A required check that has not begun is not among these, on GitHub either. */
  private rollup(oid: string): GraphNode | null {
    const { checkRuns, statuses, requiredChecks } = this.held
    const contexts = [...new Set((statuses[oid] ?? []).map(({ context }) => context))]
    const checks = [
      ...(checkRuns[oid] ?? []).map(({ name }) => ({
        __typename: 'CheckRun',
        name,
        isRequired: requiredChecks.has(name),
      })),
      ...contexts.map((context) => ({ __typename: 'StatusContext', context, isRequired: requiredChecks.has(context) })),
    ]
    return checks.length > 0 ? { contexts: connection(checks) } : null
  }

  private createLinkedBranch({ issueId, oid, name, repositoryId }: NewLink): GraphNode {
    const { branches, canPush, nodeId } = this.held
    const issue = this.issueWith(issueId)
    found((repositoryId ?? nodeId) === nodeId, 'a node')
    if (!canPush || this.held.issuesPermission !== 'write')
      throw new GraphRefusal('FORBIDDEN', 'Resource not accessible by personal access token')
    const branch = name ?? `${issue.number}-${issue.fields.title.toLowerCase().replace(/\W+/g, '-')}`
    // For a name that is taken, GitHub links nothing and gives no error.
    if (branches.tipOf(branch)) return { issue: this.issue(issue), linkedBranch: null }
    if (!branches.create(branch, oid)) throw new GraphRefusal('UNPROCESSABLE', 'The branch could not be created.')
    issue.linkedBranches.push(branch)
    return { issue: this.issue(issue), linkedBranch: this.link(branch) }
  }
}
