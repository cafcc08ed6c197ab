import { matterOf } from '../../contract/attention'
import { type Card, type ChangeDetail, JobSummary } from '../../contract/change'
import { messageOf } from '../../contract/errors'
import type { Need } from '../../contract/need'
import { TrackedIssue } from '../../contract/plan-issue'
import { Review, type Severity } from '../../contract/review'
import { laneFor } from '../../contract/stage-rules'
import { CONFIDENCE_GATE, isSettled, type Progress } from '../../contract/stages'
import { total } from '../../contract/total'
import { isAboutUnclaimed } from '../../contract/unclaimed'
import { oneLine } from '../../contract/words'
import { archivedFields } from '../archive/card'
import { readPointer } from '../archive/pointer'
import { type ChangeEntry, entryInWorktree, isDeleted } from '../changes/catalog'
import { liveConfidence, noticesOnFiles, requireDocuments } from '../changes/derived'
import { intakeTitle, readIntake } from '../changes/intake'
import { readPlan, shortLabelOf, tally } from '../changes/plan'
import { holdsEveryPlan, isPlanInHand, planHold } from '../changes/plan-hold'
import { isSound } from '../changes/recover'
import { readStatus, STATUS_FILE } from '../changes/status'
import { tieFields } from '../changes/ties'
import { displayStage, openStage } from '../changes/transitions'
import type { Repository } from '../git/repository'
import { codeReviewPolicy, FEEDBACK_POLICY } from '../pipeline/repair-loop'
import { unreviewedNote } from '../pipeline/waiver'
import { notedPullFields, watchingOf } from '../pulls/watching'
import { tallyOf } from '../rounds/tally'
import { repairLimit } from '../settings/project-rules'
import { isUnlinked } from '../store/adoption'
import { type ChangeRecord, commentsToFix, openChangeRecord, redoable } from '../store/change-record'
import { keptCopies } from '../store/job-folders'
import { summarizePlanReviews } from '../store/plan-reviews'
import { readSetAside } from '../store/set-aside'
import { isRunning } from '../workers/running'
import { blankCard } from './blank-card'

const TITLE_CHARS = 80

export const readCard = (repository: Repository, entry: ChangeEntry): Card => readDetail(repository, entry).card

export function readCards(repository: Repository, entries: ChangeEntry[]): Card[] {
  const holdsPlans = holdsEveryPlan(repository)
  return entries.map((entry) => readDetail(repository, entry, holdsPlans).card)
}

/**
 * Reads and never writes. A file that cannot be read costs this one card, which then says what is wrong.
 * A caller with many cards to read passes `holdsPlans`, so that the settings are read once.
 */
export function readDetail(repository: Repository, listed: ChangeEntry, holdsPlans?: boolean): ChangeDetail {
  const detail: ChangeDetail = { card: blankCard(listed), sentence: null, tasks: [], reviews: [], jobs: [] }
  const { card } = detail
  let record: ChangeRecord | undefined
  try {
    record = listed.branch ? openChangeRecord(repository.places, listed.name)?.data : undefined
    const entry = record && !listed.archived ? entryInWorktree(listed.name, record.worktree, record.branch) : listed
    if (record) {
      Object.assign(card, recordFields(repository, record))
      detail.sentence = record.sentence
      detail.reviews = record.reviews.map((review) => Review.parse(review))
      detail.jobs = record.jobs.map((job) => JobSummary.parse(job))
    }
    if (entry.archived) Object.assign(card, archivedFields(repository.places, entry))
    if (entry.worktree && (record?.rescuing || record?.seedOwed || isDeleted(entry.worktree, entry.name))) {
      if (record?.wanted && record.jobs.length === 0)
        return { ...detail, card: { ...card, waiting: card.waiting ?? 'Queued' } }
      Object.assign(card, { isWorktreeLost: true }, lastKeptFields(repository, entry.name))
      throw new Error(
        `Its worktree ${entry.worktree} is missing. Continue the change to make it again from the last snapshot.`,
      )
    }

    const intake = readIntake(entry.folder)
    card.title = intakeTitle(intake ?? '') ?? card.title
    const status = readStatus(entry.folder, entry.archived)
    const { type, progress, counts, prs, issues, createdAt, updatedAt } = status
    const confidence =
      (entry.archived ? null : liveConfidence(entry.folder, intake, status))?.score ?? status.confidence
    const isPastGate = status.confidence < CONFIDENCE_GATE && confidence >= CONFIDENCE_GATE
    card.impact = status.impact
    const plan = readPlan(entry.folder)
    const stage = displayStage(progress)
    const need = entry.archived
      ? null
      : record?.alert && card.running
        ? { kind: 'worker' as const, ...record.alert }
        : (card.need ?? currentNeed(progress, record, isPastGate))
    const isHeld = (): boolean =>
      planHold(repository.places, entry.name, record) ?? holdsPlans ?? holdsEveryPlan(repository)
    detail.tasks = plan?.tasks.map((task) => ({ text: shortLabelOf(task), done: task.done })) ?? []
    Object.assign(card, { type, progress, confidence, prs, createdAt, updatedAt, stage, need } satisfies Partial<Card>)
    Object.assign(card, {
      state: progress[stage],
      issues,
      lane: record?.lane ?? (plan?.tasks.length && !card.running ? laneFor(plan.tasks.length) : null),
      needs: need?.message ?? null,
      planHeld: isSettled(progress.apply) || isPlanInHand(plan, record) ? null : isHeld(),
      tasks: plan?.tasks.length
        ? tally(plan.tasks)
        : { done: progress.apply === 'done' ? counts.tasks : 0, total: counts.tasks },
      acceptance: plan?.acceptance.length
        ? tally(plan.acceptance)
        : { done: counts.accepted, total: counts.acceptance },
      finished: card.finished || (!openStage(progress) && !record?.takenOver),
    } satisfies Partial<Card>)
    if (!record) Object.assign(card, notedPullFields(repository.places, card))
    if (!entry.archived && !card.running) {
      requireDocuments(entry.folder, status, intake, plan)
      card.notices = [...card.notices, ...noticesOnFiles(status, intake, entry.folder)]
    }
  } catch (error) {
    card.problem = messageOf(error)
    // A run may well put the files right, so its question can still be answered.
    if (!card.archived) card.need ??= record?.need ?? null
    card.needs = card.need?.message ?? null
  }
  card.active = !card.archived && readPointer(repository.root) === card.name
  const matter = matterOf(card)
  card.setAside = matter !== null && matter.key === readSetAside(repository.places, card.name)
  return detail
}

/** From the newest copy of its status that is kept outside the worktree. */
function lastKeptFields({ places }: Repository, name: string): Partial<Card> {
  const folder = keptCopies(places.jobs(name)).find((copy) => isSound(copy, STATUS_FILE))
  if (!folder) return {}
  const { type, progress, confidence, prs, issues, createdAt, updatedAt } = readStatus(folder)
  const stage = displayStage(progress)
  return { type, progress, confidence, prs, issues, createdAt, updatedAt, stage, state: progress[stage] }
}

function recordFields(repository: Repository, record: ChangeRecord): Partial<Card> {
  const { worktree, branch, error, compareUrl, repairs, sentence, localConflict } = record
  const mergeInto = record.shipped === 'local' && !record.merged ? record.defaultBranch : null
  const running = isRunning(repository, record)
  const found = (severity: Severity): number =>
    record.reviews.at(-1)?.findings.filter((f) => f.severity === severity).length ?? 0
  return {
    worktree,
    branch: isUnlinked(record) ? null : branch,
    adopted: record.adopted !== null,
    planIssue: record.tracked && TrackedIssue.parse(record.tracked),
    error,
    notices: noticesOf(record),
    compareUrl,
    ...(sentence && { title: oneLine(sentence, TITLE_CHARS) }),
    running,
    rounds: tallyOf(record),
    unreviewed: unreviewedNote(record),
    planReview: summarizePlanReviews(record),
    waiting: record.waiting,
    tokens: total(record.jobs, ({ tokens }) => tokens),
    pull: record.pull,
    pullFailure: record.pullFailure,
    watch: watchingOf(repository, record),
    merged: record.merged,
    finished: record.merged || record.pull?.state === 'closed',
    repairs: record.feedback
      ? { used: repairs.feedback.length, limit: FEEDBACK_POLICY.repairs }
      : {
          used: repairs.review.length,
          limit: codeReviewPolicy(repairLimit(repository.root), record.tracked !== null).repairs,
        },
    findings: { mustFix: found('must-fix'), shouldFix: found('should-fix') },
    commentsToFix: commentsToFix(record).length,
    undos: redoable(record).length,
    costUsd: total(record.jobs, ({ costUsd }) => costUsd),
    mergeInto,
    mergeConflicts: mergeInto && localConflict?.base === record.base ? localConflict.files : null,
    ...tieFields(repository.places, record, running),
  }
}

/** Once it has merged, nothing is left to put right. What happened stays, since it may say where some work is kept. */
function noticesOf({ notices, conditions = {}, merged }: ChangeRecord): string[] {
  const over = merged ? Object.values(conditions).flat() : []
  return notices.filter((notice) => !over.includes(notice))
}

/** The files have the last word: a need that they have moved past is no longer one. */
function currentNeed(progress: Progress, record: ChangeRecord | undefined, isPastGate: boolean): Need | null {
  const failed = progress.review === 'failed'
  // fab-kit ran that review.
  if (failed && !record?.need && !record?.repair && record?.reviews.at(-1)?.verdict !== 'fail')
    return { kind: 'rework', message: 'Review failed.' }
  if (!record) return null
  const { need, feedback } = record
  if (need?.kind === 'questions' && (isSettled(progress.intake) || isPastGate)) return null
  if (need?.kind === 'rework' && !failed && feedback !== 'unresolved') return null
  // A crash in a hook, or while a person has taken over, can leave that question after the last stage.
  return openStage(progress) || isAboutUnclaimed(need) ? need : null
}
