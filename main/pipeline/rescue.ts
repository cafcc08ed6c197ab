// A worktree is an ordinary folder, and people delete folders.
import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { shortCommit } from '../../contract/pull-rules'
import { keepChangeFiles } from '../changes/guard'
import { isSound } from '../changes/recover'
import { STATUS_FILE } from '../changes/status'
import { replaySnapshot } from '../git/replay'
import { notify } from '../workers/workbench'
import type { ChangeRun } from './change-run'

const spareFolder = ({ repository, work }: ChangeRun): string => join(repository.places.jobs(work), 'at-rest')

export async function keepForRescue(run: ChangeRun): Promise<void> {
  await run.worktree.snapshot('at rest')
  // A damaged status must not take the place of the last sound one.
  if (isSound(run.changeFolder, STATUS_FILE)) keepChangeFiles(run.changeFolder, spareFolder(run))
}

export async function rescue(run: ChangeRun, snapshot: string): Promise<void> {
  const { worktree, changeFolder, record } = run
  const conflicts = await replaySnapshot(worktree, snapshot)
  if (!existsSync(changeFolder) && existsSync(spareFolder(run)))
    cpSync(spareFolder(run), changeFolder, { recursive: true })
  record.set({ gitSettings: null, gitSettingsAtRest: null })
  notify(run, `The worktree was missing, and has been made again from snapshot ${shortCommit(snapshot)}.${conflicts}`)
}
