import './board.css'
import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import { STAGES } from '../../contract/stages'
import { ChangePanel } from '../change/ChangePanel'
import { ChangeRows } from '../change/ChangeRows'
import { needsPerson, STAGE_NAMES } from '../change/standing'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { useNow } from '../kit/format'
import { useKeys } from '../kit/keys'
import { Alert, Button, Empty } from '../kit/parts'
import { Dock } from '../terminals/Dock'
import { BoardCard } from './BoardCard'
import { Composer } from './Composer'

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
  onDecide: (name: string) => void
}

export function Board({ cards, agent, isDemo, isShown, onDecide }: Props): ReactNode {
  // Until the person chooses, the demo shows its change in full, which is where the failed review can be read.
  const [chosen, setSelected] = useState<string | null>()
  const selected = chosen === undefined && isDemo ? (cards?.at(-1)?.name ?? null) : (chosen ?? null)
  const now = useNow()

  const isFresh = ({ worktree, updatedAt }: Card): boolean =>
    worktree !== null && now - Date.parse(updatedAt ?? '') < STAYS_IN_COLUMN_MS
  const isOver = (card: Card): boolean => card.finished && !card.activity && !needsPerson(card) && !isFresh(card)
  const inFlight = cards?.filter((card) => !isOver(card)).sort(byUrgency) ?? []
  const over = cards?.filter(isOver) ?? []
  const card = cards?.find(({ name }) => name === selected)

  const inReadingOrder = [...STAGES.flatMap((stage) => inFlight.filter((each) => each.stage === stage)), ...over]
  const select = (name: string | undefined): void => {
    document
      .querySelector(`[data-change="${CSS.escape(name ?? '')}"]`)
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
    setSelected(name ?? selected)
  }
  const position = inReadingOrder.findIndex((each) => each === card)
  const keys = {
    j: () => select(inReadingOrder[position + 1]?.name),
    k: () => select(inReadingOrder[position - 1]?.name),
  }
  useKeys(isShown ? { ...keys, Escape: () => setSelected(null) } : {})

  return (
    <div className="with-panel">
      <div>
        <Composer agent={agent} isShown={isShown} />
        <div className="board">
          <div className="columns">
            {STAGES.map((stage) => {
              const here = inFlight.filter((each) => each.stage === stage)
              return (
                <section key={stage} className="column" aria-label={STAGE_NAMES[stage]}>
                  <h2 className="label soft">
                    {STAGE_NAMES[stage]} <span className="tally">{here.length}</span>
                  </h2>
                  {here.map((each) => (
                    <BoardCard
                      key={each.name}
                      card={each}
                      now={now}
                      isSelected={each === card}
                      onSelect={() => setSelected(each === card ? null : each.name)}
                    />
                  ))}
                </section>
              )
            })}
          </div>
          {cards?.length === 0 && <FirstChange />}
        </div>
        {over.length > 0 && (
          <details className="drawer" open>
            <summary className="label soft">
              Finished <span className="tally">{over.length}</span>
            </summary>
            <ChangeRows cards={over} selected={selected} onSelect={setSelected} />
          </details>
        )}
        <Dock cards={cards ?? []} selected={selected} />
      </div>
      {card && (
        <ChangePanel
          key={card.name}
          card={card}
          onClose={() => setSelected(null)}
          onDecide={() => onDecide(card.name)}
        />
      )}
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
