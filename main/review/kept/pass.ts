// Whether the deep review that a change had still passes it.
import { existsSync } from 'node:fs'
import type { KeptFinding, RuledReview } from '../../../contract/kept-review'
import type { Review } from '../../../contract/review'
import { standing } from '../../../contract/ruling-words'
import type { Places } from '../../store/places'
import { readRuled, reviewPath } from './store'

/** The must-fixes that were neither killed nor dismissed. */
export const liveMustFixes = (review: RuledReview): KeptFinding[] =>
  standing(review).filter(({ id, severity }) => severity === 'must-fix' && review.rulings[id]?.decision !== 'dismissed')

/** Null if a person has deleted it. */
export const keptIfThere = (places: Places, id: string | undefined): RuledReview | null =>
  id && existsSync(reviewPath(places, id)) ? readRuled(places, id) : null

/** Whether a person has since taken back a dismissal that this pass rested on. */
export function isPassWithdrawn(places: Places, review: Review | undefined): boolean {
  const kept = review?.verdict === 'pass' ? keptIfThere(places, review.deep?.review) : null
  return kept !== null && liveMustFixes(kept).length > 0
}
