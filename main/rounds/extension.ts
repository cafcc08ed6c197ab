import type { RoundsLane } from '../pipeline/extensions'
import { isGoalOpen, lookAgain, takeAnswer } from './continuing'
import { watchHandoff } from './handoff/guard'
import { runRounds } from './lane'
import { finishVeto } from './veto'

export const roundsLane: RoundsLane = {
  run: runRounds,
  guard: watchHandoff,
  isGoalOpen,
  takeAnswer,
  lookAgain,
  finishVeto,
}
