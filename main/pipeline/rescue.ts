// A worktree is an ordinary folder, and people delete folders.
import { cpSync, existsSync, mkdtempSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { shortCommit } from '../../contract/pull-rules'
import { folderIn } from '../changes/catalog'
import { keepChangeFiles } from '../changes/guard'
import { isSound } from '../changes/recover'
import { STATUS_FILE } from '../changes/status'
import { replaySnapshot } from '../git/replay'
import type { ChangeRecord } from '../store/change-record'
import { makeFolder } from '../store/files'
import type { Places } from '../store/places'
import { notify } from '../workers/workbench'
import type { ChangeRun } from './change-run'

const spareFolder = ({ repository, work }: ChangeRun): string => join(repository.places.jobs(work), 'at-rest')

export async function keepForRescue(run: ChangeRun): Promise<void> {
  await run.worktree.snapshot('at rest')
  // A damaged status must not take the place of the last sound one.
  if (isSound(run.changeFolder, STATUS_FILE)) keepChangeFiles(run.changeFolder, spareFolder(run))
}

/** A worker that outlives its worktree makes the folder again, with only what it writes next. Returns where that went. */
export function setRemainsAside(places: Places, { name, worktree }: ChangeRecord): string | null {
  const signsOfLife = [join(worktree, '.git'), join(folderIn(worktree, name), STATUS_FILE)]
  if (worktree !== places.worktree(name) || !existsSync(worktree) || signsOfLife.some(existsSync)) return null
  makeFolder(places.jobs(name))
  const aside = join(mkdtempSync(join(places.jobs(name), 'remains-')), name)
  renameSync(worktree, aside)
  return aside
}

export async function rescue(run: ChangeRun, snapshot: string): Promise<void> {
  const { worktree, changeFolder, record } = run
  const conflicts = await replaySnapshot(worktree, snapshot)
  if (!existsSync(changeFolder) && existsSync(spareFolder(run)))
    cpSync(spareFolder(run), changeFolder, { recursive: true })
  record.set({ rescuing: null, gitSettings: null, gitSettingsAtRest: null })
  notify(run, `The worktree was missing, and has been made again from snapshot ${shortCommit(snapshot)}.${conflicts}`)
}
