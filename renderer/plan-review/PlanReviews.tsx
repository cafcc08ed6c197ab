import type { ReactNode } from 'react'
import type { Card, ChangeDetail } from '../../contract/change'
import type { PlanReviewView } from '../../contract/plan-review'
import { planStateWords, planStopOf, planVerdictName } from '../../contract/plan-review-words'
import { count } from '../../contract/words'
import { type Answer, useAnswer } from '../engine/hooks'
import { ask } from '../engine/transport'
import { Section } from '../kit/Section'
import { joined } from '../kit/format'
import { attempt, say } from '../kit/overlays'
import { Alert, Button, WebLink } from '../kit/parts'
import { go } from '../places/place'
import { PlanFindings } from './PlanFindings'

const TONES: Partial<Record<PlanReviewView['state'], string>> = {
  passed: 'good',
  outdated: 'warn',
  'not-passed': 'warn',
  overruled: 'warn',
}

const usePlanReviews = ({ name, planReview, updatedAt, running, progress }: Card): Answer<PlanReviewView> =>
  useAnswer('plan.reviews', { change: name }, JSON.stringify([planReview, updatedAt, running, progress]))

/** For the overview: how the plan's review stands, and the switch for it. */
export function PlanReviewStanding({ card }: { card: Card }): ReactNode {
  const { value: view, reload } = usePlanReviews(card)
  if (!view || (view.state === 'off' && !view.canSwitch)) return null
  const toggle = async (): Promise<void> => {
    say(await ask('plan.setReviewed', { change: card.name, reviewed: !view.isOn }))
    await reload()
  }
  return (
    <Section title="Plan review">
      <p className={TONES[view.state]}>{planStateWords(view)}</p>
      <div className="row">
        {card.planReview && <Button onClick={() => go({ tab: 'plan-review' })}>Open the rounds</Button>}
        {view.canSwitch && (
          <Button onClick={() => void attempt(toggle)}>
            {view.isOn ? 'Do not review the plan' : 'Have the plan reviewed'}
          </Button>
        )}
      </div>
    </Section>
  )
}

export function PlanReviews({ detail: { card } }: { detail: ChangeDetail }): ReactNode {
  const { value: view, error } = usePlanReviews(card)
  if (!view) return <Alert>{error}</Alert>
  const { state, rounds, issuePass } = view
  const stopped = planStopOf(card.need) && card.needs?.split('\n')[0]
  return (
    <>
      <div className="row">
        <p className={TONES[state]} role="status">
          {stopped || planStateWords(view)}
        </p>
        {stopped && <Button onClick={() => go({ screen: 'queue', change: card.name })}>Decide what next</Button>}
        {issuePass && <WebLink url={issuePass}>See it on GitHub</WebLink>}
      </div>
      {rounds.toReversed().map((review) => {
        const { round, verdict, findings, resolved, discarded } = review
        return (
          <section key={round} className="stack plan-round" aria-label={`Plan review ${round}`}>
            <div className="row">
              <h2>Round {round}</h2>
              <span className={verdict === 'pass' ? 'tag label good' : 'tag label warn'}>
                {planVerdictName(review)}
              </span>
              <span className="soft">
                {joined(
                  findings.length > 0 ? count(findings.length, 'finding') : 'No findings',
                  resolved.length > 0 && `${resolved.length} from round ${round - 1} resolved`,
                  discarded.length > 0 && `${discarded.length} discarded`,
                )}
              </span>
            </div>
            <PlanFindings review={review} next={rounds[round]} />
          </section>
        )
      })}
    </>
  )
}
