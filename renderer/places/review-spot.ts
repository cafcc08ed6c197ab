import { createStore } from '../kit/store'
import { go } from './place'

export type ReviewsView = 'new' | 'review' | 'rulesets' | 'insights' | 'evaluation'

/** Where the Reviews screen is. The review stays open behind the other views. */
export const spot = createStore<{ view: ReviewsView; review: string | null }>({ view: 'new', review: null })

/** Opens a review from any screen: its progress until it is examined, and then its queue. */
export function showReview(review: string): void {
  spot.set({ view: 'review', review })
  go({ screen: 'reviews' })
}

export function showReviewsView(view: ReviewsView): void {
  spot.set({ ...spot.get(), view })
  go({ screen: 'reviews' })
}
