import { z } from 'zod'
import { TrueImpact } from './impact'
import { LIMITS } from './limits'
import { FindingComments } from './line-comment'
import { Need } from './need'
import { TrackedIssue } from './plan-issue'
import { PlanReviewSummary } from './plan-review'
import { PullStanding } from './pull'
import { Review } from './review'
import { CHANGE_TYPES, LANES, REPAIR_ACTIONS, STAGES, STATES } from './stages'
import { Ties } from './ties'
import { Watching } from './watch'
import { WORKER_STATES } from './workers'

export const Name = z.string().min(1, 'A name is needed, and the one given is empty.').max(1024)
export const OneChange = z.object({ change: Name })

const Tally = z.object({ done: z.int(), total: z.int() })
export type Tally = z.infer<typeof Tally>

/** `budget` and `spent` count worker rounds, `slices.done` those accepted, and `advice` what a person can still veto. */
export const RoundsTally = z.object({
  budget: z.int(),
  spent: z.int(),
  slices: Tally,
  advice: z.int(),
  isMet: z.boolean(),
})
export type RoundsTally = z.infer<typeof RoundsTally>

/** What `--json` prints. Scripts rely on it: add fields, and change none. */
export const ChangeSummary = z.object({
  name: z.string(),
  id: z.string(),
  title: z.string(),
  type: z.enum(CHANGE_TYPES),
  archived: z.boolean(),
  /** Archived before it was finished. */
  abandoned: z.boolean().default(false),
  /** Its code was finished before it entered the pipeline. */
  adopted: z.boolean().default(false),
  stage: z.enum(STAGES),
  state: z.enum(STATES),
  progress: z.record(z.enum(STAGES), z.enum(STATES)),
  confidence: z.number(),
  /** Null until there is a plan, unless one was asked for. */
  lane: z.enum(LANES).nullable().default(null),
  /** Null outside the rounds lane. */
  rounds: RoundsTally.nullable().default(null),
  /** Says so, and why, when a person has let its code ship with no review. */
  unreviewed: z.string().nullable().default(null),
  tasks: Tally,
  acceptance: Tally,
  branch: z.string().nullable(),
  worktree: z.string().nullable(),
  prs: z.array(z.string()),
  /** The ids of the tickets that it is linked to. */
  issues: z.array(z.string()).default([]),
  /** The GitHub issue that holds its plan, its reviews and its progress. */
  planIssue: TrackedIssue.nullable().default(null),
  /** Null until its plan has been reviewed. */
  planReview: PlanReviewSummary.nullable().default(null),
  /** It is the one that a command means when it names none. */
  active: z.boolean().default(false),
  needs: z.string().nullable(),
  error: z.string().nullable(),
  problem: z.string().nullable(),
  need: Need.nullable(),
  running: z.boolean(),
  /** Why it has no worker just now: a usage limit, an overload, the queue or another change. */
  waiting: z.string().nullable(),
  costUsd: z.number(),
  tokens: z.number(),
  notices: z.array(z.string()),
  compareUrl: z.string().nullable(),
  /** As it was when apply, hydrate or ship last finished. */
  impact: TrueImpact.nullable().default(null),
  ...Ties.shape,
  /** The last good reading of its pull request, and why a later one failed. */
  pull: PullStanding.nullable(),
  pullFailure: z.string().nullable(),
  /** Null unless it has an open pull request that Slipway can repair. */
  watch: Watching.nullable().default(null),
  /** The files in which its local merge conflicted when that was last tried. */
  mergeConflicts: z.array(z.string()).nullable().default(null),
})
export type ChangeSummary = z.infer<typeof ChangeSummary>

export const Activity = z.object({ text: z.string(), worker: z.string(), since: z.string(), isPerson: z.boolean() })
export type Activity = z.infer<typeof Activity>

export const Card = ChangeSummary.extend({
  finished: z.boolean(),
  /** Through its pull request, or into the person's checkout. */
  merged: z.boolean().default(false),
  /** It has a branch that has not merged and still may, so another change can wait for it. */
  inFlight: z.boolean(),
  /** It is stacked on a change that will not merge as things stand. */
  isStranded: z.boolean().default(false),
  /** Its `problem` is that its worktree has gone. Its stages are then as they were last kept. */
  isWorktreeLost: z.boolean().default(false),
  /** A person has chosen to leave what it needs for now. */
  setAside: z.boolean(),
  /** Null unless the change is running now. */
  activity: Activity.nullable(),
  repairs: z.object({ used: z.int(), limit: z.int() }),
  findings: z.object({ mustFix: z.int(), shouldFix: z.int() }),
  commentsToFix: z.int(),
  /** The local branch that the card offers to merge into, where there is no GitHub. */
  mergeInto: z.string().nullable(),
  /** Whether its plan will wait for a yes, by request or by the settings. Null once work on the plan has begun. */
  planHeld: z.boolean().nullable().default(null),
  /** How many undos can be taken back. */
  undos: z.int().default(0),
  createdAt: z.string().nullable(),
  updatedAt: z.string().nullable(),
})
export type Card = z.infer<typeof Card>

export const JobSummary = z.object({
  name: z.string(),
  agent: z.string(),
  model: z.string().nullable().default(null),
  effort: z.string().nullable().default(null),
  /** Which settings chose the agent and the model. */
  why: z.string().default(''),
  state: z.enum(WORKER_STATES).default('done'),
  tokens: z.number().default(0),
  startedAt: z.string(),
  seconds: z.number(),
  costUsd: z.number(),
  /** `rejected` is an answer that code did not accept; `failed` is no answer at all. */
  outcome: z.enum(['accepted', 'rejected', 'failed']),
  /** It gave no answer because it was stopped, which is no fault of its own. */
  stopped: z.boolean().optional(),
  folder: z.string(),
  /** A person took its work back. What it cost still counts. */
  undone: z.boolean().default(false),
})
export type JobSummary = z.infer<typeof JobSummary>

export const ChangeDetail = z.object({
  card: Card,
  sentence: z.string().nullable(),
  tasks: z.array(z.object({ text: z.string(), done: z.boolean() })),
  reviews: z.array(Review),
  jobs: z.array(JobSummary),
})
export type ChangeDetail = z.infer<typeof ChangeDetail>

const TOO_LONG = `Keep it under ${LIMITS.textChars} characters, and put the rest in a file of the repository.`
export const PersonText = z.string().max(LIMITS.textChars, `That text is too long. ${TOO_LONG}`).trim()

export const Decision = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('answer'), text: PersonText.min(1, 'The answer is empty. Say what you decided.') }),
  z.object({ kind: z.literal('force') }),
  z.object({ kind: z.literal('rework'), action: z.enum(REPAIR_ACTIONS), note: PersonText.optional() }),
  z.object({ kind: z.literal('review-again') }),
  /** Goes on from a plan that has not passed its review. */
  z.object({ kind: z.literal('regardless') }),
  /** `only` picks among the items that wait, each by its key or by the part of it before the colon. */
  z.object({ kind: z.literal('approve'), only: z.array(z.string()).optional() }),
  z.object({ kind: z.literal('decline'), only: z.array(z.string()).optional() }),
  /** Of the must-fixes that verification could not settle. `review` keeps it from covering those of a later review. */
  z.object({
    kind: z.literal('settle'),
    ruling: z.enum(['confirmed', 'dismissed']),
    reason: PersonText.optional(),
    only: z.array(z.string()).min(1).optional(),
    review: z.string().optional(),
  }),
  /** Whatever the project's switch says, and even if it has reviewed before. */
  z.object({ kind: z.literal('ask-copilot') }),
  z.object({ kind: z.literal('check-comments') }),
  /** Repairs the pull request's failed checks and conflicts, or a local merge's, with all of the loop's repairs. */
  z.object({ kind: z.literal('repair-pull') }),
  z.object({ kind: z.literal('open-pull') }),
  /** Takes a change off one that will not merge, and onto the default branch. */
  z.object({ kind: z.literal('unstack') }),
  /** Sends the draft line comments to the worker, or else these, and leaves the drafts as they are. */
  z.object({ kind: z.literal('send-comments'), comments: FindingComments.optional() }),
])
export type Decision = z.infer<typeof Decision>
