import { setTimeout as sleep } from 'node:timers/promises'
import type { PullReview, PullStanding } from '../../contract/pull'
import { MERGE_METHODS, type MergeMethod } from '../../contract/pull-rules'
import { readChecks } from './checks'
import { type GitHub, mayPush } from './client'
import { listReviews, type PullDetail, readPull } from './pulls'

// Asking starts GitHub's search for conflicts, and a pull request shows a push a moment after its branch does.
const CATCH_UP_MS = 1000
// A review travels with every copy of its card. The rest is a click away.
const BODY_CHARS = 10_000

const REVIEW_STATES: Record<string, PullReview['state']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  COMMENTED: 'commented',
  DISMISSED: 'dismissed',
}

/** `pushed` is the commit that Slipway last pushed to the pull request's branch, or null if it has pushed none. */
export async function readStanding(github: GitHub, number: number, pushed: string | null): Promise<PullStanding> {
  let pull = await readPull(github, number)
  if (pull.state === 'open' && (pull.mergeability === 'unknown' || pull.head !== (pushed ?? pull.head))) {
    await sleep(CATCH_UP_MS)
    pull = await readPull(github, number)
  }
  const { url, state, draft, head, base, mergeability, awaitedReviewers } = pull
  const known = {
    ...{ number, url, state, draft, head, base, mergeability, awaitedReviewers },
    isOwnHead: head === (pushed ?? head),
    readAt: new Date().toISOString(),
  }
  // A checkout can hold hundreds of changes that merged long ago, and each should cost one request.
  if (pushed === null && state !== 'open')
    return { ...known, methods: [], defaultBranch: base, checks: [], hasHiddenChecks: false, reviews: [] }
  return {
    ...known,
    ...(await readMergeRules(github)),
    ...(await readChecks(github, head)),
    reviews: await readReviews(github, pull),
  }
}

async function readMergeRules(github: GitHub): Promise<Pick<PullStanding, 'methods' | 'defaultBranch' | 'isReadOnly'>> {
  const data = await github.readRepository()
  // GitHub leaves these out for some tokens. It then has the last word at the merge.
  const allows: Record<MergeMethod, boolean | undefined> = {
    merge: data.allow_merge_commit,
    squash: data.allow_squash_merge,
    rebase: data.allow_rebase_merge,
  }
  const methods = MERGE_METHODS.filter((method) => allows[method] !== false)
  return { methods, defaultBranch: data.default_branch, ...(!mayPush(data.permissions) && { isReadOnly: true }) }
}

/** Each reviewer's latest. As on GitHub, a later comment does not take back an approval or a request for changes. */
async function readReviews(github: GitHub, { number, author }: PullDetail): Promise<PullReview[]> {
  const latest = new Map<string, PullReview>()
  for (const { user, state: said, body, html_url, commit_id } of await listReviews(github, number)) {
    const reviewer = user?.login ?? 'ghost'
    const state = REVIEW_STATES[said]
    // GitHub files each of the author's replies in a thread as a review with no text.
    if (!state || (reviewer === author && !body)) continue
    const earlier = latest.get(reviewer)?.state
    if (state === 'commented' && (earlier === 'approved' || earlier === 'changes-requested')) continue
    const text = body.length > BODY_CHARS ? `${body.slice(0, BODY_CHARS)}…` : body
    latest.set(reviewer, { reviewer, state, body: text, url: html_url, commit: commit_id })
  }
  return [...latest.values()]
}
