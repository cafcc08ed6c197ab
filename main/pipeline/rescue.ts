// A worktree is an ordinary folder, and people delete folders.
import { existsSync, mkdtempSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { shortCommit } from '../../contract/pull-rules'
import { isDeleted } from '../changes/catalog'
import { GUARDED_FILES, keepChangeFiles } from '../changes/guard'
import { isSound } from '../changes/recover'
import { STATUS_FILE } from '../changes/status'
import { replaySnapshot } from '../git/replay'
import type { ChangeRecord } from '../store/change-record'
import { copyIfThere } from '../store/copy'
import { makeFolder } from '../store/files'
import { atRestIn, noteRest } from '../store/job-folders'
import type { Places } from '../store/places'
import { notify } from '../workers/workbench'
import type { ChangeRun } from './change-run'

const spareFolder = ({ repository, work }: ChangeRun): string => atRestIn(repository.places.jobs(work))

export async function keepForRescue(run: ChangeRun): Promise<void> {
  await run.worktree.snapshot('at rest')
  // A damaged status must not take the place of the last sound one.
  if (!isSound(run.changeFolder, STATUS_FILE)) return
  keepChangeFiles(run.changeFolder, spareFolder(run))
  noteRest(run.repository.places.jobs(run.work))
}

/** Clears the place of a deleted worktree, and returns where anything that was in it went. */
export function setRemainsAside(places: Places, { name, worktree }: ChangeRecord): string | null {
  if (worktree !== places.worktree(name) || !existsSync(worktree) || !isDeleted(worktree, name)) return null
  makeFolder(places.jobs(name))
  const aside = join(mkdtempSync(join(places.jobs(name), 'remains-')), name)
  renameSync(worktree, aside)
  return aside
}

export async function rescue(run: ChangeRun, snapshot: string): Promise<void> {
  const { worktree, changeFolder, record } = run
  const conflicts = await replaySnapshot(worktree, snapshot)
  if (!existsSync(join(changeFolder, STATUS_FILE))) {
    // The status comes last, so that a copy which is cut short is made again.
    for (const file of GUARDED_FILES.toReversed()) copyIfThere(join(spareFolder(run), file), join(changeFolder, file))
  }
  record.set({ rescuing: null, gitSettings: null, gitSettingsAtRest: null })
  notify(run, `The worktree was missing, and has been made again from snapshot ${shortCommit(snapshot)}.${conflicts}`)
}
