import { z } from 'zod'
import { Card, Name, OneChange } from './change'
import { MERGE_METHODS } from './pull-rules'

export const queueCalls = {
  /** Until the change has something new for a person, or `aside` is false. */
  'queue.setAside': { input: OneChange.extend({ aside: z.boolean().default(true) }), output: Card },
  /** A failure to read GitHub is the card's `pullFailure`, beside the last good reading. */
  'pull.refresh': { input: OneChange, output: Card },
  'pull.setWatch': { input: OneChange.extend({ on: z.boolean() }), output: Card },
  /**
   * Has the owner poll these for as long as it lives, and go on with their runs that a crash has cut off, as it does all
   * for a window. Answers after a first reading.
   */
  'pulls.watch': { input: z.object({ changes: z.array(Name) }), output: z.array(Card) },
  'pull.ready': { input: OneChange, output: Card },
  'pull.merge': {
    input: OneChange.extend({
      method: z.enum(MERGE_METHODS).optional(),
      /** The commit that the person was shown. */
      head: z.string().optional(),
      /** The keys of the concerns that the person has said yes to. */
      accepted: z.array(z.string()).default([]),
      /** Waits for the checks first, as the merge of a change that an issue tracks always does. `work.stop` ends that. */
      wait: z.boolean().default(false),
    }),
    output: Card,
  },
}
