import { LIMITS } from '../../../contract/limits'
import type { Rule } from '../../../contract/rules'
import type { RuleWarning } from '../../../contract/rulesets'
import { oneLine } from '../../../contract/words'
import { notUtf8 } from '../../store/text-form'
import { checkGlob } from './applies'
import { type Block, splitBlocks, type Warn } from './blocks'
import { checkLength, whyText } from './patterns'
import { readSeverity, type SeveritySpot } from './severity'
import { codeSpans, readSweepRow } from './sweep-rows'
import { tagsOf } from './tags'

export interface ParsedRule extends Rule {
  line: number
  group: string | null
  severitySpot: SeveritySpot | null
}

export interface ParsedDocument {
  /** With LF line ends and no BOM, and otherwise as it came. */
  document: string
  title: string
  rules: ParsedRule[]
  directives: string[]
  warnings: RuleWarning[]
}

const RULE_HEADING = /^(\d+[a-z]?)\.\s+(\S.*)/s
/** A heading that begins as "Rule 7", "SEC-7:" or "7)" does. */
const LIKE_A_CODE = /^[*`[]*(?:rule\s*#?\d|[a-z]{1,5}-?\d+[.:)]|\d+[a-z]{0,2}(?:[.:)]|\s+[-–—]|$))/i
/** A rule's heading that is indented, lacks its space or has too many marks. */
const BROKEN_HEADING = /^(?:\s+#{3,6}\s*|#{3,6}|#{7,}\s+)\d+[a-z]?\./
const FIELD = /^\s*(?:[-*]\s+)?\*\*(tags|globs|sweep)(?::\*\*|\*\*:)(.*)/is
const HOW_TO_WRITE = 'A rule begins with a heading such as "### 7. Title".'

/** For a document that a person offers. It refuses one that cannot serve as a ruleset. */
export function readDocument(text: string): ParsedDocument {
  const document = text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n')
  if (document.length > LIMITS.rulesetChars) throw overLimit(`${LIMITS.rulesetChars} characters`)
  if (document.includes('\0')) throw notUtf8('The document')
  const parsed = parseDocument(document)
  const { rules, warnings } = parsed
  if (rules.length === 0) {
    const [clue] = warnings.filter(({ message }) => /heading/.test(message))
    const lines = document.trimEnd().split('\n').length
    const where = lines === 1 ? 'on line 1, its only line' : `from line 1 to line ${lines}`
    throw new Error(
      clue
        ? `The document has no rule. See line ${clue.line}: ${clue.message}`
        : `The document has no rule ${where}. ${HOW_TO_WRITE}`,
    )
  }
  if (rules.length > LIMITS.rulesetRules) throw overLimit(`${LIMITS.rulesetRules} rules`)
  if (rules.flatMap(({ sweeps, globs }) => [...sweeps, ...globs]).length > LIMITS.rulesetPatterns)
    throw overLimit(`${LIMITS.rulesetPatterns} sweep patterns and globs`)
  return parsed
}

export const overLimit = (limit: string): Error =>
  new Error(`The document is over the limit of ${limit}. Split it into several rulesets.`)

/** The document has LF line ends. */
export function parseDocument(document: string): ParsedDocument {
  const { blocks, unclosedFence } = splitBlocks(document)
  const warnings = unclosedFence ? [unclosedFence] : []
  const warn: Warn = (line, message) => void warnings.push({ line, message })
  const rules = new Map<string, ParsedRule>()
  const directives: string[] = []
  let group: string | null = null
  let above: { code: string; level: number } | null = null

  for (const block of blocks) {
    const { level, heading, line, body } = block
    if (level === 2) group = heading
    const [, code, title] = (level >= 3 && RULE_HEADING.exec(heading)) || []
    if (code && title) {
      const first = rules.get(code)
      if (first)
        throw new Error(
          `The code ${code} on line ${line} is already used on line ${first.line}. Give each rule its own.`,
        )
      rules.set(code, readRule(block, { code, title, group }, warn))
      above = { code, level }
    } else {
      if (above && level <= above.level) above = null
      if (looksLikeRule(block))
        warn(line, `This heading is not a rule's, so its text is general guidance. ${HOW_TO_WRITE}`)
      else if (above)
        warn(line, `This heading ends rule ${above.code}, so its text is general guidance. Use a bold label instead.`)
      if (body.some(({ text }) => text.trim())) directives.push(block.markdown)
    }
    for (const { number, text, isFenced } of body) {
      if (!isFenced && BROKEN_HEADING.test(text)) warn(number, `This line is not a heading. ${HOW_TO_WRITE}`)
    }
  }

  for (const line of blocks.flatMap(({ body }) => body)) {
    const row = readSweepRow(line, warn)
    if (!row) continue
    checkPattern(row.pattern, line.number, warn)
    for (const code of row.codes) {
      const rule = rules.get(code)
      if (rule) rule.sweeps.push(row.pattern)
      else warn(line.number, `There is no rule ${oneLine(code, 20)}, so this row's pattern is not searched for it.`)
    }
  }
  return {
    document,
    title: blocks.find(({ level }) => level === 1)?.heading ?? 'Imported protocol',
    rules: [...rules.values()].map((rule) => ({ ...rule, sweeps: [...new Set(rule.sweeps)] })),
    directives,
    warnings: warnings.sort((a, b) => a.line - b.line),
  }
}

/** Chapters are often numbered too, so a heading of level 1 or 2 needs a rule's label under it. */
function looksLikeRule({ level, heading, body }: Block): boolean {
  const hasLabel = body.some(({ text, isFenced }) => !isFenced && /^\s*\*\*(Rule|Severity):\*\*/.test(text))
  return level > 0 && (hasLabel || (level >= 3 && LIKE_A_CODE.test(heading)))
}

function readRule(block: Block, names: Pick<ParsedRule, 'code' | 'title' | 'group'>, warn: Warn): ParsedRule {
  const stated: Record<string, string[]> = { tags: [], globs: [], sweep: [] }
  for (const { number, text, isFenced } of block.body) {
    const [, label, value = ''] = (!isFenced && FIELD.exec(text)) || []
    if (!label) continue
    const field = label.toLowerCase()
    const spans = codeSpans(value)
    // A comma between braces belongs to its glob.
    const items = spans.length > 0 || field === 'sweep' ? spans : (value.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [])
    if (items.length === 0) warn(number, `"${label}" needs its values on the same line, each between backticks.`)
    if (field === 'globs' && spans.length === 0 && items.some((item) => /^\p{L}+$/u.test(item)))
      warn(number, 'Each word here is read as a glob. Put globs between backticks, or drop the line for all files.')
    for (const item of items) {
      checkLength(item, number)
      if (field === 'sweep') checkPattern(item, number, warn)
      if (field === 'globs') checkGlob(item, number)
      stated[field]?.push(item)
    }
  }
  const { severity, spot } = readSeverity(block, warn)
  return {
    ...names,
    severity,
    tags: tagsOf(stated.tags ?? [], `${names.group ?? ''} ${names.title}`),
    globs: stated.globs ?? [],
    sweeps: stated.sweep ?? [],
    markdown: block.markdown,
    line: block.line,
    severitySpot: spot,
  }
}

function checkPattern(pattern: string, line: number, warn: Warn): void {
  const reason = whyText(pattern)
  if (reason) warn(line, `The pattern \`${pattern}\` ${reason}, so it is searched for as plain text.`)
}
