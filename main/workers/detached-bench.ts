import { existsSync } from 'node:fs'
import { removeIfHalfMade } from '../git/half-made'
import { addWorktree, Worktree } from '../git/worktree'
import type { Role } from '../settings/providers'
import { commandOf, type Settings } from '../settings/settings'
import { pendingTrust } from '../settings/trust'
import { rejoinOpenJob } from './rejoin'
import { routeOf } from './routing'
import type { Opener, Workbench } from './workbench'

/** Whether even a reading job of this role runs a command from the settings, and so needs trust. */
export const runsCommandFor = (settings: Settings, role: Role): boolean =>
  settings.slipway.launcher !== undefined || commandOf(settings, routeOf(settings, role).provider) !== undefined

interface Place extends Pick<Workbench, 'work' | 'settings' | 'record'> {
  head: string
  base: string
  /** Nobody has trusted the commit, so no git hook or filter runs in its worktree. */
  isUntrusted?: boolean
}

/** Gives work that belongs to no change a worktree at one commit, for as long as the task lasts. */
export async function onDetachedBench<T>(
  opener: Opener,
  { work, settings, record, head, base, isUntrusted }: Place,
  task: (bench: Workbench) => Promise<T>,
): Promise<T> {
  const { repository } = opener
  const path = repository.places.worktree(work)
  const git =
    isUntrusted || pendingTrust(repository, settings) ? await repository.git.withoutPrograms() : repository.git
  const onWorktree = async <Result>(use: (bench: Workbench) => Promise<Result>): Promise<Result> => {
    const worktree = await Worktree.open(repository, { work, path, base, branch: null }, git)
    try {
      // What `copy`, `setup` and `verify` leave behind is not the commit's work.
      const committed = new Set((await worktree.changesIn(head)).map((change) => change.path))
      const classify: Workbench['classify'] = (change) => (committed.has(change.path) ? 'code' : 'scratch')
      const bench = { ...opener, work, settings, worktree, classify, changeFolder: null, record }
      await rejoinOpenJob(bench)
      return await use(bench)
    } finally {
      await worktree.remove()
    }
  }
  removeIfHalfMade(repository, work)
  // A crash left it there. It goes once the worker that may still be reading it has ended.
  if (existsSync(path)) await onWorktree(() => Promise.resolve())
  await addWorktree(repository, path, null, head, git)
  return onWorktree(task)
}
