// Could the requirements be met with less code? A reviewer names the kind of waste, and code decides the rest.
import type { ClaimedFinding, Finding, ParsimonyCategory, Severity } from '../../contract/review'
import { placeOf } from '../../contract/review-words'
import { listSome } from '../../contract/words'
import type { Evidence } from './evidence'
import { type ChangedFile, linesMarked } from './inventory'
import { locateReference } from './references'

const SEVERITY_OF: Record<ParsimonyCategory, Severity> = {
  'reuse-existing-utility': 'should-fix',
  'zero-call-sites': 'must-fix',
  'duplicated-logic': 'must-fix',
  verbosity: 'nice-to-have',
}

const STRICT_ABOVE_NET_LINES = 100
const TYPES_WITHOUT_CODE = ['docs', 'chore', 'ci']

/** Which of the two questions about waste a review asks. */
export interface WasteChecks {
  parsimony: boolean
  deletionCandidates: boolean
}

/** The project's switch covers parsimony alone: a deletion candidate fails nothing, so a wrong one costs nothing. */
export function wasteChecksFor(type: string, isSwitchedOn: boolean): WasteChecks {
  const applies = !TYPES_WITHOUT_CODE.includes(type)
  return { parsimony: applies && isSwitchedOn, deletionCandidates: applies }
}

export function measureGrowth(files: ChangedFile[]): { netAddedLines: number; isStrict: boolean } {
  const netAddedLines = linesMarked(files, '+') - linesMarked(files, '-')
  return { netAddedLines, isStrict: netAddedLines > STRICT_ABOVE_NET_LINES }
}

export const withParsimonySeverity = (claim: ClaimedFinding): ClaimedFinding =>
  claim.parsimony ? { ...claim, severity: SEVERITY_OF[claim.parsimony.category] } : claim

/** Why the facts rule a parsimony finding out, if they do. */
export async function refuteParsimony(finding: Finding, evidence: Evidence): Promise<string | null> {
  if (!finding.parsimony) return null
  const { category, subject } = finding.parsimony
  if (!quotesAddedLine(finding, evidence.files)) return 'A parsimony finding must quote a line that this change adds.'
  if (category === 'verbosity') return null
  if (!subject) return `A ${category} finding must name its subject.`
  const place = await locateReference(subject, evidence)
  return typeof place === 'string' ? place : null
}

function quotesAddedLine({ path, side, lineStart, lineEnd }: Finding, files: ChangedFile[]): boolean {
  const hunks = side === 'new' ? (files.find((file) => file.path === path)?.hunks ?? []) : []
  return hunks.some(({ lines }) =>
    lines.some(({ mark, number }) => mark === '+' && number !== null && lineStart <= number && number <= lineEnd),
  )
}

/** A search cannot tell a call from a test or a namesake, so what it finds is put to the reviewer, once. */
export async function doubtsAboutUnused(findings: Finding[], evidence: Evidence): Promise<string[]> {
  const doubts: string[] = []
  for (const finding of findings) {
    const symbol = finding.parsimony?.category === 'zero-call-sites' && finding.parsimony.subject?.symbol?.trim()
    if (!symbol) continue
    const naming = await evidence.filesNaming(symbol.replace(/\(\)$/, ''))
    const others = naming.filter((path) => path !== finding.path)
    if (others.length === 0) continue
    const advice = 'Withdraw it if any of those is a real use, and otherwise give it again.'
    doubts.push(
      `The finding at ${placeOf(finding)} calls ${symbol} unused, but it is named in ${listSome(others)}. ${advice}`,
    )
  }
  return doubts
}
