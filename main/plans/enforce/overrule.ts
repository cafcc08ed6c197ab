// What code knows of a tracked change, laid over what its reviewer said.
import { unmasked } from '../../../contract/diff-words'
import { commandEndingOf, PROTECTED_FINDING } from '../../../contract/enforcement-words'
import { groupBy } from '../../../contract/group-by'
import type { Finding, JudgedItem, Review } from '../../../contract/review'
import { listSome } from '../../../contract/words'
import { passOrFail } from '../../review/verdict'
import { digestOf } from '../../store/files'

const PATHS_NAMED = 20

export interface Facts {
  /** Each protected path that differs from the base, with the entry that protects it. */
  touched: { path: string; entry: string }[]
  undeclared: string[]
  /** The ids of the acceptance items that stand for skipped steps. */
  excused: string[]
  /** The findings of the review that the last repair answered. */
  earlier: Finding[]
}

export const isByCode = ({ id }: Finding): boolean => id.startsWith(PROTECTED_FINDING)

/** One for each entry, so that it is the same finding until the last of that entry's files is put back. */
function findingsOf({ touched, earlier }: Facts): Finding[] {
  return [...groupBy(touched, ({ entry }) => entry)].map(([entry, changes]) => {
    const id = PROTECTED_FINDING + digestOf(entry).slice(0, 8)
    const before = earlier.find((finding) => finding.id === id)
    const paths = changes.map(({ path }) => path)
    const issue =
      `The change touches ${unmasked(entry)}, which is protected. ` +
      `Make these exactly as the base has them, or has not: ${listSome(paths.map(unmasked), PATHS_NAMED)}.`
    const place = { path: paths[0] ?? entry, lineStart: 1, lineEnd: 1, side: 'new' as const, quote: '', excerpt: [] }
    return { id, severity: 'must-fix', ...place, issue, survived: before ? before.survived + 1 : 0 }
  })
}

function settled(item: JudgedItem, { verify }: Review, { excused }: Facts): JudgedItem {
  if (excused.includes(item.id)) return { ...item, met: true, evidence: 'Its step was skipped, so it is not asked.' }
  for (const result of verify) {
    const row = result.rows?.find((each) => each.item === item.id)
    if (row?.outcome === 'open') return item
    if (row) return { ...item, met: row.outcome === 'met', evidence: `Slipway ran it: ${commandEndingOf(result)}.` }
  }
  return item
}

export function overruled(review: Review, facts: Facts): Review {
  const findings = [...findingsOf(facts), ...review.findings.filter((finding) => !isByCode(finding))]
  const acceptance = review.acceptance.map((item) => settled(item, review, facts))
  const verdict = passOrFail({ ...review, findings, acceptance })
  return { ...review, verdict, findings, acceptance, undeclared: facts.undeclared }
}
