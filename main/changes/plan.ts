import { join } from 'node:path'
import type { Tally } from '../../contract/change'
import { oneLine } from '../../contract/words'
import { digestOf, readText } from '../store/files'
import { sectionLines, sectionText, withoutComments } from '../store/sections'
import { readMarkdown, writeInForm } from '../store/text-form'

export const PLAN_FILE = 'plan.md'
/** A tracked change's plan, from which its `plan.md` is derived. */
export const PLAN_ISSUE_FILE = 'plan-issue.md'

export interface PlanItem {
  /** Unique within its section: the id that the item gives itself, or one made from its position. */
  id: string
  /** Without the checkbox, the id and any comments. */
  text: string
  done: boolean
  lineIndex: number
}

export interface Plan {
  markdown: string
  requirements: string
  tasks: PlanItem[]
  acceptance: PlanItem[]
}

const CHECKBOX = /^- \[([ xX])\]/
const OWN_ID = /^\**((?:T|A|CHK)-?\d+[a-z]?)\b[*:]* ?/

export function parsePlan(markdown: string): Plan {
  return {
    markdown,
    requirements: oneLine(sectionText(markdown, 'Requirements')),
    tasks: parseItems(markdown, 'Tasks', 'T'),
    acceptance: parseItems(markdown, 'Acceptance', 'A-'),
  }
}

export function readPlan(folder: string): Plan | null {
  const markdown = readMarkdown(join(folder, PLAN_FILE))
  return markdown === null ? null : parsePlan(markdown)
}

export function writePlan(folder: string, markdown: string): void {
  if (markdown !== readText(join(folder, PLAN_FILE))) writeInForm(join(folder, PLAN_FILE), markdown)
}

function parseItems(markdown: string, heading: string, idPrefix: string): PlanItem[] {
  const found: { source: string; done: boolean; lineIndex: number }[] = []
  let wrapping = false
  for (const { index, text } of sectionLines(markdown, heading)) {
    const box = CHECKBOX.exec(text)
    const last = found.at(-1)
    wrapping = box !== null || (wrapping && /^\s+\S/.test(text))
    if (box) found.push({ source: text.slice(box[0].length), done: box[1] !== ' ', lineIndex: index })
    else if (wrapping && last) last.source += text
  }

  const usedIds = new Set<string>()
  return found.map(({ source, done, lineIndex }, position) => {
    const text = oneLine(withoutComments(source))
    const [written = '', ownId = idPrefix + String(position + 1).padStart(3, '0')] = OWN_ID.exec(text) ?? []
    const id = usedIds.has(ownId) ? `${ownId}.${position + 1}` : ownId
    usedIds.add(id)
    return { id, text: text.slice(written.length), done, lineIndex }
  })
}

export const tally = (items: PlanItem[]): Tally => ({
  done: items.filter((item) => item.done).length,
  total: items.length,
})

export const labelOf = ({ id, text }: PlanItem): string => `${id} ${text}`

/** A task that comes from an issue's step, or from a slice, ends with facts that are for its worker. */
const withoutStepFacts = (text: string): string =>
  text.replace(/ (?:\(step:[^\s;]+; (?:Files|After|Effect)|- Acceptance command): .*$/, '')

export const shortLabelOf = (task: PlanItem): string => withoutStepFacts(labelOf(task))

/** A skipped step is ticked too, though nothing was done for it. */
export function changesIn({ markdown, tasks }: Plan): string[] {
  const lines = markdown.split('\n')
  return tasks
    .filter(({ lineIndex }) => !lines[lineIndex]?.includes('<!-- skipped -->'))
    .map(({ text }) => withoutStepFacts(text).replace(/^\[P\] /, ''))
}

/** A digest of what the plan asks for, whatever is ticked. */
export const termsOf = (plan: Plan | null): string =>
  digestOf(plan && [plan.requirements, plan.tasks.map(labelOf), plan.acceptance.map(labelOf)])

/** The same text with each of these items' boxes set, and no other byte changed. */
export function withTicks(markdown: string, items: PlanItem[], isDone: (item: PlanItem) => boolean): string {
  const ticks = new Map(items.map((item) => [item.lineIndex, isDone(item)]))
  return markdown
    .split('\n')
    .map((line, index) => line.replace(CHECKBOX, (box) => withTick(box, ticks.get(index))))
    .join('\n')
}

const withTick = (box: string, isDone?: boolean): string =>
  isDone === undefined || isDone === /x/i.test(box) ? box : box.replace(/.\]$/, isDone ? 'x]' : ' ]')

/** What a plan lacks before anyone can work from it. */
export function planProblems(plan: Plan | null): string[] {
  if (!plan) return [`${PLAN_FILE} was not written.`]
  const lacks = (heading: string): string => `${PLAN_FILE} has no "- [ ]" item under "## ${heading}".`
  return [
    ...(plan.tasks.length > 0 ? [] : [lacks('Tasks')]),
    ...(plan.acceptance.length > 0 ? [] : [lacks('Acceptance')]),
  ]
}
