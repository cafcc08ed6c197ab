// A review that can give no verdict ends the loop. It is no pass, and no repair could answer it.
import { NeedsPerson } from '../../../contract/errors'
import type { ChangeRun } from '../../pipeline/change-run'
import { ReviewBlocked } from '../../review/review'
import { track } from '../../store/tracking'
import { UnusableAnswer } from '../../workers/job'

/** Keeps what the record will say, and throws on. */
export function noteBlockedReview({ record }: ChangeRun, error: unknown): never {
  const { tracked, reviews } = record.data
  if (!tracked || !(error instanceof ReviewBlocked || error instanceof UnusableAnswer)) throw error
  const reason =
    error instanceof ReviewBlocked ? error.reason : `The answer was unusable, even after a correction: ${error.reason}`
  const blocked = { at: new Date().toISOString(), reason, reviewCount: reviews.length }
  track({ record }, { blockedReviews: [...tracked.blockedReviews, blocked] })
  throw error instanceof NeedsPerson ? error : new NeedsPerson({ kind: 'attention', message: error.message })
}
