// The `###` categories under a plan's `## Acceptance`.
import { oneLine } from '../../contract/words'
import { sectionLines } from '../store/sections'
import type { Plan } from './plan'

export const CODE_QUALITY_CATEGORY = 'Code Quality'
export const STANDARD_CATEGORIES = ['Functional Completeness', CODE_QUALITY_CATEGORY]

/** `error_handling` in the settings is `### Error Handling` in a plan. */
const keyOf = (name: string): string =>
  oneLine(name.replaceAll('&', ' and ').replace(/[^\p{L}\p{N}]+/gu, ' ')).toLowerCase()

/** The categories that have no item. A heading may go on, as in `### Security (uploads)`. */
export function missingCategories(plan: Plan, wanted: string[]): string[] {
  const itemLines = new Set(plan.acceptance.map(({ lineIndex }) => lineIndex))
  const filled = new Set<string>()
  let heading = ''
  for (const { index, text } of sectionLines(plan.markdown, 'Acceptance')) {
    if (/^\s*###\s/.test(text)) heading = keyOf(text)
    else if (itemLines.has(index)) filled.add(heading)
  }
  const byKey = new Map(wanted.map((name) => [keyOf(name), oneLine(name)]))
  return [...byKey].flatMap(([key, name]) =>
    key && ![...filled].some((each) => ` ${each} `.includes(` ${key} `)) ? [name] : [],
  )
}

/** The plan with one general item for each of these categories, at the end of its acceptance. */
export function withCategories(plan: Plan, categories: string[]): string {
  const last = sectionLines(plan.markdown, 'Acceptance').findLast(({ text }) => text !== '')
  if (!last || categories.length === 0) return plan.markdown
  const numbers = plan.acceptance.map(({ id }) => Number(/\d+/.exec(id)?.[0] ?? 0))
  const highest = numbers.reduce((a, b) => Math.max(a, b), 0)
  const added = categories.flatMap((name, index) => [
    '',
    `### ${name}`,
    '',
    `- [ ] A-${String(highest + index + 1).padStart(3, '0')} ${name}: the change meets the project's rules on this, where it touches them`,
  ])
  const newline = plan.markdown.includes('\r\n') ? '\r\n' : '\n'
  const lines = plan.markdown.split(/\r?\n/)
  lines.splice(last.index + 1, 0, ...added)
  return lines.join(newline)
}

/** The requirements that no acceptance item names. */
export function untracedRequirements({ markdown, acceptance }: Plan): string[] {
  const traced = new Set(acceptance.flatMap(({ text }) => text.toUpperCase().match(/\bR\d+\b/g) ?? []))
  return sectionLines(markdown, 'Requirements')
    .flatMap(({ text }) => /^\s*#{3,}\s+\**(R\d+)\b/i.exec(text)?.[1]?.toUpperCase() ?? [])
    .filter((id) => !traced.has(id))
}
