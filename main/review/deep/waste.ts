// The two questions about waste, for a change's deep review. Its stages ask neither.
import type { Finding, Review } from '../../../contract/review'
import { parsimonyOf } from '../../../contract/review-words'
import type { Snapshot } from '../../git/worktree'
import { runJob } from '../../workers/job'
import type { Workbench } from '../../workers/workbench'
import { assess } from '../assess'
import { evidenceIn } from '../evidence'
import { annotatedDiff, type ChangedFile } from '../inventory'
import type { ReviewFile } from '../kept/store'
import { ReviewAnswer } from '../ledger'
import { measureGrowth } from '../parsimony'
import { forReviewer, type ReviewBrief } from '../review'
import type { RaisedFinding } from './answers'
import { routeOfReview } from './ask'
import { charge } from './progress'

export interface Waste extends Pick<Review, 'parsimony' | 'deletions' | 'discarded'> {
  /** They count for nothing until verification has proven them. */
  claims: RaisedFinding[]
}

export const WasteAnswer = ReviewAnswer.pick({ findings: true, deletionCandidates: true })

/** Null where the brief asks neither question. */
export async function lookForWaste(
  bench: Workbench,
  file: ReviewFile,
  { context, earlier, documents, conformance }: ReviewBrief,
  { snapshot, tree, files }: { snapshot: Snapshot; tree: string; files: ChangedFile[] },
): Promise<Waste | null> {
  if (!conformance?.parsimony && !conformance?.deletionCandidates) return null
  const parsimony = conformance.parsimony ? measureGrowth(files) : undefined
  const evidence = evidenceIn(bench, tree, { files, earlier, documents })
  const weigh = (answer: Omit<ReviewAnswer, 'cleared' | 'acceptance'>): ReturnType<typeof assess> =>
    assess({ ...answer, cleared: [], acceptance: [] }, evidence, { ...conformance, acceptance: [] })
  const turnsBefore = bench.record.data.jobs.length
  const { answer } = await runJob(bench, {
    // A custom agent knows the job called `review`, and its answer is understood here too.
    name: 'review',
    skill: 'review-parsimony',
    role: 'review',
    route: routeOfReview(file),
    access: 'read',
    doing: 'Looking for code that is not needed',
    of: snapshot,
    attempt: file.data.id,
    packet: {
      ...context,
      hunks: [],
      acceptance: [],
      parsimony: parsimony ?? false,
      deletionCandidates: conformance.deletionCandidates,
      earlierFindings: earlier.map(forReviewer),
    },
    attachments: { 'changes.diff': annotatedDiff(files) },
    answer: WasteAnswer,
    check: async (claimed, _after, isLastRound) => (isLastRound ? [] : (await weigh(claimed)).objections),
  }).finally(() => charge(file, 'adversarial', bench.record.data.jobs.slice(turnsBefore)))
  const { findings, discarded, deletions } = (await weigh(answer)).assessment
  return { claims: findings.map(asClaim), discarded, deletions, parsimony }
}

function asClaim(finding: Finding): RaisedFinding {
  const { id, survived, severity, path, side, lineStart, lineEnd, quote, issue, parsimony } = finding
  const claim = { severity, path, side, lineStart, lineEnd, quote, issue, repeats: survived > 0 ? id : null }
  return parsimony ? { ...claim, ruleCode: parsimony.category, mechanism: `(${parsimonyOf(finding)})` } : claim
}
