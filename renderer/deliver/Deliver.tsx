import './deliver.css'
import type { ReactNode } from 'react'
import { describeDelivery } from '../../contract/delivery-words'
import type { RuledReview } from '../../contract/kept-review'
import { isDraft, ruled } from '../../contract/ruling-words'
import { useCommands } from '../commands/commands'
import { useAnswer } from '../engine/hooks'
import { showDialog } from '../kit/overlays'
import { Button } from '../kit/parts'
import { isWebAddress } from '../kit/web'
import { openPage } from '../places/place'
import { PostDialog, ReworkDialog } from './dialogs'

/** Sends a review's confirmed findings on, and shows where earlier ones went. */
export function Deliver({ review }: { review: RuledReview }): ReactNode {
  const { id } = review
  const { value: deliveries, reload } = useAnswer('delivery.list', { review: id })
  const hasConfirmed = ruled(review, 'confirmed').length > 0
  const through = (Dialog: typeof PostDialog) => (): Promise<void> =>
    showDialog((close) => <Dialog review={id} close={() => close()} />).then(reload)
  const commands = [
    { id: 'review.post', label: 'Post to the pull request…', run: through(PostDialog) },
    { id: 'review.rework', label: 'Send as rework…', run: through(ReworkDialog) },
  ]
  useCommands('Reviews', hasConfirmed ? commands : [])
  const isNextStep = hasConfirmed && !isDraft(review) && deliveries?.length === 0
  return (
    <>
      {commands.map(({ id, label, run }) => (
        <Button
          key={id}
          primary={isNextStep && id === (review.origin.kind === 'change' ? 'review.rework' : 'review.post')}
          disabled={!hasConfirmed}
          title="Only confirmed findings are sent"
          onClick={() => void run()}
        >
          {label}
        </Button>
      ))}
      {deliveries && deliveries.length > 0 && (
        <ul className="deliveries soft" aria-label="Sent so far" aria-live="polite">
          {deliveries.map((delivery, index) => (
            <li key={index}>
              {delivery.to === 'rework' ? (
                <button type="button" onClick={() => openPage(delivery.change, 'diff')}>
                  {describeDelivery(delivery)}
                </button>
              ) : (
                <a href={isWebAddress(delivery.url) ? delivery.url : undefined} target="_blank" rel="noreferrer">
                  {describeDelivery(delivery)}
                </a>
              )}
              : {delivery.findings.join(', ')}
            </li>
          ))}
        </ul>
      )}
    </>
  )
}
