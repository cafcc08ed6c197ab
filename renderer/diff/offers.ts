import type { Card } from '../../contract/change'
import type { Offers } from '../cards/offers'
import { createStore } from '../kit/store'
import { openPage } from '../places/place'

export const hasDiff = ({ worktree, branch }: Card): boolean => worktree !== null || branch !== null

/** The round that the Diff tab is about to open on. */
export const askedRound = createStore<number | undefined>(undefined)

export function showRoundDiff(change: string, round: number): void {
  askedRound.set(round)
  openPage(change, 'diff')
}

export const diffActions: Offers = (card) => [
  hasDiff(card) && { id: 'change.diff', label: 'Show the diff', key: 'd', run: () => openPage(card.name, 'diff') },
]
