// The three kinds of line in a review record, read as people and other tools really write them.
import type { IssueRecord } from '../../../contract/issue-record'
import { PLAN_FINDING_KINDS } from '../../../contract/plan-words'

export type Kind = IssueRecord['kind']
export type Verdict = IssueRecord['verdict']

export const KINDS = ['plan', 'code'] as const
/** A round's number has six digits at most. */
export const LAST_ROUND = 999_999
export const VERDICT_NAMES = { plan: 'Plan-review', code: 'Code-review' } as const
/** From the best to the worst. */
export const VERDICTS: Record<Kind, Verdict[]> = {
  plan: ['pass', 'repair', 'blocked'],
  code: ['pass', 'fixes-required', 'blocked'],
}

const CATEGORIES = ['bug', 'security', 'performance', 'maintainability', 'spec']
/** Such as "### code review round 2 - 2026-01-31". Its groups are the kind, the round, the date, and a round in brackets. */
const HEADING =
  /^(?:#{1,6} ?)?(plan|code)[ -]review(?: round (\d{1,6}))?(?: ?[-–—] ?(\d{4}-\d\d-\d\d))?(?: \((?:round (\d{1,6})|[^()]*)\))?$/
const BULLET = /^[-*+•]\s+/
const DASH = / [-–]{1,2} |—/

const plain = (line: string): string => line.replaceAll('*', '').replace(/\s+/g, ' ').trim().toLowerCase()
const kindOf = (word: string): Kind => (word === 'plan' ? 'plan' : 'code')

export interface Heading {
  kind: Kind
  round: number | null
  date: string | null
}

export function headingIn(line: string): Heading | null {
  const [, word, round, date = null, roundAfter] = HEADING.exec(plain(line)) ?? []
  return word ? { kind: kindOf(word), round: Number(round ?? roundAfter) || null, date } : null
}

/** `verdict` is null for a word that is no verdict of that kind. */
export function verdictIn(line: string): { kind: Kind; verdict: Verdict | null } | null {
  const [, word, joint, said = ''] = /^(plan|code)([ -])review ?:(.*)$/.exec(plain(line)) ?? []
  if (!word) return null
  const kind = kindOf(word)
  const spelt = said.replace(/`|\.$/g, '').trim().replace(/[ _]/, '-')
  const verdict = VERDICTS[kind].find((each) => each === spelt) ?? null
  // "Code review: tomorrow" is only talk.
  return verdict || joint === '-' ? { kind, verdict } : null
}

export interface FindingLine {
  text: string
  /** A review with such a finding cannot pass. */
  isGrave: boolean
  /** It has its place, its defect and its fix, and only words that the format knows. */
  isWhole: boolean
}

export function findingIn(kind: Kind, line: string): FindingLine | null {
  const text = line.trim().replace(BULLET, '')
  const isBulleted = text !== line.trim()
  const hasParts = (rest = ''): boolean => isBulleted && rest.split(DASH).filter((part) => part.trim()).length >= 3
  if (kind === 'plan') {
    const [, word, rest] = /^`?\[(\w+)\](.*)$/.exec(plain(text)) ?? []
    return PLAN_FINDING_KINDS.some((each) => each === word) ? { text, isGrave: true, isWhole: hasParts(rest) } : null
  }
  const [, severity] = /^[[`]?(critical|high|medium|low)[\]`]? ?(?:[·•|:–—]|- |(?<=\] ?))/.exec(plain(text)) ?? []
  if (!severity) return null
  const [, category = '', ...rest] = plain(text).split('·')
  const isWhole = CATEGORIES.includes(category.trim()) && hasParts(rest.join('·'))
  return { text, isGrave: severity === 'critical' || severity === 'high', isWhole }
}
