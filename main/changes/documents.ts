import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ChangeDocument, DocumentName, Documents } from '../../contract/page'
import { oneLine } from '../../contract/words'
import { digestOf, readText } from '../store/files'
import { sectionLines } from '../store/sections'
import { inflatedRatings, scoreIntake } from './confidence'
import { intakePath } from './intake'
import { parsePlan, PLAN_FILE, PLAN_ISSUE_FILE, planProblems } from './plan'

const QUOTED_CHARS = 80
const NEARLY_AN_ITEM = /^(?!- \[[ xX]\])(?:[-*+]|\d+\.)?\s*\[[ xX]?\](?!\()/

/** Of a tracked change, "the plan" is the text that its issue has, and not the one that is derived from that. */
export function pathOf(folder: string, name: DocumentName): string {
  if (name !== 'plan') return intakePath(folder)
  return join(folder, existsSync(join(folder, PLAN_ISSUE_FILE)) ? PLAN_ISSUE_FILE : PLAN_FILE)
}

/** As an editor shows it: with no BOM, and LF alone between its lines. */
export const plainText = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')

export function readDocument(folder: string, name: DocumentName): ChangeDocument | null {
  const stored = readText(pathOf(folder, name))
  if (stored === null) return null
  const text = plainText(stored)
  return { text, version: digestOf(text) }
}

export function readDocuments(folder: string): Documents {
  const plan = readDocument(folder, 'plan')
  const acceptance = parsePlan(plainText(readText(join(folder, PLAN_FILE)) ?? '')).acceptance.map(
    ({ id, text, done }) => ({ id, text, done }),
  )
  return { intake: readDocument(folder, 'intake'), plan, acceptance }
}

/** What an edit would break. An oddity that the document already had does not stand in the way. */
export function editProblems(name: DocumentName, before: string, after: string): string[] {
  if (!after.trim()) return ['It is empty.']
  const odditiesOf = name === 'plan' ? planOddities : intakeOddities
  const known = new Set(odditiesOf(before))
  const added = odditiesOf(after).filter((oddity) => !known.has(oddity))
  return name === 'plan' ? [...planProblems(parsePlan(after)), ...added] : added
}

function planOddities(markdown: string): string[] {
  const { tasks, acceptance } = parsePlan(markdown)
  const items = [...tasks, ...acceptance]
  const uncounted = ['Tasks', 'Acceptance']
    .flatMap((heading) => sectionLines(markdown, heading))
    .filter(({ text }) => NEARLY_AN_ITEM.test(text) && !/^\s/.test(text))
  return [
    ...uncounted.map(({ text }) => `"${oneLine(text, QUOTED_CHARS)}" would not count. An item starts with "- [ ]".`),
    ...items.filter(({ text }) => !text).map(({ id }) => `${id} has no text.`),
    // The parser tells a repeated id apart by adding its position.
    ...items.filter(({ id }) => id.includes('.')).map(({ id }) => `More than one item is called ${id.split('.')[0]}.`),
  ]
}

function intakeOddities(markdown: string): string[] {
  const { assumptions, unscored } = scoreIntake(markdown)
  return [
    ...unscored.map((row) => `"${oneLine(row, QUOTED_CHARS)}" has no "S:n R:n A:n D:n" in its fifth cell.`),
    ...inflatedRatings(assumptions),
  ]
}
