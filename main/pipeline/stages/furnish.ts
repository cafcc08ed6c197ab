import { missingHooksFolder } from '../../git/settings'
import { MODES, type TreeChange } from '../../git/trees'
import { proposedVerify } from '../../settings/proposal'
import type { Settings } from '../../settings/settings'
import type { ChangeRecord } from '../../store/change-record'
import { furnishWorktree, SETUP_LEFTOVERS, untrackedCopies } from '../../workers/commands'
import { ofKinds, restate } from '../../workers/workbench'
import type { ChangeRun } from '../change-run'
import { acceptGitSettings, pauseGitWatch, resumeGitWatch } from '../git-watch'

// The clock that stamps files can lag this one.
const FILE_CLOCK_LAG_MS = 20

const furnishingsIn = ({ slipway }: Settings): string[] => [...slipway.copy, ...slipway.setup]

async function copyAndSetUp(run: ChangeRun): Promise<void> {
  const { record, settings } = run
  const copies = await untrackedCopies(run)
  record.set({ copied: [...new Set([...record.data.copied, ...copies])] })
  await pauseGitWatch(run)
  const from = Date.now() - FILE_CLOCK_LAG_MS
  const wrote = await furnishWorktree(run, copies).finally(() =>
    record.set({ setupTimes: [...record.data.setupTimes, [from, Date.now() + 1]] }),
  )
  record.set({
    setupBlobs: [
      ...record.data.setupBlobs,
      ...wrote.filter(({ mode }) => mode !== MODES.deleted).map(({ blob }) => blob),
    ],
    furnishedWith: furnishingsIn(settings),
  })
}

/** Whether the worktree has been made again, or the settings have gained an entry, since `copy` and `setup` ran. */
export const lacksSetup = ({ setupOwed, furnishedWith: had }: ChangeRecord, settings: Settings): boolean =>
  setupOwed || (had !== null && furnishingsIn(settings).some((entry) => !had.includes(entry)))

/** A `verify` or a `dev` that was added since the worktree was made may well need the `setup` that came with it. */
export async function catchUpWithSetup(run: ChangeRun): Promise<void> {
  if (!lacksSetup(run.record.data, run.settings)) return
  await copyAndSetUp(run)
  await resumeGitWatch(run)
  run.record.set({ setupOwed: false })
}

/** For a record from before `leftovers`. It lacks what `setup` removed, so the note stays while any file is removed. */
export function recheckSetupLeftovers(run: ChangeRun, changes: TreeChange[]): void {
  if (run.record.data.leftovers?.setup) return
  const written = new Set(run.record.data.setupBlobs)
  const mayBeLeft = ({ mode, blob }: TreeChange): boolean => mode === MODES.deleted || written.has(blob)
  if (!ofKinds(run, changes, 'code').some(mayBeLeft)) restate(run, SETUP_LEFTOVERS)
}

export async function furnish(run: ChangeRun): Promise<void> {
  const { repository, record, settings, worktree, pane } = run
  // Said this early, it can still be acted on before the review.
  const proposed = settings.slipway.verify.length === 0 && proposedVerify(repository.root)
  if (proposed) pane.say(`slipway.verify is not set. ${proposed}`, 'warning')
  await copyAndSetUp(run)

  const hooks = await missingHooksFolder(worktree.git)
  restate(
    run,
    'git-hooks',
    hooks &&
      `core.hooksPath names ${hooks}, which this worktree lacks, so no git hook runs. Have slipway.setup make it.`,
  )
  // After `setup`, which is what installs the hooks in many repositories.
  // After a restore only its own changes are accepted, so that what a worker did earlier still waits for approval.
  await (record.data.gitSettings ? resumeGitWatch(run) : acceptGitSettings(run))
  record.set({ setupOwed: false })
}
