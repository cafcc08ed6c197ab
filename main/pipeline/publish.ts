// Every commit and push of a change goes through this file.
import { messageOf, NeedsPerson } from '../../contract/errors'
import { count, listSome } from '../../contract/words'
import { idOf } from '../changes/names'
import { fingerprint, type PathKind } from '../changes/path-kinds'
import { bringIn, commitChanges } from '../git/commit'
import { GitFailure } from '../git/git'
import { fetchBranch, freshBase, pushCommit, remoteTip } from '../git/remote'
import { shippingSettings } from '../git/settings'
import type { TreeChange } from '../git/trees'
import { ofKinds } from '../workers/workbench'
import { type ChangeRun, codeIn, notify, requireApproval } from './change-run'
import { passHolds } from './next-step'

const ALWAYS_INSIDE_FENCE = ['docs', 'fab']

const shippedKinds = ({ settings }: ChangeRun): PathKind[] =>
  settings.slipway.commit_records ? ['code', 'change', 'memory'] : ['code']

/** Commits and pushes what the last review passed. False when the code turns out to differ, and needs a review first. */
export async function publishReviewed(run: ChangeRun, message: string): Promise<boolean> {
  const { record, worktree } = run
  await checkDestination(run)
  await takeInRemoteCommits(run)
  const { changes } = await worktree.snapshot('before shipping')
  if (!passHolds(record.data.reviews, codeIn(run, changes))) return false
  checkFence(run, changes)

  const shipping = ofKinds(run, changes, ...shippedKinds(run))
  const commit = (await existingCommit(run, shipping)) ?? (await makeCommit(run, shipping, message))
  const committed = await worktree.changesIn(commit)
  if (!passHolds(record.data.reviews, codeIn(run, committed))) {
    run.pane.say('A git hook changed the code as it was committed.', 'warning')
    const others = ofKinds(run, changes, 'change', 'memory', 'scratch')
    await worktree.restore(await worktree.treeWith([...ofKinds(run, committed, 'code'), ...others]))
    return false
  }
  await push(run, commit)
  return true
}

/** The records as they now stand, on top of the code that has shipped. A failure here holds nothing up. */
export async function pushRecords(run: ChangeRun): Promise<void> {
  const { record, worktree } = run
  const { tip } = record.data
  const shipped = await worktree.changesIn(tip)
  const { changes } = await worktree.snapshot('before committing the records')
  const wanted = [...ofKinds(run, shipped, 'code'), ...ofKinds(run, changes, 'change', 'memory')]
  try {
    if (run.settings.slipway.commit_records && fingerprint(wanted) !== fingerprint(shipped)) {
      await checkDestination(run)
      const commit = await makeCommit(run, wanted, `chore: record the status of ${idOf(run.work)}`)
      if (codeIn(run, await worktree.changesIn(commit)) !== codeIn(run, shipped))
        throw new Error('A git hook put unreviewed code in it.')
      await push(run, commit)
    }
  } catch (error) {
    run.signal.throwIfAborted()
    await worktree.snapshot('before dropping the commit of the records')
    await worktree.git.run(['reset', '--mixed', tip, '--'])
    notify(run, `The commit with the final status was not pushed. The code is not affected. ${messageOf(error)}`)
  }
  record.set({ recordsOwed: false, unpushed: null })
}

async function checkDestination(run: ChangeRun): Promise<void> {
  const { branch, defaultBranch, remote, gitSettings } = run.record.data
  if (branch === defaultBranch)
    throw new Error(
      `${branch} is the default branch, which Slipway never ships to. Move the change to a branch of its own.`,
    )
  const changed = (await shippingSettings(run.worktree.git, remote)).filter(
    (setting) => !gitSettings?.includes(setting),
  )
  const message =
    'Git settings that decide which hooks run, or where a push goes, changed during this change. Approve them, or change them back.'
  requireApproval(
    run,
    message,
    changed.map((label) => ({ key: `git:${label}`, label })),
  )
}

function checkFence(run: ChangeRun, changes: TreeChange[]): void {
  const { source_paths } = run.settings
  if (source_paths.length === 0) return
  const roots = [...source_paths, ...ALWAYS_INSIDE_FENCE].map((path) => path.replace(/^\.(\/|$)|\/$/g, ''))
  const isInside = (path: string): boolean =>
    roots.some((root) => root === '' || path === root || path.startsWith(`${root}/`))
  const outside = ofKinds(run, changes, 'code').filter(({ added, path }) => added && !isInside(path))
  const message = 'The change adds files outside source_paths. Approve them, or remove them from the worktree.'
  requireApproval(
    run,
    message,
    outside.map(({ path }) => ({ key: `file:${path}`, label: path })),
  )
}

/** A commit from an earlier try. Making it again would run the hooks again, and some change the code every time. */
async function existingCommit(run: ChangeRun, shipping: TreeChange[]): Promise<string | null> {
  const { unpushed, tip } = run.record.data
  if (unpushed && codeIn(run, await run.worktree.changesIn(unpushed)) === codeIn(run, shipping)) return unpushed
  const content = (changes: TreeChange[]): string => fingerprint(ofKinds(run, changes, 'code', 'memory'))
  return content(await run.worktree.changesIn(tip)) === content(shipping) ? tip : null
}

async function makeCommit(run: ChangeRun, changes: TreeChange[], message: string): Promise<string> {
  const { record, worktree, pane } = run
  pane.show('Committing', 'Slipway')
  const commit = await commitChanges(
    worktree,
    { branch: record.data.branch, parent: record.data.tip, changes, message },
    run.signal,
  )
  const strays = (await worktree.changesIn(commit)).filter(
    (change) => !shippedKinds(run).includes(run.classify(change)),
  )
  if (strays.length > 0) {
    const paths = listSome(strays.map(({ path }) => path))
    throw new Error(
      `A git hook added ${paths} to the commit, and that must not ship. Have git ignore it, then continue.`,
    )
  }
  record.set({ unpushed: commit })
  return commit
}

async function push(run: ChangeRun, commit: string): Promise<void> {
  const { record, worktree, pane } = run
  const { remote, branch } = record.data
  if (remote) {
    pane.show(`Pushing to ${remote}`, 'Slipway')
    await pushCommit(worktree.git, remote, commit, branch, run.signal).catch((cause: unknown) => {
      if (!(cause instanceof GitFailure)) throw cause
      throw new Error(`${cause.message}\nThe commit is kept on ${branch}. Put right what git reports, then continue.`, {
        cause,
      })
    })
  }
  record.set({ tip: commit, unpushed: null })
  pane.say(
    remote ? `Pushed ${commit.slice(0, 7)} to ${remote}/${branch}` : `Committed ${commit.slice(0, 7)} on ${branch}`,
    'good',
  )
}

/** Slipway never forces, so whatever someone else has pushed to the branch must come in, and be reviewed. */
async function takeInRemoteCommits(run: ChangeRun): Promise<void> {
  const { record, repository, worktree } = run
  const { git } = repository
  const { remote, branch, tip, unpushed } = record.data
  const listed = remote && (await remoteTip(git, remote, branch))
  if (!remote || !listed || listed === tip) return
  if (listed === unpushed) return record.set({ tip: listed, unpushed: null })

  const theirs = await repository.inTurn(() => fetchBranch(git, remote, branch))
  const subjects = await git.lookUp(['log', '--format=%h %an: %s', `${tip}..${theirs}`])
  if (!subjects) return
  const lines = subjects.split('\n')
  const message = `${remote}/${branch} has ${count(lines.length, 'commit')} that Slipway did not push. Approve to bring them in and review them.`
  requireApproval(run, message, [{ key: `commits:${theirs}`, label: listSome(lines) }])

  const base = (await git.lookUp(['merge-base', (await freshBase(repository)).commit, theirs])) ?? record.data.base
  const conflicted = await bringIn(worktree, tip, theirs)
  record.set({ tip: theirs, base, unpushed: null })
  worktree.moveBase(base)
  if (conflicted.length > 0) {
    throw new NeedsPerson({
      kind: 'attention',
      message: `Those commits conflict with the work here. Resolve the markers in ${listSome(conflicted)}, then continue.`,
    })
  }
}
