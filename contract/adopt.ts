import { z } from 'zod'
import { Name } from './change'
import { FindingComments } from './line-comment'
import { STAGES } from './stages'
import { Started } from './start'

const AdoptRequest = z.object({
  /** A branch, or a pull request's number or address. Left out, the branch that the checkout is on. */
  source: z.string().trim().pipe(Name).optional(),
  /** Words for the change's name. Left out, they come from the pull request's title or the branch. */
  slug: z.string().trim().pipe(Name).optional(),
  /** Whether an agent may repair what is found, without being asked each time. */
  repair: z.boolean().default(false),
  /** Its first repair, which comes before any review. */
  comments: FindingComments.optional(),
  until: z.enum(STAGES).default('review-pr'),
})

export const adoptCalls = {
  /** Makes a change of finished work, and starts it. It first stops for a yes to the reconstructed intake. */
  'change.adopt': {
    input: AdoptRequest,
    output: Started,
  },
}
