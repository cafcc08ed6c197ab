import { lineName } from '../../../contract/diff-words'
import { NeedsPerson } from '../../../contract/errors'
import type { Finding, Review } from '../../../contract/review'
import { shellWord } from '../../../contract/words'
import { withDeletionSection } from '../../changes/deletion-section'
import { isHandoffPath } from '../../changes/handoff-paths'
import { INTAKE_FILE, readIntake } from '../../changes/intake'
import { CHANGES_FOLDER } from '../../changes/names'
import { PLAN_FILE, readPlan, termsOf, withTicks, writePlan } from '../../changes/plan'
import { readStatus } from '../../changes/status'
import { moveStage } from '../../changes/status-writer'
import { itemId, openLineComments } from '../../diff/comments'
import type { TreeChange } from '../../git/trees'
import { memoryBrief } from '../../memory/topics'
import { openMerge, troubleItems } from '../../pulls/troubles'
import { stillStanding } from '../../review/carry'
import { reproduces } from '../../review/reproducers'
import { type ReviewBrief, reviewWorktree } from '../../review/review'
import { commentsToFix } from '../../store/change-record'
import { restateLeftovers } from '../../workers/commands'
import { ofKinds } from '../../workers/workbench'
import { isReviewedByDiffAlone } from '../adopted/run'
import { requireResolved } from '../base-merge'
import { type ChangeRun, codeIn, issuesOf, limitRounds, whyDeepFor } from '../change-run'
import type { PlanChecks } from '../extensions'
import { conformanceBrief } from './conformance'
import { catchUpWithSetup, lacksSetup, recheckSetupLeftovers } from './furnish'
import { checkLogs } from './rework'

const MOST_VOIDED = 3

/** Runs the commands of a tracked change. Null for any other, whose review runs its own. */
export const planChecksFor = async (run: ChangeRun): Promise<PlanChecks | null> =>
  (await issuesOf(run))?.checkAgainstPlan(run) ?? null

/** The plan and the intake, which a finding may quote. */
export function documentsOf({ changeFolder, work }: ChangeRun): Map<string, string> {
  const documents = new Map<string, string>()
  for (const [file, text] of [
    [PLAN_FILE, readPlan(changeFolder)?.markdown],
    [INTAKE_FILE, readIntake(changeFolder)],
  ]) {
    if (text) documents.set(`${CHANGES_FOLDER}/${work}/${file}`, text)
  }
  return documents
}

/** A goal's handoff files always differ from the base, and by themselves are nothing to ship. */
function requireProduct(run: ChangeRun, changes: TreeChange[]): void {
  if (ofKinds(run, changes, 'code', 'memory').some(({ path }) => !isHandoffPath(path))) return
  const ways = `If the goal was true already, run "slipway abandon ${shellWord(run.work)}". If not, make the change in the worktree, and continue.`
  throw new NeedsPerson({
    kind: 'attention',
    message: `There is nothing to review or ship: the rounds changed only their own handoff files.\n${ways}`,
  })
}

export async function review(run: ChangeRun, only?: ReviewBrief['only']): Promise<void> {
  const before = await run.worktree.glance('before review')
  const { review: iteration } = readStatus(run.changeFolder).iterations
  if (concludeLeftReview(run, iteration, before.changes)) return
  await requireResolved(run, before.tree)
  if (run.record.data.goal) requireProduct(run, before.changes)
  const isAsSeen = !lacksSetup(run.record.data, run.settings) && !run.record.data.tracked
  await catchUpWithSetup(run)
  const checks = await planChecksFor(run)
  const { changeFolder, record } = run
  const { sentence, guidance, repair, reviews, feedback, base } = record.data
  const plan = readPlan(changeFolder)
  const isDiffOnly = isReviewedByDiffAlone(run)
  const documents = documentsOf(run)
  const standards = record.data.goal?.course.standards ?? []

  const why =
    (await whyDeepFor(run, before.changes)) ??
    (record.data.deepReview && (await (await import('./deep-review')).whyStillDeep(run, before)))
  // A part can be read deeply only if the rest has been.
  const isRestRead = !why || reviews[(openMerge(record.data)?.reviewCount ?? 0) - 1]?.deep
  const plain: ReviewBrief = {
    acceptance: [
      ...((!isDiffOnly && plan?.acceptance) || []).map(({ id, text }) => ({ id, text })),
      // A reply will say "Fixed", so that claim is judged like any other.
      ...commentsToFix(record.data).map(({ key, path, body }) => ({
        id: key,
        text: `This comment on ${path ?? 'the pull request'} is dealt with: ${body}`,
      })),
      ...troubleItems(record.data),
      ...openLineComments(record.data).map((comment) => ({
        id: itemId(comment),
        text: `This comment on ${lineName(comment)} is dealt with: ${comment.text}\nThe line then read: ${comment.quote}`,
      })),
    ],
    earlier: await findingsToFollowUp(run),
    context: {
      change: run.work,
      type: readStatus(changeFolder).type,
      ...(isDiffOnly ? { mode: 'diff-only' } : { sentence }),
      guidance,
      ...(standards.length > 0 && { standards }),
      memory: memoryBrief(run.worktree.path, changeFolder),
    },
    documents,
    conformance: isDiffOnly ? undefined : conformanceBrief(run, plan),
    // Other people's commits come into a change only with the person's yes.
    mayReproduce: true,
    attachments: checkLogs(record.data),
    only: isRestRead ? only : undefined,
    seen: isAsSeen ? before : undefined,
  }
  const brief = checks?.addTo(plain) ?? plain
  const { review: result, snapshot } = await (
    why ? (await import('./deep-review')).reviewDeeply(run, brief, why) : reviewWorktree(run, brief)
  ).catch(checks?.noteBlocked)

  restateLeftovers(run, snapshot.changes)
  recheckSetupLeftovers(run, snapshot.changes)
  if (result.only) Object.assign(result, stillStanding(reviews.at(-1), result))
  if (!isDiffOnly) writeIntoPlan(changeFolder, result)
  checks?.writeResults(result)
  const passed = result.verdict === 'pass'
  const boundTo = { base, code: codeIn(run, snapshot.changes), terms: termsOf(plan) }
  record.set({
    reviews: [
      ...reviews,
      { ...result, ...boundTo, judgesRepair: repair !== null, iteration: feedback ? null : iteration },
    ],
    ...(!why && { deepReview: null }),
    repair: null,
    feedback: feedback && (passed ? 'pushing' : 'unresolved'),
  })
  if (!feedback) moveStage(changeFolder, passed ? 'finish' : 'fail', 'review')
}

/** After a crash between the record and the status. A second entry would pass for a review of no repair. */
function concludeLeftReview(run: ChangeRun, iteration: number, changes: TreeChange[]): boolean {
  const { reviews, feedback, repair } = run.record.data
  const last = reviews.at(-1)
  if (feedback || repair || last?.iteration !== iteration || last.code !== codeIn(run, changes)) return false
  moveStage(run.changeFolder, last.verdict === 'pass' ? 'finish' : 'fail', 'review')
  return true
}

/** A person's own fix is put to the reproducers too. With no fix at all, they have asked for a second look. */
async function findingsToFollowUp(run: ChangeRun): Promise<Finding[]> {
  const { repair, reviews } = run.record.data
  const last = reviews.at(-1)
  if (!last || repair) return last?.findings ?? []
  const red = last.findings.filter(reproduces)
  const isEdited = red.length > 0 && codeIn(run, await run.worktree.currentChanges()) !== last.code
  return isEdited ? red : []
}

/** Reads the plan afresh, since a person may have edited it while the review waited for a worker. */
function writeIntoPlan(folder: string, { acceptance, deletions }: Review): void {
  const plan = readPlan(folder)
  if (!plan) return
  const met = new Map(acceptance.filter((item) => item.met).map(({ id, text }) => [id, text]))
  const ticked = withTicks(plan.markdown, plan.acceptance, ({ id, text }) => met.get(id) === text)
  writePlan(folder, withDeletionSection(ticked, deletions))
}

export function reviewAgain({ record, changeFolder }: ChangeRun, reason?: string): void {
  if (record.data.feedback) return record.set({ feedback: 'reviewing' })
  const event = readStatus(changeFolder).progress.review === 'failed' ? 'start' : 'reset'
  moveStage(changeFolder, event, 'review', reason)
}

export function deepen(run: ChangeRun): void {
  const advice = 'Find what adds and removes a file of slipway.deep_paths, such as a verify command, then continue.'
  limitRounds(run, 'deepened', MOST_VOIDED, `A deep review is asked for after each standard one. ${advice}`)
  run.pane.say('A deep review is asked for, so the standard pass does not stand.', 'warning')
  reviewAgain(run, 'a deep review is asked for')
}

export function voidVerdict(run: ChangeRun): void {
  const advice = 'Find what keeps changing it, such as a git hook or a watcher, then continue.'
  limitRounds(run, 'voided', MOST_VOIDED, `The code changed after each of ${MOST_VOIDED + 1} reviews. ${advice}`)
  run.pane.say(
    'No review on record has seen the code and the plan as they are now, so it is reviewed again.',
    'warning',
  )
  reviewAgain(run, 'code changed after the review')
}
