import type { ReactNode } from 'react'
import type { Card } from '../../contract/change'
import { spendingWords } from '../../contract/progress-words'
import { setDeep } from '../change/hand-actions'
import { useAnswer } from '../engine/hooks'
import { Section } from '../kit/Section'
import { attempt } from '../kit/overlays'
import { Button } from '../kit/parts'
import { showReview } from '../places/review-spot'
import { StageList } from '../reviews/StageList'

/** Why a change's review is deep, and how far that has come. Nothing, for a standard one. */
export function DeepReview({ card }: { card: Card }): ReactNode {
  const { name, activity, running, progress, archived } = card
  // Each request is a job, and so has an activity of its own.
  const { value } = useAnswer('change.depth', { change: name }, JSON.stringify([activity, running, progress]))
  if (!value?.why) return null
  const { why, isAsked, review } = value
  return (
    <Section title="Deep review">
      <p>{why}</p>
      {review && (
        <StageList
          stages={review.stages}
          isLive={running && review.state === 'running'}
          spending={spendingWords(review.spent)}
        />
      )}
      <div className="row">
        {review && <Button onClick={() => showReview(review.id)}>Open the review</Button>}
        {isAsked && !archived && (
          <Button onClick={() => void attempt(() => setDeep(name, false))}>Take back my request</Button>
        )}
      </div>
    </Section>
  )
}
