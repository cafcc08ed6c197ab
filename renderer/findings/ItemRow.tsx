import type { ReactNode } from 'react'
import { type Fate, FATE_NAMES, fateOf } from '../../contract/cycles'
import type { Review } from '../../contract/review'
import { Inline } from '../kit/Inline'
import { Markdown } from '../kit/Markdown'
import { Evidence, explain } from './Findings'
import { groupName, type ReviewItem } from './items'

const TONES: Record<Fate, string> = { open: 'soft', survived: 'warn', fixed: 'good', dropped: 'soft' }

interface ItemRowProps {
  item: ReviewItem
  review: Review
  number?: number
  next?: Review
}

/** A review that is none of the change's cycles has no number, and its items no fate. */
export function ItemRow({ item, number, review, next }: ItemRowProps): ReactNode {
  const fate = number !== undefined && fateOfItem(item, review, next)
  const explanation = explain(item)
  return (
    <li>
      <details open={!next && item.group === 'must-fix'}>
        <summary>
          <span className={`label ${item.group}`}>{groupName(item.group)}</span>
          <span>
            <Inline>{item.title}</Inline> <code className="soft">{item.place}</code>
          </span>
          {fate && (
            <span className={TONES[fate]} title={next && `By review ${number + 1}`}>
              {FATE_NAMES[fate]}
            </span>
          )}
        </summary>
        <div className="stack">
          {explanation && <Markdown>{explanation}</Markdown>}
          <Evidence item={item} review={review} next={next} />
        </div>
      </details>
    </li>
  )
}

function fateOfItem(item: ReviewItem, review: Review, next: Review | undefined): Fate | null {
  if ('finding' in item) return fateOf(item.finding, review, next)
  if ('discarded' in item) return null
  if (!next) return 'open'
  const holds =
    'verify' in item
      ? next.verify.find(({ command }) => command === item.verify.command)?.passed
      : next.acceptance.find(({ id, text }) => id === item.acceptance.id && text === item.acceptance.text)?.met
  return holds === undefined ? 'dropped' : holds ? 'fixed' : 'survived'
}
