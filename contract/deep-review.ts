// The life of a deep review that stands alone.
import { z } from 'zod'
import { Activity, Name, PersonText } from './change'
import { PROFILES } from './deep-words'
import { KeptReview, OneReview, Origin, Reviewer } from './kept-review'
import { ManualRequest } from './manual'
import { Preflight } from './preflight'
import { LinkedSource } from './links'
import { RulesChoice } from './rules'
import { WorkerAlert } from './workers'

const Typed = z.string().trim().pipe(Name)
const Limit = z.number().positive('A budget must be more than zero.')
export const ReviewBudget = z.object({ minutes: Limit, tokens: Limit, usd: Limit }).partial()
export type ReviewBudget = z.infer<typeof ReviewBudget>

/** Either a branch or a pull request. */
export const ReviewSource = z.object({
  branch: Typed.optional(),
  /** Left out, the default branch. A pull request names its own. */
  into: Typed.optional(),
  /** Its number or its address. */
  pull: Typed.optional(),
  /** The person trusts this code: reproducers run and, on a pull request, so do `copy`, `setup` and `verify`. */
  reproduce: z.boolean().optional(),
})
export type ReviewSource = z.infer<typeof ReviewSource>

export const sourceName = ({ branch, pull }: ReviewSource): string => branch ?? `pull request ${pull ?? ''}`

/** For a standard review. */
export const BranchRequest = ReviewSource.extend({
  id: z.uuid(),
  /** Left out, it has the project's own rules alone. */
  rules: RulesChoice.optional(),
  description: PersonText.optional(),
})
export type BranchRequest = z.infer<typeof BranchRequest>

export const ReviewerChoice = z.object({
  provider: Typed.optional(),
  model: Typed.optional(),
  effort: Typed.optional(),
  profile: z.enum(PROFILES).optional(),
  mode: Reviewer.shape.mode.optional(),
})
export type ReviewerChoice = z.infer<typeof ReviewerChoice>

export const DeepRequest = ReviewSource.extend({
  rules: RulesChoice.default({}),
  reviewer: ReviewerChoice.default({}),
  /** Left out, a pull request's title and body. */
  description: PersonText.optional(),
  budget: ReviewBudget.default({}),
  linked: z.array(LinkedSource).optional(),
})
export type DeepRequest = z.infer<typeof DeepRequest>

/** How far a review has come. An evaluation says as much of its own. */
export const RunProgress = KeptReview.pick({
  id: true,
  reviewer: true,
  budget: true,
  state: true,
  error: true,
  stages: true,
  spent: true,
})

export const ReviewProgress = RunProgress.extend({
  origin: Origin,
  pins: KeptReview.shape.pins,
  /** Whose terminal it has: its own, or its change's. */
  work: z.string(),
  activity: Activity.nullable(),
  alert: WorkerAlert.nullable(),
  /** The prompt that waits for the person. */
  manual: ManualRequest.nullable(),
})
export type ReviewProgress = z.infer<typeof ReviewProgress>

export const ShownPreflight = Preflight.extend({
  pins: KeptReview.shape.pins,
  /** Names what was shown, to `review.start`. */
  shown: z.string(),
  origin: Origin,
  description: z.string(),
  /** The review that a start would resume. */
  unfinished: z.string().nullable(),
})
export type ShownPreflight = z.infer<typeof ShownPreflight>

const Begun = z.object({ id: z.string(), how: z.enum(['started', 'resumed', 'joined']) })
export type Begun = z.infer<typeof Begun>

export const deepReviewCalls = {
  /** Fetches and pins, and calls no model. */
  'review.preflight': { input: DeepRequest, output: ShownPreflight },
  /** Answers once it has begun. An unfinished review of the same terms is resumed instead, unless `fresh`. */
  'review.start': {
    input: DeepRequest.extend({
      /** From a pre-flight, whose pins, rules, reviewer and trust then stand. */
      shown: z.string().optional(),
      fresh: z.boolean().default(false),
    }),
    output: Begun,
  },
  /** Each unit of `budget` replaces the review's own. */
  'review.resume': { input: OneReview.extend({ budget: ReviewBudget.default({}) }), output: Begun },
  /** Answers once no process of it is left. */
  'review.cancel': { input: OneReview, output: ReviewProgress },
  /** Answers once it is examined, or has stopped. */
  'review.wait': { input: OneReview, output: KeptReview },
  'review.progress': { input: OneReview, output: ReviewProgress },
  /** The ids of those that are at work, and those that wait for a person, newest first. It starts no process. */
  'reviews.standing': {
    input: z.object({}),
    output: z.object({
      running: z.array(z.string()),
      waiting: z.array(KeptReview.pick({ id: true, state: true }).extend({ text: z.string() })),
    }),
  },
  /** With a `problem`, the remote's are those that this clone knows. */
  'review.branches': {
    input: z.object({}),
    output: z.object({
      branches: z.array(z.object({ name: z.string(), about: z.string() })),
      at: z.string(),
      problem: z.string().nullable(),
    }),
  },
  /** The hundred newest that are open. */
  'review.pulls': {
    input: z.object({}),
    output: z.array(z.object({ number: z.int(), title: z.string(), author: z.string().nullable() })),
  },
  /** Who would review, given these choices, and what else may be chosen. It starts no process. */
  'review.reviewers': {
    input: ReviewerChoice,
    output: z.object({
      providers: z.array(z.string()),
      reviewer: Reviewer.nullable(),
      profiles: z.array(z.enum(PROFILES)),
      budget: ReviewBudget,
      problem: z.string().nullable(),
    }),
  },
}
