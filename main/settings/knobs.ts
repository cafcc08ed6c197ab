// The lines of `code-review.md` and `code-quality.md` that code acts on. The rest of both files is prose for a model.
import { oneLine } from '../../contract/words'
import { fenceAfter } from '../store/fences'
import { withoutComments } from '../store/sections'
import { SWITCH_WORDS } from './plain-text'

export interface Knob<Value> {
  value: Value
  /** False for a default. */
  isStated: boolean
  /** What the file seems to say, and why that does not count. */
  problem: string | null
}

const TEST_STRATEGIES = ['test-alongside', 'test-after', 'tdd'] as const
/** `as-written` is for a section that describes a way of its own. */
export type TestStrategy = (typeof TEST_STRATEGIES)[number] | 'as-written'

const DEFAULT_REPAIRS = 3
const QUOTED_CHARS = 60

interface RuleLine {
  /** The titles of the headings that it stands under. */
  under: string[]
  text: string
}

/** Letter case, emphasis, hyphens and odd spaces make no difference to what a line means. */
const plain = (text: string): string => oneLine(text.replace(/[*`"'“”‘’]/g, '').replaceAll('_', ' ')).toLowerCase()
const titleOf = (text: string): string => plain(text.replace(/\P{L}+/gu, ' '))

/** Comments and fenced blocks are left out: the starter files keep their examples there. */
function ruleLines(markdown: string): RuleLine[] {
  const lines: RuleLine[] = []
  let headings: { depth: number; title: string }[] = []
  let fence: string | null = null
  for (const line of withoutComments(markdown).split('\n')) {
    const text = line.trim()
    const depth = /^#*/.exec(text)?.[0].length ?? 0
    const wasFenced = fence !== null
    fence = fenceAfter(text, fence)
    if (wasFenced || fence || text === '') continue
    if (depth > 0) headings = [...headings.filter((each) => each.depth < depth), { depth, title: titleOf(text) }]
    else lines.push({ under: headings.map(({ title }) => title), text })
  }
  return lines
}

const isUnder = ({ under }: RuleLine, heading: string): boolean =>
  under.some((title) => title.replaceAll(' ', '').startsWith(titleOf(heading).replaceAll(' ', '')))

interface KnobForm<Value> {
  heading: string
  key: string
  fallback: Value
  expected: string
  parse: (word: string) => Value | undefined
  /** For a key that means nothing else, so that one under another heading is surely misplaced. */
  isDistinctive?: boolean
}

function readKnob<Value>(lines: RuleLine[], form: KnobForm<Value>): Knob<Value> {
  const pattern = new RegExp(`\\b${form.key.replace(' ', '[ -]?')} ?[:=：] ?(.*)`, 'i')
  const found = lines.flatMap((line) => {
    const said = pattern.exec(plain(line.text))?.[1]
    return said === undefined ? [] : [{ line, value: form.parse(said.split(' ')[0]?.replace(/[.,;]$/, '') ?? '') }]
  })
  const quote = ({ line }: { line: RuleLine }): string => `"${oneLine(line.text, QUOTED_CHARS)}"`
  const unset = (problem: string | null): Knob<Value> => ({ value: form.fallback, isStated: false, problem })

  const [first, ...others] = found.filter(({ line }) => isUnder(line, form.heading))
  if (!first) {
    const stray = form.isDistinctive && found[0]
    return unset(stray ? `${quote(stray)} does not count until it is under "## ${form.heading}".` : null)
  }
  if (first.value === undefined) return unset(`${quote(first)} does not count. Write ${form.expected}.`)
  const rival = others.find(({ value }) => value !== undefined && value !== first.value)
  const problem = rival ? `${quote(rival)} does not count, since ${quote(first)} comes first. Remove one.` : null
  return { value: first.value, isStated: true, problem }
}

const A_SWITCH = { fallback: true, expected: 'true or false', parse: (word: string) => SWITCH_WORDS.get(word) }

export interface ReviewKnobs {
  /** How many repairs a failing review gets. */
  maxCycles: Knob<number>
  parsimony: Knob<boolean>
  copilot: Knob<boolean>
}

export function parseReviewKnobs(markdown: string): ReviewKnobs {
  const lines = ruleLines(markdown)
  return {
    maxCycles: readKnob(lines, {
      heading: 'Rework Budget',
      key: 'max cycles',
      fallback: DEFAULT_REPAIRS,
      expected: 'a whole number',
      parse: (word) => (/^\d{1,9}$/.test(word) ? Number(word) : undefined),
      isDistinctive: true,
    }),
    parsimony: readKnob(lines, { heading: 'Parsimony', key: 'enabled', ...A_SWITCH }),
    copilot: readKnob(lines, { heading: 'Review Tools', key: 'copilot', ...A_SWITCH }),
  }
}

export interface QualityKnobs {
  testStrategy: Knob<TestStrategy>
  hasPrinciples: boolean
  hasAntiPatterns: boolean
}

export function parseQualityKnobs(markdown: string): QualityKnobs {
  const lines = ruleLines(markdown)
  const firstUnder = (heading: string): string | undefined => lines.find((line) => isUnder(line, heading))?.text
  return {
    testStrategy: parseTestStrategy(firstUnder('Test Strategy')),
    hasPrinciples: firstUnder('Principles') !== undefined,
    hasAntiPatterns: firstUnder('Anti-Patterns') !== undefined,
  }
}

/** Only a name that opens the text counts. One further on may be what the project does not do. */
export function parseTestStrategy(text: string | undefined): Knob<TestStrategy> {
  if (!text) return { value: 'test-alongside', isStated: false, problem: null }
  const words = titleOf(text).replace(/^(test )?strategy /, '')
  const named = TEST_STRATEGIES.find((name) => `${words} `.startsWith(`${titleOf(name)} `))
  return { value: named ?? 'as-written', isStated: true, problem: null }
}
