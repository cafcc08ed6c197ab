import type { PullComment } from '../store/comments'
import type { GitHub } from './client'
import { type Commenter, doubterFor, isCopilot, isInsider } from './commenters'
import { PAGE_SIZE } from './conditional'
import { listReviews, type PullDetail } from './pulls'

export interface OpenComment extends PullComment {
  /** From someone with write access, or from a bot that was asked for a review or is listed. */
  trusted: boolean
  /** Why it is not trusted. */
  doubt: string | null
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

// fab-kit's replies begin the same way, so neither tool answers what the other has.
const REPLY_OPENING = /^(Fixed|Deferred|Skipped) —/
const REPLY_MARK = '<!-- slipway-reply:'
const MARKED_KEY = new RegExp(`${REPLY_MARK}([\\w-]+) -->`)

/** A reply outside a thread has nothing but this to tie it to its comment. */
const markFor = (key: string): string => `${REPLY_MARK}${key} -->`

const inlineComments = ({ octokit, names }: GitHub, pull: number): Promise<RawComment[]> =>
  octokit.paginate(octokit.pulls.listReviewComments, { ...names, pull_number: pull, per_page: PAGE_SIZE })

const conversationComments = ({ octokit, names }: GitHub, pull: number): Promise<RawComment[]> =>
  octokit.paginate(octokit.issues.listComments, { ...names, issue_number: pull, per_page: PAGE_SIZE })

/** The key of the comment that this one answers, if it is an answer. */
function answeredBy(kind: PullComment['kind'], { body, in_reply_to_id }: RawComment): string | undefined {
  if (kind !== 'inline') return MARKED_KEY.exec(body ?? '')?.[1]
  return in_reply_to_id && REPLY_OPENING.test(body ?? '') ? `inline-${in_reply_to_id}` : undefined
}

interface Sieve {
  /** Those whose comments need no yes, besides any that were asked for a review. */
  bots?: string[]
  /** Spares the look-up of an author whose comment has been dealt with. */
  isNew?: (comment: PullComment) => boolean
}

/** Every comment that opens a thread, and every review's summary, that has no answer yet. */
export function openComments(
  github: GitHub,
  pull: PullDetail,
  { bots = [], isNew = () => true }: Sieve = {},
): Promise<OpenComment[]> {
  return github.ask('reading the comments', async () => {
    const inline = await inlineComments(github, pull.number)
    const reviews = await listReviews(github, pull.number)
    const conversation = pull.conversationComments > 0 ? await conversationComments(github, pull.number) : []
    // Copilot's summary only retells the change. What it asks for is in its line comments.
    const summaries = reviews.filter(
      ({ state, user }) => state !== 'PENDING' && state !== 'DISMISSED' && !isCopilot(user?.login ?? ''),
    )
    // A passer-by who writes "Fixed —" under a reviewer's comment has not answered it.
    const mayAnswer = (who: Commenter): boolean => who.login === pull.author || who.isBot || isInsider(who)
    const answersIn = (kind: PullComment['kind'], raws: RawComment[]): string[] =>
      raws.filter((raw) => mayAnswer(commenterOf(raw))).flatMap((raw) => answeredBy(kind, raw) ?? [])
    const answered = new Set([...answersIn('inline', inline), ...answersIn('conversation', conversation)])

    const doubtAbout = doubterFor(github, pull.number, bots)
    const open: OpenComment[] = []
    const kinds: [PullComment['kind'], RawComment[]][] = [
      ['inline', inline],
      ['review', summaries],
      ['conversation', conversation],
    ]
    for (const [kind, raws] of kinds) {
      for (const raw of raws) {
        const comment = fromRaw(kind, raw)
        const opensThread = comment.body.trim() && !raw.in_reply_to_id && !comment.body.includes(REPLY_MARK)
        if (!opensThread || answered.has(comment.key) || !isNew(comment)) continue
        const doubt = await doubtAbout(commenterOf(raw))
        open.push({ ...comment, trusted: doubt === null, doubt })
      }
    }
    return open
  })
}

const commenterOf = ({ user, author_association }: RawComment): Commenter => ({
  login: user?.login ?? 'ghost',
  isBot: user?.type === 'Bot',
  association: author_association ?? 'NONE',
})

function fromRaw(kind: PullComment['kind'], raw: RawComment): PullComment {
  return {
    key: `${kind}-${raw.id}`,
    kind,
    id: raw.id,
    author: commenterOf(raw).login,
    body: raw.body ?? '',
    url: raw.html_url,
    path: raw.path ?? null,
    line: raw.line ?? null,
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
      return deleted || posted.find((raw) => answeredBy(comment.kind, raw) === comment.key)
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
