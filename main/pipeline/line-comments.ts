// A person's line comments enter the pipeline as one repair. From there, the usual loops do the rest.
import type { Card } from '../../contract/change'
import { UsageError } from '../../contract/errors'
import type { DraftComment, FindingComment } from '../../contract/line-comment'
import { isBefore } from '../../contract/stage-rules'
import { isSettled, type Progress, type Stage } from '../../contract/stages'
import { count } from '../../contract/words'
import { readStatus } from '../changes/status'
import { moveStage } from '../changes/status-writer'
import { draftsOf, returnToDrafts } from '../diff/comments'
import { readPull } from '../github/pulls'
import type { ChangeRecord, ChangeRecordFile } from '../store/change-record'
import { readDrafts, saveDrafts } from '../store/draft-comments'
import type { Places } from '../store/places'
import type { ChangeRun } from './change-run'
import { requireGoalEnded } from './rounds-rules'
import { reachPull } from './stages/review-pr'
import { hasWorkForRepair } from './stages/rework'

export function checkSending({ name, running, activity, worktree, progress, tasks }: Card): void {
  if (running || activity)
    throw new UsageError(`${name} is running. Your drafts are kept: send them when it stops, or stop it first.`)
  if (worktree === null || (!isSettled(progress.apply) && tasks.total === 0))
    throw new UsageError(`No worker has written the code of ${name} yet. Your drafts are kept.`)
}

/** As far as the change had been asked to go, and at least through the review that judges the comments. */
export function untilForComments(progress: Progress, target: Stage = 'review'): Stage {
  if (isSettled(progress.ship)) return 'review-pr'
  return isBefore('review', target) ? target : 'review'
}

/** Makes drafts of these, each in the place of any draft that the same finding already has. */
function draftFindings(
  { repository: { places }, work, record }: ChangeRun,
  findings: FindingComment[],
): DraftComment[] {
  const { lastId } = readDrafts(places, work)
  const added = findings.map((comment, index) => ({ ...comment, id: lastId + 1 + index }))
  const others = draftsOf(places, work, record.data).filter(
    (draft) => !findings.some((each) => each.finding === draft.finding),
  )
  saveDrafts(places, work, [...others, ...added])
  return added
}

/** For the record of a change that begins with a repair. */
export function asFirstRepair(places: Places, name: string, findings: FindingComment[]): Partial<ChangeRecord> {
  const lineComments = findings.map((comment, index) => ({ ...comment, id: index + 1, batch: 1 }))
  // This takes their ids, so that no later draft gets one of them.
  saveDrafts(places, name, lineComments)
  saveDrafts(places, name, [])
  return { lineComments, commentBatches: 1, repair: 'fix-code', repairs: { review: ['fix-code'], feedback: [] } }
}

export async function sendComments(run: ChangeRun, findings?: FindingComment[]): Promise<void> {
  const { record, changeFolder, repository, work } = run
  const { progress, prs } = readStatus(changeFolder)
  const hasPull = isSettled(progress.ship) && prs.length > 0
  requireGoalEnded(record.data, 'Your drafts are kept: send them once it is, or add a slice for them.')
  await requireUnmerged(run, hasPull)

  const drafts = findings ? draftFindings(run, findings) : draftsOf(repository.places, work, record.data)
  if (drafts.length === 0) throw new UsageError(`${work} has no draft comment to send. Comment on a line first.`)
  // The stage moves first. After a crash here, the comments are still drafts, and nothing can ship past them.
  const isFeedback = hasPull || record.data.feedback !== null
  const stage = isFeedback ? 'review-pr' : 'apply'
  if (isSettled(progress[stage]) || progress[stage] === 'ready')
    moveStage(changeFolder, 'reset', stage, 'line comments')

  const { lineComments, commentBatches, repair, repairs } = record.data
  const batch = commentBatches + 1
  const action = repair ?? 'fix-code'
  record.set({
    lineComments: [...lineComments, ...drafts.map((draft) => ({ ...draft, batch }))],
    commentBatches: batch,
    repair: action,
    // A person has asked for something new, so the loop gets all of its repairs again.
    repairs: { ...repairs, [isFeedback ? 'feedback' : 'review']: [action] },
    ...(isFeedback ? { feedback: 'repairing' } : { shipped: null, compareUrl: null }),
  })
  saveDrafts(repository.places, work, draftsOf(repository.places, work, record.data))
  run.pane.say(`Sending ${count(drafts.length, 'line comment')} to the worker`)
}

async function requireUnmerged(run: ChangeRun, hasPull: boolean): Promise<void> {
  const state = await stateOf(run, hasPull)
  if (state === 'open') return
  const advice = state === 'merged' ? 'Start a new change for further work.' : 'Reopen its pull request first.'
  throw new UsageError(`${run.work} is ${state}, so it takes no more rework. Your drafts are kept. ${advice}`)
}

/** Asks, since a person may have merged it with no word to Slipway. */
async function stateOf(run: ChangeRun, hasPull: boolean): Promise<'open' | 'closed' | 'merged'> {
  const { merged, base, tip, defaultBranch } = run.record.data
  if (merged) return 'merged'
  if (hasPull) {
    const { github, number } = await reachPull(run)
    return (await readPull(github, number)).state
  }
  if (tip === base) return 'open'
  return (await run.repository.git.isAncestor(tip, `refs/heads/${defaultBranch}`)) ? 'merged' : 'open'
}

export function takeBack(places: Places, record: ChangeRecordFile, id: number): void {
  returnToDrafts(
    places,
    record,
    record.data.lineComments.filter((comment) => comment.id === id),
  )
  // A repair that was for the comments alone has nothing left to answer.
  if (hasWorkForRepair(record.data)) return
  const { repair, feedback, need } = record.data
  if (need?.kind === 'rework' || (repair && need?.kind === 'blocked')) record.set({ need: null })
  if (!repair) return
  record.set({ repair: null, feedback: feedback && 'reviewing', ...(repair !== 'fix-code' && { planOwed: false }) })
}
