// The shape of each stage's answer. A list that is left out is a gap, which is asked about again.
import { z } from 'zod'
import { ClaimedFinding } from '../../../contract/review'
import { asMeant } from '../../workers/job'
import { MOST_FINDINGS, ReviewAnswer } from '../ledger'

const path = z.string().describe('As the packet spells it')
const side = z
  .enum(['new', 'old'])
  .nullish()
  .describe('"old" for code that the change removes, with its old line numbers')
const ruleCode = z.union([z.string(), z.number()])
const paths = (description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).default([]).describe(description)

const RISK_TAGS = ['auth', 'concurrency', 'data_shape', 'destructive', 'money', 'shared', 'time'] as const

export const RiskAnswer = z.object({
  files: z.array(z.object({ path, riskTags: z.array(z.enum(RISK_TAGS)).default([]), reason: z.string() })).default([]),
})

export const ComprehensionAnswer = z.object({
  files: z
    .array(
      z.object({
        path,
        summary: z.string().describe('What the file does, and how the change alters that, in up to three sentences'),
        chainFilesRead: paths('The other files that you opened to understand it'),
        uncertainties: z.array(z.string()).default([]).describe('What you could not establish, each as a question'),
      }),
    )
    .default([]),
})

/** A standard finding is one of these too. */
export const RaisedFinding = ClaimedFinding.omit({ parsimony: true }).extend({
  issue: z.string().min(1).describe('One sentence that names the fault'),
  side,
  ruleCode: ruleCode.nullish().describe('The code of the rule that it breaks, if any'),
  cause: z.object({ path, hunk: z.int().nullish() }).nullish().describe('The hunk that brings the fault about'),
  mechanism: z.string().nullish().describe('How an input or an event leads to the wrong result'),
  comment: z.string().nullish().describe('For the author, in plain words: what is wrong, and what would fix it'),
})
export type RaisedFinding = z.infer<typeof RaisedFinding>

const findings = z.array(RaisedFinding).max(MOST_FINDINGS)

/** The findings that can be made out in an answer that was sent back, whatever else was wrong with it. */
export function findingsIn(text: string): RaisedFinding[] {
  try {
    const listed = z.object({ findings: z.array(z.unknown()).max(MOST_FINDINGS) }).parse(JSON.parse(text, asMeant))
    return listed.findings.flatMap((each) => RaisedFinding.safeParse(each).data ?? [])
  } catch {
    return []
  }
}

export const AdversarialAnswer = z.object({
  findings,
  cleared: z.array(
    z.object({
      path,
      hunk: z.int().nullish().describe("The hunk's index within its file. Null only for a file that has none"),
      reason: z.string().describe('What you checked'),
    }),
  ),
  acceptance: ReviewAnswer.shape.acceptance,
  sweepHits: z
    .array(z.object({ path, line: z.int(), ruleCode, disposition: z.enum(['cleared', 'finding']), reason: z.string() }))
    .optional()
    .describe("One for each of the packet's sweepHits"),
  symbols: z
    .array(
      z.object({
        name: z.string(),
        path,
        verdict: z.enum(['consumers-verified', 'no-consumers', 'finding']),
        consumersChecked: paths('The files that use it, and that you read'),
        reason: z.string(),
      }),
    )
    .default([])
    .describe("One for each of the packet's symbols"),
  uncertainties: z
    .array(z.object({ id: z.string(), resolution: z.string() }))
    .default([])
    .describe("One for each of the packet's uncertainties that you settled"),
})
export type AdversarialAnswer = z.infer<typeof AdversarialAnswer>

export const DeletionsAnswer = z.object({
  findings: findings.optional(),
  deletions: z
    .array(
      z.object({
        path,
        behaviourRemoved: z.string().describe('What the removed lines, or the old path, did'),
        dependents: paths('The files that relied on it'),
        reason: z.string().describe('Why the removal is safe, or which finding says that it is not'),
      }),
    )
    .optional(),
})

export const Verdict = z.object({
  ref: z.string(),
  verdict: z.enum(['verified', 'refuted', 'open-question']),
  side,
  lineStart: z.int().min(1).nullish(),
  lineEnd: z.int().min(1).nullish(),
  quote: z.string().nullish().describe("For verified: the lines of the candidate's file that show the fault, exactly"),
  note: z.string().describe('What you traced, and what decided it'),
})
export type Verdict = z.infer<typeof Verdict>

export const VerificationAnswer = z.object({ verdicts: z.array(Verdict).default([]) })
