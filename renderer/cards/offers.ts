import type { Card, Decision } from '../../contract/change'
import type { Lane } from '../../contract/stages'
import type { Command } from '../commands/commands'
import { ask } from '../engine/transport'
import { withTrust } from '../trust/Trust'

export interface ChangeAction extends Command {
  /** Unless it says so, an action is in the menu and has no button of its own. */
  button?: 'primary' | 'plain'
}

/** What a feature offers for a change. False stands for an action that does not apply to it. */
export type Offers = (card: Card) => (ChangeAction | false)[]

export const resume = ({ name }: Card, decision?: Decision, lane?: Lane): Promise<unknown> =>
  withTrust(() => ask('change.continue', { change: name, until: 'target', decision, lane }))
