// Posts a review's confirmed findings to a pull request, as one review. GitHub itself says what is there already.
import type { Delivery, Posting, PostPreview } from '../../../contract/delivery'
import type { KeptFinding, RuledReview } from '../../../contract/kept-review'
import { count } from '../../../contract/words'
import type { Repository } from '../../git/repository'
import { GitHubFailure } from '../../github/failures'
import { listReviews } from '../../github/pulls'
import { digestOf } from '../../store/files'
import { anchorOf, composeReview, marksIn, wordsOf } from './compose'
import { confirmedIn, noteDelivery, requireAsShown } from './record'
import { groundOf, headNote, reachTarget, type Target } from './target'

const OPENING = 'A model raised these findings in a Slipway review, and the person who posts them has confirmed each.'

interface Posted {
  html_url: string
  body: string
  submitted_at?: string
}

/** The same in a later review that finds the same. Its id would not do, since gaps among ids tell of other findings. */
const markOf = ({ fingerprint, issue }: KeptFinding): string => digestOf([fingerprint, issue]).slice(0, 12)

function deliveryIn(posted: Posted, review: RuledReview, { pull }: Target): Delivery {
  const marks = new Set(marksIn(posted.body))
  const findings = review.findings.filter((finding) => marks.has(markOf(finding))).map(({ id }) => id)
  const at = posted.submitted_at ?? new Date().toISOString()
  return { to: 'pull', number: pull.number, url: posted.html_url, findings, at }
}

async function prepare(
  repository: Repository,
  review: RuledReview,
  posting: Posting,
): Promise<{ target: Target; preview: PostPreview }> {
  const confirmed = confirmedIn(review)
  const target = await reachTarget(repository, review, posting.pull)
  const { github, pull } = target
  const earlier = (await listReviews(github, pull.number)).map((posted) => deliveryIn(posted, review, target))
  // A crash can come between a post and its record.
  for (const delivery of earlier) noteDelivery(repository.places, review.id, delivery)
  const posted = new Set(earlier.flatMap(({ findings }) => findings))
  const fresh = confirmed.filter(({ id }) => !posted.has(id))

  const [pin] = review.pins
  const ground = await groundOf(repository, review, target)
  const aboutHead = headNote(ground, pin, pull)
  const remarks = fresh.map((finding) => ({
    finding,
    mark: markOf(finding),
    text: wordsOf(finding, review.rulings[finding.id]?.comment),
    anchor: posting.inBody ? null : anchorOf(finding, ground.files),
  }))
  const { body, comments, taken } = composeReview(remarks, `${OPENING} ${aboutHead}`.trim())
  const [already, inBody, over] = [
    confirmed.length - fresh.length,
    taken.length - comments.length,
    fresh.length - taken.length,
  ]
  const notes = [
    aboutHead,
    already > 0 && `Already on #${pull.number}, and not posted again: ${count(already, 'finding')}.`,
    inBody > 0 &&
      !posting.inBody &&
      `In the body, for want of a line comment in this diff: ${count(inBody, 'finding')}.`,
    over > 0 && `One review has no room for ${count(over, 'more finding')}. Post again afterwards, and they follow.`,
  ].filter((note): note is string => Boolean(note))
  const sent = { pull: { number: pull.number, url: pull.url }, commit: ground.commit, body, comments }
  const findings = taken.map(({ finding }) => finding.id)
  return { target, preview: { ...sent, findings, notes, digest: digestOf(sent) } }
}

export const previewPost = async (
  repository: Repository,
  review: RuledReview,
  posting: Posting,
): Promise<PostPreview> => (await prepare(repository, review, posting)).preview

export async function post(
  repository: Repository,
  review: RuledReview,
  posting: Posting & { digest: string },
): Promise<Delivery | null> {
  const { target, preview } = await prepare(repository, review, posting)
  if (preview.findings.length === 0) return null
  requireAsShown(preview, posting.digest)
  const { github, pull } = target
  const { commit, body, comments } = preview
  const [mark = ''] = marksIn(body)
  // A comment neither approves nor blocks, and is the one kind that GitHub takes on a person's own pull request.
  const fields = { pull_number: pull.number, commit_id: commit, event: 'COMMENT', body, comments } as const
  const posted = await github
    .ensure<Posted>(
      'posting the review',
      async () => (await listReviews(github, pull.number)).find((each) => marksIn(each.body).includes(mark)),
      async (options) => (await github.octokit.pulls.createReview({ ...github.names, ...fields, ...options })).data,
    )
    .catch((error: unknown) => {
      throw explainRefusal(error, preview)
    })
  const delivery = deliveryIn(posted, review, target)
  noteDelivery(repository.places, review.id, delivery)
  return delivery
}

function explainRefusal(cause: unknown, { pull }: PostPreview): unknown {
  if (!(cause instanceof GitHubFailure) || cause.status !== 422) return cause
  const advice = /pending review/i.test(cause.said)
    ? `You have a review in progress there. Submit or discard it at ${pull.url}, then post again.`
    : /\b(line|path|position|diff|hunk)\b/i.test(cause.said)
      ? 'Its diff is not the one that git shows, or is too large for line comments. Post with everything in the body (--in-body).'
      : 'Put right what it names, or wait a minute, then post again.'
  return new Error(`GitHub refused the review, so nothing was posted: ${cause.said}\n${advice}`, { cause })
}
