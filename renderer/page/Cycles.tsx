import type { ReactNode } from 'react'
import type { ChangeDetail } from '../../contract/change'
import type { Review } from '../../contract/review'
import { depthOf } from '../../contract/review-words'
import { Deletions } from '../findings/Deletions'
import { ItemRow } from '../findings/ItemRow'
import { PlanChecks } from '../findings/PlanChecks'
import { coverageOf, itemsOf } from '../findings/items'
import { Button, Empty } from '../kit/parts'
import { showReview } from '../places/review-spot'
import { SetVerify } from '../settings/SetVerify'

export function Cycles({ detail: { reviews, card } }: { detail: ChangeDetail }): ReactNode {
  if (reviews.length === 0) {
    return (
      <Empty title="No review on record">
        <p>
          {card.finished
            ? 'Slipway did not review this change, so it has no findings to show.'
            : card.need?.kind === 'unsettled'
              ? 'Its deep review has no verdict until you decide what is open, under Needs you.'
              : 'Once the tasks are done, a fresh reviewer reads the change. What it finds shows here.'}
        </p>
      </Empty>
    )
  }
  return reviews
    .map((review, index) => <Cycle key={index} number={index + 1} review={review} next={reviews[index + 1]} />)
    .reverse()
}

interface CycleProps {
  number: number
  review: Review
  next: Review | undefined
}

function Cycle({ number, review, next }: CycleProps): ReactNode {
  const items = itemsOf(review)
  const { deep } = review
  const hasPassed = review.verdict === 'pass'
  return (
    <section className="stack cycle" aria-label={`Review ${number}`}>
      <div className="row">
        <h2>Review {number}</h2>
        <span className={hasPassed ? 'tag label good' : 'tag label bad'}>{hasPassed ? 'Passed' : 'Failed'}</span>
        <span className="soft">
          {items.length === 0 && 'No findings. '}
          {coverageOf(review)} <SetVerify review={review} />
        </span>
      </div>
      {depthOf(review).map((line) => (
        <p key={line} className="soft">
          {line}
        </p>
      ))}
      {deep && (
        <div className="row">
          <Button onClick={() => showReview(deep.review)}>Open the deep review</Button>
        </div>
      )}
      {items.length > 0 && (
        <ul className="rows">
          {items.map((item, index) => (
            <ItemRow key={index} {...{ item, number, review, next }} />
          ))}
        </ul>
      )}
      <PlanChecks review={review} />
      {!next && <Deletions review={review} />}
    </section>
  )
}
