// What the watch on a pull request means for its person. No zod, so that the window can ask too.
import { shippedStepOf } from './attention'
import type { Card } from './change'
import { isSettled } from './stages'
import { count, listSome } from './words'

/** One line for a card. Null where there is no open pull request of Slipway's. */
export function describeWatch({ watch, running }: Card): string | null {
  if (!watch) return null
  const { on, repairing, repairs } = watch
  if (repairing.length > 0) return `${running ? 'Working on' : 'Still open:'} ${listSome(repairing, 3)}`
  if (!on) return 'Not watched'
  return repairs.used > 0 ? `Watched, ${repairs.used} of ${count(repairs.limit, 'repair')} used` : 'Watched'
}

/** It was stopped part of the way through review-pr, and waits for nothing but to be continued. */
export const isPaused = ({ running, activity, need, error, problem, finished, progress }: Card): boolean =>
  !(running || activity || need || error || problem || finished) && isSettled(progress.ship)

/** Why there is no more to watch, or null while there is. A draft, or one that can be merged, can still go wrong. */
export function watchEnding(card: Card): { kind: 'done' | 'needs' | 'failed'; text: string } | null {
  const { watch, need, pull } = card
  // A worker that has outlived its Slipway still shows as running, and nothing will hear of its end.
  if (card.activity) return null
  if (pull && pull.state !== 'open') return { kind: 'done', text: `#${pull.number} is ${pull.state}` }
  if (card.archived) return { kind: 'done', text: 'It is archived' }
  const failure = card.problem ?? card.error
  if (failure) return { kind: 'failed', text: failure }
  if (!watch?.on) return { kind: 'done', text: 'It is no longer watched' }
  const step = shippedStepOf(card)
  if (need && !step) return { kind: 'needs', text: need.message }
  if (!need && !card.finished)
    return { kind: 'needs', text: 'It was stopped, and is watched again once you continue it.' }
  if (step?.turn !== 'fault' || watch.untried.length > 0) return null
  return { kind: 'needs', text: [`${step.text}.`, ...watch.left].join(' ') }
}
