// The entries of `docs/handoffs/archive/YYYY-MM.md`, and how they get there.
import type { Round } from '../../../contract/round'
import { count, listSome } from '../../../contract/words'
import { archiveOf } from '../../changes/handoff-paths'
import type { Goal } from '../../store/goal'
import { lineEndingOf } from '../../store/text-form'
import { progressOf } from '../facts'
import { nextMove } from '../next-move'
import { describeMove, ledgerLine, stopCause } from '../words'
import { gapAfter, readPlain, writePlain } from './disk'
import type { Entry } from './journal'
import type { Pen } from './text'

const LINE_CHARS = 120

const archiveFor = ({ date }: Pick<Entry, 'date'>): string => archiveOf(date.slice(0, 7))

const markerOf = ({ key }: Entry): string => `<!-- slipway entry ${key} -->`

export const isArchived = (root: string, entry: Entry): boolean =>
  readPlain(root, archiveFor(entry))?.includes(markerOf(entry)) ?? false

/** Adds the entries that the files lack, and changes no byte that they have. Returns the files that it could not write. */
export function appendEntries(root: string, entries: Entry[]): string[] {
  return [...new Set(entries.map(archiveFor))].filter((path) => {
    const bytes = readPlain(root, path) ?? Buffer.alloc(0)
    const old = bytes.toString()
    const present = new Set(old.match(/^<!-- slipway entry .*-->/gm))
    const missing = entries.filter((entry) => archiveFor(entry) === path && !present.has(markerOf(entry)))
    if (missing.length === 0) return false
    const title = old === '' ? [`# Handoff archive, ${path.slice(-10, -3)}`] : []
    const added = `${[...title, ...missing.map((entry) => `${markerOf(entry)}\n\n${entry.text}`)].join('\n\n')}\n`
    const inForm = gapAfter(old) + added.replaceAll('\n', lineEndingOf(old))
    return !writePlain(root, path, Buffer.concat([bytes, Buffer.from(inForm)]))
  })
}

export const paragraphs = (...parts: (string | string[])[]): string => parts.flat().filter(Boolean).join('\n\n')

const labelled = (label: string, lines: string[], pen: Pen): string[] =>
  lines.some((line) => line.trim()) ? [`${label}:`, pen.block(lines.join('\n'))] : []

const checkLines = ({ checks, review }: Round): string[] =>
  [...checks, ...(review?.verify ?? [])].map(({ command, passed }) => `${passed ? 'passed' : 'failed'}: ${command}`)

function roundText(round: Round, pen: Pen): string {
  const { number, role, result, isUndone, summary, occasion, notes, review, advice } = round
  const findings = review?.findings.map(
    ({ severity, path, lineStart, issue }) => `${severity}, ${path}:${lineStart}: ${issue}`,
  )
  const said: Record<string, string[] | undefined> = {
    Occasion: [occasion ?? ''],
    Summary: [summary],
    Established: notes?.established,
    Tried: notes?.tried,
    Assumed: notes?.assumptions,
    'Suggested next': [notes?.next ?? ''],
    'Run by Slipway': [...new Set(checkLines(round))],
    Findings: findings,
    Advice: advice ? [`${advice.decision} (${advice.confidence})`, advice.reasoning] : [],
    Risk: [advice?.risk ?? ''],
    Alternatives: advice?.alternatives,
  }
  return paragraphs(
    `### R${number}: ${role} ${result}${isUndone ? ', undone' : ''}`,
    review ? `Verdict: ${review.verdict}.` : '',
    Object.entries(said).flatMap(([label, lines = []]) => labelled(label, lines, pen)),
  )
}

/** The rounds after `since`, once they have ended in an accepted slice or a finished deep review. */
export function finishedRounds({ ledger, course, open }: Goal, since: number): Round[] {
  const rounds = ledger.slice(since)
  const last = rounds.findLast(({ isUndone, slices }) => !isUndone && slices.length > 0)
  const isAccepted = course.slices.some(({ id, isAccepted }) => isAccepted && last?.slices.includes(id))
  return isAccepted && !open && !course.gate && !course.audit ? rounds : []
}

/** `files` are those of the product that it changed. */
export function finishedEntry(id: string, goal: Goal, rounds: Round[], files: string[], pen: Pen): Entry {
  const judged = rounds.filter(({ isUndone, slices }) => !isUndone && slices.length > 0)
  const { number = 0, endedAt = '' } = rounds.at(-1) ?? {}
  const date = endedAt.slice(0, 10)
  const ids = judged.at(-1)?.slices ?? []
  const slice = judged[0]?.role !== 'deep-review' && goal.course.slices.find((each) => ids.includes(each.id))
  const fixes = judged.filter(({ role }) => role === 'fix').length
  const isReviewed = judged.some(({ role }) => role === 'review' || role === 'deep-review')
  const result = `${isReviewed ? 'clean' : 'not reviewed'}${fixes > 0 ? ` after ${count(fixes, 'fix round')}` : ''}`
  const title = (mostChars?: number): string =>
    slice
      ? `${slice.id} accepted (${result}): ${pen.line(slice.title, mostChars)}`
      : `Deep review of ${listSome(ids)} (${result})`
  const named = files.length > 0 ? ` Files: ${pen.line(listSome(files, 3), LINE_CHARS)}.` : ''
  return {
    key: `${id} R${number}`,
    date,
    text: paragraphs(
      `## ${date} ${title()}`,
      labelled('Acceptance', slice ? [slice.acceptance] : [], pen),
      labelled('Files', files, pen),
      rounds.map((round) => roundText(round, pen)),
    ),
    finished: { round: number, line: `- ${date} ${title(LINE_CHARS)}.${named} See ${archiveFor({ date })}` },
  }
}

export interface CloseFacts {
  id: string
  date: string
  sentence: string
  goal: Goal
  /** The last round that an entry has in full. */
  archived: number
  routing: string[]
  nits: string[]
  /** The text of `active.md`, where that is now closed. */
  handoff: string | null
}

/** A run that is continued and stops at once, with nothing done, has the same key. */
export function closeKey(id: string, goal: Goal): string {
  const undone = goal.ledger.filter(({ isUndone }) => isUndone).length
  return `${id} ${nextMove(goal).do === 'finish' ? 'end' : 'stop'} R${goal.ledger.length}${undone ? ` less ${undone}` : ''}`
}

export function closeEntry(
  { id, date, sentence, goal, archived, routing, nits, handoff }: CloseFacts,
  pen: Pen,
): Entry {
  const { ledger, run } = goal
  const move = nextMove(goal)
  const lastChecked = ledger.findLast((round) => !round.isUndone && checkLines(round).length > 0)
  const verified = [
    progressOf(goal),
    ...(lastChecked ? checkLines(lastChecked).map((line) => `R${lastChecked.number} ${line}`) : []),
  ]
  const next = move.do === 'finish' ? 'The final review of the whole change.' : describeMove(goal, move)
  const text = paragraphs(
    `## ${date} Session close, run ${run}: the goal is ${move.do === 'finish' ? 'met' : 'not met'}`,
    labelled('Goal', [sentence], pen),
    labelled('Stopped because', move.do === 'stop' ? [stopCause(goal, move)] : [], pen),
    labelled('Ledger', ledger.filter((round) => round.run === run).map(ledgerLine), pen),
    labelled('Verified state', [...new Set(verified)], pen),
    labelled('Routing', routing, pen),
    labelled('Open nits', nits.length > 0 ? nits : ['none'], pen),
    labelled('Next step', [next], pen),
    labelled('The closed handoff', [handoff ?? ''], pen),
    // Rounds that led to no accepted slice have no other entry to come.
    move.do === 'finish' ? ledger.slice(archived).map((round) => roundText(round, pen)) : [],
  )
  return { key: closeKey(id, goal), date, text }
}
