// Runs the commands that findings carry: once when a finding is made, and again after each repair.
import { LIMITS } from '../../contract/limits'
import type { Finding, Reproducer } from '../../contract/review'
import { placeOf, REPRODUCTION_NAMES } from '../../contract/review-words'
import { treeChanges } from '../git/trees'
import type { Snapshot } from '../git/worktree'
import { runTrial, type Trial } from '../workers/trial'
import { ofKinds, type Workbench } from '../workers/workbench'
import { bySeverity, saysTheSame } from './findings'
import { isRed, looksLikeTest, readFirstRun, readRerun, type Reading, sortRepair } from './reproduction'

const OUTPUT_CHARS = 4000

export const isClosed = ({ reproduction }: Finding): boolean => reproduction?.state === 'fixed'

export const reproduces = ({ reproduction }: Finding): boolean => reproduction !== undefined && isRed(reproduction)

function report({ pane }: Workbench, finding: Finding, reading: Reading, { ending }: Trial, redAt: string): Finding {
  const tone = reading.state === 'fixed' ? 'good' : reading.state === 'inconclusive' ? 'warning' : 'bad'
  pane.say(`${placeOf(finding)}: ${REPRODUCTION_NAMES[reading.state]}. ${reading.detail}`, tone)
  return { ...finding, reproduction: { ...reading, output: ending.output.slice(-OUTPUT_CHARS), redAt } }
}

function whyNotRun(
  { settings }: Workbench,
  { command }: Reproducer,
  isTrusted: boolean,
  started: number,
): string | null {
  if (!settings.slipway.reproducers) return 'slipway.reproducers is off.'
  if (!isTrusted)
    return 'You have not trusted this branch. If you do, review it again with reproducers on (--reproduce).'
  if (started >= LIMITS.reproducers) return `A review runs at most ${LIMITS.reproducers} new reproducers.`
  if (command.length > LIMITS.reproducerChars) return `It is over the limit of ${LIMITS.reproducerChars} characters.`
  // What a person is shown must be what ran.
  return /[^\P{Cc}\n\t]/u.test(command) ? 'It holds control characters.' : null
}

/** Runs the reproducers that have not run yet. */
export async function reproduce(bench: Workbench, findings: Finding[], isTrusted: boolean): Promise<Finding[]> {
  const results: Finding[] = []
  let started = 0
  for (const finding of findings) {
    const { reproducer, reproduction } = finding
    const refusal = reproducer && whyNotRun(bench, reproducer, isTrusted, started)
    if (!reproducer || reproduction) results.push(finding)
    else if (refusal)
      results.push({ ...finding, reproduction: { state: 'not-run', detail: refusal, output: '', redAt: '' } })
    else {
      started++
      const trial = await runTrial(bench, reproducer.command, `Reproducing ${placeOf(finding)}`)
      results.push(report(bench, finding, readFirstRun(reproducer, trial), trial, trial.snapshot))
    }
  }
  return results
}

/** The earlier findings that were red, each with what its reproducer says of the repair. */
export async function recheck(bench: Workbench, earlier: Finding[], now: Snapshot): Promise<Finding[]> {
  const results: Finding[] = []
  for (const finding of bench.settings.slipway.reproducers ? earlier.filter(reproduces) : []) {
    const { reproducer, reproduction, path } = finding
    if (!reproducer || !reproduction) continue
    const { command } = reproducer
    const { redAt } = reproduction
    const undoing = ofKinds(bench, await treeChanges(bench.repository.git, now.tree, redAt), 'code', 'memory')
    const { tests, suspects } = sortRepair(undoing, { path, command }, await testsBetween(bench, now.tree, redAt))

    // In this order, so that whatever a command builds in ignored folders is left built from the repaired code.
    const control = await runTrial(bench, command, `Reproducing ${placeOf(finding)} without the repair`, undoing)
    const repaired = await runTrial(bench, command, `Reproducing ${placeOf(finding)} with the repair`, tests)
    const reading = readRerun(reproducer, { control, repaired, suspects, testsPutBack: tests.map((each) => each.path) })
    results.push(report(bench, finding, reading, repaired, redAt))
  }
  return results
}

/** The earlier findings as their reproducers have left them: those that a reviewer must still judge, and the rest. */
export function sortEarlier(findings: Finding[], rechecked: Finding[]): { earlier: Finding[]; closed: Finding[] } {
  const latest = findings.map((finding) => rechecked.find(({ id }) => id === finding.id) ?? finding)
  return { earlier: latest.filter((finding) => !isClosed(finding)), closed: latest.filter(isClosed) }
}

/** Tells the tests among the files that differ between two trees. */
export async function testsBetween(
  { repository, settings }: Workbench,
  from: string,
  to: string,
): Promise<(path: string) => boolean> {
  if (settings.test_paths.length === 0) return looksLikeTest
  const globs = settings.test_paths.map((pattern) => `:(glob)${pattern}`)
  const listing = await repository.git.text(['diff-tree', '-r', '-z', '--name-only', from, to, '--', ...globs])
  const listed = new Set(listing.split('\0'))
  return (path) => listed.has(path) || looksLikeTest(path)
}

/** Where a reproducer and the reviewer disagree about an earlier finding, the reproducer wins. */
export function withRechecks(raised: Finding[], rechecked: Finding[]): Finding[] {
  const survivors = rechecked.filter(reproduces).map((finding): Finding => {
    const { severity, reproducer, reproduction, survived } = finding
    const again = raised.find(({ id }) => id === finding.id)
    if (!again) return { ...finding, survived: survived + 1, isCarried: true }
    return { ...again, reproducer, reproduction, ...(bySeverity(finding, again) < 0 && { severity }) }
  })
  const isDecided = (finding: Finding): boolean =>
    rechecked.some((each) => (reproduces(each) ? each.id === finding.id : isClosed(each) && saysTheSame(each, finding)))
  return [...survivors, ...raised.filter((finding) => !isDecided(finding))].sort(bySeverity)
}
