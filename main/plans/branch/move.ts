// Puts a worktree that has only planned onto the linked branch, with whatever that holds already.
import { NeedsPerson } from '../../../contract/errors'
import { count, listSome } from '../../../contract/words'
import { forkPoint } from '../../git/history'
import { fetchBranch } from '../../git/remote'
import { GitHubFailure } from '../../github/failures'
import { pushedByOthers } from '../../github/linked-branches'
import { recordBroughtIn } from '../../pipeline/bring-in'
import { type ChangeRun, requireApproval } from '../../pipeline/change-run'
import { bringInCommits } from '../../pipeline/remote-commits'
import type { Reach } from '../reach'
import { dropOtherFolders } from './other-folders'

interface Start {
  base: string
  tip: string
}

/** `target` is where a new branch would start. Throws while commits that are not the owner's wait for a yes. */
export async function startOn(
  run: ChangeRun,
  reach: Reach,
  { remote, branch, target }: Record<'remote' | 'branch' | 'target', string>,
): Promise<Start> {
  const { repository, signal, pane } = run
  const { git } = repository
  const tip = await repository.inTurn(() => fetchBranch(git, remote, branch, signal))
  const base = await forkPoint(repository, target, tip, signal)
  if (!base) {
    throw new Error(
      `${branch} and ${reach.defaultBranch} share no history. Unlink it in the issue's Development panel, then continue.`,
    )
  }
  // With nothing of its own it is only behind, and the first push brings it forward.
  if (base === tip) return { base: target, tip: target }

  const subjects = (await git.text(['log', '--format=%h %an: %s', `${base}..${tip}`])).split('\n')
  const found = `The linked branch ${branch} has ${count(subjects.length, 'commit')}`
  if (!(await isOwnersAlone(run, reach, branch, { base, tip }))) {
    const message = `${found} that ${reach.login} may not have pushed. Approve to bring them in, run them and review them.`
    requireApproval(run, message, [{ key: `commits:${tip}`, label: listSome(subjects) }])
  }
  pane.say(`${found} already. The work goes on from there, and all of it is reviewed.`)
  return { base, tip }
}

async function isOwnersAlone(run: ChangeRun, reach: Reach, branch: string, { base, tip }: Start): Promise<boolean> {
  const others = await pushedByOthers(reach.github, branch, tip, reach.login).catch((error: unknown) => {
    if (error instanceof GitHubFailure) return null
    throw error
  })
  if (!others) return false
  // Someone else may have made the branch, and put nothing on it.
  return (await Promise.all(others.map((commit) => run.repository.git.isAncestor(commit, base)))).every(Boolean)
}

/** Each part is safe to repeat, and the link is recorded last. */
export async function moveOntoBranch(run: ChangeRun, branch: string, start: Start): Promise<void> {
  const { record, worktree, work } = run
  const { git } = worktree
  const from = record.data.tip
  const conflicted = from === start.tip ? [] : await bringInCommits(run, from, start.tip)
  recordBroughtIn(run, { ...start, setupOwed: record.data.setupOwed || from !== start.tip })
  await worktree.snapshot('before taking the linked branch')
  await dropOtherFolders(run)

  await git.run(['update-ref', `refs/heads/${work}`, start.tip])
  await git.run(['symbolic-ref', 'HEAD', `refs/heads/${work}`])
  const { tracked } = record.data
  record.set({ branch, fork: null, tracked: tracked && { ...tracked, linkedBranch: branch } })
  if (conflicted.length === 0) return
  const message = `${branch} conflicts with the files here. Resolve the markers in ${listSome(conflicted)}, then continue.`
  throw new NeedsPerson({ kind: 'attention', message })
}
