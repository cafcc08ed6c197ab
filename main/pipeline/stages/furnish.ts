import { missingHooksFolder, shippingSettings } from '../../git/settings'
import { furnishWorktree, untrackedCopies } from '../../workers/commands'
import { type ChangeRun, notify } from '../change-run'

export async function furnish(run: ChangeRun): Promise<void> {
  const { record, worktree } = run
  const copies = await untrackedCopies(run)
  record.set({ copied: [...new Set([...record.data.copied, ...copies])] })
  for (const notice of await furnishWorktree(run, copies)) notify(run, notice)

  const hooks = await missingHooksFolder(worktree.git)
  if (hooks)
    notify(
      run,
      `core.hooksPath names ${hooks}, which this worktree lacks, so no git hook runs. Have slipway.setup make it.`,
    )
  // After `setup`, which is what installs the hooks in many repositories.
  record.set({ gitSettings: await shippingSettings(worktree.git, record.data.remote) })
}
