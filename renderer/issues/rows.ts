// What is said of an issue in a list, and what is done with one.
import type { Input } from '../../contract/calls'
import { isEnded, isPhaseLabel, type PlanMode, type PlanStatus } from '../../contract/plan-words'
import type { IssueRow } from '../../contract/plans'
import { listSome } from '../../contract/words'
import { ask } from '../engine/transport'
import { say } from '../kit/overlays'
import { go } from '../places/place'
import { withTrust } from '../trust/Trust'

export type StartChoices = Omit<Input<'issue.start'>, 'issue' | 'mode'>

export const STATUS_TONES: Record<PlanStatus, string> = {
  drafting: 'soft',
  planned: 'good',
  ongoing: 'accent',
  blocked: 'warn',
  unlabelled: 'soft',
  unreadable: 'bad',
  finished: 'good',
  retired: 'soft',
  duplicate: 'soft',
}

export const isClosed = ({ status }: IssueRow): boolean => isEnded(status)

/** Archiving is what takes a finished plan's phase label off, and only its owner can do that. */
export const awaitsArchive = ({ status, labels, isForeign }: IssueRow): boolean =>
  status === 'finished' && !isForeign && labels.some(isPhaseLabel)

export const ownerWords = ({ assignees }: IssueRow): string => listSome(assignees, 2) || 'unassigned'

export const whyForeign = (row: IssueRow): string =>
  `It is assigned to ${ownerWords(row)}, so Slipway only reads it. To take it over, make yourself its only assignee on GitHub.`

export async function startIssue(issue: number, mode: PlanMode, choices: StartChoices = {}): Promise<void> {
  const { card, resumed } = await withTrust(() => ask('issue.start', { ...choices, issue, mode }))
  go({ screen: 'board', change: card.name })
  if (resumed) say(`${resumed} already has a change, so no second one is made.`)
}
