// The slices as the tasks of `plan.md`, and back. Only the tasks and each slice's acceptance item are rewritten, so
// whatever else a person puts in the file stays.
import type { Slice } from '../../contract/round'
import { oneLine } from '../../contract/words'
import { withCategories } from '../changes/categories'
import { parsePlan } from '../changes/plan'
import { digestOf } from '../store/files'
import { hasSection, sectionLines, withoutComments } from '../store/sections'
import type { SliceDraft } from './slices'

/** The slices' acceptance items are numbered from here, clear of the general ones. */
const FIRST_ITEM = 100
const FROM_A_SLICE = '<!-- from its task -->'
const STAMP = /^<!-- slices (\w+)\b.*-->$/m
/** A list item with a box. Its groups are the task's number, if it has one, and its title. */
const TASK = /^\s?(?:[-*+]|\d+[.)])\s*\[[ x]?\]\s*(?:\**T-?(\d+)\b[*:]*\s*)?(.*)$/is
const FACT = /^\s*(?:[-*+]\s+)?(acceptance command|hard)\s*:\s*(.*)$/i

const numberOf = ({ id }: Slice): number => Number(id.slice(1))
export const taskIdOf = (slice: Slice): string => `T${String(numberOf(slice)).padStart(3, '0')}`

/** Tells one list of slices from another, whatever is accepted. */
export const stampOf = (slices: SliceDraft[]): string =>
  digestOf(slices.map(({ id, title, acceptance, hard }) => [id, title, acceptance, hard])).slice(0, 12)

/** The stamp of the slices that the file was last written from. */
export const stampIn = (markdown: string): string | undefined => STAMP.exec(markdown)?.[1]

// In a title, this would hide the rest of the plan.
const shown = (title: string): string => title.replaceAll('&lt;', '&amp;lt;').replaceAll('<!--', '&lt;!--')
const meant = (title: string): string => title.replaceAll('&lt;', '<').replaceAll('&amp;lt;', '&lt;')

/** In backticks where they can hold it, and otherwise as a JSON string. */
const quoted = (command: string): string =>
  /[`\p{Cc}\u2028\u2029]|<!--/u.test(command)
    ? JSON.stringify(command).replace(
        /<(?=!--)|[\u2028\u2029]/g,
        (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
      )
    : `\`${command}\``

function unquoted(text: string): string {
  if (/^`.*`$/.test(text)) return text.slice(1, -1).trim()
  try {
    return text.startsWith('"') ? (JSON.parse(text) as string) : text
  } catch {
    // A command can begin with a quoted path.
    return text
  }
}

export function firstPlan(change: string, title: string, categories: string[]): string {
  const markdown = `# Plan: ${shown(oneLine(title))}

**Change**: ${change}
**Intake**: \`intake.md\`

## Requirements

### R1: The goal

The change MUST do all that \`intake.md\` asks for. It is built in slices, one for each task.

## Tasks

## Acceptance

### Functional Completeness

- [ ] A-001 R1: The slices fit together, and leave out nothing that the intake asks for

### Code Quality

- [ ] A-002 The new code follows the patterns around it
- [ ] A-003 The new code repeats nothing that exists, or that another slice has added
`
  return withCategories(parsePlan(markdown), categories)
}

/** `markdown` has LF alone between its lines, and both of its sections. */
export function withTasks(markdown: string, slices: Slice[]): string {
  const tasks = slices.flatMap((slice) => [
    `- [${slice.isAccepted ? 'x' : ' '}] ${taskIdOf(slice)} ${shown(slice.title)}`,
    `  - Acceptance command: ${quoted(slice.acceptance)}`,
    ...(slice.hard ? ['  - Hard: yes'] : []),
  ])
  const stamp = `<!-- slices ${stampOf(slices)}: edit, add, remove or move open tasks between rounds. A tick accepts nothing. -->`
  const lines = markdown.split('\n')
  const section = sectionLines(markdown, 'Tasks')
  const own = new Set(tasksIn(markdown).flatMap(({ lineIndexes }) => lineIndexes))
  const prose = section.filter(({ index, text }) => !own.has(index) && !STAMP.test(text)).map(({ text }) => text)
  const start = section[0]?.index ?? lines.findIndex((line) => hasSection(line, 'Tasks')) + 1
  const blocks = [stamp, prose.join('\n').trim(), tasks.join('\n')].filter(Boolean)
  lines.splice(start, section.length, '', blocks.join('\n\n'), '')
  return withSliceItems(lines.join('\n'), slices)
}

function withSliceItems(markdown: string, slices: Slice[]): string {
  const lines = markdown.split('\n').filter((line) => !line.trimEnd().endsWith(FROM_A_SLICE))
  const rest = lines.join('\n')
  const items = slices.map(
    (slice) => `- [ ] A-${FIRST_ITEM + numberOf(slice)} R1: The code does this: ${shown(slice.title)} ${FROM_A_SLICE}`,
  )
  const afterHeading = lines.findIndex((line) => hasSection(line, 'Acceptance')) + 1
  lines.splice(parsePlan(rest).acceptance[0]?.lineIndex ?? afterHeading, 0, ...items)
  return lines.join('\n')
}

export interface Task extends Required<Pick<SliceDraft, 'title' | 'acceptance' | 'hard'>> {
  /** Of the slice that its number stands for. */
  id: string | undefined
  lineIndexes: number[]
}

export function tasksIn(markdown: string): Task[] {
  const tasks: Task[] = []
  let isWrapping = false
  for (const { index, text } of sectionLines(markdown, 'Tasks')) {
    const [task, fact, last] = [TASK.exec(text), FACT.exec(text), tasks.at(-1)]
    const words = (source = ''): string => meant(oneLine(withoutComments(source)))
    const wraps: boolean = isWrapping && !task && !fact && /^\s+\S/.test(text)
    isWrapping = task !== null || wraps
    if (task) {
      const id = task[1] && `S${Number(task[1])}`
      tasks.push({ id, title: words(task[2]), acceptance: '', hard: false, lineIndexes: [index] })
    } else if (last && (fact || wraps)) {
      const [, name = '', value = ''] = fact ?? []
      if (wraps) last.title += ` ${words(text)}`
      else if (name.toLowerCase() === 'hard') last.hard = /^(yes|true)\b/i.test(value)
      else last.acceptance = unquoted(value)
      last.lineIndexes.push(index)
    }
  }
  return tasks
}
