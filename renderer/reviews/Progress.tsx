import type { ReactNode } from 'react'
import type { RuledReview } from '../../contract/kept-review'
import { reviewerInWords } from '../../contract/preflight-words'
import { spendingWords, subjectOf } from '../../contract/progress-words'
import { shortCommit } from '../../contract/pull-rules'
import { useAnswer } from '../engine/hooks'
import { ask } from '../engine/transport'
import { joined } from '../kit/format'
import { Alert, Button } from '../kit/parts'
import { openPage } from '../places/place'
import { ReportAction } from '../reports/ReportAction'
import { WorkerPane } from '../terminals/WorkerPane'
import { DeleteButton } from './History'
import { ManualPrompt } from './ManualPrompt'
import { Run } from './Run'
import { useProgressOf } from './use-news'

/** A deep review that has not come to its end. */
export function Progress({ review }: { review: RuledReview }): ReactNode {
  const { id } = review
  const { value, error, reload } = useAnswer('review.progress', { review: id })
  useProgressOf(value ? [value.work] : [], reload)
  if (!value) return <Alert>{error}</Alert>

  const { state, origin, reviewer, pins, activity, alert, spent, budget } = value
  return (
    <div className="desk">
      <Run
        {...value}
        title={subjectOf(value)}
        subtitle={joined(shortCommit(pins[0].head), reviewerInWords(reviewer))}
        spending={reviewer.mode === 'manual' ? ['not known'] : spendingWords(spent, budget)}
        warning={error ?? alert?.message}
        {...(origin.kind !== 'change' && {
          cancel: () => ask('review.cancel', { review: id }).then(reload),
          resume: (raised) => ask('review.resume', { review: id, budget: raised }).then(reload),
        })}
      >
        {origin.kind === 'change' && <Button onClick={() => openPage(origin.change)}>Open the change</Button>}
        {state !== 'running' && (
          <>
            <ReportAction review={review} />
            <DeleteButton review={id} />
          </>
        )}
      </Run>
      {value.manual ? (
        <ManualPrompt request={value.manual} />
      ) : (
        <WorkerPane
          work={value.work}
          title={pins[0].branch}
          subtitle={activity ? joined(activity.text, activity.worker) : 'review'}
          tone={state === 'running' ? 'accent' : 'soft'}
          actions={[]}
        />
      )}
    </div>
  )
}
