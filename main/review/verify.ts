// What a review of either depth does before it asks anyone.
import type { VerifyResult } from '../../contract/review'
import type { Snapshot } from '../git/worktree'
import { verifyAdvice } from '../settings/proposal'
import { SETTINGS_FILE } from '../settings/settings'
import { isNotInstalled } from '../system/missing-program'
import { runCommands } from '../workers/commands'
import { ofKinds, type Workbench } from '../workers/workbench'

export interface Verified {
  verify: VerifyResult[]
  /** From after the commands, so that whatever they wrote is reviewed too. */
  snapshot: Snapshot
}

const TIMES =
  /\b\d{1,2}:\d\d(?::\d\d[.\d]{0,10})?|\b\d[.\d]{0,20} ?(?:[mµn]?s|m|secs?|seconds?)\b|\bduration_ms:? [.\d]+/g

/** Null unless the reviewer judges this command. Times are left out, or every run would be a new roll of the dice. */
export const judgedOutput = ({ rows, exitCode, output }: VerifyResult): string | null =>
  rows?.some(({ outcome }) => outcome === 'open') ? `${exitCode}\n${output.replace(TIMES, '')}` : null

/** What makes a review of the same files a new question. */
export const outcomesOf = (verify: VerifyResult[]): unknown[] =>
  verify.map((each) => [each.command, each.passed, ...(each.rows ? [each.exitCode, judgedOutput(each)] : [])])

/** With no command to run, the files are still as the caller has just `seen` them. */
export async function runVerify(bench: Workbench, isUntrusted = false, seen?: Snapshot): Promise<Verified> {
  const { results: verify, after: snapshot } =
    seen && bench.settings.slipway.verify.length === 0
      ? { results: [], after: seen }
      : await runCommands(bench, 'verify', bench.settings.slipway.verify)
  const missing = verify.find(({ command, passed, output }) => !passed && isNotInstalled(command, output))
  if (missing) {
    const advice = `Install it, have slipway.setup install it, or correct slipway.verify in ${SETTINGS_FILE}.`
    throw new Error(`The verify command "${missing.command}" names a program that is not on PATH. ${advice}`)
  }
  if (verify.length === 0 && !isUntrusted)
    bench.pane.say(
      `slipway.verify is not set, so no tests are run for this review. ${verifyAdvice(bench.repository.root)}`,
      'warning',
    )
  return { verify, snapshot }
}

/** The snapshot, less the change's own records and whatever never ships. */
export const treeToReview = (bench: Workbench, snapshot: Snapshot): Promise<string> =>
  bench.worktree.treeWith(ofKinds(bench, snapshot.changes, 'code', 'memory'))
