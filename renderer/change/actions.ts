// Everything that can be done to one change. Its panel, its page, its card's menu and the palette all offer this list.
import { matterOf } from '../../contract/attention'
import type { Card } from '../../contract/change'
import { clarifyActions, namingActions } from '../begin/actions'
import { archiveActions } from '../cards/archive-actions'
import { type ChangeAction, type Offers, resume } from '../cards/offers'
import { diffActions } from '../diff/offers'
import { ask } from '../engine/transport'
import { implementActions, issueActions } from '../issues/offers'
import { go, openPage, place } from '../places/place'
import { previewActions } from '../preview/actions'
import { roundsActions } from '../rounds/offers'
import { stageActions } from '../stages/actions'
import { waitActions } from '../ties/actions'
import { depthActions, handActions, holdActions } from './hand-actions'
import { asideActions, pullActions, shippedActions } from './pull-actions'

const pipelineActions: Offers = (card) => {
  const { name: change, activity, archived, finished } = card
  const isIdle = !activity && !archived
  const needsDecision = (matterOf(card)?.kind ?? 'pull') !== 'pull'
  return [
    activity !== null && {
      id: 'change.stop',
      label: 'Stop',
      button: 'plain',
      run: () => ask('work.stop', { work: change }),
    },
    activity?.isPerson === true && {
      id: 'change.handBack',
      label: 'Hand back',
      button: 'primary',
      run: () => ask('change.handBack', { change }),
    },
    card.waiting?.startsWith('Usage limit') === true && {
      id: 'change.unpause',
      label: 'Try now',
      button: 'plain',
      run: () => ask('workers.unpause', {}),
    },
    !archived &&
      needsDecision && {
        id: 'change.decide',
        label: 'See what it needs',
        button: 'primary',
        run: () => go({ screen: 'queue', change }),
      },
    isIdle &&
      !finished &&
      !needsDecision && {
        id: 'change.continue',
        label: card.waitsFor && card.waiting ? 'Look again' : card.planIssue?.isResting ? 'Look for edits' : 'Continue',
        button: 'primary',
        run: () => resume(card),
      },
  ]
}

const openActions: Offers = ({ name }) => [
  place.get().screen !== 'change' && { id: 'change.open', label: 'Open its page', key: 'o', run: () => openPage(name) },
]

/** The menu's sections, in order: look, run, rounds, the issue, ship, work by hand, other changes, names, put away. */
const FEATURES: Offers[][] = [
  [openActions, diffActions, previewActions],
  [implementActions, pipelineActions, clarifyActions, stageActions, holdActions, depthActions],
  [roundsActions],
  [issueActions],
  [pullActions, shippedActions],
  [handActions],
  [waitActions],
  [namingActions],
  [asideActions, archiveActions],
]

export const sectionsFor = (card: Card): ChangeAction[][] =>
  FEATURES.map((section) => section.flatMap((offers) => offers(card)).filter((action) => action !== false)).filter(
    (actions) => actions.length > 0,
  )

export const actionsFor = (card: Card): ChangeAction[] => sectionsFor(card).flat()
