// What happens between two reviews of a plan: a repair, or a question to a person and their answer.
import { NeedsPerson } from '../../../contract/errors'
import type { PlanEnding, PlanReview } from '../../../contract/plan-review'
import { questionsOf } from '../../../contract/plan-review-words'
import { count } from '../../../contract/words'
import { appendHistory } from '../../changes/history'
import { isPlanGated, reviewablePlan } from '../../changes/plan-gate'
import type { ChangeRecord } from '../../store/change-record'
import { summarizePlanReviews } from '../../store/plan-reviews'
import { track } from '../../store/tracking'
import { type ChangeRun, issuesOf } from '../change-run'
import { outletOf } from '../outlet'
import { CONVERGING_POLICY, STOP_WORDS } from '../repair-loop'

type Change = Pick<ChangeRun, 'record' | 'changeFolder' | 'extensions'>

const ENDING_WORDS = { ...STOP_WORDS, unproven: 'the files bear out none of its findings' }

/** Undefined for a change whose plan needs no review. */
export async function planTermsOf(run: ChangeRun): Promise<string | undefined> {
  const { repository, work: name, changeFolder: folder, settings } = run
  const record = run.record.data
  if (!isPlanGated({ places: repository.places, name, folder, record, byDefault: settings.slipway.review_plan })) return
  // A plan that is missing matches no pass.
  return reviewablePlan(folder, await issuesOf(run))?.terms ?? 'missing'
}

/** The round that a plan job is to answer, if there is one. */
export function openPlanReview(record: ChangeRecord): PlanReview | undefined {
  const summary = summarizePlanReviews(record)
  return summary?.verdict === 'pass' || summary?.isOverruled ? undefined : record.planReviews.at(-1)
}

/** One write counts the repair and orders it, so that no crash can lose one or give the loop an extra one. */
function orderRepair({ record }: Change, repairs: number): void {
  const { planLoop, planReviews } = record.data
  record.set({ planOwed: true, planLoop: { ...planLoop, repairs, repaired: planReviews.length, doubted: null } })
}

export function repairPlan(run: ChangeRun): void {
  const repairs = run.record.data.planLoop.repairs + 1
  orderRepair(run, repairs)
  run.pane.say(`Plan repair ${repairs} of ${CONVERGING_POLICY.repairs}`)
}

/** A question is no block: the plan is not stuck, and its phase stays. */
export async function askAboutPlan(run: ChangeRun, ending: PlanEnding): Promise<never> {
  const { tracked, planReviews } = run.record.data
  const review = planReviews.at(-1)
  if (!review) throw new Error('The plan has had no review to ask about.')
  const questions = questionsOf(review)
  const reason = ending === 'decision' ? null : `Plan review stopped: ${ENDING_WORDS[ending]}.`
  if (reason) track(run, { blocked: reason })
  await noteQuestions(run, questions.map(await outletOf(run, 'prose')))
  const detail =
    ending === 'unproven'
      ? `The reviewer raised ${count(review.discarded.length, 'finding')} with no true quote, which is not a pass.`
      : `The plan has ${count(review.findings.length, 'open finding')}.`
  throw new NeedsPerson({
    kind: 'blocked',
    message: [reason ? `${reason} ${detail}` : 'Plan review needs your decision.', ...questions].join('\n'),
    planReview: { ending, review, canOverrule: !tracked },
  })
}

/** A tracked change shows them on its issue. With none, this takes the earlier ones off it. */
export async function noteQuestions(change: Change, questions: string[]): Promise<void> {
  if (change.record.data.planReviews.length > 0)
    (await issuesOf(change))?.writeQuestions(change.changeFolder, questions)
}

/** The repair that a person's answer asks for is not counted against the loop. */
export function answerPlanStop(run: Change): Promise<void> {
  orderRepair(run, 0)
  return noteQuestions(run, [])
}

/** Has the plan read afresh as it stands, unless it has passed. The loop starts again from there. */
export function restartPlanLoop(run: Change): Promise<void> {
  const { planLoop, planReviews } = run.record.data
  run.record.set({ planLoop: { ...planLoop, repairs: 0, overruled: null, doubted: planReviews.at(-1)?.round ?? null } })
  return noteQuestions(run, [])
}

export function overrulePlanReview({ record, changeFolder }: Change, { round, saw }: PlanReview): void {
  appendHistory(changeFolder, [{ event: 'command', cmd: 'slipway-overrule', args: `plan review ${round}` }])
  record.set({ planLoop: { ...record.data.planLoop, overruled: saw } })
}
