import { NeedsPerson } from '../../contract/errors'
import { shortCommit } from '../../contract/pull-rules'
import type { Finding, Review } from '../../contract/review'
import { candidatePlace, placeOf } from '../../contract/review-words'
import { count, listSome, oneLine } from '../../contract/words'
import type { Snapshot } from '../git/worktree'
import { type Job, runJob } from '../workers/job'
import type { Workbench } from '../workers/workbench'
import { assess } from './assess'
import { narrowTo } from './carry'
import { evidenceIn } from './evidence'
import { annotatedDiff, takeInventory, unitsOf } from './inventory'
import { type AcceptanceItem, ReviewAnswer } from './ledger'
import { measureGrowth, type WasteChecks } from './parsimony'
import { recheck, reproduce, sortEarlier, withRechecks } from './reproducers'
import { faultsOf, passOrFail } from './verdict'
import { outcomesOf, runVerify, treeToReview, type Verified } from './verify'

export interface ReviewBrief {
  acceptance: AcceptanceItem[]
  earlier: Finding[]
  /** More for the packet. A change to any of it makes a new question. */
  context: object
  /** Texts that a finding may quote though the snapshot may not hold them, by the paths that name them. */
  documents: Map<string, string>
  /** For work that was built from a plan. Without it, the diff is judged on its own merits alone. */
  conformance?: WasteChecks & { uncovered: { categories: string[]; requirements: string[] } }
  /** The person trusts this code enough for commands that a reviewer wrote to run on it. */
  mayReproduce?: boolean
  /** `verify` is kept from running on it, whatever the settings say. */
  isUntrusted?: boolean
  attachments?: Record<string, string>
  /** The files to be read, where an earlier review still speaks for the others. */
  only?: (snapshot: Snapshot) => Promise<string[]>
  /** What is compared, in place of the base and the worktree. It may be empty: the items are then judged on the files. */
  range?: { from: string; tree: string }
  /** Taken a moment ago, with nothing run or written since. */
  seen?: Snapshot
  /** The commands have run already, with this result. */
  verified?: Verified
  /** Puts in what code knows, whatever the reviewer said. */
  overrule?: (review: Review) => Review
}

/** Who is asked and how, where it is not the change's own reviewer. */
type Reviewer<Answer> = Pick<Job<Answer>, 'answer'> & Partial<Pick<Job<Answer>, 'name' | 'skill' | 'addenda' | 'route'>>

interface Reviewed<Answer> {
  review: Review
  snapshot: Snapshot
  answer: Answer
}

const REASON_CHARS = 1000

/** The reviewer says that what it was given cannot be reviewed. */
export class ReviewBlocked extends NeedsPerson {
  constructor(readonly reason: string) {
    super({
      kind: 'attention',
      message: `The reviewer could give no verdict: ${reason}\nPut that right, then try again.`,
    })
  }
}

/** Reviews the worktree against its base: runs `verify`, asks one fresh reviewer, and computes the verdict. */
export const reviewWorktree = (bench: Workbench, brief: ReviewBrief): Promise<Reviewed<ReviewAnswer>> =>
  reviewBy(bench, brief, { answer: ReviewAnswer })

/** The same, by a reviewer who has other prompts, or more to answer. */
export async function reviewBy<Answer extends ReviewAnswer>(
  bench: Workbench,
  brief: ReviewBrief,
  reviewer: Reviewer<Answer>,
): Promise<Reviewed<Answer>> {
  const { repository, worktree, pane } = bench
  const { verify, snapshot } = brief.verified ?? (await runVerify(bench, brief.isUntrusted, brief.seen))
  const { from, tree } = brief.range ?? { from: worktree.base, tree: await treeToReview(bench, snapshot) }
  const whole = await takeInventory(repository.git, from, tree)
  const { files, only } =
    brief.range && whole.length === 0
      ? { files: whole, only: undefined }
      : narrowTo(whole, await brief.only?.(snapshot))
  const hunks = unitsOf(files)
  const sizes = [
    count(files.length, 'file'),
    count(hunks.length, 'hunk'),
    count(brief.acceptance.length, 'acceptance item'),
  ]
  pane.say(`Snapshot ${shortCommit(snapshot.commit)} · ${sizes.join(' · ')}`)

  const { mayReproduce = false } = brief
  // Waste is a question about the whole change.
  const conformance = brief.conformance && {
    ...brief.conformance,
    ...(only && { parsimony: false, deletionCandidates: false }),
  }
  const rechecked = mayReproduce ? await recheck(bench, brief.earlier, snapshot) : []
  const { earlier, closed } = sortEarlier(brief.earlier, rechecked)
  const parsimony = conformance?.parsimony ? measureGrowth(files) : undefined
  const evidence = evidenceIn(bench, tree, { files, earlier, from, documents: brief.documents })
  const asked = { ...conformance, acceptance: brief.acceptance }
  const { answer, reused } = await runJob(bench, {
    name: 'review',
    role: 'review',
    access: 'read',
    doing: `Reviewing ${count(hunks.length, 'hunk')}`,
    of: snapshot,
    // The cycle is left out on purpose: asking again about the same files would be a second roll of the dice.
    attempt: [brief.context, conformance, brief.acceptance, outcomesOf(verify), ...(only ?? [])],
    packet: {
      ...brief.context,
      hunks,
      ...(only && { onlyFiles: only }),
      acceptance: brief.acceptance,
      verify,
      ...(conformance && { ...conformance, parsimony: parsimony ?? false }),
      runsReproducers: mayReproduce && bench.settings.slipway.reproducers,
      earlierFindings: earlier.map(forReviewer),
      closedFindings: closed.map(forReviewer),
    },
    attachments: { ...brief.attachments, 'changes.diff': annotatedDiff(files) },
    ...reviewer,
    settles: ({ blocked }) => !blocked,
    isBlocked: ({ blocked }) => Boolean(blocked),
    async check(claimed, _after, isLastRound) {
      if (claimed.blocked) return []
      const { problems, objections } = await assess(claimed, evidence, asked)
      return isLastRound ? problems : [...objections, ...problems]
    },
  })
  if (answer.blocked) throw new ReviewBlocked(oneLine(answer.blocked, REASON_CHARS))
  if (reused) pane.say('Nothing has changed since these files were reviewed, so that answer stands.')

  const { assessment } = await assess(answer, evidence, asked)
  const findings = await reproduce(bench, withRechecks(assessment.findings, rechecked), mayReproduce)
  const facts = { ...assessment, findings, verify, rechecked, parsimony, snapshot: snapshot.commit }
  const judged: Review = { verdict: passOrFail(facts), ...facts, ...(only && { only }) }
  const review = brief.overrule?.(judged) ?? judged
  announce(bench, review)
  return { review, snapshot, answer }
}

export function forReviewer({ id, severity, path, issue, rule, reproducer, reproduction }: Finding): object {
  const outcome = reproduction && { state: reproduction.state, detail: reproduction.detail }
  return {
    id,
    severity,
    path,
    issue,
    ...(rule && { rule }),
    ...(reproducer && { reproducer: { ...reproducer, ...outcome } }),
  }
}

function announce({ pane }: Workbench, review: Review): void {
  const { verdict, discarded, coverage } = review
  if (discarded.length > 0) {
    pane.say(
      `Discarded ${count(discarded.length, 'finding')} that the files do not bear out: ${listSome(discarded.map(placeOf))}`,
      'warning',
    )
  }
  const candidates = review.deletions?.candidates ?? []
  if (candidates.length > 0) pane.say(`Could now be deleted: ${listSome(candidates.map(candidatePlace))}`)
  for (const { text } of faultsOf(review)) pane.say(text, 'bad')
  const accounted = `${coverage.accounted} of ${count(coverage.total, 'hunk')} accounted for`
  pane.say(`Review ${verdict === 'pass' ? 'passed' : 'failed'}: ${accounted}`, verdict === 'pass' ? 'good' : 'bad')
}
