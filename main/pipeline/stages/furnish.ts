import { missingHooksFolder } from '../../git/settings'
import { MODES } from '../../git/trees'
import { furnishWorktree, untrackedCopies } from '../../workers/commands'
import { notify } from '../../workers/workbench'
import type { ChangeRun } from '../change-run'
import { acceptGitSettings } from '../git-watch'

export async function furnish(run: ChangeRun): Promise<void> {
  const { record, worktree } = run
  const copies = await untrackedCopies(run)
  record.set({ copied: [...new Set([...record.data.copied, ...copies])] })
  const wrote = await furnishWorktree(run, copies)
  record.set({
    setupBlobs: [
      ...record.data.setupBlobs,
      ...wrote.filter(({ mode }) => mode !== MODES.deleted).map(({ blob }) => blob),
    ],
  })

  const hooks = await missingHooksFolder(worktree.git)
  if (hooks) {
    notify(
      run,
      `core.hooksPath names ${hooks}, which this worktree lacks, so no git hook runs. Have slipway.setup make it.`,
    )
  }
  // After `setup`, which is what installs the hooks in many repositories.
  await acceptGitSettings(run)
}
