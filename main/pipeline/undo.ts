// Takes a change back to how it stood before a job: its files, its status and the course that its record keeps.
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { UsageError } from '../../contract/errors'
import type { Altered } from '../../contract/page'
import { count, listSome } from '../../contract/words'
import { GUARDED_FILES } from '../changes/guard'
import { appendHistory, HISTORY_FILE } from '../changes/history'
import { readStatus, STATUS_FILE } from '../changes/status'
import { carryChoices, saveFields } from '../changes/status-writer'
import { windBackComments } from '../diff/comments'
import { bringIn } from '../git/commit'
import type { Worktree } from '../git/worktree'
import { ChangeRecord, redoable } from '../store/change-record'
import { copyIfThere } from '../store/copy'
import { readText } from '../store/files'
import { keptIn } from '../store/job-folders'
import { RecordFile } from '../store/record-file'
import { trackingAfterUndo } from '../store/tracking'
import { keepCheckpoint, keptRecord } from '../workers/guarded'
import { newJobFolder } from '../workers/workbench'
import type { ChangeRun } from './change-run'
import { spareIgnoredFiles } from './ignored-files'
import { requireSameGoal } from './rounds-rules'
import { keepSkips } from './skip'
import { chooseJob, reopenIfChanged } from './take-over'

type Outcome = Omit<Altered, 'card'>

/** A moment that can be gone back to. Its folder has the change's own files, which a snapshot may lack. */
interface Moment {
  snapshot: string
  base: string
  folder: string
}

/** The part of the record that says how far the work has come. What was spent, pushed, approved or skipped is not in it. */
const Course = ChangeRecord.pick({
  lane: true,
  guidance: true,
  author: true,
  planOwed: true,
  planReviews: true,
  planLoop: true,
  hydrateOwed: true,
  waiver: true,
  entered: true,
  hookRun: true,
  reviews: true,
  repairs: true,
  repair: true,
  feedback: true,
  troubles: true,
  shipped: true,
  compareUrl: true,
  need: true,
  error: true,
})

/** A veto takes the goal back too, and gives what it becomes as `withGoal`, to be stored in the same write. */
export async function undo(
  run: ChangeRun,
  asked: number | undefined,
  withGoal?: Partial<ChangeRecord>,
): Promise<Outcome> {
  const { record, worktree } = run
  const { jobs } = record.data
  const number = asked ?? jobs.findLastIndex(({ undone }) => !undone) + 1
  if (number === 0 && jobs.length > 0) throw new UsageError('Every job is already undone.')
  const { name, folder, before } = chooseJob(jobs, number)
  if (record.data.formerNames.some(({ jobCount }) => number <= jobCount))
    throw new UsageError(`Job ${number} ran before the change was renamed, so it cannot be undone. Choose a later job.`)
  if (!existsSync(keptIn(folder)) || !(await worktree.git.commitOf(before)))
    throw new Error(`What was kept from before job ${number} has been deleted, so it cannot be undone.`)
  const course = recordIn(folder) ?? (await inferRecord(run, number))
  if (!withGoal) requireSameGoal(record.data, course)

  const present = await keepPresent(run, 'undo')
  const undos = redoable(record.data)
  // Before any file moves, so that a redo can put right a crash half way.
  record.set({ undos: [...undos, { snapshot: present.snapshot, folder: present.folder, jobCount: jobs.length }] })
  const wanted = { snapshot: before, base: course.base, folder }
  await restoreFiles(run, wanted, present, () => record.set({ undos }))
  const warning = await spareIgnoredFiles(run, wanted, present.snapshot)
  appendHistory(run.changeFolder, [{ event: 'command', cmd: 'slipway-undo', args: `--job ${number}` }])
  await restoreCourse(run, course, withGoal)

  const undone = count(record.data.jobs.filter((job) => job.undone).length, 'job')
  const outcome = `It is back to before job ${number}, ${name}, with ${undone} undone.${warning}`
  return { snapshot: present.snapshot, outcome }
}

export async function redo(run: ChangeRun): Promise<Outcome> {
  const undos = redoable(run.record.data)
  const last = undos.at(-1)
  const course = last && recordIn(last.folder)
  if (!course) throw new UsageError('There is no undo to take back. One can be taken back until another job runs.')
  requireSameGoal(run.record.data, course)

  const present = await keepPresent(run, 'redo')
  const wanted = { ...last, base: course.base }
  await restoreFiles(run, wanted, present)
  const warning = await spareIgnoredFiles(run, wanted, present.snapshot)
  appendHistory(run.changeFolder, [{ event: 'command', cmd: 'slipway-redo' }])
  await restoreCourse(run, course)
  run.record.set({ undos: undos.slice(0, -1) })
  return { snapshot: present.snapshot, outcome: `The undo is taken back.${warning}` }
}

async function keepPresent(run: ChangeRun, action: 'undo' | 'redo'): Promise<Moment> {
  const { commit } = await run.worktree.snapshot(`before ${action}`)
  const folder = newJobFolder(run, action)
  keepCheckpoint(run, folder)
  return { snapshot: commit, base: run.worktree.base, folder }
}

const recordIn = (folder: string): ChangeRecord | undefined => RecordFile.open(keptRecord(folder), ChangeRecord)?.data

/** For a job that ran before records were kept beside jobs. Too few reviews is the safe side: it costs one more. */
async function inferRecord({ record: { data: now }, worktree }: ChangeRun, number: number): Promise<ChangeRecord> {
  const job = chooseJob(now.jobs, number)
  const jobs = now.jobs.slice(0, number - 1)
  const judged = jobs.filter(({ name, outcome }) => name === 'review' && outcome === 'accepted')
  const reviews = now.reviews.slice(0, judged.length)
  const repairs = now.repairs.review.slice(0, reviews.filter(({ verdict }) => verdict === 'fail').length)
  const isShipped = readStatus(keptIn(job.folder)).progress.ship === 'done'
  return {
    ...now,
    ...(!isShipped && { shipped: null, compareUrl: null }),
    base: await worktree.git.text(['merge-base', now.base, job.before]),
    jobs,
    reviews,
    repairs: { review: repairs, feedback: [] },
    repair: (!isShipped && reviews.at(-1)?.verdict === 'fail' && repairs.at(-1)) || null,
    planOwed: job.name === 'plan',
    hydrateOwed: true,
    lineComments: [],
    feedback: null,
    need: null,
    error: null,
  }
}

async function restoreFiles(run: ChangeRun, wanted: Moment, present: Moment, onRefusal?: () => void): Promise<void> {
  const { worktree, changeFolder } = run
  // After a crash half way, the present may have an older status, or none.
  const prs = [...new Set([wanted, present].flatMap(pullsAt))]
  const conflicted = await restoreTree(worktree, wanted)
  if (conflicted.length > 0) {
    await worktree.restore(present.snapshot)
    onRefusal?.()
    const found = `The base has moved since then, and the work of that time conflicts with it in ${listSome(conflicted)}.`
    throw new Error(`${found} Nothing was changed. Choose a later job.`)
  }
  // The history and the pull requests are facts, and stay.
  const withHistory = textAt(present, HISTORY_FILE) === null ? wanted : present
  for (const name of GUARDED_FILES) {
    const kept = join(keptIn((name === HISTORY_FILE ? withHistory : wanted).folder), name)
    if (!copyIfThere(kept, join(changeFolder, name))) rmSync(join(changeFolder, name), { force: true })
  }
  saveFields(changeFolder, { prs })
  if (textAt(present, STATUS_FILE) !== null) carryChoices(keptIn(present.folder), changeFolder)
}

const textAt = ({ folder }: Moment, name: string): string | null => readText(join(keptIn(folder), name))

const pullsAt = (moment: Moment): string[] =>
  textAt(moment, STATUS_FILE) === null ? [] : readStatus(keptIn(moment.folder)).prs

/** Where the base has moved, the old work goes on top of the new base, whose own changes must not be reverted. */
async function restoreTree(worktree: Worktree, { snapshot, base: from }: Moment): Promise<string[]> {
  const hasMoved = from !== worktree.base
  await worktree.restore(hasMoved ? worktree.base : snapshot)
  return hasMoved ? bringIn(worktree, { from, to: snapshot, head: 'HEAD' }) : []
}

async function restoreCourse(run: ChangeRun, then: ChangeRecord, more?: Partial<ChangeRecord>): Promise<void> {
  const { record } = run
  const now = record.data
  const jobs = now.jobs.map((job, index) => ({ ...job, undone: then.jobs[index]?.undone ?? true }))
  // A conversation cannot be wound back, so one that has seen undone work is not continued.
  const knowsUndoneWork = jobs.some(({ undone, conversation }) => undone && conversation?.id === then.author?.id)
  // A reply that has been posted cannot be taken back.
  const answered = now.comments.filter(({ key, closed }) => closed && !then.comments.some((each) => each.key === key))
  windBackComments(run.repository.places, record, then)
  record.set({
    ...Course.parse(then),
    ...(knowsUndoneWork && { author: null }),
    tracked: trackingAfterUndo(now.tracked, then.tracked),
    jobs,
    comments: [...then.comments, ...answered],
    sentBack: null,
    hookedCommit: null,
    bringingIn: null,
    recordsOwed: false,
    wanted: null,
    waiting: null,
    ...more,
  })
  keepSkips(run)
  await reopenIfChanged(run)
}
