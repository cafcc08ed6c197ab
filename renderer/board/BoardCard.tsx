import type { ReactNode } from 'react'
import type { Card } from '../../contract/change'
import { figuresOf, spendingOf, standingOf } from '../change/standing'
import { age, joined } from '../kit/format'

interface Props {
  card: Card
  now: number
  isSelected: boolean
  onSelect: () => void
}

export function BoardCard({ card, now, isSelected, onSelect }: Props): ReactNode {
  const { text, tone } = standingOf(card)
  const figures = figuresOf(card)
  return (
    <button
      type="button"
      className="card"
      data-change={card.name}
      data-tone={tone}
      aria-current={isSelected}
      onClick={onSelect}
    >
      <strong>{card.title}</strong>
      <span className={`${tone} ${tone === 'accent' ? 'clip' : 'standing'}`} title={text}>
        {tone === 'accent' && <span className="dot" />}
        {tone === 'good' && '✓ '}
        {text}
      </span>
      {figures && <span className={card.state === 'failed' ? 'bad' : 'soft'}>{figures}</span>}
      {card.stage === 'apply' && card.tasks.total > 0 && (
        <progress aria-label="Tasks done" value={card.tasks.done} max={card.tasks.total} />
      )}
      <span className="spread mono soft">
        <span className="clip">{joined(card.id, card.type)}</span>
        <span>{joined(spendingOf(card), age(card.activity?.since ?? card.updatedAt, now))}</span>
      </span>
    </button>
  )
}
