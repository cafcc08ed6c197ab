// When green checks are not enough to close a fix. It is pure.
import type { Review } from '../../../contract/review'
import { count, listSome } from '../../../contract/words'
import { MODES } from '../../git/trees'
import { type ChangedFile, linesMarked } from '../../review/inventory'
import { isRunnerFile, wordsOf } from '../../review/reproduction'

const MOST_OTHER_FILES = 2
const MOST_LINES = 100

/** These only look at the files that they name, which are then the work and not its measure. */
const LOOKS_AT_FILES = /^\s*(!\s+)?(grep|test|\[)\s/

export interface CheckedFix {
  /** The gate's last review. */
  review: Review
  /** What has changed since. */
  files: ChangedFile[]
  /** The paths in the range that it judged. */
  reviewed: string[]
  /** The commands that pass now. */
  commands: string[]
  isTest: (path: string) => boolean
}

/** Why a reviewer must read this fix, or null if its checks can be believed. */
export function doubtAbout({ review, files, reviewed, commands, isTest }: CheckedFix): string | null {
  const hadFailed = review.verify.some(({ passed }) => !passed)
  const steps = commands.flatMap((command) => command.split(/[;&|\n]+/))
  const run = new Set(steps.filter((step) => !LOOKS_AT_FILES.test(step)).flatMap((step) => [...wordsOf(step)]))
  const faulted = review.findings.map(({ path }) => path)
  const movesTarget = (file: ChangedFile): boolean => {
    if (isRunnerFile(file.path) || isRunnerFile(file.oldPath)) return true
    if (file.oldMode === MODES.deleted) return false
    // One more case beside a fix is welcome. Where a command had failed, an added line could be what skips its test.
    if (isTest(file.oldPath)) return hadFailed || file.path !== file.oldPath || linesMarked([file], '-') > 0
    return run.has(file.oldPath) && (hadFailed || !faulted.includes(file.oldPath))
  }
  const measures = files.filter(movesTarget).map(({ path }) => path)
  if (measures.length > 0) return `The fix edited ${listSome(measures)}, which its checks depend on.`

  const code = files.filter(({ path }) => !isTest(path))
  // A failed command names no file, so its fault may be anywhere in what was reviewed.
  const expected = new Set([...faulted, ...(hadFailed ? reviewed : [])])
  const others = code.map(({ path }) => path).filter((path) => !expected.has(path))
  if (others.length > MOST_OTHER_FILES) return `The fix reaches beyond its findings, into ${listSome(others)}.`
  const lines = linesMarked(code, '+') + linesMarked(code, '-')
  return lines > MOST_LINES
    ? `The fix changes ${count(lines, 'line')}, which is more than a check can vouch for.`
    : null
}
