import type { Card, Decision } from '../../contract/change'
import { type Action, useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { useTrust } from '../shell/Trust'

export interface Controls extends Action {
  resume: (decision?: Decision, onStarted?: () => unknown) => void
}

/** Runs a change on as far as it was asked to go, with or without a decision. */
export function useContinue({ name }: Card): Controls {
  const action = useAction()
  const withTrust = useTrust()
  const resume: Controls['resume'] = (decision, onStarted) =>
    action.run(() =>
      withTrust(() => ask('change.continue', { change: name, until: 'target', decision })).then(onStarted),
    )
  return { ...action, resume }
}
