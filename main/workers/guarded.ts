import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { shortCommit } from '../../contract/pull-rules'
import { guardChangeFiles, keepChangeFiles } from '../changes/guard'
import type { Snapshot } from '../git/worktree'
import { writeText } from '../store/files'
import { keptIn } from '../store/job-folders'
import type { JobLog, OpenJob } from '../store/job-record'
import { takeBackSchemaLines } from './agents/opencode-settings'
import { notify, type Workbench } from './workbench'

export const keptRecord = (folder: string): string => join(keptIn(folder), 'record.json')

export const hasReviewedPlan = ({ jobs }: Pick<JobLog, 'jobs'>): boolean =>
  jobs.some(({ name, undone }) => name === 'review-plan' && !undone)

/** Keeps what an undo needs beside a snapshot: the change's own files, and its record without the stored answers. */
export function keepCheckpoint({ changeFolder, record }: Workbench, folder: string): void {
  if (!changeFolder) return
  keepChangeFiles(changeFolder, keptIn(folder))
  const jobs = record.data.jobs.map((job) => ({ ...job, stored: undefined }))
  writeText(keptRecord(folder), JSON.stringify({ ...record.data, jobs }), 0o600)
}

/** Runs a job or a command, then takes a snapshot and takes back what it had no right to do to the change's files. */
export async function guarded<Result>(
  bench: Workbench,
  job: OpenJob,
  task: () => Promise<Result>,
): Promise<{ result: Result; after: Snapshot }> {
  if (job.key) keepCheckpoint(bench, job.folder)
  else if (bench.changeFolder) keepChangeFiles(bench.changeFolder, keptIn(job.folder))
  bench.guard?.keep(job.folder)
  bench.record.set({ openJob: job })
  const result = await task().catch(async (error: unknown) => {
    await closeJob(bench, { ...job, key: '' })
    throw error
  })
  return { result, after: await closeJob(bench, job) }
}

/** Ends the open job, whether it finished, was stopped, or was cut off by a crash. */
export async function closeJob(bench: Workbench, job: OpenJob): Promise<Snapshot> {
  const { changeFolder, worktree, record } = bench
  const { name, folder } = job
  if (job.provider === 'opencode' && job.before) await takeBackSchemaLines(worktree, job.before)
  const left = await worktree.snapshot(`after ${name}`)
  const undone =
    changeFolder && existsSync(keptIn(folder))
      ? guardChangeFiles(changeFolder, keptIn(folder), name, hasReviewedPlan(record.data))
      : []
  undone.push(...(bench.guard?.takeBack(folder) ?? []))
  if (job.restores && job.restores !== left.commit) await worktree.restore(job.restores)
  record.set({ openJob: null, ...(job.key && { endedJob: job }) })
  if (undone.length === 0) return left
  const kept = `Snapshot ${shortCommit(left.commit)} has them, in case they were yours.`
  notify(bench, `Took back edits to ${undone.join(', ')} that ${name} may not make. ${kept}`)
  return worktree.snapshot('after taking back edits')
}
