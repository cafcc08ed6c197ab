// What must be known before anything is written to an issue: which repository, as whom, and whose issue it is.
import { UsageError } from '../../contract/errors'
import { listSome } from '../../contract/words'
import { routeOf } from '../git/remote'
import type { Repository } from '../git/repository'
import { type GitHub, mayPush, reachGitHub } from '../github/client'
import { howToSetToken } from '../github/connection'
import { assignIssue, isSameName, type Issue, whoAmI } from '../github/issues'

export interface Reach {
  github: GitHub
  remote: string
  /** Whose token it is. */
  login: string
  /** As `owner/repo`, under the name that it has now. The client uses that name too. */
  fullName: string
  nodeId: string
  defaultBranch: string
  isPublic: boolean
  hasIssues: boolean
  /** Without this, GitHub drops an issue's labels and assignees, and does not say so. */
  canPush: boolean
}

export async function reachIssues(repository: Repository, remote: string | null, signal?: AbortSignal): Promise<Reach> {
  const reached = await reachGitHub(repository.git, remote, signal)
  if (!remote || !reached) {
    const found = remote ? `The remote ${remote} is not on GitHub` : 'This repository has no remote'
    throw new UsageError(`${found}, so it has no issues to work with. Add a remote that is on GitHub, then try again.`)
  }
  const github = reached.client
  if (!github) throw new Error(`Issues need a GitHub token, and there is none. ${howToSetToken(reached.repository)}`)

  const [login, data] = await Promise.all([whoAmI(github), github.readRepository()])
  return {
    github,
    remote,
    login,
    fullName: github.fullName,
    nodeId: data.node_id,
    defaultBranch: data.default_branch,
    isPublic: data.private === false,
    hasIssues: data.has_issues !== false,
    canPush: mayPush(data.permissions),
  }
}

/** For work that starts from an issue, where no change has a remote on record. */
export const reachOwnIssues = async (repository: Repository): Promise<Reach> =>
  reachIssues(repository, (await routeOf(repository.git))?.remote ?? null)

/** For whatever is about to write. Reading needs neither. */
export function requireWritable({ fullName, login, hasIssues, canPush }: Reach): void {
  if (!hasIssues) throw new Error(`${fullName} has issues turned off. Turn them on in its settings, then try again.`)
  if (canPush) return
  throw new Error(
    `${login} has no write access to ${fullName}, so GitHub would drop the plan's labels and its assignee. Use a token that has.`,
  )
}

/** An issue with no assignee passes: the next write takes it. */
export function requireOwned(issue: Pick<Issue, 'number' | 'url' | 'assignees'>, login: string): void {
  const others = issue.assignees.filter((each) => !isSameName(each, login))
  if (others.length === 0) return
  const found =
    others.length < issue.assignees.length
      ? `#${issue.number} is assigned to ${listSome(others)} as well as to ${login}, and a plan has one owner`
      : `#${issue.number} is assigned to ${listSome(others)}, not to ${login}`
  throw new Error(
    `${found}, so Slipway leaves it as it is.\nTo take it over, make ${login} its only assignee at ${issue.url}, then try again.`,
  )
}

/** Two who take it at the same moment are both assigned, and both must stop. */
export async function takeIssue({ github, login }: Reach, issue: Issue): Promise<Issue> {
  requireOwned(issue, login)
  const taken = await assignIssue(github, issue, login)
  requireOwned(taken, login)
  return taken
}
