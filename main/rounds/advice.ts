// A consult's answer, and whether code may adopt it.
import { z } from 'zod'
import { Advice, type OpenDecision } from '../../contract/round'
import { oneLine } from '../../contract/words'
import type { Entry } from './advance'
import { irreversibleIn, withStraightQuotes } from './reserved'

const DECISION_CHARS = 1500
const LINE_CHARS = 300
const MOST_ALTERNATIVES = 5

/** All of it is optional, since an agent that knows nothing of consults may answer with anything. */
export const ConsultAnswer = z
  .object({
    isReversible: z.boolean().describe('Always give this: whether putting the files back would undo all of it'),
    isTaste: z.boolean().describe('Whether only a preference can choose'),
    reservedBy: z.string().describe("The words of the project's rules that keep this for a person, if any do"),
    decision: z.string().describe('Always give this: the one course to take'),
    reasoning: z.string().describe('Always give this, in at most five lines'),
    confidence: z.string().describe('Always give this: high, medium or low'),
    risk: z.string(),
    alternatives: z.array(z.string()),
    status: z.string().describe('Only "blocked", if you cannot advise at all'),
    summary: z.string().describe('Only if you cannot advise: why'),
  })
  .partial()
export type ConsultAnswer = z.infer<typeof ConsultAnswer>

/** Words that recommend no one course. */
const HEDGES = [
  /^(either|maybe|perhaps|possibly|probably|consider)\b/i,
  /\b(it depends|not sure|unsure|hard to say|can(not|'t) (decide|tell|say|recommend))/i,
  /\bno (clear|strong) (recommendation|preference|winner)/i,
  /\b((you|we) (could|might)|either (option|one|way|would))/i,
  /\b(up to (you|the (user|developer))|ask the (developer|maintainer|owner))/i,
  // Only as the last words, since a program may rightly be told to ask its user something.
  /\bask the user( first)?\.?$/i,
  /\?$/,
]
/** Words that would let a finding stand. */
const WAIVERS = [
  /\b(waive|ignore|dismiss|overrule|disregard)( [\w-]+){0,2} findings?\b/i,
  /\b(accept|ship|leave|keep)( [\w-]+){0,3} as[- ](it )?is\.?$/i,
]
/** A clause that says what not to do, and so proposes nothing. */
const PROHIBITION = /\b(do not|don't|never) [^.;,:]*/gi
const SAYS_NONE = /^(none|no|nothing|null|false|n\/a|-)?\.?$/i

const saysAny = (patterns: RegExp[], text: string): boolean => patterns.some((pattern) => pattern.test(text))

const confidenceOf = ({ confidence }: ConsultAnswer): Advice['confidence'] | undefined =>
  Advice.shape.confidence.safeParse(confidence?.trim().toLowerCase()).data

/** What an answer that does recommend something has left out. One that recommends nothing is not asked again. */
export function gapsIn(answer: ConsultAnswer): string[] {
  if (!answer.decision?.trim()) return []
  return [
    !confidenceOf(answer) && '`confidence` must be high, medium or low.',
    !answer.reasoning?.trim() && '`reasoning` is missing.',
    answer.isReversible === undefined && '`isReversible` is missing.',
    oneLine(answer.decision).length > DECISION_CHARS && `\`decision\` is over ${DECISION_CHARS} characters.`,
  ].filter((gap) => gap !== false)
}

function objectionTo(answer: ConsultAnswer, { decision, confidence }: Advice, about: OpenDecision): string | null {
  const rule = oneLine(answer.reservedBy ?? '', LINE_CHARS)
  if (!SAYS_NONE.test(rule)) return `The project's rules keep this for you: ${rule}`
  if (answer.isReversible === false) return 'The consult says that it cannot be undone.'
  if (answer.isTaste) return 'The consult says that it is a matter of taste.'
  const words = withStraightQuotes(decision)
  const proposed = words.replace(PROHIBITION, '')
  const act = irreversibleIn(proposed)
  if (act) return act
  if (gapsIn(answer).length > 0) return `The consult's answer is incomplete: ${gapsIn(answer).join(' ')}`
  if (confidence === 'low') return 'The consult has low confidence.'
  if (answer.status === 'blocked' || saysAny(HEDGES, words)) return 'The consult did not commit to one course.'
  const waives = about.topic === 'findings' && saysAny(WAIVERS, proposed)
  return waives ? 'The consult would let a finding stand, which only you can do.' : null
}

/** `done` adopts the advice. Advice that is not adopted is kept, for the person who must now decide. */
export function weighAdvice(answer: ConsultAnswer, about: OpenDecision): Pick<Entry, 'result' | 'summary' | 'advice'> {
  const advice: Advice = {
    decision: oneLine(answer.decision ?? '', DECISION_CHARS),
    reasoning: oneLine(answer.reasoning ?? '', DECISION_CHARS),
    confidence: confidenceOf(answer) ?? 'low',
    risk: oneLine(answer.risk ?? '', LINE_CHARS),
    alternatives: (answer.alternatives ?? []).slice(0, MOST_ALTERNATIVES).map((each) => oneLine(each, LINE_CHARS)),
  }
  if (advice.decision === '') {
    const said = oneLine(answer.summary ?? answer.reservedBy ?? advice.reasoning, LINE_CHARS)
    return { result: 'blocked', summary: `The consult gave no recommendation.${said && ` It said: ${said}`}` }
  }
  const objection = objectionTo(answer, advice, about)
  const gist = oneLine(advice.decision, LINE_CHARS)
  return objection
    ? { result: 'blocked', summary: `${objection} It suggested: ${gist}`, advice }
    : { result: 'done', summary: gist, advice }
}
