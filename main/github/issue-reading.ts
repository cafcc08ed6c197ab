import type { RestEndpointMethodTypes } from '@octokit/rest'
import { UsageError } from '../../contract/errors'
import type { GitHub } from './client'
import { PAGE_SIZE } from './conditional'
import { GitHubFailure } from './failures'
import { aboutIssues } from './issue-failures'

export interface Issue {
  number: number
  nodeId: string
  title: string
  /** As it was saved, so a browser's has CRLF. Empty where GitHub has none. */
  body: string
  state: 'open' | 'closed'
  /** Such as `completed`, `not_planned`, `duplicate` or `reopened`. */
  stateReason: string | null
  labels: string[]
  assignees: string[]
  author: string
  url: string
  createdAt: string
  updatedAt: string
}

export interface IssueComment {
  id: number
  author: string
  body: string
  url: string
  createdAt: string
  /** Later than `createdAt` once anyone has edited it, and anyone with write access can. */
  updatedAt: string
}

type Issues = RestEndpointMethodTypes['issues']
type RawIssue = Issues['get']['response']['data']
type RawComment = Issues['getComment']['response']['data']

export const issueFrom = (raw: RawIssue): Issue => ({
  number: raw.number,
  nodeId: raw.node_id,
  title: raw.title,
  body: raw.body ?? '',
  state: raw.state === 'open' ? 'open' : 'closed',
  stateReason: raw.state_reason ?? null,
  labels: raw.labels.flatMap((label) => (typeof label === 'string' ? label : (label.name ?? []))),
  assignees: (raw.assignees ?? []).map(({ login }) => login),
  author: raw.user?.login ?? 'ghost',
  url: raw.html_url,
  createdAt: raw.created_at,
  updatedAt: raw.updated_at,
})

export const commentFrom = (raw: RawComment): IssueComment => ({
  id: raw.id,
  author: raw.user?.login ?? 'ghost',
  body: raw.body ?? '',
  url: raw.html_url,
  createdAt: raw.created_at,
  updatedAt: raw.updated_at,
})

/** GitHub ignores letter case in logins, labels and the names of repositories. */
export const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

const logins = new WeakMap<GitHub, string>()

/**
 * The login that owns plans and writes their records. It must be a person's or a machine user's. An app, such as the
 * one behind a workflow's GITHUB_TOKEN, cannot be an assignee, and any workflow of the repository can comment in its
 * name, so its records would prove nothing. A workflow therefore sets GH_TOKEN to a machine user's token.
 */
export async function whoAmI(github: GitHub): Promise<string> {
  const known = logins.get(github)
  if (known) return known
  try {
    const { data } = await github.ask('asking whose token this is', () => github.octokit.users.getAuthenticated())
    logins.set(github, data.login)
    return data.login
  } catch (cause) {
    if (!(cause instanceof GitHubFailure && /not accessible by integration/i.test(cause.said))) throw cause
    throw new Error(
      "The GitHub token is an app's, as a workflow's GITHUB_TOKEN is, and an app cannot be assigned an issue.\n" +
        `Set GH_TOKEN to the token of a person or a machine user who can write to ${github.fullName}.`,
      { cause },
    )
  }
}

/** It refuses a number that is a pull request's, and an issue that is missing, deleted or transferred. */
export async function readIssue(github: GitHub, number: number): Promise<Issue> {
  const { octokit, names, fullName } = github
  const { data } = await aboutIssues(github, number, () =>
    github.ask(`reading issue #${number}`, () => octokit.issues.get({ ...names, issue_number: number })),
  )
  if (data.pull_request)
    throw new UsageError(`#${number} of ${fullName} is a pull request. Give the number of an issue.`)
  // A 301 is followed unseen, and a renamed repository gives one just as a transferred issue does.
  if (data.number === number && (await github.holds(data.html_url, 'issues'))) return issueFrom(data)
  throw new Error(
    `Issue #${number} was transferred to ${data.html_url}. Work on it from a clone of that repository, or move it back.`,
  )
}

export interface IssueFilter {
  state?: 'open' | 'closed' | 'all'
  /** An issue must have them all. */
  labels?: string[]
  creator?: string
  /** No further page is read once one reaches back to this time. The first is read even if that time is wrong. */
  since?: string
  matches?: (issue: Issue) => boolean
  /** No further page is read once this many have been found. */
  most?: number
}

/** The latest to change first, with no pull requests. GitHub's search lags behind writes, so it is never used. */
export function listIssues(
  github: GitHub,
  { state = 'open', labels, creator, since, matches = () => true, most = Infinity }: IssueFilter = {},
): Promise<Issue[]> {
  const { octokit, names } = github
  const query = { ...names, state, labels: labels?.join(), creator, per_page: PAGE_SIZE }
  return aboutIssues(github, null, () =>
    github.ask('listing the issues', async () => {
      // By number, since an issue that changes meanwhile can show on two pages.
      const found = new Map<number, Issue>()
      for await (const page of octokit.paginate.iterator(octokit.issues.listForRepo, { ...query, sort: 'updated' })) {
        const issues = page.data.filter((raw) => !raw.pull_request).map(issueFrom)
        for (const issue of issues.filter(matches)) found.set(issue.number, issue)
        const oldest = page.data.at(-1)?.updated_at
        if (found.size >= most || (since && oldest && Date.parse(oldest) < Date.parse(since))) break
      }
      return [...found.values()].slice(0, most)
    }),
  )
}

/** From every page, oldest first. */
export async function listIssueComments(github: GitHub, number: number): Promise<IssueComment[]> {
  const { octokit, names } = github
  const comments = await aboutIssues(github, number, () =>
    github.ask(`reading the comments of issue #${number}`, () =>
      octokit.paginate(octokit.issues.listComments, { ...names, issue_number: number, per_page: PAGE_SIZE }),
    ),
  )
  return comments.map(commentFrom)
}
