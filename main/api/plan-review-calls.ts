import type { Handlers } from '../../contract/calls'
import { UsageError } from '../../contract/errors'
import type { planReviewCalls } from '../../contract/plan-review-calls'
import { planStopOf } from '../../contract/plan-review-words'
import { isSettled } from '../../contract/stages'
import { askForPlanReview } from '../changes/plan-gate'
import type { Repository } from '../git/repository'
import { NO_PLAN_REVIEW } from '../pipeline/rounds-rules'
import { readSettings } from '../settings/settings'
import { openChangeRecord } from '../store/change-record'
import type { Board } from './board'
import { readPlanReviews } from './plan-review-view'

export function planReviewHandlers(repository: Repository, board: Board): Handlers<keyof typeof planReviewCalls> {
  const { places } = repository
  return {
    'plan.reviewedByDefault': () => readSettings(repository).slipway.review_plan,

    async 'plan.reviews'({ change }) {
      const entry = await board.find(change)
      return readPlanReviews(repository, entry, board.card(entry))
    },

    async 'plan.setReviewed'({ change, reviewed }) {
      const entry = await board.findOpen(change)
      const { name, planIssue, progress, running, lane } = board.card(entry)
      if (lane === 'rounds' && reviewed) throw new UsageError(NO_PLAN_REVIEW)
      if (planIssue && !reviewed)
        throw new UsageError(`An issue tracks ${name}, so its plan is always reviewed, and must pass before it starts.`)
      askForPlanReview(places, name, reviewed)
      const record = board.workshop.isRunning(name) ? null : openChangeRecord(places, name)
      if (!reviewed && planStopOf(record?.data.need)) record?.set({ need: null })
      board.refresh(name)
      if (!reviewed) return 'Its plan will not be reviewed.'
      if (isSettled(progress.apply)) return 'Its code is written, so its plan is reviewed only before a repair.'
      return `Its plan will be reviewed before ${running ? 'any later apply job' : 'any more code is written'}.`
    },
  }
}
