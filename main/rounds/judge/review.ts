// The `review` and `deep-review` rounds: the review engine, on a gate's range.
import { z } from 'zod'
import { LIMITS } from '../../../contract/limits'
import { ClaimedFinding, type Review, RuleClaim } from '../../../contract/review'
import { count, oneLine } from '../../../contract/words'
import { fileAt } from '../../git/trees'
import { memoryBrief } from '../../memory/topics'
import type { ChangeRun } from '../../pipeline/change-run'
import { documentsOf } from '../../pipeline/stages/review'
import { saysTheSame } from '../../review/findings'
import { annotatedDiff } from '../../review/inventory'
import { MOST_FINDINGS, ReviewAnswer } from '../../review/ledger'
import { squeeze } from '../../review/quotes'
import { type ReviewBrief, reviewBy } from '../../review/review'
import { faultsOf, passOrFail } from '../../review/verdict'
import type { Gate, Goal } from '../../store/goal'
import type { Outcome } from '../advance'
import { goalOf } from '../goal'
import { productChanges } from '../handoff/paths'
import type { RoundMove } from '../next-move'
import { onTier } from '../tiers'
import { auditContext, commonContext, itemsOf, sliceContext, withRegressions } from './brief'
import { runGateCommands } from './commands'
import { followUpItems, gateFaults, mustFixesOf, withDrift, withFollowUps, withoutReproducer } from './faults'
import { lastReviewOf, openNits } from './findings'
import { changesContract, editedByOthers, filesBetween, type ProductRange, rangeOf } from './range'

const SUMMARY_CHARS = 240

export const GateAnswer = ReviewAnswer.omit({ deletionCandidates: true }).extend({
  findings: z.array(ClaimedFinding.extend(RuleClaim.shape)).max(MOST_FINDINGS),
  isRisky: z.boolean().optional().describe('It touches concurrency, timing, subtle shared state or security'),
  changesContract: z.boolean().optional().describe('It changes something that code outside this repository relies on'),
})

export async function reviewRound(
  run: ChangeRun,
  { do: name, gate }: Extract<RoundMove, { do: 'review' | 'deep-review' }>,
): Promise<Outcome> {
  const goal = goalOf(run)
  const { sentence, guidance } = run.record.data
  const previous = lastReviewOf(goal, gate)
  const { older, ...verified } = await runGateCommands(run, gate)
  const to = verified.snapshot.commit
  const range = await rangeOf(run, gate.from, to)
  const { only, attachments } = await sinceReview(run, previous, range, to)
  const failures = older.filter(({ passed }) => !passed).map(({ command, output }) => `$ ${command}\n${output}\n`)
  const earlier = previous?.findings ?? []

  const brief: ReviewBrief = {
    acceptance: [...itemsOf(goal, gate, older), ...followUpItems(previous)],
    earlier: (await isSecondLook(run, gate, to)) ? earlier.map(withoutReproducer) : earlier,
    context: {
      ...{ change: run.work, sentence, guidance, round: goal.open?.number },
      ...commonContext(goal, previous),
      ...(gate.kind === 'slice'
        ? sliceContext(goal, gate, await editedByOthers(run, goal, gate, to))
        : auditContext(goal, gate, older)),
      memory: memoryBrief(run.worktree.path, run.changeFolder),
    },
    documents: documentsOf(run),
    mayReproduce: true,
    attachments: { ...attachments, ...(failures.length > 0 && { 'failed-commands.txt': failures.join('\n') }) },
    only: () => Promise.resolve(only),
    verified,
    range,
  }

  const addenda = name === 'review' ? ['review-gate'] : ['review-gate', 'deep-review']
  let decision: Outcome['decision']
  const overrule = (claimed: Review): Review => {
    const followedUp = withFollowUps(withRegressions(claimed, goal, gate, older), previous)
    const { review, ...drift } = withDrift(followedUp, previous, goal.course.standards)
    decision = drift.decision
    return { ...review, verdict: passOrFail(review) }
  }
  const { review: judged, answer } = await onTier(run, name, (route) =>
    reviewBy(run, { ...brief, overrule }, { name, skill: 'review', addenda, route, answer: GateAnswer }),
  )

  const review = await withNitsFollowed(run, goal, judged, previous, range)
  const faults = gateFaults(review)
  return {
    ...{ result: faults.length > 0 ? 'findings' : 'clean', summary: summaryOf(review), from: gate.from, to },
    ...{ review, faults, decision, checks: [...verified.verify, ...older], isRisky: answer.isRisky },
    changesContract: answer.changesContract || (await changesContract(run.repository, range)),
  }
}

/** A person wants another opinion on the very files that failed. A reproducer that is itself wrong would forbid one. */
async function isSecondLook(run: ChangeRun, { judged, fixed, faults }: Gate, now: string): Promise<boolean> {
  if (judged === null || fixed.length > 0 || faults.some(({ needsReview }) => needsReview)) return false
  return (await productChanges(run, judged, now)).length === 0
}

/**
 * A later review keeps the gate's range, so that an old finding's lines, deleted ones too, can still be quoted. It is
 * narrowed to the files that have changed since the last review, checks or no checks, and to those of its must-fixes.
 */
async function sinceReview(
  run: ChangeRun,
  previous: Review | null,
  { changes }: ProductRange,
  to: string,
): Promise<{ only: string[]; attachments?: Record<string, string> }> {
  const fixed = previous ? await filesBetween(run, previous.snapshot, to) : []
  if (fixed.length === 0) return { only: [] }
  const faulted = mustFixesOf(previous).filter((finding) => changes.some(({ path }) => path === finding.path))
  const paths = [...fixed.flatMap(({ path, oldPath }) => [path, oldPath]), ...faulted.map(({ path }) => path)]
  return { only: [...new Set(paths)], attachments: { 'since-last-review.diff': annotatedDiff(fixed) } }
}

/** A nit is gone once a reviewer has read its file and not raised it, having been asked about it or with its lines gone. */
async function withNitsFollowed(
  { repository }: ChangeRun,
  goal: Goal,
  { only, ...review }: Review,
  previous: Review | null,
  range: ProductRange,
): Promise<Review> {
  const nits = openNits(goal).map(({ finding }) => finding)
  const findings = review.findings.map((finding) => ({
    ...finding,
    id: nits.find((nit) => saysTheSame(nit, finding))?.id ?? finding.id,
  }))
  const read = new Set(only ?? range.changes.map(({ path }) => path))
  const resolved: string[] = []
  for (const { id, path, side, quote } of nits) {
    if (findings.some((finding) => finding.id === id)) continue
    const wasAsked = previous?.findings.some((finding) => finding.id === id)
    if (!read.has(path) && !(wasAsked && !only)) continue
    const text = wasAsked ? null : await fileAt(repository.git, range.tree, path, LIMITS.reviewedFileBytes)
    if (text === null || (side === 'new' && !squeeze(text).includes(squeeze(quote)))) resolved.push(id)
  }
  return { ...review, findings, resolved }
}

function summaryOf(review: Review): string {
  const [first, ...rest] = faultsOf(review)
  if (first) return oneLine(first.text, SUMMARY_CHARS) + (rest.length > 0 ? ` (and ${rest.length} more)` : '')
  const { coverage, findings } = review
  const read = coverage.total > 0 ? `${count(coverage.total, 'hunk')} read` : 'No file had to change'
  return `${read}, and ${findings.length > 0 ? count(findings.length, 'nit') : 'nothing'} found.`
}
