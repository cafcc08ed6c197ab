// What the board and the menus need of the rounds lane. The rest loads at first use.
import type { Card } from '../../contract/change'
import type { RoundsStop } from '../../contract/need'
import type { Offers } from '../cards/offers'
import { openPage } from '../places/place'

export const isInRounds = ({ lane }: Card): boolean => lane === 'rounds'

export const STOP_NAMES: Record<RoundsStop['reason'], string> = {
  budget: 'Out of budget',
  idle: 'No progress',
  decision: 'Your decision',
}

/** The engine ends with the command that goes on, for which the window has a button. */
export const withoutCommand = (message: string): string =>
  message.replace(/\sTo go on: slipway continue \S+( --answer \S+)?( --budget \d+)?$/, '')

export const canSteer = ({ rounds, archived }: Card): boolean => rounds !== null && !archived && !rounds.isMet

export const roundsActions: Offers = (card) => {
  const open = (name: 'explore' | 'recut' | 'deepReview') => async () => (await import('./dialogs'))[name](card)
  const steering = [
    { id: 'change.explore', label: 'Ask for an exploration…', run: open('explore') },
    { id: 'change.recut', label: 'Cut the open slices again…', run: open('recut') },
    { id: 'change.audit', label: 'Review the slices deeply', run: open('deepReview') },
  ]
  return [
    isInRounds(card) && { id: 'change.rounds', label: 'Show its rounds', run: () => openPage(card.name, 'rounds') },
    ...(canSteer(card) ? steering : []),
  ]
}
