import { type ReactNode, useRef, useState } from 'react'
import type { Need } from '../../contract/need'
import type { Controls } from '../cards/use-continue'
import { KeyedButtons } from '../commands/KeyedButtons'
import { Excerpt } from '../findings/Findings'
import { Inline } from '../kit/Inline'
import { ignoreHeld, isEnter } from '../kit/keys'
import { showReview } from '../places/review-spot'

interface Props {
  need: Extract<Need, { kind: 'unsettled' }>
  controls: Controls
}

/** One finding at a time. The change comes back here until each is decided, and no model is asked meanwhile. */
export function Unsettled({ need: { review, findings }, controls }: Props): ReactNode {
  const [reason, setReason] = useState('')
  const field = useRef<HTMLInputElement>(null)
  const [finding] = findings
  if (!finding) return null
  const { id, place, issue, note, excerpt } = finding
  const about = { kind: 'settle' as const, review, only: [id] }
  const confirm = (): void => controls.resume({ ...about, ruling: 'confirmed' }, () => setReason(''))
  const dismiss = (): void =>
    reason.trim()
      ? controls.resume({ ...about, ruling: 'dismissed', reason }, () => setReason(''))
      : field.current?.focus()
  const choices = [
    { id: 'queue.confirm', label: 'Confirm, and repair it', key: 'c', run: confirm },
    { id: 'queue.dismiss', label: 'Dismiss with a reason', key: 'd', run: dismiss },
    { id: 'queue.openReview', label: 'Open the review', key: 'v', run: () => showReview(review) },
    {
      id: 'queue.goOn',
      label: 'Look again',
      key: 'g',
      hint: 'After deciding in the review',
      run: () => controls.resume(),
    },
  ]
  return (
    <div className="stack choices">
      <h2 className="label soft">{findings.length > 1 ? `The first of ${findings.length}` : 'The finding'}</h2>
      <p className="prose">
        <Inline>{issue}</Inline>
      </p>
      {excerpt.length > 0 ? <Excerpt lines={excerpt} caption={place} /> : <code className="soft">{place}</code>}
      <p className="notice">
        Why it is open: <Inline>{note}</Inline>
      </p>
      <input
        ref={field}
        className="field"
        aria-label="Reason for dismissing"
        placeholder="Why it is no fault"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
        onKeyDown={(event) => {
          ignoreHeld(event, reason === '' && 'd')
          if (isEnter(event) && !event.repeat && !controls.isBusy) dismiss()
        }}
      />
      <KeyedButtons choices={choices} usual="queue.confirm" isBusy={controls.isBusy} />
    </div>
  )
}
