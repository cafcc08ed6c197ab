// Every commit and push of a change goes through this file.
import { messageOf } from '../../contract/errors'
import { shortCommit } from '../../contract/pull-rules'
import { listSome } from '../../contract/words'
import { idOf } from '../changes/names'
import { fingerprint, type PathKind } from '../changes/path-kinds'
import { readStatus } from '../changes/status'
import { commitChanges, type CommitOrder } from '../git/commit'
import { GitFailure } from '../git/git'
import { pushCommit, pushToRef } from '../git/remote'
import type { TreeChange } from '../git/trees'
import { pushRemoteOf } from '../store/change-record'
import { ofKinds, restate } from '../workers/workbench'
import { advanceAdoptedBranch, recordsOfTheirOwn } from './adopted/run'
import { requireResolved } from './base-merge'
import { type ChangeRun, codeIn } from './change-run'
import { refreshEvidence } from './describe-pull'
import { requireKnownGitSettings } from './git-watch'
import { mayShip } from './next-step'
import { refreshMemory } from './refresh-memory'
import { remoteHasMoved, takeInRemoteCommits } from './remote-commits'
import { branchToCommitOn, refuseDefaultBranch, requireExpectedArea, requireOwnBranch } from './ship-guards'
import { unreviewedNote } from './waiver'

export const shippedKinds = ({ settings }: ChangeRun): PathKind[] =>
  settings.slipway.commit_records ? ['code', 'change', 'memory'] : ['code']

/** Conventional-commit hooks refuse a subject that starts with a capital. */
export const asSubject = (title: string): string =>
  title.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())

/** Commits and pushes what the last review passed. False when the code turns out to differ, and needs a review first. */
export async function publishReviewed(run: ChangeRun, message: string): Promise<boolean> {
  const { record, worktree } = run
  await checkDestination(run)
  await takeInRemoteCommits(run)
  const seen = await worktree.glance('before shipping')
  const { changes, tree } = seen
  await requireResolved(run, tree)
  if (!mayShip(record.data, codeIn(run, changes))) return false
  await requireExpectedArea(run, changes)

  const shipping = [...ofKinds(run, changes, ...shippedKinds(run)), ...(await recordsOfTheirOwn(run))]
  const { tip, hookedCommit, branch, defaultBranch } = record.data
  const merges = await baseToMerge(run)
  const isOwed = await owesOwnCommit(run, message)
  const order =
    merges && !isOwed
      ? { merges, message: `Merge branch '${defaultBranch}' into ${branch}` }
      : { merges, message: [message, unreviewedNote(record.data) ?? []].flat().join('\n\n'), mayBeEmpty: isOwed }
  const commit =
    (await existingCommit(run, shipping, merges || isOwed ? [hookedCommit] : [hookedCommit, tip])) ??
    (await makeCommit(run, { changes: shipping, seen, ...order }))
  const committed = await worktree.changesIn(commit)
  if (!mayShip(record.data, codeIn(run, committed))) {
    run.pane.say('A git hook changed the code as it was committed.', 'warning')
    const fromCommit = shippedKinds(run).filter((kind) => kind !== 'change')
    const others = changes.filter((change) => !fromCommit.some((kind) => kind === run.classify(change)))
    await worktree.restore(await worktree.treeWith([...ofKinds(run, committed, ...fromCommit), ...others]))
    record.set({ hookedCommit: commit })
    return false
  }
  await push(run, commit)
  // While ship runs, the pull request on record may be one that was closed. Ship describes the one that it finds.
  if (readStatus(run.changeFolder).progress.ship !== 'active') await refreshEvidence(run)
  return true
}

/** For a part of a goal that has passed its own gate. False when a hook changed it, and the commit has been dropped. */
export async function commitPart(
  run: ChangeRun,
  order: Pick<CommitOrder, 'changes' | 'message'>,
  { pushes, isAsJudged }: { pushes: boolean; isAsJudged: (committed: TreeChange[]) => boolean },
): Promise<boolean> {
  const { record, worktree } = run
  await checkDestination(run)
  await requireResolved(run, await worktree.currentTree())
  await requireExpectedArea(run, order.changes)
  const commit = await makeCommit(run, { ...order, merges: await baseToMerge(run), mayBeEmpty: true })
  if (isAsJudged(await worktree.changesIn(commit))) return push(run, commit, pushes).then(() => true)
  await worktree.snapshot('before dropping a commit that a hook changed')
  await worktree.git.run(['reset', '--mixed', record.data.tip, '--'])
  return false
}

/** A base that has moved since the last push comes in by merge. */
async function baseToMerge({ record, repository }: ChangeRun): Promise<string | undefined> {
  const { base, tip } = record.data
  return tip === base || (await repository.git.isAncestor(base, tip)) ? undefined : base
}

/** A linked branch may hold the very code that passed, in a commit that calls it unreviewed. */
async function owesOwnCommit({ record, repository }: ChangeRun, subject: string): Promise<boolean> {
  const { tracked, pullNumber, base, tip } = record.data
  if (!tracked || pullNumber !== null || tip === base) return false
  return (await repository.git.text(['log', '-1', '--format=%s', tip, '--'])) !== subject
}

/** For a tracked change that has stopped. `held` are paths that must not go. With `aside`, the branch does not move. */
export async function pushUnreviewed(
  run: ChangeRun,
  order: Pick<CommitOrder, 'changes' | 'message'>,
  held: Set<string>,
  aside?: string,
): Promise<string> {
  const { record, worktree, signal } = run
  const { remote, tip } = record.data
  await checkDestination(run)
  const commit = await makeCommit(run, { ...order, merges: await baseToMerge(run) })
  const heldIn = (changes: TreeChange[]): string => fingerprint(changes.filter(({ path }) => held.has(path)))
  try {
    if (heldIn(await worktree.changesIn(commit)) !== heldIn(order.changes))
      throw new Error(`A git hook added to the commit what must not be pushed: one of ${listSome([...held])}.`)
    await (aside && remote ? pushToRef(worktree.git, remote, commit, aside, signal) : push(run, commit))
  } finally {
    if (aside) await worktree.git.run(['reset', '--mixed', tip, '--'])
  }
  return commit
}

/** The records as they now stand, on top of the code that has shipped. A failure here holds nothing up. */
export async function pushRecords(run: ChangeRun): Promise<void> {
  const { record, worktree } = run
  if (record.data.unpushed) await remoteHasMoved(run)
  const { tip } = record.data
  const shipped = await worktree.changesIn(tip)
  // Only now does history hold the change's own commit, from which its log entries are made.
  if (run.settings.slipway.commit_records) await refreshMemory(run)
  const seen = await worktree.glance('before committing the records')
  const wanted = [...ofKinds(run, shipped, 'code'), ...ofKinds(run, seen.changes, 'change', 'memory')]
  try {
    if (run.settings.slipway.commit_records && fingerprint(wanted) !== fingerprint(shipped)) {
      const { isHooked } = await checkDestination(run)
      const commit = await makeCommit(run, {
        changes: wanted,
        // A glance may lack an edit that a hook is about to overwrite.
        seen: isHooked ? undefined : seen,
        message: `chore: record the status of ${idOf(run.work)}`,
      })
      if (codeIn(run, await worktree.changesIn(commit)) !== codeIn(run, shipped))
        throw new Error('A git hook put unreviewed code in it.')
      await push(run, commit)
    }
    restate(run, 'records')
  } catch (error) {
    run.signal.throwIfAborted()
    await worktree.snapshot('before dropping the commit of the records')
    await worktree.git.run(['reset', '--mixed', tip, '--'])
    restate(
      run,
      'records',
      `The commit with the final status was not pushed. The code is not affected. ${messageOf(error)}`,
    )
  }
  record.set({ recordsOwed: false })
}

async function checkDestination(run: ChangeRun): Promise<{ isHooked: boolean }> {
  // A run begins on the change's branch. In Slipway's own worktree only a worker can have left it since, and the
  // commit puts that right. In a person's, it may have been the person.
  if (run.worktree.path !== run.repository.places.worktree(run.work)) await requireOwnBranch(run)
  refuseDefaultBranch(run)
  return requireKnownGitSettings(run)
}

/** A commit that already holds this. Making it again would run the hooks again, and some change the code every time. */
async function existingCommit(
  run: ChangeRun,
  shipping: TreeChange[],
  candidates: (string | null)[],
): Promise<string | null> {
  const content = (changes: TreeChange[]): string => fingerprint(ofKinds(run, changes, 'code', 'memory'))
  for (const commit of candidates) {
    if (commit && content(await run.worktree.changesIn(commit)) === content(shipping)) return commit
  }
  return null
}

async function makeCommit(run: ChangeRun, order: Omit<CommitOrder, 'branch' | 'parent'>): Promise<string> {
  const { record, worktree, pane } = run
  pane.show('Committing', 'Slipway')
  const commit = await commitChanges(
    worktree,
    { ...order, branch: branchToCommitOn(run), parent: record.data.tip },
    run.signal,
  )
  const ordered = new Set(order.changes.map(({ path }) => path))
  const strays = (await worktree.changesIn(commit)).filter(
    (change) => !ordered.has(change.path) && !shippedKinds(run).includes(run.classify(change)),
  )
  if (strays.length > 0) {
    const paths = listSome(strays.map(({ path }) => path))
    throw new Error(
      `A git hook added ${paths} to the commit, and that must not ship. Have git ignore it, then continue.`,
    )
  }
  return commit
}

async function push(run: ChangeRun, commit: string, isForRemote = true): Promise<void> {
  const { record, worktree, pane } = run
  const { branch } = record.data
  const remote = isForRemote ? pushRemoteOf(record.data) : null
  // After a refused push the commit is made afresh, with whatever the person has put right.
  record.set({ unpushed: commit, hookedCommit: null })
  if (remote) {
    pane.show(`Pushing to ${remote}`, 'Slipway')
    await pushCommit(worktree.git, remote, commit, branch, run.signal).catch((cause: unknown) => {
      if (!(cause instanceof GitFailure)) throw cause
      throw new Error(
        `${cause.message}\nThe commit is kept on ${branchToCommitOn(run)}. Put right what git reports, then continue.`,
        {
          cause,
        },
      )
    })
  }
  record.set({ tip: commit, unpushed: null })
  await advanceAdoptedBranch(run, commit)
  pane.say(
    remote ? `Pushed ${shortCommit(commit)} to ${remote}/${branch}` : `Committed ${shortCommit(commit)} on ${branch}`,
    'good',
  )
}
