// What a text says of reviews, whoever wrote it.
import type { IssueRecord } from '../../../contract/issue-record'
import { oneLine } from '../../../contract/words'
import { proseLines } from '../../github/markdown'
import {
  findingIn,
  type FindingLine,
  type Heading,
  headingIn,
  type Kind,
  KINDS,
  type Verdict,
  VERDICT_NAMES,
  verdictIn,
  VERDICTS,
} from './lines'
import { tieIn } from './tie'

export type Stated = Omit<IssueRecord, 'comment'>

/** A record, a try at one that has a `fault`, or only a quotation of one. */
export type Claim = { kind: Kind; says: string } & (
  { form: 'record'; record: Stated } | { form: 'malformed'; fault: string } | { form: 'quoted' }
)

interface Line {
  number: number
  text: string
  /** It is not in a quotation, in code, or in an HTML comment of several lines. */
  isProse: boolean
}

interface Block {
  kind: Kind
  verdict: Verdict | null
  line: Line
  heading: Heading | null
  below: Line[]
}

/** A quotation, a line that is one code span, or indented code. */
const QUOTED_OR_CODE = /^( {0,3}(>|`[^`]+`\s*$)| {4}|\t)/
const SAYS_CHARS = 80

function linesOf(text: string): Line[] {
  const whole = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
  const prose = proseLines(whole).lines
  return whole.split('\n').flatMap((line, index) => {
    const isProse = Boolean(prose[index]) && !QUOTED_OR_CODE.test(line)
    return line.trim() ? [{ number: index + 1, text: line.trim(), isProse }] : []
  })
}

function blocksIn(lines: Line[]): Block[] {
  const blocks: Block[] = []
  let heading: Heading | null = null
  for (const line of lines.filter(({ isProse }) => isProse)) {
    const found = verdictIn(line.text)
    if (found) blocks.push({ ...found, line, heading: heading?.kind === found.kind ? heading : null, below: [] })
    else blocks.at(-1)?.below.push(line)
    heading = found ? null : (headingIn(line.text) ?? heading)
  }
  return blocks
}

const findingsOf = ({ kind, below }: Block): FindingLine[] => below.flatMap(({ text }) => findingIn(kind, text) ?? [])

function stated(block: Block, verdict: Verdict): Stated {
  const { round = null, date = null } = block.heading ?? {}
  const findings = findingsOf(block).map(({ text }) => text)
  return { kind: block.kind, verdict, round, date, findings, saw: null, base: null, change: null }
}

function contradictionIn(block: Block): string | null {
  const { kind, verdict } = block
  if (!verdict) return `its verdict is none of ${VERDICTS[kind].join(', ')}`
  if (verdict !== 'pass' || !findingsOf(block).some(({ isGrave }) => isGrave)) return null
  return kind === 'plan' ? 'it passes, yet has a finding' : 'it passes, yet has a CRITICAL or HIGH finding'
}

/** In v3 a comment is one record and nothing else. */
function strayIn(block: Block, lines: Line[], blockCount: number): string | null {
  const { kind, verdict, heading } = block
  const [first, second, ...rest] = lines
  if (blockCount > 1) return 'it holds more than one verdict'
  if (!heading?.date)
    return `it has no heading such as "### ${kind === 'plan' ? 'Plan review' : 'Code review round 1'} - YYYY-MM-DD"`
  if (!first?.isProse || second !== block.line) return 'it has other text above its verdict'
  const stray = rest.find(({ text, isProse }) => !isProse || !findingIn(kind, text)?.isWhole)
  if (stray) return `line ${stray.number} is not a finding with a kind, a place, a defect and a fix`
  if (verdict !== 'pass' && rest.length === 0) return `it says ${verdict}, yet has no finding`
  const isUnfounded = verdict === 'fixes-required' && !findingsOf(block).some(({ isGrave }) => isGrave)
  return isUnfounded ? 'it requires fixes, yet has no CRITICAL or HIGH finding' : null
}

function claimWithNoVerdict(kind: Kind, lines: Line[], hasTie: boolean): Claim | null {
  const heading = lines.find(({ text, isProse }) => {
    const found = isProse ? headingIn(text) : null
    return found?.kind === kind && (found.date ?? found.round) !== null
  })
  if (heading || hasTie) {
    const says = oneLine(heading?.text ?? VERDICT_NAMES[kind], SAYS_CHARS)
    return { kind, says, form: 'malformed', fault: `it has no "${VERDICT_NAMES[kind]}:" line` }
  }
  const bare = lines.map(({ text }) => text.replace(/^[>`\s]+|`$/g, '')).find((text) => verdictIn(text)?.kind === kind)
  if (bare === undefined) return null
  const says = oneLine(bare, SAYS_CHARS)
  // With not a word around it, a fence is how a record was pasted, and no mere mention of one.
  const isPasted = lines.every(({ text, isProse }) => !isProse && !text.startsWith('>'))
  return isPasted ? { kind, says, form: 'malformed', fault: 'it is set as code' } : { kind, says, form: 'quoted' }
}

/** At most one claim of each kind. `isLoose` is for v4 and v5, which allow prose and several verdicts. */
export function claimsIn(comment: string, isLoose: boolean): Claim[] {
  const tie = tieIn(comment)
  const lines = linesOf(comment).slice(0, tie ? -1 : undefined)
  const blocks = blocksIn(lines)
  return KINDS.flatMap((kind): Claim | [] => {
    const own = blocks.filter((block) => block.kind === kind)
    const rank = ({ verdict }: Block): number => VERDICTS[kind].indexOf(verdict ?? 'pass')
    const worst = own.toSorted((a, b) => rank(a) - rank(b)).at(-1)
    if (!worst) return claimWithNoVerdict(kind, lines, tie?.kind === kind) ?? []

    const says = oneLine(worst.line.text, SAYS_CHARS)
    const contradiction = rank(worst) > 0 ? null : own.map(contradictionIn).find(Boolean)
    const fault = contradiction ?? (isLoose ? null : strayIn(worst, lines, blocks.length))
    if (fault || !worst.verdict) return { kind, says, form: 'malformed', fault: fault ?? '' }
    const record = stated(worst, worst.verdict)
    if (tie?.kind !== kind) return { kind, says, form: 'record', record }
    const { saw, base, change, round } = tie
    return { kind, says, form: 'record', record: { ...record, saw, base, change, round: record.round ?? round } }
  })
}

/** The last verdict of each kind in a plan's Review section, where early v3 kept its records. */
export function claimsInSection(review: string): Claim[] {
  const blocks = blocksIn(linesOf(review))
  return KINDS.flatMap((kind): Claim | [] => {
    const last = blocks.findLast((block) => block.kind === kind)
    if (!last) return []
    const [says, fault] = [oneLine(last.line.text, SAYS_CHARS), contradictionIn(last)]
    if (fault || !last.verdict) return { kind, says, form: 'malformed', fault: fault ?? '' }
    return { kind, says, form: 'record', record: stated(last, last.verdict) }
  })
}
