// Judges work on an open pull request. After a merge of the base, a model reads only what no review has passed.
import { z } from 'zod'
import type { VerifyResult } from '../../../contract/review'
import { oneLine } from '../../../contract/words'
import { readPlan, termsOf } from '../../changes/plan'
import { treeChanges, treeWith } from '../../git/trees'
import type { Snapshot } from '../../git/worktree'
import { closeTroubles, openMerge } from '../../pulls/troubles'
import { pathsNotPassed, type Side } from '../../review/carry'
import { takeInventory } from '../../review/inventory'
import { isPassWithdrawn } from '../../review/kept/pass'
import { faultsOf } from '../../review/verdict'
import { judgedOutput } from '../../review/verify'
import type { BoundReview } from '../../store/change-record'
import type { BaseMerge } from '../../store/trouble'
import { isNotInstalled } from '../../system/missing-program'
import { runCommands } from '../../workers/commands'
import { ofKinds } from '../../workers/workbench'
import { codeAndMemoryIn, requireNoMarkers } from '../base-merge'
import { type ChangeRun, codeIn, whyDeepFor } from '../change-run'
import type { PlanChecks } from '../extensions'
import { catchUpWithSetup } from './furnish'
import { planChecksFor, review } from './review'
import { hasCommentsInHand, isForChecksAlone } from './rework'

const REASON_CHARS = 400
const Summarised = z.object({ summary: z.string() })

export async function reviewRepair(run: ChangeRun): Promise<void> {
  const { record, worktree } = run
  const merge = openMerge(record.data)
  if (!merge) return (await leaveIfUnchanged(run)) ? undefined : review(run)

  await requireNoMarkers(run)
  // The base may have brought new dependencies. Before now, a manifest could have had markers in it.
  record.set({ setupOwed: true })
  await catchUpWithSetup(run)

  const passed = passBefore(run, merge)
  if (!passed || (!passed.deep && (await whyDeepFor(run, await worktree.currentChanges())))) return review(run)
  const before = await sideOf(run, passed.base, passed.snapshot)
  // Only git may move the passed lines. Anyone else who edits a file can give the same lines another meaning.
  const edited = async (from: string, to: string): Promise<string[]> =>
    ofKinds(run, await treeChanges(run.repository.git, from, to), 'code').map(({ path }) => path)
  const known = [...merge.conflicts, ...(await edited(passed.snapshot, merge.before))]
  const unseen = async ({ tree }: Snapshot): Promise<string[]> => [
    ...new Set([
      ...known,
      ...(await edited(merge.after ?? merge.before, tree)),
      ...pathsNotPassed(before, await sideOf(run, worktree.base, tree)),
    ]),
  ]
  if ((await unseen(await worktree.snapshot('before reviewing the merge'))).length === 0) {
    const checks = await planChecksFor(run)
    const { results, after } = checks
      ? { results: checks.verified.verify, after: checks.verified.snapshot }
      : await runCommands(run, 'verify', run.settings.slipway.verify)
    // No repair can install a program. The review says what to do about that.
    const couldRun = results.every(({ command, passed, output }) => passed || !isNotInstalled(command, output))
    // What was judged by its output must be judged again, once it ends another way.
    const isAlike = (result: VerifyResult): boolean =>
      judgedOutput(result) === null ||
      passed.verify.some((each) => each.command === result.command && judgedOutput(each) === judgedOutput(result))
    if (couldRun && results.every(isAlike) && (await unseen(after)).length === 0)
      return carry(run, passed, results, after, checks)
  }
  return review(run, unseen)
}

/** A check can fail for reasons that are not in the code. The worker then changes nothing, and says why. */
async function leaveIfUnchanged(run: ChangeRun): Promise<boolean> {
  const { record, worktree, pane } = run
  if (!isForChecksAlone(record.data)) return false
  const { changes } = await worktree.snapshot('after the repair')
  if (codeAndMemoryIn(run, changes) !== codeAndMemoryIn(run, await worktree.changesIn(record.data.tip))) return false
  const said = Summarised.safeParse(record.data.jobs.at(-1)?.stored?.answer).data?.summary
  const why = `The worker changed nothing${said ? `, and said: ${oneLine(said, REASON_CHARS)}` : '.'}`
  pane.say(why, 'warning')
  record.set({ troubles: closeTroubles(record.data, 'left', why), feedback: null, repair: null })
  return true
}

/** Null unless that review judged all that is asked of the change now. */
function passBefore(
  { repository, record, changeFolder }: ChangeRun,
  merge: BaseMerge,
): (BoundReview & { base: string }) | null {
  const passed = record.data.reviews[merge.reviewCount - 1]
  if (passed?.verdict !== 'pass' || !passed.base || hasCommentsInHand(record.data)) return null
  if (isPassWithdrawn(repository.places, passed)) return null
  return passed.terms === termsOf(readPlan(changeFolder)) ? { ...passed, base: passed.base } : null
}

async function sideOf(run: ChangeRun, base: string, treeish: string): Promise<Side> {
  const { repository, worktree } = run
  const code = ofKinds(run, await treeChanges(repository.git, base, treeish), 'code')
  const tree = await treeWith(worktree.git, worktree.gitDir, base, code)
  const blobs = new Map(code.map(({ path, blob }) => [path, blob]))
  return { files: await takeInventory(repository.git, base, tree), blobs }
}

/** The reviewer's word stands, and `verify` has its say afresh. */
function carry(
  run: ChangeRun,
  passed: BoundReview,
  verify: BoundReview['verify'],
  after: Snapshot,
  checks: PlanChecks | null,
): void {
  const { record, pane } = run
  const { reviews, base, repair } = record.data
  const outcome = faultsOf({ ...passed, verify }).length > 0 ? 'fail' : 'pass'
  const carried = { ...passed, verdict: outcome, verify, snapshot: after.commit } as const
  const fresh = { ...(checks?.overrule(carried) ?? carried), base, code: codeIn(run, after.changes) }
  const { verdict } = fresh
  checks?.writeResults(fresh)
  record.set({
    reviews: [...reviews, { ...passed, ...fresh, only: [], rechecked: [], judgesRepair: repair !== null }],
    repair: null,
    feedback: verdict === 'pass' ? 'pushing' : 'unresolved',
  })
  if (verdict === 'pass') pane.say('The change makes the same edits on its new base, so its review stands', 'good')
}
