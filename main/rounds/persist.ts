// The commits, and the pushes, that a person has asked for between rounds.
import { idOf, listSome, oneLine } from '../../contract/words'
import { readStatus } from '../changes/status'
import { fingerprint } from '../changes/path-kinds'
import { withoutType } from '../github/pull-title'
import type { TreeChange } from '../git/trees'
import { type ChangeRun, limitRounds } from '../pipeline/change-run'
import { asSubject, commitPart } from '../pipeline/publish'
import { takeInRemoteCommits } from '../pipeline/remote-commits'
import { hiderOf, withoutSkipTags } from '../privacy/hider'
import type { Gate, Goal } from '../store/goal'
import { ofKinds } from '../workers/workbench'
import { accepted } from './advance'
import { goalOf, keepGoal } from './goal'
import { productChanges, productOf } from './handoff/paths'
import { removeActive, writeHandoff, writeShipped } from './handoff/write'
import { withFreshLook } from './person'

const TITLE_CHARS = 60
const MOST_FRESH_LOOKS = 2

function messageFor(run: ChangeRun, { course, ledger, isStrict }: Goal, gate: Gate): { subject: string; note: string } {
  const slice = gate.kind === 'slice' && course.slices.find(({ id }) => gate.slices.includes(id))
  const ids = listSome(gate.slices)
  const title = slice ? withoutSkipTags(hiderOf(run, 'prose')(slice.title)) : `mend what a deep review found in ${ids}`
  const type = slice ? readStatus(run.changeFolder).type : 'fix'
  const how = isStrict || !slice ? 'Passed its review' : 'Passed its acceptance command, with no review,'
  return {
    subject: `${type}: ${asSubject(oneLine(withoutType(title), TITLE_CHARS))} (${idOf(run.work)})`,
    note: `${slice ? `Slice ${ids}. ` : ''}${how} in round ${ledger.length}.`,
  }
}

/**
 * To be called for a clean gate, before the goal accepts it. False when the files are no longer what the gate judged:
 * it has then been sent back to a review, and is not to be accepted.
 */
export async function persistAccepted(run: ChangeRun, gate: Gate): Promise<boolean> {
  const { record, worktree } = run
  const goal = goalOf(run)
  const { judged } = gate
  // What an escalated review had fixed is part of its slice, whose turn comes next.
  if (goal.persist === 'tree' || gate.kind === 'escalated' || judged === null) return true
  if (gate.kind === 'periodic' && (await productChanges(run, goal.course.accepted, judged)).length === 0) return true

  const pushes = goal.persist === 'push'
  if (pushes) await takeInRemoteCommits(run)
  const { subject, note } = messageFor(run, goal, gate)
  const { tip } = record.data
  const tipMessage = await worktree.git.text(['log', '-1', '--format=%B', tip, '--'])
  if (tipMessage.includes(`(${idOf(run.work)})`) && tipMessage.includes(note)) return true
  if ((await productChanges(run, judged, await worktree.currentTree())).length > 0) return sendBackToReview(run, gate)

  await writeShipped(run, accepted(goal, goal.course.unaudited))
  // A hook may stage whatever lies about.
  await removeActive(run, false)
  try {
    const { changes } = await worktree.snapshot('before committing a slice')
    const records = ofKinds(run, await worktree.changesIn(tip), 'change', 'memory')
    const isAsJudged = (committed: TreeChange[]): boolean =>
      fingerprint(productOf(run, committed)) === fingerprint(productOf(run, changes))
    const order = { changes: [...ofKinds(run, changes, 'code'), ...records], message: `${subject}\n\n${note}` }
    return (await commitPart(run, order, { pushes, isAsJudged })) || sendBackToReview(run, gate)
  } catch (error) {
    await writeHandoff(run)
    throw error
  }
}

function sendBackToReview(run: ChangeRun, gate: Gate): false {
  const subject = listSome(gate.slices)
  const advice = 'If a git hook changes the code each time, make it stop. Then continue.'
  limitRounds(
    run,
    `commit of ${subject}`,
    MOST_FRESH_LOOKS,
    `The files of ${subject} keep changing after their review. ${advice}`,
  )
  run.pane.say(
    `The files have changed since ${subject} was judged, so it is reviewed before it is committed.`,
    'warning',
  )
  keepGoal(run, withFreshLook(goalOf(run)))
  return false
}
