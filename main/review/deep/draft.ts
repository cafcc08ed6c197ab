// Settles everything about a review that must not move once it has begun.
import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { DeepRequest } from '../../../contract/deep-review'
import type { KeptReview } from '../../../contract/kept-review'
import type { Repository } from '../../git/repository'
import { readSettings } from '../../settings/settings'
import { allReviews } from '../kept/history'
import { pinLinked } from '../linked/pins'
import { freezeRules } from '../rules/freeze'
import { newReview } from './new-review'
import { pinSource } from './pins'
import { chooseReviewer } from './profiles'
import { clearanceOf, isLeftUntold } from './run'
import { openRunRecord } from './run-record'

export interface Draft {
  review: KeptReview
  reproduce: boolean
}

/** Whatever can be refused without the network is refused before the fetch. */
export async function draftReview(repository: Repository, request: DeepRequest): Promise<Draft> {
  const { reproduce = false } = request
  const settings = readSettings(repository)
  const rules = freezeRules(repository, request.rules)
  const chosen = chooseReviewer(settings, repository.env, request.reviewer)
  const { origin, pin, claim, notes } = await pinSource(repository, request)
  const linked = await pinLinked(repository, pin, request.linked ?? [])
  const review = newReview({
    id: randomUUID(),
    origin,
    pins: [pin, ...linked.pins],
    description: request.description ?? claim,
    rules,
    reviewer: chosen.reviewer,
    budget: { ...settings.slipway.budgets.change, ...request.budget },
    notes: [...notes, ...linked.notes, ...chosen.notes],
  })
  const clearance = await clearanceOf(repository, review, reproduce, true)
  return { review: { ...review, notes: [...review.notes, ...clearance.notes] }, reproduce }
}

/** As JSON has them, since a field that is undefined does not come back from a file. */
function termsOf({ depth, origin, pins, rules, reviewer, description }: KeptReview): unknown {
  return JSON.parse(JSON.stringify([depth, origin.kind, pins, rules, reviewer, description]))
}

/** The newest review that asks the same questions, if it has not come to its end. */
export function unfinishedLike(repository: Repository, { review, reproduce }: Draft): KeptReview | undefined {
  const terms = termsOf(review)
  const latest = allReviews(repository).find(
    (each) =>
      each.pins[0].head === review.pins[0].head &&
      isDeepStrictEqual(termsOf(each), terms) &&
      openRunRecord(repository.places, each.id).data.reproduce === reproduce,
  )
  return latest?.state === 'examined' && !isLeftUntold(repository, latest) ? undefined : latest
}
