import type { ReactNode } from 'react'
import type { Card } from '../../contract/change'
import { age, useNow } from '../kit/format'
import { pullNumber } from './standing'

interface Props {
  cards: Card[]
  selected: string | null
  onSelect: (name: string) => void
}

/** Changes that are over, a line each. */
export function ChangeRows({ cards, selected, onSelect }: Props): ReactNode {
  const now = useNow()
  return (
    <ul className="change-rows">
      {cards.map(({ name, id, type, title, prs, updatedAt, problem }) => (
        <li key={name}>
          <button type="button" data-change={name} aria-current={name === selected} onClick={() => onSelect(name)}>
            <span className="mono soft clip">{`${id} · ${type}`}</span>
            <span className={problem ? 'clip bad' : 'clip'}>{title}</span>
            <span className="mono soft clip">{prs.slice(-1).map(pullNumber)}</span>
            <span className="mono soft">{age(updatedAt, now)}</span>
          </button>
        </li>
      ))}
    </ul>
  )
}
