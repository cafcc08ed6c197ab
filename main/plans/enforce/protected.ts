// What "Do not touch" protects by code. Whatever takes judgement is left to the reviewer, who gets the whole section.
import type { PlanBody } from '../../../contract/plan-body'
import { FROZEN_FOLDER, isFrozen } from '../../changes/frozen'
import { isMatchable, matcherOf } from './path-patterns'

const BULLET = /^(?:[-*+•]|\d+[.)])\s+(?:\[[ x]\]\s+)?/i
const NO_ENTRY = /^(?:#{1,6}\s|```|~~~|$)/
const NOTHING = /^[_*]*(?:none|nothing|n\/a|-+)[._*]*$/i
/** The pieces of an entry. Only the first kind has a group, which holds what stands between its backticks. */
const TOKEN = new RegExp(
  [
    // A code span, with any emphasis around it.
    /[*_]{0,2}`([^`]+)`[*_]{0,2}/,
    // A mark that ends a word.
    /[—–(]|[,;:.](?=\s|$)/,
    // A word or a bare path, which may hold dots, and commas between braces.
    /(?:\{[^\s{}]*\}|[^\s`—–,;:.]|[;:.](?!\s|$))+/,
    /,/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)
const STARTS_REASON = /^(?:--?|[—–(;:.]|because|since)$/i
const JOINS = /^(?:,|and|or|nor|&)$/i
/** Words that leave an entry about whole files, as in "anything under the vendor/ folder". */
const FILLER =
  /^(?:do|not|don['’]t|never|touch|edit|change|modify|the|all|any|anything|everything|every|whole|files?|folders?|director(?:y|ies)|in|inside|under|of)$/i
const MAKES_EXCEPTION = /\b(?:except|unless|other than|apart from|besides|beyond)\b/i

/** Each bullet with the lines that it wraps onto, and each other line by itself. */
function entriesOf(section: string): string[] {
  const entries: string[] = []
  let isInBullet = false
  for (const line of section.split(/\r?\n/).map((each) => each.trim())) {
    const isBullet = BULLET.test(line)
    if (NO_ENTRY.test(line)) isInBullet = false
    else if (isInBullet && !isBullet) entries.push(`${entries.pop()} ${line}`)
    else entries.push(line.replace(BULLET, ''))
    isInBullet ||= isBullet
  }
  return entries.filter((entry) => !NOTHING.test(entry))
}

const withoutMarkup = (word: string): string =>
  word
    .replace(/^\[([^\]]+)\]\(.*\)$/, '$1')
    .replace(/^\*\*([^*/][^*]*)\*\*$|^["'“](.+)["'”]$/, '$1$2')
    .replace(/\\([_*])/g, '$1')

/** Empty unless all that comes before the entry's reason is a list of paths. */
function pathsIn(entry: string): string[] {
  const paths: string[] = []
  let hasFiller = false
  let hasPlainWord = false
  let mayFollow = true
  for (const { 0: word, 1: quoted, index } of entry.matchAll(TOKEN)) {
    if (STARTS_REASON.test(word)) {
      if (MAKES_EXCEPTION.test(entry.slice(index))) return []
      break
    }
    if (JOINS.test(word)) mayFollow = true
    else if (FILLER.test(word)) hasFiller = true
    else if (!mayFollow) return []
    else {
      paths.push(quoted?.trim() ?? withoutMarkup(word))
      hasPlainWord ||= !quoted && !/[./\\*]/.test(word)
      mayFollow = false
    }
  }
  // "LICENSE" is a file, and "the API" is not.
  return hasFiller && hasPlainWord ? [] : paths.filter((path) => path !== '' && isMatchable(path))
}

export const protectedPatterns = (doNotTouch: string): string[] => [...new Set(entriesOf(doNotTouch).flatMap(pathsIn))]

/** Gives the entry that protects a path, or null. The frozen history is protected whatever the plan says. */
export function protectorIn({
  doNotTouch,
  steps,
}: Pick<PlanBody, 'doNotTouch' | 'steps'>): (path: string) => string | null {
  const declared = [...new Set(steps.flatMap(({ files }) => files))]
  const rules = protectedPatterns(doNotTouch).map((pattern) => {
    const covers = matcherOf(pattern)
    // A step that names something inside it means only part of that to be left alone. A wider folder lifts nothing.
    return { pattern, covers, lifted: declared.filter(covers).map(matcherOf) }
  })
  return (path) =>
    isFrozen(path)
      ? `${FROZEN_FOLDER}/`
      : (rules.find(({ covers, lifted }) => covers(path) && !lifted.some((lifts) => lifts(path)))?.pattern ?? null)
}

/** The paths that no step's Files cell covers. */
export function undeclaredAmong(paths: string[], { steps }: Pick<PlanBody, 'steps'>): string[] {
  const declared = [...new Set(steps.flatMap(({ files }) => files))].map(matcherOf)
  return paths.filter((path) => !declared.some((covers) => covers(path)))
}
