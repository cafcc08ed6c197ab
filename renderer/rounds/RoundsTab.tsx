// The morning screen: what is next, what was done, what was decided, and under those every round.
import './rounds.css'
import type { ReactNode } from 'react'
import type { ChangeDetail } from '../../contract/change'
import { type Command, useCommands } from '../commands/commands'
import { useAnswer } from '../engine/hooks'
import { Alert, Empty } from '../kit/parts'
import { Decided, Nits } from './Decided'
import { Ledger } from './Ledger'
import { Next } from './Next'
import { Part } from './Part'
import { Report } from './Report'
import { Slices } from './Slices'

function moveFocus(step: number): void {
  const stops = [...document.querySelectorAll<HTMLElement>('.rounds [data-stop]')]
  const current = stops.findIndex((stop) => stop.closest('li')?.contains(document.activeElement))
  const next = stops[current + step]
  if (next) next.focus()
  else if (step < 0) document.querySelector('.rounds')?.scrollTo({ top: 0 })
}

/** `usual` is the change's primary action, which applies once the rounds are over. */
export default function RoundsTab({ detail, usual }: { detail: ChangeDetail; usual?: Command }): ReactNode {
  const { card } = detail
  // The engine announces the card whenever its goal changes, whoever changed it.
  const { value: view, error, reload } = useAnswer('rounds.get', { change: card.name }, card)
  useCommands('Rounds', [
    { id: 'rounds.down', label: 'Next slice or round', key: 'j', run: () => moveFocus(1) },
    { id: 'rounds.up', label: 'Previous slice or round', key: 'k', run: () => moveFocus(-1) },
  ])
  return (
    <section className="sheet rounds" aria-label="Rounds" tabIndex={0}>
      <Alert>{error}</Alert>
      {!card.rounds && (
        <Empty title="No round yet">
          <p>Once its intake has passed, the goal is cut into slices. Each round then shows here.</p>
        </Empty>
      )}
      {view && (
        <>
          <div className="morning">
            <Report view={view} />
            <Next card={card} view={view} usual={usual} />
          </div>
          <Slices card={card} view={view} reload={reload} />
          <Decided card={card} view={view} />
          <Nits nits={view.nits} />
          <Ledger detail={detail} view={view} />
          <Part title="Routing">
            <ul className="soft">
              {view.routing.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </Part>
        </>
      )}
    </section>
  )
}
