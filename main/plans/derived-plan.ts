// A plan issue's body in fab-kit's format, which is what the worker, the reviewer and fab-kit's own tools read.
import type { AcceptanceCommand, PlanBody, PlanStep } from '../../contract/plan-body'
import { oneLine } from '../../contract/words'
import { CODE_QUALITY_CATEGORY, missingCategories, withCategories } from '../changes/categories'
import { parsePlan, type Plan, PLAN_ISSUE_FILE, type PlanItem, withTicks } from '../changes/plan'
import { sectionLines } from '../store/sections'
import { isFinal } from './body/moves'
import { codeSpan } from './body/spans'

const padded = (number: number): string => String(number).padStart(3, '0')

export const taskIdOf = ({ number }: Pick<PlanStep, 'number'>): string => `T${padded(number)}`

/** Each step's "Done when" has an item, and the Acceptance rows follow those. */
export const acceptanceIdOf = ({ steps, acceptance }: PlanBody, row: Pick<AcceptanceCommand, 'id'>): string =>
  `A-${padded(steps.length + acceptance.findIndex(({ id }) => id === row.id) + 1)}`

/** The readers of `plan.md` drop comments, even from code. */
const commentless = (text: string): string => text.replaceAll('<!--', '<\\!--')

const line = (text: string): string => commentless(oneLine(text))

/** They know nothing of fences either, so only a quotation keeps a heading or a checkbox from counting. */
function quotation(heading: string, text: string): string[] {
  const lines = commentless(text).split(/[\n\u2028\u2029]/)
  return text ? [`### ${heading}`, lines.map((each) => `> ${each}`.trimEnd()).join('\n')] : []
}

const outcomeOf = ({ doneWhen, task }: PlanStep): string => line(doneWhen || task)

/** The comment at the end tells a tick that a status gave from one that a worker made. */
function taskLine(step: PlanStep): string {
  const facts = [
    step.files.length > 0 && `Files: ${step.files.map(codeSpan).join(', ')}`,
    step.depends.length > 0 && `After: ${step.depends.map((number) => taskIdOf({ number })).join(', ')}`,
    `Effect: ${step.effect ?? 'unknown'}`,
    step.doneWhen && `Done when: ${step.doneWhen}`,
  ]
  const text = line(`${step.task} (${[`step:${step.id}`, ...facts].filter(Boolean).join('; ')})`)
  return `- [ ] ${taskIdOf(step)} ${text} <!-- R${step.number} -->${isFinal(step.status) ? ` <!-- ${step.status} -->` : ''}`
}

function acceptanceBlocks({ steps, acceptance }: PlanBody): string[] {
  const categories = {
    'Functional Completeness': steps.map((step) => `R${step.number}: ${outcomeOf(step)}`),
    'Scenario Coverage': acceptance.map(({ id, command, expected }) =>
      line(`Command ${id}, ${codeSpan(command)}, gives: ${expected || 'Exit 0'}`),
    ),
    [CODE_QUALITY_CATEGORY]: ['The new code follows the patterns around it, and repeats nothing that exists'],
  }
  let number = 0
  return Object.entries(categories).flatMap(([name, items]) =>
    items.length > 0 ? [`### ${name}`, items.map((item) => `- [ ] A-${padded(++number)} ${item}`).join('\n')] : [],
  )
}

/** Ticks go by an item's words, so that they survive a new number. */
function withKeptTicks(plan: Plan, { steps }: PlanBody, before: Plan | null): string {
  const lines = before?.markdown.split('\n') ?? []
  const byStatus = ({ lineIndex }: PlanItem): boolean => /<!-- (done|skipped) -->/.test(lines[lineIndex] ?? '')
  const earlier = [...(before?.tasks ?? []), ...(before?.acceptance ?? [])]
  const wordsOf = ({ text }: PlanItem): string => text.replace(/; After: [T\d, ]+/, '')
  const ticked = new Set(earlier.filter((item) => item.done && !byStatus(item)).map(wordsOf))
  const final = new Set(plan.tasks.filter((_, index) => isFinal(steps[index]?.status ?? 'planned')))
  return withTicks(
    plan.markdown,
    [...plan.tasks, ...plan.acceptance],
    (item) => final.has(item) || ticked.has(wordsOf(item)),
  )
}

export interface PlanHead {
  title: string
  change: string
  categories: string[]
}

/** From `before`, it keeps the ticks of unchanged items, the project's categories and the review's deletion candidates. */
export function derivedPlan(body: PlanBody, { title, change, categories }: PlanHead, before: Plan | null): string {
  const earlier = (heading: string): string[] => sectionLines(before?.markdown ?? '', heading).map(({ text }) => text)
  const deletions = earlier('Deletion Candidates').join('\n').trim()
  const blocks = [
    `# Plan: ${line(title)}`,
    `**Change**: ${change}\n**Intake**: \`intake.md\``,
    `Slipway derives this file from \`${PLAN_ISSUE_FILE}\`, and keeps no edit to it but a tick.`,
    '## Requirements',
    ...quotation('Goal', body.goal),
    ...quotation('Research', body.research),
    ...quotation('Do not touch', body.doNotTouch),
    '### Plan: Steps',
    ...body.steps.flatMap((step) => [`#### R${step.number}: ${line(step.id)}`, `This MUST hold: ${outcomeOf(step)}`]),
    '## Tasks',
    '### Phase 1: Steps',
    body.steps.map(taskLine).join('\n'),
    '## Acceptance',
    ...acceptanceBlocks(body),
    ...(deletions ? ['## Deletion Candidates', deletions] : []),
  ]
  const plain = parsePlan(`${blocks.filter(Boolean).join('\n\n')}\n`)
  const kept = earlier('Acceptance').flatMap((text) => (text.startsWith('### ') ? text.slice(4) : []))
  const whole = withCategories(plain, missingCategories(plain, [...kept, ...categories]))
  return withKeptTicks(parsePlan(whole), body, before)
}
