// Slipway runs the Acceptance commands itself, as it runs `verify`, and writes what happened into the plan.
import { spelledOut } from '../../../contract/enforcement-words'
import { LIMITS } from '../../../contract/limits'
import type { PlanBody } from '../../../contract/plan-body'
import type { Review, VerifyResult } from '../../../contract/review'
import type { ChangeRun } from '../../pipeline/change-run'
import { privacyOf } from '../../privacy/hider'
import { runVerify, type Verified } from '../../review/verify'
import { isNotInstalled } from '../../system/missing-program'
import { runCommands } from '../../workers/commands'
import { withVerification } from '../body/edit'
import { acceptanceIdOf, writePlanIssue } from '../document'
import { planTextOf } from './body-of'
import { outcomeOf } from './expected'
import { resultsText } from './results'
import { requireTrustedAcceptance } from './trust'

const RESULTS_CHARS = 12_000
/** The Blocked line and open questions may still have to fit in the body. */
const SPARE_CHARS = 2000

/** A verify command must still exit with 0. Any other answers to its rows alone, which may well expect a failure. */
export function withRows(result: VerifyResult, body: PlanBody, isVerify: boolean): VerifyResult {
  const rows = body.acceptance
    .filter(({ command }) => command === result.command.trim())
    .map(({ id, expected }) => ({
      id,
      item: acceptanceIdOf(body, { id }),
      expected,
      outcome: outcomeOf(expected || 'Exit 0', result.exitCode ?? null),
    }))
  if (rows.length === 0) return result
  return { ...result, rows, passed: (result.passed || !isVerify) && rows.every(({ outcome }) => outcome !== 'missed') }
}

/** `verify`, and then each Acceptance command that was not among those. */
export async function runAcceptance(run: ChangeRun, body: PlanBody): Promise<Verified> {
  requireTrustedAcceptance(run, body.acceptance)
  const known = run.settings.slipway.verify.map((command) => command.trim())
  const others = [...new Set(body.acceptance.map(({ command }) => command))].filter((each) => !known.includes(each))
  // With Acceptance commands alone, it would be wrong to warn that no tests are run.
  const verify = known.length > 0 || others.length === 0 ? (await runVerify(run)).verify : []
  const { results, after } = await runCommands(run, 'acceptance', others)
  const missing = results.find(({ command, passed, output }) => !passed && isNotInstalled(command, output))
  if (missing) {
    const advice = 'Install it, have slipway.setup install it, or correct the command in the plan.'
    throw new Error(
      `The Acceptance command "${spelledOut(missing.command)}" names a program that is not on PATH. ${advice}`,
    )
  }
  return {
    verify: [
      ...verify.map((each) => withRows(each, body, true)),
      ...results.map((each) => withRows(each, body, false)),
    ],
    snapshot: after,
  }
}

/** For the review that is about to go on the record. */
export function writeResults(run: ChangeRun, review: Review): void {
  if (!review.verify.some(({ rows }) => rows)) return
  const text = planTextOf(run)
  const room = Math.min(RESULTS_CHARS, LIMITS.planChars - SPARE_CHARS - withVerification(text, '').length)
  const results = resultsText(review, run.record.data.reviews.length + 1, privacyOf(run), room)
  writePlanIssue(run.changeFolder, withVerification(text, results))
}
