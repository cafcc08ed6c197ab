// Edits to a plan's text. Each changes only the bytes that it must, in the line endings that the text has.
import type { PlanStep } from '../../../contract/plan-body'
import type { PlanMode, StepStatus } from '../../../contract/plan-words'
import { lineEndingOf } from '../../store/text-form'
import { inert, inertLine } from '../outgoing/inert'
import { STEP_CELLS } from './cells'
import {
  filled,
  isBlank,
  isHeading,
  knownLayout,
  type Line,
  linesIn,
  linesOf,
  markerOf,
  sectionIn,
  type SectionName,
  SECTIONS,
} from './layout'
import { blockedLine, modeLines, parseBody, stepsOf } from './parse'
import { tableIn, wholeRows, wordIn } from './table'
import { PLACEHOLDERS } from './written'

export { asWritten } from './written'

const REASON_CHARS = 500

const endOf = ({ start, text }: Line): number => start + text.length

function spliced(text: string, start: number, end: number, added: string): string {
  return text.slice(0, start) + added.replaceAll('\n', lineEndingOf(text)) + text.slice(end)
}

/** Markdown that cannot end its section, or swallow the next. */
function contained(markdown: string): string {
  const { lines, unclosed } = linesOf(markdown)
  const kept = filled(lines).map((line) => (isHeading(line) ? line.text.replace('##', '###') : line.text))
  return [...kept, ...(unclosed ? [unclosed] : [])].join('\n')
}

/** Replaces what a section holds, and makes the section if it is missing. */
function withSection(text: string, name: SectionName, content: string): string {
  const layout = knownLayout(text)
  const section = sectionIn(layout, name)
  if (section) {
    const lines = filled(section.lines)
    const [first, last] = [lines[0], lines.at(-1)]
    if (first && last) return spliced(text, first.start, endOf(last), content)
    return spliced(text, endOf(section.heading), endOf(section.heading), `\n\n${content}`)
  }
  const next = layout.sections.find((each) => each.name && SECTIONS.indexOf(each.name) > SECTIONS.indexOf(name))
  if (next) return spliced(text, next.heading.start, next.heading.start, `## ${name}\n\n${content}\n\n`)
  const end = text.trimEnd().length
  return spliced(text, end, end, `${layout.unclosed ? `\n${layout.unclosed}` : ''}\n\n## ${name}\n\n${content}`)
}

export function freshBody(goal: string, mode: PlanMode): string {
  const contents = { ...PLACEHOLDERS, Goal: `${inert(goal).trim()}\n\nMode: ${mode}`.trimStart() }
  return `${[markerOf('v3'), ...SECTIONS.flatMap((name) => [`## ${name}`, contents[name]])].join('\n\n')}\n`
}

/** Whether the move is allowed is for `moves.ts` to say. */
export function withStepStatus(text: string, id: string, status: StepStatus): string {
  const rows = wholeRows(tableIn(knownLayout(text), 'Steps'))
  const cell = rows[stepsOf(rows).findIndex((step) => step.id === id)]?.cells[STEP_CELLS.status]
  if (!cell) throw new Error(`The plan has no step called "${id}".`)
  const word = wordIn(cell.raw)
  if (word === status) return text
  const at = word ? cell.raw.toLowerCase().indexOf(word) : -1
  if (at < 0) return spliced(text, cell.start, cell.start + cell.raw.length, status)
  return spliced(text, cell.start + at, cell.start + at + word.length, status)
}

export function withStatuses(text: string, statusOf: (step: PlanStep, index: number) => StepStatus): string {
  return parseBody(text).steps.reduce((edited, step, index) => {
    const status = statusOf(step, index)
    return status === step.status ? edited : withStepStatus(edited, step.id, status)
  }, text)
}

/** The reason is made one inert line. */
export function withBlocked(text: string, reason: string | null): string {
  const layout = knownLayout(text)
  const old = blockedLine(layout)
  const next = linesIn(layout, 'Open questions').find((line) => line !== old?.line && !isBlank(line))
  if (reason === null) {
    if (!old) return text
    return next
      ? withBlocked(spliced(text, old.line.start, next.start, ''), null)
      : withSection(text, 'Open questions', 'None')
  }
  if (old?.reason === reason) return text
  const line = `Blocked: ${inertLine(reason, REASON_CHARS) || 'No reason was given.'}`
  if (old) return spliced(text, old.line.start, endOf(old.line), line)
  const isNone = next?.text.trim() === 'None' && filled(linesIn(layout, 'Open questions')).length === 1
  if (isNone) return spliced(text, next.start, endOf(next), line)
  return next ? spliced(text, next.start, next.start, `${line}\n\n`) : withSection(text, 'Open questions', line)
}

/** Leaves exactly one Mode line. */
export function withMode(text: string, mode: PlanMode): string {
  const layout = knownLayout(text)
  const [first, ...others] = modeLines(layout)
  if (!first) {
    const last = filled(linesIn(layout, 'Goal')).at(-1)
    if (!last) return withSection(text, 'Goal', `Mode: ${mode}`)
    return spliced(text, endOf(last), endOf(last), `\n\nMode: ${mode}`)
  }
  const dropped = new Set(others.map(({ line }) => line))
  const rest = layout.lines.slice(first.line.number).filter((line) => !dropped.has(line))
  const below = rest.map(({ number, start }) => text.slice(start, layout.lines[number]?.start)).join('')
  const single = text.slice(0, layout.lines[first.line.number]?.start) + below
  return first.mode === mode ? single : spliced(single, first.line.start, endOf(first.line), `Mode: ${mode}`)
}

/** Takes Markdown, in which the caller has made other people's words inert. The Blocked line stays. */
export function withOpenQuestions(text: string, markdown: string): string {
  const questions = contained(markdown).replace(/^\s*(?=\**blocked\**:)/i, '- ') || 'None'
  if (parseBody(text).openQuestions === questions) return text
  const blocked = blockedLine(knownLayout(text))
  return withSection(text, 'Open questions', blocked ? `${blocked.line.text}\n\n${questions}` : questions)
}

/** Takes Markdown, in which the caller has made a command's output inert. */
export function withVerification(text: string, markdown: string): string {
  const results = contained(markdown) || PLACEHOLDERS['Verification Results']
  return parseBody(text).verification === results ? text : withSection(text, 'Verification Results', results)
}
