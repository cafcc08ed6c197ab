// Each of these can be cut off and run again. None checks who owns the issue: that is for the caller.
import { LIMITS } from '../../contract/limits'
import type { GitHub } from './client'
import { GitHubFailure } from './failures'
import { aboutIssues } from './issue-failures'
import {
  commentFrom,
  isSameName,
  type Issue,
  type IssueComment,
  issueFrom,
  listIssueComments,
  listIssues,
  readIssue,
  whoAmI,
} from './issue-reading'

// This machine's clock and GitHub's need not agree.
const CLOCK_SLACK_MS = 24 * 60 * 60_000

/** A mark that GitHub does not show. */
export const hiddenId = (id: string): string => `<!-- slipway-id: ${id} -->`

export interface MarkedText {
  body: string
  /** What finds it again, such as a `hiddenId`. It is added as the last line of a body that lacks it. */
  mark: string
}

function withinLimit(body: string): string {
  if (body.length <= LIMITS.pullBodyChars) return body
  throw new Error(
    `GitHub takes ${LIMITS.pullBodyChars} characters at most, and this text has ${body.length}. Shorten it.`,
  )
}

const marked = ({ body, mark }: MarkedText): string =>
  withinLimit(body.includes(mark) ? body : `${body.trimEnd()}\n\n${mark}`)

/** Anyone can copy a mark, so it counts only in what this login wrote. */
const isOurs = (text: { author: string; body: string }, login: string, mark: string): boolean =>
  isSameName(text.author, login) && text.body.includes(mark)

const has = (names: string[], name: string): boolean => names.some((each) => isSameName(each, name))

const dropped = (github: GitHub, what: string): Error =>
  new Error(
    `GitHub did not ${what}. It drops that silently for a token with no write access to ${github.fullName}. Use one that has it.`,
  )

/**
 * Opens an issue that has these labels and is assigned to the token's login, unless that login has opened one with
 * the mark. `since` is a time before the first attempt, and spares a look through older issues.
 */
export async function ensureIssue(
  github: GitHub,
  { title, labels, since, ...text }: MarkedText & { title: string; labels: string[]; since?: string },
): Promise<Issue> {
  const { octokit, names } = github
  const login = await whoAmI(github)
  const fields = { ...names, title, body: marked(text), labels, assignees: [login] }
  const filter = {
    ...({ state: 'all', creator: login, most: 1 } as const),
    since: since && new Date(Date.parse(since) - CLOCK_SLACK_MS).toISOString(),
    matches: (issue: Issue) => isOurs(issue, login, text.mark),
  }
  const issue = await aboutIssues(github, null, () =>
    github.ensure(
      'opening the issue',
      async () => (await listIssues(github, filter))[0],
      async (options) => issueFrom((await octokit.issues.create({ ...fields, ...options })).data),
    ),
  )
  // One that was found again may have been relabelled, handed over or closed since, and is then left as it is.
  const isBare = issue.state === 'open' && issue.assignees.length === 0
  if (!isBare) return issue
  return changeLabels(github, await assignIssue(github, issue, login), { add: issue.labels.length > 0 ? [] : labels })
}

/** An issue must have a title, so this opens none. */
export const checkMayOpenIssues = (github: GitHub): Promise<void> =>
  aboutIssues(github, null, () =>
    github.checkPermission('checking that the token may open an issue', () =>
      github.octokit.issues.create({ ...github.names, title: '' }),
    ),
  )

/** Sending the same fields twice does no harm, so Octokit's own retry will do. */
async function update(
  github: GitHub,
  number: number,
  doing: string,
  fields: { body: string } | { state: 'closed'; state_reason: 'completed' | 'not_planned' },
): Promise<Issue> {
  const { data } = await aboutIssues(github, number, () =>
    github.ask(doing, () => github.octokit.issues.update({ ...github.names, issue_number: number, ...fields })),
  )
  return issueFrom(data)
}

/** GitHub has no compare-and-swap: read the issue just before. It returns the issue as GitHub then has it. */
export const writeIssueBody = async (github: GitHub, number: number, body: string): Promise<Issue> =>
  update(github, number, `editing issue #${number}`, { body: withinLimit(body) })

/** One that is closed already keeps its reason. */
export const closeIssue = async (github: GitHub, issue: Issue, reason: 'completed' | 'not_planned'): Promise<Issue> =>
  issue.state === 'closed'
    ? issue
    : update(github, issue.number, `closing issue #${issue.number}`, { state: 'closed', state_reason: reason })

/** Posts the comment, unless the token's login has posted one with the mark. */
export async function ensureIssueComment(github: GitHub, number: number, text: MarkedText): Promise<IssueComment> {
  const fields = { ...github.names, issue_number: number, body: marked(text) }
  const login = await whoAmI(github)
  return aboutIssues(github, number, () =>
    github.ensure(
      `commenting on issue #${number}`,
      async () => (await listIssueComments(github, number)).find((comment) => isOurs(comment, login, text.mark)),
      async (options) => commentFrom((await github.octokit.issues.createComment({ ...fields, ...options })).data),
    ),
  )
}

export async function editIssueComment(github: GitHub, commentId: number, body: string): Promise<IssueComment> {
  const fields = { ...github.names, comment_id: commentId, body: withinLimit(body) }
  const { data } = await aboutIssues(github, null, () =>
    github.ask('editing a comment', () => github.octokit.issues.updateComment(fields)),
  )
  return commentFrom(data)
}

/**
 * Writes only what differs from `issue`, and leaves other labels alone. It adds first, so that a cut leaves a plan with
 * a label too many and not with none. GitHub makes a label that the repository lacks.
 */
export async function changeLabels(
  github: GitHub,
  issue: Issue,
  { add = [], remove = [] }: { add?: string[]; remove?: string[] },
): Promise<Issue> {
  const { number } = issue
  const labels = add.filter((name) => !has(issue.labels, name))
  const unwanted = issue.labels.filter((name) => has(remove, name) && !has(add, name))
  if (labels.length + unwanted.length === 0) return issue
  const { issues } = github.octokit
  const place = { ...github.names, issue_number: number }
  const doing = `labelling issue #${number}`
  await aboutIssues(github, number, async () => {
    if (labels.length > 0) await github.ask(doing, () => issues.addLabels({ ...place, labels }))
    for (const name of unwanted)
      await github.ask(doing, () => issues.removeLabel({ ...place, name })).catch(unlessGoneAlready)
  })
  const after = await readIssue(github, number)
  const wrong = [
    ...labels.filter((name) => !has(after.labels, name)),
    ...unwanted.filter((name) => has(after.labels, name)),
  ]
  if (wrong.length > 0) throw dropped(github, `change the label ${wrong.join(' or ')} on issue #${number}`)
  return after
}

function unlessGoneAlready(error: unknown): void {
  if (!(error instanceof GitHubFailure && error.status === 404)) throw error
}

/** Adds an assignee and removes none. The issue that it returns shows anyone who was assigned at the same moment. */
export async function assignIssue(github: GitHub, issue: Issue, login: string): Promise<Issue> {
  const { number } = issue
  if (has(issue.assignees, login)) return issue
  await aboutIssues(github, number, () =>
    github.ask(`assigning issue #${number}`, () =>
      github.octokit.issues.addAssignees({ ...github.names, issue_number: number, assignees: [login] }),
    ),
  )
  const after = await readIssue(github, number)
  if (!has(after.assignees, login)) throw dropped(github, `assign issue #${number} to ${login}`)
  return after
}
