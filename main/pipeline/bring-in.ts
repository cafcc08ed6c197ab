// Brings commits into a change's files. Done twice, that would put one conflict inside another, so it is on record.
import { shortCommit } from '../../contract/pull-rules'
import { listSome } from '../../contract/words'
import { bringIn, filesLeftInConflict } from '../git/commit'
import { treeChanges, treeWith } from '../git/trees'
import type { ChangeRecord } from '../store/change-record'
import { notify } from '../workers/workbench'
import type { ChangeRun } from './change-run'

/** Until `recordBroughtIn`, the next run takes these commits back out. */
export function bringInOnRecord(run: ChangeRun, order: Record<'from' | 'to' | 'head', string>): Promise<string[]> {
  const { from, to } = order
  return bringIn(run.worktree, order, ({ commit }) => run.record.set({ bringingIn: { before: commit, from, to } }))
}

/** One write says where the change now stands and that the commits are in, so that no crash can part the two. */
export function recordBroughtIn(
  { record, worktree }: ChangeRun,
  fields: Partial<ChangeRecord> & { base: string },
): void {
  record.set({ ...fields, hookedCommit: null, bringingIn: null })
  worktree.moveBase(fields.base)
}

/** Puts back only the files that those commits can have changed, since a person may have edited others meanwhile. */
export async function takeBackHalfBroughtIn(run: ChangeRun): Promise<void> {
  const { record, worktree } = run
  const { git, gitDir } = worktree
  if (!record.data.bringingIn) return
  const { before, from, to } = record.data.bringingIn
  const now = await worktree.snapshot('before taking back commits that were half brought in')
  const incoming = (await treeChanges(git, from, to)).map(({ path }) => path)
  // A file that the change has renamed has its conflict under the new name.
  const reached = new Set([...incoming, ...(await filesLeftInConflict(worktree, now.tree))])
  const reversals = (await treeChanges(git, now.tree, before)).filter(({ path }) => reached.has(path))
  if (reversals.length > 0) {
    const paths = listSome(reversals.map(({ path }) => path))
    const kept = `Snapshot ${shortCommit(now.commit)} has any edits made since.`
    notify(run, `Bringing in ${shortCommit(to)} was cut off, so these are back as they were before: ${paths}. ${kept}`)
    await worktree.restore(await treeWith(git, gitDir, now.tree, reversals))
  }
  await git.run(['reset', '--mixed', 'HEAD', '--'])
  record.set({ bringingIn: null })
}
