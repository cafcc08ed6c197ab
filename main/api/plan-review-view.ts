import type { Card } from '../../contract/change'
import type { PlanReviewView } from '../../contract/plan-review'
import { isSettled } from '../../contract/stages'
import type { ChangeEntry } from '../changes/catalog'
import { isPlanGated, reviewablePlan } from '../changes/plan-gate'
import type { Repository } from '../git/repository'
import { extensions } from '../pipeline/load-extensions'
import { readableSettings } from '../settings/settings'
import { openChangeRecord } from '../store/change-record'
import { issuePassOf, planPassHolds, summarizePlanReviews } from '../store/plan-reviews'

export async function readPlanReviews(repository: Repository, entry: ChangeEntry, card: Card): Promise<PlanReviewView> {
  const { places } = repository
  const { name, folder } = entry
  const record = openChangeRecord(places, name)?.data
  const byDefault = readableSettings(repository)?.slipway.review_plan ?? false
  const isOn = isPlanGated({ places, name, folder, record, byDefault })
  const isApplied = card.archived || isSettled(card.progress.apply)
  const summary = record && summarizePlanReviews(record)
  const rest = {
    isOn,
    canSwitch: !record?.tracked && record?.lane !== 'rounds' && !isApplied,
    issuePass: (record && issuePassOf(record)?.url) ?? null,
    rounds: record?.planReviews ?? [],
  }
  if (!summary) return { state: isOn && !isApplied ? 'awaited' : 'off', ...rest }
  if (summary.verdict !== 'pass') return { state: summary.isOverruled ? 'overruled' : 'not-passed', ...rest }
  const plan = reviewablePlan(folder, record.tracked && (await extensions.issues()))
  return { state: plan && planPassHolds(record, plan.terms) ? 'passed' : 'outdated', ...rest }
}
