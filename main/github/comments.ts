import type { PullComment } from '../store/change-record'
import type { GitHub } from './client'
import type { PullDetail } from './pulls'

export interface OpenComment extends PullComment {
  /** From someone with a part in the repository, or an app that they installed. */
  trusted: boolean
}

interface RawComment {
  id: number
  body?: string | null
  html_url: string
  user: { login: string; type: string } | null
  author_association?: string
  in_reply_to_id?: number
  path?: string
  line?: number | null
}

const INSIDERS = ['OWNER', 'MEMBER', 'COLLABORATOR']
// fab-kit's replies begin the same way, so neither tool answers what the other has.
const REPLY_OPENING = /^(Fixed|Deferred|Skipped) —/
const REPLY_MARK = '<!-- slipway-reply:'
const PAGE = { per_page: 100 }

/** A reply outside a thread has nothing but this to tie it to its comment. */
const markFor = (key: string): string => `${REPLY_MARK}${key} -->`

const inlineComments = ({ octokit, names }: GitHub, pull: number): Promise<RawComment[]> =>
  octokit.paginate(octokit.pulls.listReviewComments, { ...names, pull_number: pull, ...PAGE })

const conversationComments = ({ octokit, names }: GitHub, pull: number): Promise<RawComment[]> =>
  octokit.paginate(octokit.issues.listComments, { ...names, issue_number: pull, ...PAGE })

function replyTo({ kind, id, key }: PullComment, posted: RawComment[]): RawComment | undefined {
  return posted.find(({ body, in_reply_to_id }) =>
    kind === 'inline' ? in_reply_to_id === id && REPLY_OPENING.test(body ?? '') : body?.includes(markFor(key)),
  )
}

/** Every comment that opens a thread, and every review's summary, that has no answer yet. */
export function openComments(github: GitHub, pull: PullDetail): Promise<OpenComment[]> {
  const { octokit, names } = github
  return github.ask('reading the comments', async () => {
    const inline = await inlineComments(github, pull.number)
    const reviews = await octokit.paginate(octokit.pulls.listReviews, { ...names, pull_number: pull.number, ...PAGE })
    const conversation = pull.conversationComments > 0 ? await conversationComments(github, pull.number) : []
    const unanswered = (kind: PullComment['kind'], raws: RawComment[], replies: RawComment[]): OpenComment[] =>
      raws
        .filter(({ body, in_reply_to_id }) => body?.trim() && !in_reply_to_id && !body.includes(REPLY_MARK))
        .map((raw) => fromRaw(kind, raw))
        .filter((comment) => !replyTo(comment, replies))
    return [
      ...unanswered('inline', inline, inline),
      ...unanswered(
        'review',
        reviews.filter(({ state }) => state !== 'PENDING' && state !== 'DISMISSED'),
        conversation,
      ),
      ...unanswered('conversation', conversation, conversation),
    ]
  })
}

function fromRaw(kind: PullComment['kind'], raw: RawComment): OpenComment {
  return {
    key: `${kind}-${raw.id}`,
    kind,
    id: raw.id,
    author: raw.user?.login ?? 'ghost',
    body: raw.body ?? '',
    url: raw.html_url,
    path: raw.path ?? null,
    line: raw.line ?? null,
    trusted: INSIDERS.includes(raw.author_association ?? '') || raw.user?.type === 'Bot',
  }
}

export async function ensureReply(github: GitHub, pull: number, comment: PullComment, text: string): Promise<void> {
  const { octokit, names } = github
  const inThread = comment.kind === 'inline'
  await github.ensure<unknown>(
    'replying to a comment',
    async () => {
      const posted = await (inThread ? inlineComments : conversationComments)(github, pull)
      const deleted = inThread && !posted.some(({ id }) => id === comment.id)
      return deleted || replyTo(comment, posted)
    },
    (options) =>
      inThread
        ? octokit.pulls.createReplyForReviewComment({
            ...names,
            pull_number: pull,
            comment_id: comment.id,
            body: text,
            ...options,
          })
        : octokit.issues.createComment({
            ...names,
            issue_number: pull,
            body: `${text}\n\nIn reply to ${comment.url}\n${markFor(comment.key)}`,
            ...options,
          }),
  )
}
