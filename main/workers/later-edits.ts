// A person may edit a worktree between a crash and the next run. Only the files' times tell that from a program's work.
import { createHash } from 'node:crypto'
import { uptime } from 'node:os'
import { dirname, join } from 'node:path'
import { LIMITS } from '../../contract/limits'
import { treeChanges, treeWith } from '../git/trees'
import type { Worktree } from '../git/worktree'
import { bytesOf, statsOf } from '../store/files'
import type { OpenJob, UnclaimedEdit } from '../store/job-record'
import { endedAt, startedAt, succeededAt } from './host/ending-file'
import type { Workbench } from './workbench'

type Job = Pick<OpenJob, 'name' | 'folder'>

/** A file that is gone has left its time on the folder that held it. */
const changedAt = (path: string): number => statsOf(path)?.ctimeMs ?? changedAt(dirname(path))

/** The earliest and the latest that a job's program can have ended. */
function endOf(jobFolder: string): [earliest: number, latest: number] {
  const started = startedAt(jobFolder)
  if (started === undefined) return [changedAt(jobFolder), changedAt(jobFolder)]
  const ended = endedAt(jobFolder)
  if (ended !== undefined) return [ended, ended]
  // Where nobody saw a program end, a restart of the machine has ended it for certain.
  const booted = Date.now() - uptime() * 1000
  return [succeededAt(jobFolder) ?? started, booted > started ? booted : Infinity]
}

/** Whether a path has changed since a job's program ended. False where nothing tells when that was. */
export const isLaterEdit = (worktree: Pick<Worktree, 'path'>, jobFolder: string, path: string): boolean =>
  changedAt(join(worktree.path, path)) > endOf(jobFolder)[1]

export function authorOf(worktree: Pick<Worktree, 'path'>, job: Job, path: string): 'worker' | 'person' | 'unknown' {
  // Files are swapped in just before a reproducer starts, and would pass for later edits.
  const maySwap = job.name === 'reproducer' && startedAt(job.folder) === undefined
  if (!maySwap && isLaterEdit(worktree, job.folder, path)) return 'person'
  return changedAt(join(worktree.path, path)) > endOf(job.folder)[0] ? 'unknown' : 'worker'
}

/** By content, since to take back one file git writes the other edited ones again. Null for a file that has gone. */
export function contentDigest(worktree: Worktree, path: string): string | null {
  const file = join(worktree.path, path)
  const stats = statsOf(file)
  if (!stats) return null
  const isReadable = stats.isFile() && stats.size <= LIMITS.reviewedFileBytes
  return createHash('sha256')
    .update(isReadable ? bytesOf(file) : String(stats.size))
    .digest('hex')
}

/** Sorts the edits that are found after a job which this process did not see to its end. */
export class LaterEdits {
  /** For the record, in the write that closes the job. */
  readonly unclaimed: UnclaimedEdit[]
  private readonly listed: Set<string>

  constructor(
    private readonly bench: Workbench,
    private readonly job: Job,
  ) {
    this.unclaimed = [...bench.record.data.unclaimed]
    this.listed = new Set(this.unclaimed.map(({ path }) => path))
  }

  /** An edit that may be a person's stays until they have been asked. `from` is the snapshot that it would go back to. */
  stays(path: string, from?: string): boolean {
    const { worktree } = this.bench
    const { name, folder } = this.job
    const author = authorOf(worktree, this.job, path)
    if (author === 'unknown' && !this.listed.has(path)) {
      this.listed.add(path)
      const found = { content: contentDigest(worktree, path), changedAt: changedAt(join(worktree.path, path)) }
      this.unclaimed.push({ job: name, folder, path, from, ...found })
    }
    return author !== 'worker'
  }

  /** The tree of a snapshot, with the edits that stay. */
  async onTopOf(snapshot: string): Promise<string> {
    const { worktree } = this.bench
    const changes = await treeChanges(worktree.git, snapshot, await worktree.currentTree())
    const staying = changes.filter(({ path }) => this.stays(path, snapshot))
    return treeWith(worktree.git, worktree.gitDir, snapshot, staying)
  }
}
