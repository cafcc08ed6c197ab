// What the board knows of plan issues. All that draws them, or asks GitHub, is loaded when it is wanted.
import type { Card } from '../../contract/change'
import type { TrackedIssue } from '../../contract/plan-issue'
import { isSettled } from '../../contract/stages'
import type { Offers } from '../cards/offers'
import { ask } from '../engine/transport'
import { joined } from '../kit/format'
import { isWebAddress } from '../kit/web'
import { withTrust } from '../trust/Trust'

const isIdle = ({ archived, activity, running }: Card): boolean => !archived && !activity && !running

export function issueLine({ planIssue, pull, archived, activity, need, error }: Card): string {
  if (!planIssue) return ''
  const { number, phase, mode, isResting } = planIssue
  const name = number === null ? 'Issue to come' : `Issue #${number}`
  // A merge has closed the issue, and a change at rest says the rest in its first line.
  if (archived || pull?.state === 'merged' || (isResting && !activity && !need && !error)) return name
  return joined(name, phase, mode === 'plan-only' && mode)
}

const isPlanOnly = (issue: TrackedIssue | null): boolean => issue?.mode === 'plan-only' || issue?.isResting === true

export const implementActions: Offers = (card) => [
  isIdle(card) &&
    isPlanOnly(card.planIssue) && {
      id: 'change.implement',
      label: 'Implement it',
      hint: 'Ends plan-only, and runs to a pull request that closes the issue',
      button: card.planIssue?.isResting ? 'primary' : undefined,
      run: () =>
        withTrust(() => ask('change.continue', { change: card.name, until: 'review-pr', mode: 'plan-and-implement' })),
    },
]

export const issueActions: Offers = (card) => {
  const { planIssue, adopted, stackedOn, waitsFor, progress, tasks, problem, pull } = card
  const { number = null, url = null } = planIssue ?? {}
  const hasCode = adopted || isSettled(progress.apply) || tasks.done > 0
  return [
    isIdle(card) &&
      !(planIssue || hasCode || stackedOn || waitsFor || problem) && {
        id: 'change.publish',
        label: 'Publish as an issue…',
        hint: 'Puts its plan on GitHub and has it reviewed, before any code is written',
        run: async () => (await import('./dialogs')).publish(card),
      },
    isWebAddress(url) && {
      id: 'change.openIssue',
      label: `Open issue #${number} on GitHub`,
      run: () => open(url, '_blank', 'noreferrer'),
    },
    isIdle(card) &&
      number !== null &&
      pull?.state !== 'merged' && {
        id: 'change.retire',
        label: 'Retire the plan…',
        hint: 'Closes its issue as not planned, and abandons the change',
        run: async () => (await import('./dialogs')).retire(number, true),
      },
  ]
}
