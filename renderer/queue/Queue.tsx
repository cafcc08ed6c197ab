import './queue.css'
import { Fragment, type ReactNode, useEffect, useLayoutEffect, useState } from 'react'
import { matterOf } from '../../contract/attention'
import type { Card } from '../../contract/change'
import { keepPlace, queueOf, setAsideOf } from '../../contract/queue'
import { standingOf } from '../cards/standing'
import { actionsFor } from '../change/actions'
import { KeyedButtons } from '../commands/KeyedButtons'
import { useCommands } from '../commands/commands'
import { useDetail } from '../engine/hooks'
import { FindingList, FindingSheet } from '../findings/Findings'
import { coverageOf, itemsOf } from '../findings/items'
import { age, useNow } from '../kit/format'
import { takeFocus } from '../kit/keys'
import { Alert, Empty, Entry } from '../kit/parts'
import { createStore } from '../kit/store'
import { go, place } from '../places/place'
import { SetVerify } from '../settings/SetVerify'
import { Decision } from './Decision'
import { Shipped } from './Shipped'

const KEYS: Record<string, string> = { 'change.setAside': 's', 'change.open': 'o' }

/** The order on the screen, which starts afresh each time that the queue is opened. */
const shownOrder = createStore<string[]>([])

const isBeingLanded = (card?: Card): boolean =>
  Boolean(card?.activity && !card.running && card.progress.ship === 'done')

interface Lists {
  waiting: Card[]
  aside: Card[]
}

function useQueue(cards: Card[]): Lists & { card: Card | undefined } {
  const chosen = place.use().change
  const shown = shownOrder.use()
  const byName = new Map(cards.map((card) => [card.name, card]))
  const urgent = queueOf(cards).map(({ card }) => card.name)
  const aside = setAsideOf(cards).map(({ card }) => card)
  const wasShown = shown.includes(chosen ?? '')
  // A merge can be refused, and the refusal should find the person still at that item.
  if (chosen && wasShown && isBeingLanded(byName.get(chosen))) urgent.push(chosen)

  const { order, current: next } = keepPlace(shown, urgent, chosen)
  const current = !wasShown && aside.some(({ name }) => name === chosen) ? chosen : next
  useLayoutEffect(() => {
    if (current !== chosen && (current || wasShown)) go({ change: current })
    if (order.join('/') !== shown.join('/')) shownOrder.set(order)
  })
  useEffect(() => () => shownOrder.set([]), [])
  return { waiting: order.flatMap((name) => byName.get(name) ?? []), aside, card: byName.get(current ?? '') }
}

export function Queue({ cards }: { cards: Card[] }): ReactNode {
  const { card, ...lists } = useQueue(cards)
  return card ? <Item key={card.name} card={card} {...lists} /> : <Cleared {...lists} />
}

function Cleared(lists: Lists): ReactNode {
  const [first] = lists.aside
  const look = { id: 'queue.next', label: 'What is set aside', key: 'j', run: () => go({ change: first?.name }) }
  useCommands('Queue', first ? [look] : [])
  const empty = (
    <Empty title="Nothing needs you">
      <p>Questions, failed reviews, errors, and pull requests that wait for you come here.</p>
    </Empty>
  )
  if (!first) return empty
  return (
    <div className="split">
      <Sidebar {...lists} />
      {empty}
    </div>
  )
}

function Item({ card, ...lists }: Lists & { card: Card }): ReactNode {
  const [index, setIndex] = useState(0)
  const { value: detail, error } = useDetail(card)
  const last = detail?.reviews.at(-1)
  const review = card.need?.kind === 'rework' && last?.verdict === 'fail' ? last : null
  const findings = review ? itemsOf(review) : []
  const finding = findings[index]
  const all = [...lists.waiting, ...lists.aside]

  /** Through this change's findings, and then on to the next change. */
  const move = (step: 1 | -1): void => {
    if (findings[index + step]) setIndex(index + step)
    else go({ change: all.at((all.indexOf(card) + step) % all.length)?.name })
  }
  useCommands('Queue', [
    { id: 'queue.next', label: 'Next item', key: 'j', run: () => move(1) },
    { id: 'queue.previous', label: 'Previous item', key: 'k', run: () => move(-1) },
  ])
  const keyed = actionsFor(card).flatMap((action) => (KEYS[action.id] ? [{ ...action, key: KEYS[action.id] }] : []))

  return (
    <div className="split">
      <Sidebar {...lists} current={card}>
        {review && (
          <div className="sidebar queue-findings">
            <FindingList items={findings} current={finding} onSelect={setIndex} />
            <p className="soft">
              {coverageOf(review)} <SetVerify review={review} />
            </p>
          </div>
        )}
      </Sidebar>
      <div className="sheet" ref={takeFocus} tabIndex={-1}>
        <Alert>{error}</Alert>
        {review && finding && <FindingSheet item={finding} review={review} />}
        {(matterOf(card)?.kind ?? 'pull') === 'pull' ? (
          <Shipped card={card} />
        ) : (
          <Decision card={card} sentence={detail?.sentence ?? null} hasHeading={!finding} />
        )}
        <footer className="stack queue-footer">
          <KeyedButtons choices={keyed} />
          {card.worktree && (
            <p className="soft">
              Its files are in <code>{card.worktree}</code>
            </p>
          )}
        </footer>
      </div>
    </div>
  )
}

/** `children` go under the current item. */
function Sidebar({ waiting, aside, current, children }: Lists & { current?: Card; children?: ReactNode }): ReactNode {
  const now = useNow()
  useEffect(() => {
    document.querySelector('.queue-list > [aria-current="true"]')?.scrollIntoView({ block: 'nearest' })
  }, [])
  const entry = (card: Card): ReactNode => (
    <Fragment key={card.name}>
      <Entry
        title={card.title}
        left={standingOf(card).text}
        right={age(card.updatedAt, now)}
        isCurrent={card === current}
        onSelect={() => go({ change: card.name })}
      />
      {card === current && children}
    </Fragment>
  )
  return (
    <nav className="sidebar queue-list" aria-label="Waiting for you">
      {waiting.map(entry)}
      {aside.length > 0 && <h2 className="label soft">Set aside until they change</h2>}
      {aside.map(entry)}
      <p className="soft">
        <kbd>j</kbd> <kbd>k</kbd> move
      </p>
    </nav>
  )
}
