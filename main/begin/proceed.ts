// Which change `proceed` goes on with. Taking up the wrong draft mixes two pieces of work, where passing over the right
// one loses nothing, so every doubt counts against a draft.
import { z } from 'zod'
import type { Course } from '../../contract/begin'
import type { Card } from '../../contract/change'
import { UsageError } from '../../contract/errors'
import { oneLine } from '../../contract/words'
import { significantWords } from '../archive/backlog'
import { intakeTitle } from '../changes/intake'
import { sectionText } from '../store/sections'

export interface Draft {
  name: string
  /** What it is about. A slug is too terse to say. */
  text: string
}

const MOST_JUDGED = 20
const SECTION_CHARS = 4000
const LEAST_SHARED_WORDS = 2
const URGING = new Set('ahead carry continue do go it next now ok okay on please proceed resume start yes'.split(' '))

/** Text such as "go ahead", which asks for nothing of its own. */
export const isThin = (text: string): boolean =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => URGING.has(word))

/** It has an intake and no plan, and nothing is under way for it. */
export function isDraft(card: Card): boolean {
  const { adopted, archived, problem, running, activity, waitsFor, need, progress, tasks } = card
  if (adopted) return false
  if (archived || problem || running || activity || waitsFor || (need && need.kind !== 'questions')) return false
  const isUnplanned = tasks.total === 0 && (progress.apply === 'pending' || progress.apply === 'active')
  return progress.intake === 'ready' || (progress.intake === 'done' && isUnplanned)
}

export function draftText(intake: string): string {
  const sections = ['Origin', 'Why', 'What Changes'].map((heading) =>
    sectionText(intake, heading).slice(0, SECTION_CHARS),
  )
  return [intakeTitle(intake), ...sections].filter(Boolean).join('\n\n')
}

export interface Standing {
  active: Pick<Card, 'name' | 'finished'> | undefined
  text: string
  /** Newest first. */
  drafts: Draft[]
}

export interface Relevance {
  /** The names of the drafts that clearly ask for what the text does. */
  relevant: string[]
  failure: string | null
}

export async function chooseCourse(
  { active, text, drafts }: Standing,
  judge: (candidates: Draft[]) => Promise<Relevance>,
): Promise<Course> {
  const take = (change: string, why: Course['why']): Course => ({ change, why, passedOver: [], failure: null })
  // A finished change has no more to do, so it does not stand in the way of a new request.
  if (active && (!active.finished || isThin(text))) return take(active.name, 'active')
  if (isThin(text)) {
    if (drafts[0]) return take(drafts[0].name, 'newest')
    throw new UsageError('There is no active change and no draft to go on with. Say what the change should do.')
  }

  const candidates = candidatesFor(text, drafts)
  const { relevant, failure } = candidates.length > 0 ? await judge(candidates) : { relevant: [], failure: null }
  const chosen = drafts.find(({ name }) => relevant.includes(name))
  if (chosen) return take(chosen.name, 'relevant')
  return { change: null, why: 'new', passedOver: drafts.map(({ name }) => name), failure }
}

function sharedWords(wanted: Set<string>, text: string): number {
  return [...significantWords(text)].filter((word) => wanted.has(word)).length
}

/** A draft with no words in common cannot be clearly relevant, so no agent is paid to say so. */
function candidatesFor(text: string, drafts: Draft[]): Draft[] {
  const wanted = significantWords(text)
  const least = wanted.size > LEAST_SHARED_WORDS ? LEAST_SHARED_WORDS : 1
  return drafts
    .map((draft) => ({ draft, shared: sharedWords(wanted, draft.text) }))
    .filter(({ shared }) => shared >= least)
    .sort((one, other) => other.shared - one.shared)
    .slice(0, MOST_JUDGED)
    .map(({ draft }) => draft)
}

const Judgement = z.object({
  name: z.string(),
  verdict: z.enum(['same', 'unsure', 'different']),
  requestQuote: z.string().nullish().describe('For "same": the words of the request that say what is wanted'),
  draftQuote: z.string().nullish().describe('For "same": the words of the draft that ask for that too'),
})
type Judgement = z.infer<typeof Judgement>

export const RelevanceAnswer = z.object({ drafts: z.array(Judgement) })

/** Holds each claim that a draft is the same against both texts. Only those that stand are `relevant`. */
export function checkRelevance(
  request: string,
  drafts: Draft[],
  judgements: Judgement[],
): { relevant: string[]; problems: string[] } {
  const quotes = (text: string, quote: string): boolean =>
    oneLine(text).toLowerCase().includes(oneLine(quote).toLowerCase())
  const problemWith = ({ name, requestQuote, draftQuote }: Judgement): string | null => {
    const draft = drafts.find((each) => each.name === name)
    if (!draft) return `There is no draft called ${name}.`
    if (judgements.some((other) => other.name === name && other.verdict !== 'same')) return `${name} has two verdicts.`
    if (!requestQuote || !quotes(request, requestQuote)) return `The requestQuote for ${name} is not in the request.`
    if (!draftQuote || !quotes(draft.text, draftQuote)) return `The draftQuote for ${name} is not in that draft.`
    return sharedWords(significantWords(requestQuote), draftQuote) > 0 ? null : `The quotes for ${name} share no term.`
  }
  const claims = judgements.filter(({ verdict }) => verdict === 'same')
  const problems = claims.map(problemWith)
  return {
    relevant: claims.filter((_claim, index) => !problems[index]).map(({ name }) => name),
    problems: problems.filter((problem) => problem !== null),
  }
}
