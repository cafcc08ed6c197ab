import type { ReactNode } from 'react'
import { matterOf } from '../../contract/attention'
import type { Card } from '../../contract/change'
import type { RoundsView } from '../../contract/rounds'
import { roundsStopOf } from '../../contract/rounds-words'
import { standingOf } from '../cards/standing'
import { KeyedButtons } from '../commands/KeyedButtons'
import { type Command, useCommands } from '../commands/commands'
import { Inline } from '../kit/Inline'
import { Part } from './Part'
import StopChoices from './StopChoices'
import { withoutCommand } from './offers'

export function Next({ card, view, usual }: { card: Card; view: RoundsView; usual?: Command }): ReactNode {
  const stop = card.running || card.archived || card.error ? undefined : roundsStopOf(card.need)
  const type = (): void => document.querySelector<HTMLElement>('.next :is(textarea, input)')?.focus()
  useCommands('Rounds', stop ? [{ id: 'rounds.type', label: 'Type an answer or a budget', key: 't', run: type }] : [])
  // The report has the cause of a stop. An answer needs the question too, and a budget what it would buy.
  const particulars = stop && stop.reason !== 'budget' && withoutCommand(card.need?.message ?? '').replace(/^.*\n?/, '')
  const isPastRounds = view.isMet || card.archived || (!stop && matterOf(card) !== null)
  const text = particulars || (isPastRounds ? standingOf(card).text : withoutCommand(view.next))
  return (
    <Part title="Next">
      <div className="stack next" data-waits={matterOf(card) !== null}>
        <p>
          <Inline>{text}</Inline>
        </p>
        {view.pending.map((request, index) => (
          <p key={index} className="notice">
            Once this round ends: {request}
          </p>
        ))}
        {stop ? (
          <StopChoices card={card} stop={stop} />
        ) : (
          usual && <KeyedButtons choices={[{ ...usual, id: 'rounds.goOn', key: undefined }]} />
        )}
      </div>
    </Part>
  )
}
