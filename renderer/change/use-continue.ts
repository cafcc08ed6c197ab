import type { Card, Decision } from '../../contract/change'
import { type Action, useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { useTrust } from '../shell/Trust'

/** Runs a change on as far as it was asked to go, with or without a decision. */
export function useContinue({ name }: Card): Action & { resume: (decision?: Decision) => void } {
  const action = useAction()
  const withTrust = useTrust()
  const resume = (decision?: Decision): void =>
    action.run(() => withTrust(() => ask('change.continue', { change: name, until: 'target', decision })))
  return { ...action, resume }
}
