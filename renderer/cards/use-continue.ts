import type { Card, Decision } from '../../contract/change'
import type { Lane } from '../../contract/stages'
import { type Action, useAction } from '../engine/hooks'
import { resume } from './offers'

export interface Controls extends Action {
  resume: (decision?: Decision, onStarted?: () => unknown, lane?: Lane) => void
}

/** Runs a change on as far as it was asked to go, with or without a decision. */
export function useContinue(card: Card): Controls {
  const action = useAction()
  return {
    ...action,
    resume: (decision, onStarted, lane) => action.run(() => resume(card, decision, lane).then(onStarted)),
  }
}
