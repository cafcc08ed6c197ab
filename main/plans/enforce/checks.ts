// All that code checks of a tracked change before a review of either depth, or before a pass is carried over a merge.
import type { Review } from '../../../contract/review'
import { readPlan } from '../../changes/plan'
import type { ChangeRun } from '../../pipeline/change-run'
import type { PlanChecks } from '../../pipeline/extensions'
import { ofKinds } from '../../workers/workbench'
import { runAcceptance, writeResults } from './acceptance'
import { noteBlockedReview } from './blocked-review'
import { bodyOf, doNotTouchFile } from './body-of'
import { type Facts, isByCode, overruled } from './overrule'
import { protectorIn, undeclaredAmong } from './protected'

/** A deep review shows its context to each request. */
const UNDECLARED_SHOWN = 100

export async function checkAgainstPlan(run: ChangeRun): Promise<PlanChecks> {
  const body = bodyOf(run)
  const verified = await runAcceptance(run, body)
  // Against the base, which moves with each merge of it. A rename is a deletion and an addition here.
  const { changes } = verified.snapshot
  const protector = protectorIn(body)
  const skipped = body.steps.filter(({ status }) => status === 'skipped')
  const facts: Facts = {
    touched: ofKinds(run, changes, 'code', 'memory').flatMap(({ path }) => {
      const entry = protector(path)
      return entry === null ? [] : [{ path, entry }]
    }),
    undeclared: undeclaredAmong(
      ofKinds(run, changes, 'code').map(({ path }) => path),
      body,
    ),
    excused: (readPlan(run.changeFolder)?.acceptance ?? [])
      .filter(({ text }) => skipped.some(({ number }) => text.startsWith(`R${number}: `)))
      .map(({ id }) => id),
    earlier: run.record.data.repair ? (run.record.data.reviews.at(-1)?.findings ?? []) : [],
  }
  const overrule = (review: Review): Review => overruled(review, facts)
  const context = {
    undeclaredFiles: { count: facts.undeclared.length, first: facts.undeclared.slice(0, UNDECLARED_SHOWN) },
    skippedSteps: skipped.map(({ id, task, effect }) => ({ id, task, effect })),
  }
  return {
    verified,
    overrule,
    addTo: (brief) => ({
      ...brief,
      verified,
      overrule,
      // Code finds its own again, so no reviewer is asked whether they are still there.
      earlier: brief.earlier.filter((finding) => !isByCode(finding)),
      context: { ...brief.context, ...context },
      attachments: { ...brief.attachments, ...doNotTouchFile(body) },
    }),
    writeResults: (review) => writeResults(run, review),
    noteBlocked: (error) => noteBlockedReview(run, error),
  }
}
