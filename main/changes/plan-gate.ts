// Whether a change's plan is reviewed, and the words that such a review is tied to.
import { z } from 'zod'
import type { ChangeRecord } from '../store/change-record'
import { digestOf } from '../store/files'
import type { Places } from '../store/places'
import { SideRecord } from '../store/side-record'
import { withoutDeletionSection } from './deletion-section'
import { plainText } from './documents'
import { type Plan, PLAN_FILE, readPlan, withTicks } from './plan'
import { isPlanInHand } from './plan-hold'

const requests = new SideRecord('plan-review-requests', z.object({ version: z.literal(1), asked: z.boolean() }))

export const askForPlanReview = (places: Places, name: string, asked: boolean): void =>
  requests.write(places, name, { version: 1, asked })

interface GatedChange {
  places: Places
  name: string
  folder: string
  record: ChangeRecord | undefined
  /** `slipway.review_plan`. */
  byDefault: boolean
}

/** The setting does not reach back to a plan that was being built before it was switched on. */
export function isPlanGated({ places, name, folder, record, byDefault }: GatedChange): boolean {
  if (record?.tracked) return true
  if (record?.lane === 'rounds') return false
  const asked = requests.read(places, name)?.asked
  if (asked !== undefined || !byDefault) return asked ?? false
  return Boolean(record?.planReviews.length) || !isPlanInHand(readPlan(folder), record)
}

/** Leaves out what Slipway itself keeps up to date, and how the file was saved. */
export function planWords(plan: Plan): string {
  const unticked = plainText(withTicks(plan.markdown, [...plan.tasks, ...plan.acceptance], () => false))
  const words = withoutDeletionSection(unticked).replace(/^\*\*Change\*\*:.*/m, '')
  return digestOf(words.split(/\s+/).filter(Boolean))
}

export interface ReviewablePlan {
  file: string
  text: string
  /** What a review's `saw` is held against. */
  terms: string
}

/** A tracked change has its plan in the issue's format, which `issues` reads. */
export function reviewablePlan(
  folder: string,
  issues: { reviewablePlan(folder: string): ReviewablePlan | null } | null,
): ReviewablePlan | null {
  if (issues) return issues.reviewablePlan(folder)
  const plan = readPlan(folder)
  return plan && { file: PLAN_FILE, text: plainText(plan.markdown), terms: planWords(plan) }
}
