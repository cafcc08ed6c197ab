import './board.css'
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react'
import type { Card } from '../../contract/change'
import { type Filter, needsPerson, passes } from '../../contract/filter'
import { STAGES } from '../../contract/stages'
import { STAGE_NAMES } from '../cards/standing'
import { ChangePanel } from '../change/ChangePanel'
import { ChangeRows } from '../change/ChangeRows'
import { select, useSelection } from '../change/use-selection'
import { useCommands } from '../commands/commands'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { Some } from '../kit/Some'
import { useNow } from '../kit/format'
import { Alert, Button, Empty } from '../kit/parts'
import { go, place } from '../places/place'
import { FirstOpen } from '../settings/FirstOpen'
import { Dock } from '../terminals/Dock'
import { BoardCard } from './BoardCard'
import { Composer } from './Composer'
import { Filters } from './Filters'

const Plans = lazy(async () => ({ default: (await import('../issues/Plans')).Plans }))

// A change that finished overnight should still stand in its column in the morning.
const STAYS_IN_COLUMN_MS = 24 * 60 * 60_000

const createdAt = (card: Card): number => Date.parse(card.createdAt ?? '') || 0
const byUrgency = (a: Card, b: Card): number =>
  Number(needsPerson(b)) - Number(needsPerson(a)) || createdAt(b) - createdAt(a)

interface Props {
  /** Null while they load. */
  cards: Card[] | null
  agent: string | null
  isDemo: boolean
  isShown: boolean
}

export function Board({ cards, agent, isDemo, isShown }: Props): ReactNode {
  const selected = place.use().change
  const [filter, setFilter] = useState<Filter>({})
  const now = useNow()
  // The demo shows its change in full, which is where the failed review can be read.
  const demoChange = isDemo ? cards?.at(-1)?.name : undefined
  useEffect(() => void (demoChange && go({ change: demoChange })), [demoChange])

  const isFresh = ({ worktree, updatedAt }: Card): boolean =>
    worktree !== null && now - Date.parse(updatedAt ?? '') < STAYS_IN_COLUMN_MS
  const isOver = (card: Card): boolean => card.finished && !card.activity && !needsPerson(card) && !isFresh(card)
  const shown = cards?.filter((card) => passes(card, filter)) ?? []
  const inFlight = shown.filter((card) => !isOver(card)).sort(byUrgency)
  const columns = STAGES.map((stage) => ({ stage, here: inFlight.filter((each) => each.stage === stage) }))
  const over = shown.filter(isOver)
  const card = cards?.find(({ name }) => name === selected)

  const moves = useSelection('board', [...columns.flatMap(({ here }) => here), ...over])
  const sideways = (step: 1 | -1): void => {
    const filled = columns.filter(({ here }) => here.length > 0)
    select(filled[filled.findIndex(({ stage }) => stage === card?.stage) + step]?.here[0])
  }
  const commands = [
    ...moves,
    { id: 'board.right', label: 'Next column', key: 'l', run: () => sideways(1) },
    { id: 'board.left', label: 'Previous column', key: 'h', run: () => sideways(-1) },
  ]
  useCommands('Board', isShown ? commands : [])

  return (
    <div className="with-panel">
      <div className="board-area">
        {!isDemo && <FirstOpen />}
        <Composer cards={cards ?? []} agent={agent} isShown={isShown} />
        {cards && cards.length > 1 && (
          <Filters filter={filter} onChange={setFilter} shown={shown} total={cards.length} isShown={isShown} />
        )}
        <div className="board">
          <div className="columns">
            {columns.map(({ stage, here }) => (
              <section key={stage} className="column" aria-label={STAGE_NAMES[stage]}>
                <h2 className="label soft">
                  {STAGE_NAMES[stage]} <span className="tally">{here.length}</span>
                </h2>
                <Some items={here} current={card}>
                  {(some) =>
                    some.map((each) => <BoardCard key={each.name} card={each} now={now} isSelected={each === card} />)
                  }
                </Some>
              </section>
            ))}
          </div>
          {cards?.length === 0 && <FirstChange />}
          {shown.length === 0 && Boolean(cards?.length) && (
            <Empty title="No change matches">
              <p>Archived changes have a search of their own, under Archive.</p>
            </Empty>
          )}
        </div>
        <Suspense>{cards && <Plans cards={cards} search={filter.search ?? ''} isShown={isShown} />}</Suspense>
        {over.length > 0 && (
          <details className="drawer" open>
            <summary className="label soft">
              Finished <span className="tally">{over.length}</span>
            </summary>
            <ChangeRows cards={over} />
          </details>
        )}
        <Dock cards={cards ?? []} selected={selected} />
      </div>
      {card && isShown && <ChangePanel key={card.name} card={card} />}
    </div>
  )
}

function FirstChange(): ReactNode {
  const { run, isBusy, error } = useAction()
  return (
    <Empty title="No changes yet">
      <p>
        Describe one above. It gets a worktree of its own, so your checkout stays as it is, and you are called only for
        a decision.
      </p>
      <Button disabled={isBusy} onClick={() => run(() => ask('window.demo', {}))}>
        Watch the demo
      </Button>
      <Alert>{error}</Alert>
    </Empty>
  )
}
