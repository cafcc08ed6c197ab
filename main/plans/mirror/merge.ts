// Merges two versions of a plan. Progress is lifted out first, so that it can conflict with nobody's prose.
import type { PlanBody } from '../../../contract/plan-body'
import { fatalFaults } from '../body/check'
import { asWritten, withBlocked, withMode, withOpenQuestions, withStatuses, withVerification } from '../body/edit'
import { type Dialect, markerOf } from '../body/layout'
import { parseBody } from '../body/parse'
import { PLACEHOLDERS } from '../body/written'
import { type Clash, differences, mergeLines } from './line-merge'

export type Side = keyof Clash

export interface Versions {
  base: string
  ours: string
  theirs: string
}

export interface Merged {
  /** With every step `planned` and no Blocked line. Its Mode is for the caller to set. */
  text: string
  clashes: Clash[]
}

const HIDDEN_ID = /(?<!\s)\s*<!-- slipway-id: [\w-]+ -->/

/** Two texts are the same plan when this is the same, however each was saved. */
export const plainForm = (text: string): string => asWritten(text.replace(HIDDEN_ID, ''))

/** All that a person can be said to have written. */
export const withoutProgress = (text: string): string =>
  withStatuses(withBlocked(plainForm(text), null), () => 'planned')

function inDialect(text: string, dialect: Dialect): string {
  const marked = text.replace(/^.*/, markerOf(dialect))
  return asWritten(dialect === 'v3' ? marked : marked.replace(`## Review\n\n${PLACEHOLDERS.Review}\n\n`, ''))
}

const proseOf = (text: string, dialect: Dialect): string =>
  withVerification(withOpenQuestions(withMode(inDialect(withoutProgress(text), dialect), 'plan-only'), ''), '')

/** Slipway and people both write in these sections, and what both have written is kept. */
function mergedNotes([base = '', ours = '', theirs = '']: string[], placeholder: string): string {
  const linesOf = (text: string): string[] => (text === placeholder || text === '' ? [] : text.split('\n'))
  const pieces = mergeLines(linesOf(base), linesOf(ours), linesOf(theirs))
  return pieces.flatMap((piece) => (typeof piece === 'string' ? piece : bothOf(piece))).join('\n')
}

function bothOf({ ours, theirs }: Clash): string[] {
  // A fence must keep its pair, so lines are left out only from the start.
  const shared = theirs.findIndex((line, index) => line !== ours[index])
  return shared < 0 ? ours : [...ours, ...(ours.length > 0 ? [''] : []), ...theirs.slice(shared)]
}

/** Where the two clash, `winner` has its way, and the rest is still merged. */
export function mergePlans(versions: Versions, winner: Side): Merged {
  const read = (text: string): PlanBody => parseBody(plainForm(text))
  const [base, ours, theirs] = [read(versions.base), read(versions.ours), read(versions.theirs)]
  // Only an edit on GitHub can take a plan to an older format.
  const dialect = theirs.dialect === base.dialect && ours.dialect > theirs.dialect ? ours.dialect : theirs.dialect
  const prose = { ours: proseOf(versions.ours, dialect), theirs: proseOf(versions.theirs, dialect) }
  const pieces = mergeLines(
    proseOf(versions.base, dialect).split('\n'),
    prose.ours.split('\n'),
    prose.theirs.split('\n'),
  )
  const joined = pieces.flatMap((piece) => (typeof piece === 'string' ? piece : piece[winner])).join('\n')

  // Each edit can be sound and the two together not, as when one drops a step that the other comes to depend on.
  const isSound = fatalFaults(joined).length === 0
  const clashes = isSound ? pieces.filter((piece) => typeof piece !== 'string') : differences(prose.ours, prose.theirs)

  const all = [base, ours, theirs]
  const questions = mergedNotes(
    all.map((each) => each.openQuestions),
    PLACEHOLDERS['Open questions'],
  )
  const noResults = PLACEHOLDERS['Verification Results']
  // A form that was opened before the commands ran puts the placeholder back when it is saved.
  const results =
    theirs.verification === noResults
      ? ours.verification
      : mergedNotes(
          all.map((each) => each.verification),
          noResults,
        )
  const text = withVerification(withOpenQuestions(isSound ? joined : prose[winner], questions), results)
  return { text: asWritten(text), clashes }
}
