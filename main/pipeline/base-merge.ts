// Merges a base that has moved into a change that has shipped. The commit is made when it is pushed.
import { join } from 'node:path'
import { NeedsPerson } from '../../contract/errors'
import { LIMITS } from '../../contract/limits'
import { shortCommit } from '../../contract/pull-rules'
import { listSome } from '../../contract/words'
import { CHANGES_FOLDER } from '../changes/names'
import { fingerprint } from '../changes/path-kinds'
import { bringIn, filesLeftInConflict } from '../git/commit'
import { fileAt, type TreeChange } from '../git/trees'
import { openMerge } from '../pulls/troubles'
import { type ChangeRecord, readableRecord } from '../store/change-record'
import { writeText } from '../store/files'
import type { BaseMerge } from '../store/trouble'
import { notify, ofKinds } from '../workers/workbench'
import { freshTarget } from './adopted/run'
import { recordBroughtIn } from './bring-in'
import type { ChangeRun } from './change-run'
import { bringInBase } from './other-change'

const MARKER = /^(?:(?:<{7,}|>{7,}|\|{7,})(?: .*)?|={7})\r?$/gm

export interface NewBase {
  branch: string
  commit: string
}

export const codeAndMemoryIn = (run: ChangeRun, changes: TreeChange[]): string =>
  fingerprint(ofKinds(run, changes, 'code', 'memory'))

/** The branch that the pull request goes into, as it is now. */
export async function freshPullBase(run: ChangeRun, branch: string): Promise<NewBase> {
  const { record, repository } = run
  const { stackedOn, pullNumber } = record.data
  const below = stackedOn && readableRecord(repository.places, stackedOn.change)
  const base = below && !below.fork ? { branch: below.branch, commit: below.tip } : await freshTarget(run)
  if (base.branch === branch) return base
  const message =
    `#${pullNumber} now goes into ${branch}, and the change was built on ${base.branch}. ` +
    `Point it back at ${base.branch} on GitHub and continue, or finish it by hand.`
  throw new NeedsPerson({ kind: 'attention', message })
}

/** False when the change has that base already. `fields` are saved in the same write. */
export async function mergeBase(run: ChangeRun, base: NewBase, fields: Partial<ChangeRecord>): Promise<boolean> {
  const { record, worktree, pane } = run
  const { base: from, tip, reviews, troubles, stackedOn } = record.data
  if (base.commit === from) return false
  pane.begin(`Merging ${base.branch} at ${shortCommit(base.commit)}`)
  const before = await worktree.snapshot('before merging the base')
  const conflicts = await keepOwnRecords(run, await bringInBase(run, base.commit, tip), before.tree)
  worktree.moveBase(base.commit)
  const after = await worktree.snapshot('after merging the base')
  const merge: BaseMerge = {
    ...{ kind: 'merge', id: `merge-${troubles.length + 1}`, name: base.branch, head: tip, state: 'open', why: null },
    ...{ from, before: before.commit, after: after.commit, conflicts },
    reviewCount: reviews.length,
    files: codeAndMemoryIn(run, after.changes),
  }
  recordBroughtIn(run, {
    base: base.commit,
    stackedOn: stackedOn && { ...stackedOn, commit: base.commit },
    troubles: [...troubles, merge],
    feedback: conflicts.length > 0 ? 'unresolved' : 'reviewing',
    ...fields,
  })
  if (conflicts.length > 0) pane.say(`It conflicts with ${base.branch} in ${listSome(conflicts)}`, 'bad')
  return true
}

/** The base can hold an older copy of the change's own folder, and no agent may edit its status. */
async function keepOwnRecords({ worktree, work }: ChangeRun, conflicts: string[], ours: string): Promise<string[]> {
  const others: string[] = []
  for (const path of conflicts) {
    const isOwn = path.startsWith(`${CHANGES_FOLDER}/${work}/`)
    const text = isOwn ? await fileAt(worktree.git, ours, path, LIMITS.documentBytes) : null
    if (text === null) others.push(path)
    else writeText(join(worktree.path, path), text)
  }
  return others
}

/** Puts the files and the base back as they were before a merge that will not be pushed. A snapshot keeps the rest. */
export async function abandonMerge(run: ChangeRun): Promise<void> {
  const { record, worktree } = run
  const merge = openMerge(record.data)
  if (!merge) return
  const attempt = await worktree.snapshot('before calling off the merge')
  await worktree.restore(merge.before)
  // A push that was refused leaves the merge's commit on the branch, which a person may go on to merge by hand.
  if (record.data.unpushed && (await worktree.git.commitOf('HEAD')) === record.data.unpushed)
    await worktree.git.run(['reset', '--mixed', record.data.tip, '--'])
  const base = record.data.tip === merge.head ? merge.from : await keepLaterCommits(run, merge)
  // Reviews of the merge say nothing of the commit that the pull request has.
  record.set({ base, reviews: record.data.reviews.slice(0, merge.reviewCount) })
  worktree.moveBase(base)
  if (codeAndMemoryIn(run, attempt.changes) === merge.files) return
  notify(run, `The merge of ${merge.name} was called off. Snapshot ${shortCommit(attempt.commit)} has the work on it.`)
}

/** Without the commits that came in during a merge, the next push would revert them. Returns the base that they have. */
async function keepLaterCommits({ record, worktree }: ChangeRun, { head, from }: BaseMerge): Promise<string> {
  const { base, tip } = record.data
  await bringIn(worktree, { from: head, to: tip, head: tip })
  const shared = await worktree.git.lookUp(['merge-base', base, tip])
  return shared && (await worktree.git.isAncestor(from, shared)) ? shared : from
}

/** A file can hold such lines by right, as a heading's underline or as an example, so only extra ones count. */
export function hasExtraMarkers(text: string, sides: string[]): boolean {
  const rightful = new Map<string, number>()
  for (const line of sides.flatMap((side) => side.match(MARKER) ?? []))
    rightful.set(line, (rightful.get(line) ?? 0) + 1)
  return (text.match(MARKER) ?? []).some((line) => {
    const left = rightful.get(line) ?? 0
    rightful.set(line, left - 1)
    return left === 0
  })
}

/** The conflicted files of the merge in hand that still hold a marker in this tree. */
export async function filesWithMarkers({ record, repository }: ChangeRun, tree: string): Promise<string[]> {
  const merge = openMerge(record.data)
  const marked: string[] = []
  for (const path of merge?.conflicts ?? []) {
    const read = async (from = ''): Promise<string> =>
      (await fileAt(repository.git, from, path, LIMITS.reviewedFileBytes)) ?? ''
    const sides = await Promise.all([read(merge?.before), read(record.data.base)])
    if (hasExtraMarkers(await read(tree), sides)) marked.push(path)
  }
  return marked
}

/** For the conflicts that were left to a person, whatever brought them in. */
export async function requireResolved({ worktree }: ChangeRun, tree: string): Promise<void> {
  const marked = await filesLeftInConflict(worktree, tree)
  if (marked.length === 0) return
  const message = `Conflict markers are left in ${listSome(marked)}. Resolve them in ${worktree.path}, then continue.`
  throw new NeedsPerson({ kind: 'attention', message })
}

export async function requireNoMarkers(run: ChangeRun): Promise<void> {
  if (!openMerge(run.record.data)?.conflicts.length) return
  const marked = await filesWithMarkers(run, (await run.worktree.snapshot('before looking for markers')).tree)
  if (marked.length === 0) return
  run.record.set({ feedback: 'unresolved', repair: null })
  throw new NeedsPerson({ kind: 'rework', message: `Conflict markers are left in ${listSome(marked)}.` })
}
