import { isIntakeConfirmation, isMicro, isPlanApproval } from '../../contract/approvals'
import { problemHeadline, shippedStepOf } from '../../contract/attention'
import type { Card } from '../../contract/change'
import { planStopOf } from '../../contract/plan-review-words'
import { pullFigures } from '../../contract/pull-rules'
import { roundsStopOf } from '../../contract/rounds-words'
import { CONFIDENCE_GATE, type Stage } from '../../contract/stages'
import { amountOf, count, pullNumber } from '../../contract/words'
import { dollars, headline, joined } from '../kit/format'

export const STAGE_NAMES: Record<Stage, string> = {
  intake: 'Intake',
  apply: 'Apply',
  review: 'Review',
  hydrate: 'Hydrate',
  ship: 'Ship',
  'review-pr': 'Review PR',
}

const STEP_TONES = { fault: 'bad', go: 'good', wait: 'soft', over: 'good' } as const

const NO_BREAK = '\u00a0'

/** A card's first line: what is happening, or what it waits for. */
export function standingOf(card: Card): { text: string; tone: 'accent' | 'warn' | 'bad' | 'good' | 'soft' } {
  const { activity, need, problem, error } = card
  if (need?.kind === 'worker') return { text: headline(need.message)[0], tone: 'warn' }
  if (card.waiting) return { text: card.waiting, tone: 'soft' }
  if (activity) return { text: activity.text, tone: 'accent' }
  if (card.abandoned) return { text: `Abandoned at ${STAGE_NAMES[card.stage]}`, tone: 'warn' }
  if (card.archived) return { text: 'Archived', tone: 'soft' }
  if (problem) return { text: problemHeadline(card), tone: 'bad' }
  if (error) return { text: headline(error)[0], tone: 'bad' }
  const step = shippedStepOf(card)
  if (step) return { text: step.text, tone: card.pull?.state === 'closed' ? 'soft' : STEP_TONES[step.turn] }
  if (need?.kind === 'questions') return { text: `${count(need.questions.length, 'question')} for you`, tone: 'warn' }
  if (need && (planStopOf(need) || roundsStopOf(need))) return { text: headline(need.message)[0], tone: 'warn' }
  if (need?.kind === 'blocked') return { text: 'Blocked on your decision', tone: 'warn' }
  if (isPlanApproval(need)) return { text: 'Its plan waits for your approval', tone: 'warn' }
  if (isIntakeConfirmation(need)) return { text: 'Its intake waits for your confirmation', tone: 'warn' }
  if (isMicro(need)) return { text: 'Quicker to fix by hand', tone: 'warn' }
  if (need?.kind === 'approval' && !need.items.some(({ about }) => about))
    return { text: 'Waits for your approval', tone: 'warn' }
  if (need) return { text: headline(need.message)[0], tone: 'warn' }
  if (card.progress.intake === 'ready') return { text: 'Draft', tone: 'soft' }
  if (card.planIssue?.isResting) return { text: 'Planned, and plan-only', tone: 'good' }
  if (!card.finished) return { text: card.worktree ? 'Paused' : 'Not running', tone: 'soft' }
  return { text: card.merged ? 'Merged' : 'Finished', tone: 'good' }
}

/** A card's second line: the figures that matter at its stage. */
export const figuresOf = (card: Card): string =>
  joined(stageFigures(card), roundsFigures(card), card.planReview?.isOverruled && 'plan not passed')

function stageFigures(card: Card): string {
  const { stage, confidence, tasks, repairs, findings, prs, need, acceptance, state } = card
  const repair =
    repairs.used > 0 && `repair ${repairs.used}${repairs.used <= repairs.limit ? ` of ${repairs.limit}` : ''}`
  const pull = prs.at(-1)
  switch (stage) {
    case 'intake':
      return confidence > 0 || need?.kind === 'questions'
        ? `Confidence ${confidence.toFixed(1)}, gate ${CONFIDENCE_GATE.toFixed(1)}`
        : ''
    case 'apply':
      return joined(
        tasks.total > 0 && !card.rounds && `${tasks.done} of ${count(tasks.total, 'task')}`,
        repair && repair.replaceAll(' ', NO_BREAK),
      )
    case 'review':
      if (state !== 'failed') return repair ? `After ${repair}` : ''
      return joined(
        findings.mustFix > 0 && `${findings.mustFix} must-fix`,
        findings.shouldFix > 0 && `${findings.shouldFix} should-fix`,
      )
    default:
      return joined(
        ...(card.pull ? pullFigures(card.pull) : [pull && pullNumber(pull)]),
        card.pullFailure && 'GitHub cannot be read',
        acceptance.total > 0 && `${acceptance.done} of ${acceptance.total} accepted`,
      )
  }
}

export function roundsFigures({ rounds, stage }: Card): string {
  if (!rounds) return ''
  const { slices, spent, budget, advice } = rounds
  const atWork = [
    slices.total > 0 && `${slices.done} of ${count(slices.total, 'slice')}`,
    `${spent} of ${count(budget, 'round')}`,
  ]
  const figures = [...(stage === 'apply' ? atWork : []), advice > 0 && `${advice} decided for you`]
  // A card breaks its line between two figures, and never inside one.
  return joined(...figures.map((figure) => figure && figure.replaceAll(' ', NO_BREAK)))
}

/** Some agents report no cost, and then the tokens stand for it. */
export const spendingOf = ({ costUsd, tokens }: { costUsd: number; tokens: number }): string =>
  dollars(costUsd) || (tokens > 0 ? amountOf('tokens', tokens) : '')
