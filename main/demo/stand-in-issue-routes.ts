import { LIMITS } from '../../contract/limits'
import { type Exchange, NOT_FOUND, paged, refuse, type StandInReply } from './stand-in-exchange'
import type { NewIssue, StandInIssue } from './stand-in-issue'
import type { StandInRepository } from './stand-in-repository'
import { type IssueFields, type StandInPull, TOKEN_HOLDER } from './stand-in-shapes'

const ISSUES = '/repos/{owner}/{repo}/issues'
const ISSUE = `${ISSUES}/{issue_number}`

type Route = (exchange: Exchange) => StandInReply
type Edit = NewIssue & Partial<Pick<IssueFields, 'state' | 'state_reason'>>

const SWITCHED_OFF = refuse(410, 'Issues are disabled for this repo')

/** REST takes every pull request for an issue too. */
function asIssue({ fields }: StandInPull): IssueFields & { pull_request: object } {
  const { number, node_id, html_url, user, title, body, state, merged_at } = fields
  const never = new Date(0).toISOString()
  return {
    number,
    node_id,
    html_url,
    user,
    title,
    body,
    state,
    state_reason: null,
    locked: false,
    labels: [],
    assignees: [],
    created_at: never,
    updated_at: never,
    pull_request: { html_url, merged_at },
  }
}

function listed({ issues, pulls, hasIssues }: StandInRepository, url: URL): IssueFields[] {
  const { state = 'open', labels, creator, since = '', sort } = Object.fromEntries(url.searchParams)
  const wanted = labels?.toLowerCase().split(',') ?? []
  const time = sort === 'updated' ? 'updated_at' : 'created_at'
  const present = issues.filter(({ isDeleted }) => hasIssues && !isDeleted).map(({ fields }) => fields)
  return [...present, ...pulls.map(asIssue)]
    .filter((each) => [each.state, 'all'].includes(state) && each.updated_at >= since)
    .filter((each) => !creator || each.user.login === creator)
    .filter((each) => wanted.every((label) => each.labels.some(({ name }) => name.toLowerCase() === label)))
    .sort((a, b) => b[time].localeCompare(a[time]))
}

/** `ofPulls` answers where the number is a pull request's. */
export function issueRoutes(repository: StandInRepository, ofPulls: Record<string, Route>): Record<string, Route> {
  const guarded =
    (route: Route): Route =>
    (exchange) => {
      const isWrite = !exchange.route.startsWith('GET')
      if (repository.issuesPermission === 'none' || (isWrite && repository.issuesPermission === 'read'))
        return refuse(403, 'Resource not accessible by personal access token')
      const isTooLong = ((exchange.body as NewIssue | undefined)?.body?.length ?? 0) > LIMITS.pullBodyChars
      return isTooLong ? refuse(422, 'Body is too long (maximum is 65536 characters)') : route(exchange)
    }
  const onIssue =
    (answer: (issue: StandInIssue, exchange: Exchange) => StandInReply): Route =>
    (exchange) => {
      const number = Number(exchange.params.issue_number)
      const [pull, issue] = [repository.pullNumbered(number), repository.issueNumbered(number)]
      if (pull && exchange.route === `GET ${ISSUE}`) return { status: 200, body: asIssue(pull) }
      if (pull) return ofPulls[exchange.route]?.(exchange) ?? NOT_FOUND
      if (!repository.hasIssues) return SWITCHED_OFF
      if (!issue) return NOT_FOUND
      return issue.isDeleted ? refuse(410, 'This issue was deleted') : guarded(() => answer(issue, exchange))(exchange)
    }
  /** Without push access, GitHub drops labels and assignees and says nothing. */
  const allowed = ({ labels, assignees, ...texts }: NewIssue): NewIssue =>
    repository.canPush ? { ...texts, labels, assignees } : texts

  return {
    'GET /user': () =>
      repository.isAppToken
        ? refuse(403, 'Resource not accessible by integration')
        : { status: 200, body: TOKEN_HOLDER },
    [`GET ${ISSUES}`]: guarded(({ url }) => paged(url, listed(repository, url))),
    [`POST ${ISSUES}`]: guarded(({ body }) => {
      if (!repository.hasIssues) return SWITCHED_OFF
      if (!(body as NewIssue).title) return refuse(422, "Title can't be blank")
      const { fields } = repository.openIssue({ ...allowed(body as NewIssue), author: TOKEN_HOLDER.login })
      return { status: 201, body: fields }
    }),
    [`GET ${ISSUES}/comments/{comment_id}`]: guarded(({ params }) => {
      const body = repository.issues
        .flatMap(({ comments }) => comments)
        .find(({ id }) => id === Number(params.comment_id))
      return body ? { status: 200, body } : NOT_FOUND
    }),
    [`PATCH ${ISSUES}/comments/{comment_id}`]: guarded(({ params, body }) => {
      for (const issue of repository.issues) {
        const comment = issue.comments.find(({ id }) => id === Number(params.comment_id))
        if (comment) return { status: 200, body: issue.editComment(comment, (body as { body: string }).body) }
      }
      return NOT_FOUND
    }),
    [`GET ${ISSUE}`]: onIssue(({ fields }) => ({ status: 200, body: fields })),
    [`PATCH ${ISSUE}`]: onIssue((issue, { body }) => {
      const { state, state_reason, ...rest } = body as Edit
      issue.edit(allowed(rest))
      if (state === 'closed') issue.close(state_reason)
      if (state === 'open' && issue.fields.state === 'closed') issue.reopen()
      return { status: 200, body: issue.fields }
    }),
    [`GET ${ISSUE}/comments`]: onIssue(({ comments }, { url }) => paged(url, comments)),
    [`POST ${ISSUE}/comments`]: onIssue((issue, { body }) =>
      issue.fields.locked && !repository.canPush
        ? refuse(403, 'Unable to create comment because issue is locked.')
        : { status: 201, body: issue.comment((body as { body: string }).body) },
    ),
    [`POST ${ISSUE}/labels`]: onIssue((issue, { body }) => {
      issue.edit(allowed({ labels: [...issue.labels, ...(body as { labels: string[] }).labels] }))
      return { status: 200, body: issue.fields.labels }
    }),
    [`DELETE ${ISSUE}/labels/{name}`]: onIssue((issue, { params: { name = '' } }) => {
      const labels = issue.labels.filter((label) => label.toLowerCase() !== decodeURIComponent(name).toLowerCase())
      if (labels.length === issue.labels.length) return refuse(404, 'Label does not exist')
      issue.edit(allowed({ labels }))
      return { status: 200, body: issue.fields.labels }
    }),
    [`POST ${ISSUE}/assignees`]: onIssue((issue, { body }) => {
      issue.edit(allowed({ assignees: [...issue.assignees, ...(body as { assignees: string[] }).assignees] }))
      return { status: 201, body: issue.fields }
    }),
  }
}
