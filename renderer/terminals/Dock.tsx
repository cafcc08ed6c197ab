import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import { standingOf } from '../change/standing'
import { WorkerPane } from './WorkerPane'

const MOST_PANES = 3

/** Panes for the changes that are running. One stays after its run, until it is closed or its room is needed. */
export function Dock({ cards, selected }: { cards: Card[]; selected: string | null }): ReactNode {
  const running = cards.filter(({ activity }) => activity).map(({ name }) => name)
  const [known, setKnown] = useState<{ seen: string[]; shown: string[]; selected: string | null }>({
    seen: [],
    shown: [],
    selected,
  })

  const seen = [...new Set([...known.seen, ...running])]
  const wanted =
    selected !== null && seen.includes(selected) && (selected !== known.selected || running.includes(selected))
      ? selected
      : null
  const shown = arrange(known.shown, running, wanted)
  if (selected !== known.selected || seen.length > known.seen.length || shown.join() !== known.shown.join())
    setKnown({ seen, shown, selected })

  const panes = shown.flatMap((name) => cards.find((card) => card.name === name) ?? [])
  if (panes.length === 0) return null
  return (
    <div className="dock">
      {panes.map((card) => (
        <WorkerPane
          key={card.name}
          work={card.name}
          title={card.title}
          subtitle={card.activity?.worker ?? standingOf(card).text}
          isRunning={card.activity !== null}
          onClose={() => setKnown({ ...known, shown: shown.filter((name) => name !== card.name) })}
        />
      ))}
    </div>
  )
}

/** The selected change comes first, then those that are running. Panes that stay keep their places. */
function arrange(shown: string[], running: string[], wanted: string | null): string[] {
  const stillRunning = shown.filter((name) => running.includes(name))
  const kept = [...new Set([...(wanted ? [wanted] : []), ...stillRunning, ...running, ...[...shown].reverse()])].slice(
    0,
    MOST_PANES,
  )
  return [...new Set([...shown.filter((name) => kept.includes(name)), ...kept])]
}
