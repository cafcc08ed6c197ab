import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import { standingOf } from '../change/standing'
import { WorkerPane } from './WorkerPane'

const MOST_PANES = 3

interface Arrangement {
  /** The changes that have run while this window was open, and so have a screen. */
  seen: string[]
  shown: string[]
  selected: string | null
}

/** Panes for the changes that are running. One stays after its run, until it is closed or its room is needed. */
export function Dock({ cards, selected }: { cards: Card[]; selected: string | null }): ReactNode {
  const running = cards.filter(({ activity }) => activity).map(({ name }) => name)
  const [before, setArrangement] = useState<Arrangement>({ seen: [], shown: [], selected })
  const arrangement = rearrange(before, running, selected)
  if (JSON.stringify(arrangement) !== JSON.stringify(before)) setArrangement(arrangement)

  const { shown } = arrangement
  const panes = shown.flatMap((name) => cards.find((card) => card.name === name) ?? [])
  const unseen = running.filter((name) => !shown.includes(name)).length
  if (panes.length === 0) return null
  return (
    <details className="drawer" open>
      <summary className="label soft">
        Terminals
        {unseen > 0 && <span className="aside">{unseen} more running: select a card to see its terminal</span>}
      </summary>
      <div className="dock">
        {panes.map((card) => (
          <WorkerPane
            key={card.name}
            work={card.name}
            title={card.title}
            subtitle={card.activity?.worker ?? standingOf(card).text}
            isRunning={card.activity !== null}
            onClose={() => setArrangement({ ...arrangement, shown: shown.filter((name) => name !== card.name) })}
          />
        ))}
      </div>
    </details>
  )
}

/** The selected change comes first, then those that are running. Panes that stay keep their places. */
function rearrange(before: Arrangement, running: string[], selected: string | null): Arrangement {
  const seen = [...new Set([...before.seen, ...running])]
  const isWanted = (name: string): boolean => name === selected && (name !== before.selected || running.includes(name))
  const stillRunning = before.shown.filter((name) => running.includes(name))
  const byClaim = new Set([...seen.filter(isWanted), ...stillRunning, ...running, ...[...before.shown].reverse()])
  const kept = [...byClaim].slice(0, MOST_PANES)
  return { seen, selected, shown: [...new Set([...before.shown.filter((name) => kept.includes(name)), ...kept])] }
}
