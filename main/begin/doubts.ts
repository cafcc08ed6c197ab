// Reads an intake's weak assumptions and open questions, and writes a person's word on them back into it.
import type { Clarification, Doubt } from '../../contract/begin'
import { UsageError } from '../../contract/errors'
import { count, listSome, oneLine } from '../../contract/words'
import { commentlessLine } from '../changes/compose'
import { type Assumption, parseRow, scoreIntake } from '../changes/confidence'
import { isQuestion } from '../changes/intake'
import { type Line, sectionLines, withBlankedComments } from '../store/sections'

/** A person's word settles what was meant. How dear the decision is to undo stays as it was rated. */
const STATED = 95
const CLARIFIED = 'Clarified'
const [GRADE, DECISION, RATIONALE, SCORES] = [2, 3, 4, 5]
const BULLET = /^(?:[-*]|\d+\.)[ \t]+/
const TALLY = /^\d+ assumptions? \(.*\)/

interface Placed extends Doubt {
  lines: Line[]
  row?: Assumption
}

function weakAssumptions(intake: string): Placed[] {
  const rows = sectionLines(intake, 'Assumptions').flatMap((line) => {
    const row = line.text.startsWith('|') && parseRow(line.text)
    return row ? { line, row, rationale: line.text.split('|')[RATIONALE]?.trim() ?? '' } : []
  })
  return rows
    .map(({ line, row, rationale }, index) => ({
      key: `A${index + 1}`,
      text: row.decision,
      assumption: { grade: row.grade, rationale },
      lines: [line],
      row,
    }))
    .filter(({ row, assumption }) => row.grade !== 'certain' && !isSettledByPerson(row, assumption.rationale))
    .sort((one, other) => one.row.composite - other.row.composite)
}

const isSettledByPerson = ({ grade }: Assumption, rationale: string): boolean =>
  grade === 'confident' && rationale.startsWith(CLARIFIED)

function openQuestions(intake: string): Placed[] {
  const items: Line[][] = []
  for (const line of sectionLines(withBlankedComments(intake), 'Open Questions')) {
    const above = items.at(-1)
    const continues = /^\s+\S/.test(line.text) || (line.text !== '' && above?.at(-1)?.index === line.index - 1)
    if (BULLET.test(line.text)) items.push([line])
    else if (continues) above?.push(line)
  }
  return items
    .map((lines) => ({ lines, text: oneLine(lines.map(({ text }) => text).join(' ')).replace(BULLET, '') }))
    .filter(({ text }) => isQuestion(text))
    .map((question, index) => ({ ...question, key: `Q${index + 1}`, assumption: null }))
}

const placedDoubts = (intake: string): Placed[] => [...openQuestions(intake), ...weakAssumptions(intake)]

/** The questions, then the assumptions from the weakest up. */
export const doubtsIn = (intake: string): Doubt[] =>
  placedDoubts(intake).map(({ key, text, assumption }) => ({ key, text, assumption }))

/** `intake` has LF alone between its lines. */
export function clarified(intake: string, clarifications: Clarification[], date: string): string {
  const doubts = new Map(placedDoubts(intake).map((doubt) => [doubt.key, doubt]))
  const lines: (string | null)[] = intake.split('\n')
  // Of two words on one doubt, the last holds.
  const said = new Map(clarifications.map(({ key, answer }) => [key.toUpperCase(), answer]))
  const log = [...said].map(([key, typed]) => {
    const doubt = doubts.get(key)
    if (!doubt)
      throw new UsageError(`There is no open doubt ${key}. These are open: ${listSome([...doubts.keys()], 20)}.`)
    const answer = typed && commentlessLine(typed)
    if (!doubt.row && !answer) throw new UsageError(`${key} is a question, so it needs an answer.`)
    for (const { index, text } of doubt.lines) lines[index] = doubt.row ? settledRow(text, doubt.row, answer) : null
    if (!doubt.row) return `- Asked: ${doubt.text} Answered: ${answer}`
    return answer ? `- In place of "${doubt.text}": ${answer}` : `- Confirmed: ${doubt.text}`
  })
  return withLog(withTally(lines.filter((line) => line !== null).join('\n')), log, date)
}

function settledRow(line: string, { ratings }: Assumption, answer: string | undefined): string {
  const cells = line.split('|')
  const stated = (rating: number): number => Math.max(rating, STATED)
  const { signal, reversibility, competence, disambiguation } = ratings
  cells[SCORES] = ` S:${stated(signal)} R:${reversibility} A:${stated(competence)} D:${stated(disambiguation)} `
  // A pipe would shift the ratings out of their cell, even if it were escaped.
  if (answer) cells[DECISION] = ` ${answer.replaceAll('|', '&#124;')} `
  cells[RATIONALE] = answer
    ? ` ${CLARIFIED}: decided by a person `
    : ` ${CLARIFIED}: confirmed by a person.${cells[RATIONALE]}`
  cells[GRADE] = parseRow(cells.join('|'))?.grade === 'certain' ? ' Certain ' : ' Confident '
  return cells.join('|')
}

function withTally(intake: string): string {
  const { assumptions, grades } = scoreIntake(intake)
  const byGrade = Object.entries(grades).map(([grade, amount]) => `${amount} ${grade}`)
  const lines = intake.split('\n')
  for (const { index, text } of sectionLines(intake, 'Assumptions').filter((line) => TALLY.test(line.text)))
    lines[index] = text.replace(TALLY, `${count(assumptions.length, 'assumption')} (${byGrade.join(', ')})`)
  return lines.join('\n')
}

function withLog(intake: string, log: string[], date: string): string {
  const lines = intake.split('\n')
  const block = [`### ${date}`, '', 'From a person. Where the text above differs, these hold.', '', ...log, '']
  const earlier = sectionLines(intake, 'Clarifications').at(-1)
  const table = sectionLines(intake, 'Assumptions')[0]
  const at = earlier ? earlier.index + 1 : table ? table.index - 1 : lines.length
  const gap = lines[at - 1]?.trim() ? [''] : []
  return [
    ...lines.slice(0, at),
    ...gap,
    ...(earlier ? [] : ['## Clarifications', '']),
    ...block,
    ...lines.slice(at),
  ].join('\n')
}
