// How well a reviewer finds the defects that were planted for it.
import { z } from 'zod'
import { ReviewBudget, ReviewerChoice, RunProgress } from './deep-review'
import { ARRIVALS } from './eval-words'
import { KeptReview, Reviewer, RunNote } from './kept-review'
import { Preflight } from './preflight'
import { FrozenRules, RulesChoice } from './rules'
import { Spending } from './workers'

export const Score = z.object({
  id: z.string(),
  at: z.string(),
  /** Scores under different editions are not of the same defects. */
  key: z.object({ labelled: z.literal('model-labelled'), edition: z.int() }),
  reviewer: Reviewer,
  rulesets: FrozenRules.shape.rulesets,
  recall: z.number(),
  /** Null when no finding was verified. */
  precision: z.number().nullable(),
  verified: z.int(),
  /** Pairs of a defect and a verified finding, with neither in two pairs. */
  matched: z.int(),
  /** The same, where the finding must also cite a rule that fits. Null without the default rules. */
  underRightRule: z.int().nullable(),
  /** The same, where the finding must be a must-fix, which is all that stops a change. */
  asMustFix: z.int(),
  defects: z.array(
    z.object({
      subject: z.string(),
      arrival: z.enum(ARRIVALS),
      about: z.string(),
      outcome: z.enum(['found', 'open-question', 'refuted', 'false-quote', 'missed']),
      /** What the finding that was paired with it says. */
      said: z.string().nullable(),
    }),
  ),
  /** The verified findings that are in no pair. */
  extras: z.array(
    z.object({ kind: z.enum(['duplicate', 'on-correct-change', 'elsewhere']), place: z.string(), issue: z.string() }),
  ),
  refutations: z.int(),
  falseQuotes: z.int(),
  openQuestions: z.int(),
  stages: KeptReview.shape.stages,
  spent: Spending,
  notes: z.array(RunNote),
})
export type Score = z.infer<typeof Score>

export const EvalRequest = z.object({
  reviewer: ReviewerChoice.omit({ mode: true }).default({}),
  rules: RulesChoice.default({}),
  budget: ReviewBudget.default({}),
})
export type EvalRequest = z.infer<typeof EvalRequest>

/** A repository has at most one evaluation that has begun and has no score yet. */
export const UnfinishedEval = RunProgress
export type UnfinishedEval = z.infer<typeof UnfinishedEval>

const Nothing = z.object({})

export const evalCalls = {
  /** Calls no model. A start `resumes` the unfinished evaluation if that has the same reviewer and rules. */
  'eval.preflight': {
    input: EvalRequest,
    output: Preflight.extend({ unfinished: UnfinishedEval.nullable(), resumes: z.boolean() }),
  },
  /** Answers once it has begun, with the id by which `work.stop` stops it. */
  'eval.start': { input: EvalRequest, output: z.object({ id: z.string() }) },
  'eval.resume': { input: z.object({ budget: ReviewBudget.default({}) }), output: z.object({ id: z.string() }) },
  /** Answers once it has a score, has stopped, or was discarded. */
  'eval.wait': {
    input: z.object({ id: z.uuid() }),
    output: z.object({ score: Score.nullable(), unfinished: UnfinishedEval.nullable() }),
  },
  /** Stops the unfinished one, if there is one, and removes all that it made. */
  'eval.discard': { input: Nothing, output: UnfinishedEval.nullable() },
  /** Every score on this machine, newest first. */
  'eval.list': { input: Nothing, output: z.object({ scores: z.array(Score), unfinished: UnfinishedEval.nullable() }) },
}
