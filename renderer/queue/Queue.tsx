import './queue.css'
import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import { standingOf } from '../change/standing'
import { useDetail } from '../engine/hooks'
import { FindingList, FindingSheet } from '../findings/Findings'
import { coverageOf, itemsOf } from '../findings/items'
import { age, useNow } from '../kit/format'
import { takeFocus, useKeys } from '../kit/keys'
import { Empty, Entry } from '../kit/parts'
import { Decision } from './Decision'

interface Props {
  waiting: Card[]
  chosen: string | null
  onChoose: (name: string) => void
}

export function Queue({ waiting, chosen, onChoose }: Props): ReactNode {
  const card = waiting.find(({ name }) => name === chosen) ?? waiting[0]
  if (card) return <Waiting key={card.name} card={card} waiting={waiting} onChoose={onChoose} />
  return (
    <Empty title="Nothing needs you">
      <p>Questions, reviews that still fail after their repairs, and errors come here.</p>
    </Empty>
  )
}

function Waiting({ card, waiting, onChoose }: { card: Card } & Omit<Props, 'chosen'>): ReactNode {
  const [index, setIndex] = useState(0)
  const now = useNow()
  const detail = useDetail(card)
  const last = detail?.reviews.at(-1)
  const review = card.need?.kind === 'rework' && last?.verdict === 'fail' ? last : null
  const items = review ? itemsOf(review) : []
  const item = items[index]
  const others = waiting.filter((other) => other !== card)

  /** Through this change's findings, and then on to the next change. */
  const move = (step: 1 | -1): void => {
    if (items[index + step]) setIndex(index + step)
    else onChoose(waiting.at((waiting.indexOf(card) + step) % waiting.length)?.name ?? card.name)
  }
  useKeys({ j: () => move(1), k: () => move(-1) })

  return (
    // A person who has begun on this change must not lose it to one that arrives meanwhile.
    <div className="split" onFocus={() => onChoose(card.name)}>
      <nav className="sidebar" aria-label="Waiting for you">
        <header>
          <strong>{card.title}</strong>
          <p className="soft">{standingOf(card).text}</p>
        </header>
        <FindingList items={items} current={item} onSelect={setIndex} />
        {review && <p className="soft">{coverageOf(review)}</p>}
        {others.length > 0 && <h2 className="label soft">Also waiting</h2>}
        {others.map((other) => (
          <Entry
            key={other.name}
            title={other.title}
            left={standingOf(other).text}
            right={age(other.updatedAt, now)}
            onSelect={() => onChoose(other.name)}
          />
        ))}
        {items.length + others.length > 1 && (
          <p className="soft">
            <kbd>j</kbd> <kbd>k</kbd> move
          </p>
        )}
      </nav>
      <div className="sheet" ref={takeFocus} tabIndex={-1}>
        {review && item && <FindingSheet item={item} review={review} />}
        <Decision card={card} sentence={detail?.sentence ?? null} hasHeading={!item} />
      </div>
    </div>
  )
}
