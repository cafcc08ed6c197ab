import type { ReactNode } from 'react'
import type { Review } from '../../contract/review'
import { go } from '../places/place'

/** Follows the sentence that says that a review ran no tests. */
export function SetVerify({ review }: { review: Pick<Review, 'verify'> }): ReactNode {
  return (
    review.verify.length === 0 && (
      <button type="button" className="quiet" onClick={() => go({ screen: 'settings' })}>
        <u>Set one in Settings</u>
      </button>
    )
  )
}
