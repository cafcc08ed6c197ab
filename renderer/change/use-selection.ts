import { useEffect } from 'react'
import type { Card } from '../../contract/change'
import type { Command } from '../commands/commands'
import { go, place } from '../places/place'

export const select = (card: Card | undefined): void => card && go({ change: card.name })

/** Keeps the selected change in view, and gives the commands that move through a screen's changes, in reading order. */
export function useSelection(screen: 'board' | 'archive', cards: Card[]): Command[] {
  const selected = place.use().change
  useEffect(() => {
    document
      .querySelector('main:not([hidden]) [data-change][aria-current="true"]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [selected])
  const move = (step: 1 | -1): void => select(cards[cards.findIndex(({ name }) => name === selected) + step])
  return [
    { id: `${screen}.next`, label: 'Next change', key: 'j', run: () => move(1) },
    { id: `${screen}.previous`, label: 'Previous change', key: 'k', run: () => move(-1) },
    { id: `${screen}.close`, label: 'Close the panel', key: 'Escape', run: () => go({ change: null }) },
  ]
}
