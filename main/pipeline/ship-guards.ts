// What must be true of a change's branch and files before anything of it is committed or pushed.
import type { ApprovalItem } from '../../contract/need'
import { shellWord } from '../../contract/words'
import { isHandoffPath } from '../changes/handoff-paths'
import { currentBranchOf } from '../git/repository'
import type { TreeChange } from '../git/trees'
import { worktreeBranchOf } from '../store/adoption'
import { notify, ofKinds } from '../workers/workbench'
import { type ChangeRun, requireApproval } from './change-run'

const ALWAYS_EXPECTED = ['docs', 'fab']

/** Slipway checks nothing out for a person. Until it ships, a change follows any branch that has its name in it. */
export async function requireOwnBranch(run: ChangeRun): Promise<void> {
  const { record, worktree, work } = run
  const { adopted, tracked, shipped, pullNumber, unpushed } = record.data
  const branch = worktreeBranchOf(record.data)
  const current = await currentBranchOf(worktree.git)
  if (current === branch) return
  if (branch === null) {
    if (await detachFromUnusedBranch(run)) return
    throw new Error(
      `${worktree.path} is on ${current}, and a plan on an issue has no branch yet, so nothing was done.\n` +
        'Run "git switch --detach" there, which keeps the files as they are. Then continue.',
    )
  }
  const mayFollow = !adopted && !tracked && shipped === null && pullNumber === null && unpushed === null
  if (mayFollow && current?.includes(work)) {
    record.set({ branch: current })
    return notify(run, `Its worktree has moved to ${current}, so that is now its branch.`)
  }
  const found = current ? `is on ${current}, which is not this change's branch` : 'has a detached HEAD'
  throw new Error(
    `${worktree.path} ${found}, so nothing was done.\n` +
      `Run "git switch ${shellWord(branch)}" there, or "git switch -C ${shellWord(branch)}" to keep the files as they are now. Then continue.`,
  )
}

/** Deletes the branch that has the change's name, if the worktree is on it and it has no commit of its own. */
export async function detachFromUnusedBranch({ record, worktree: { git }, work }: ChangeRun): Promise<boolean> {
  const { tip } = record.data
  if ((await currentBranchOf(git)) !== work || (await git.commitOf('HEAD')) !== tip) return false
  await git.run(['update-ref', '--no-deref', 'HEAD', tip])
  await git.run(['update-ref', '-d', `refs/heads/${work}`, tip])
  return true
}

export function branchToCommitOn({ record, work }: ChangeRun): string {
  const branch = worktreeBranchOf(record.data)
  if (branch === null)
    throw new Error(`${work} has no linked branch, so nothing was committed. Continue it to link one.`)
  return branch
}

export function refuseDefaultBranch({ record, work, worktree }: ChangeRun, name = record.data.defaultBranch): void {
  if (record.data.branch !== name) return
  throw new Error(
    `${name} is the default branch, which Slipway never ships to. Run "git switch -c ${shellWord(work)}" in ${worktree.path}, then continue.`,
  )
}

export function isExpected(path: string, sourcePaths: string[]): boolean {
  return [...sourcePaths, ...ALWAYS_EXPECTED]
    .map((root) => root.replaceAll('\\', '/').replace(/^\.?\/|^\.$|\/\**$/g, ''))
    .some((root) => root === '' || path === root || path.startsWith(`${root}/`))
}

/** New files outside `source_paths`. One that the branch already has in a commit was put there on purpose. */
export async function unexpectedFiles(run: ChangeRun, changes: TreeChange[]): Promise<ApprovalItem[]> {
  const { source_paths } = run.settings
  if (source_paths.length === 0) return []
  const isOwn = (path: string): boolean => run.record.data.lane === 'rounds' && isHandoffPath(path)
  const outside = ofKinds(run, changes, 'code').filter(
    ({ added, path }) => added && !isExpected(path, source_paths) && !isOwn(path),
  )
  if (outside.length === 0) return []
  const committed = new Set((await run.worktree.changesIn(run.record.data.tip)).map(({ path }) => path))
  return outside.filter(({ path }) => !committed.has(path)).map(({ path }) => ({ key: `file:${path}`, label: path }))
}

export async function requireExpectedArea(run: ChangeRun, changes: TreeChange[]): Promise<void> {
  const message = 'The change adds files outside source_paths. Approve them, or remove them from the worktree.'
  requireApproval(run, message, await unexpectedFiles(run, changes))
}
