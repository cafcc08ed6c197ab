import { join } from 'node:path'
import { NeedsPerson } from '../../contract/errors'
import { count, listSome } from '../../contract/words'
import { CHANGES_FOLDER } from '../changes/names'
import { forkPoint } from '../git/history'
import { fetchBranch, remoteTip } from '../git/remote'
import { settleMemoryConflicts } from '../memory/regenerate'
import { pushRemoteOf } from '../store/change-record'
import { copyTree } from '../store/copy'
import { newJobFolder } from '../workers/workbench'
import { freshTarget } from './adopted/run'
import { bringInOnRecord, recordBroughtIn } from './bring-in'
import { type ChangeRun, issuesOf, requireApproval } from './change-run'
import { changeBelow } from './stack'

/** Whether the remote branch is somewhere that Slipway did not put it. A push that a crash hid is taken note of. */
export async function remoteHasMoved({ record, repository, signal }: ChangeRun): Promise<boolean> {
  const { branch, tip, unpushed } = record.data
  const remote = pushRemoteOf(record.data)
  const listed = remote && (await remoteTip(repository.git, remote, branch, signal))
  if (listed && listed === unpushed) record.set({ tip: listed, unpushed: null })
  return Boolean(listed) && listed !== tip && listed !== unpushed
}

/** Returns the conflicts that code cannot settle. */
export async function bringInCommits(run: ChangeRun, from: string, to: string): Promise<string[]> {
  const { record, worktree, changeFolder, work } = run
  // Another machine keeps a tracked change's folder too. The issue is what the two share, so this one's stays whole.
  const own = record.data.tracked && join(newJobFolder(run, 'bring-in'), 'change')
  if (own) copyTree(changeFolder, own, { verbatimSymlinks: true })
  const brought = await bringInOnRecord(run, { from, to, head: to }).finally(() => {
    if (own) copyTree(own, changeFolder, { verbatimSymlinks: true })
  })
  const others = brought.filter((path) => !own || !path.startsWith(`${CHANGES_FOLDER}/${work}/`))
  return settleMemoryConflicts(worktree.git, others)
}

/** Slipway never forces, so whatever someone else has pushed to the branch must come in, and be reviewed. */
export async function takeInRemoteCommits(run: ChangeRun): Promise<void> {
  const { record, repository, signal } = run
  const { git } = repository
  const { branch, tip } = record.data
  const remote = pushRemoteOf(record.data)
  if (!remote || !(await remoteHasMoved(run))) return

  const theirs = await repository.inTurn(() => fetchBranch(git, remote, branch, signal))
  const subjects = (await git.lookUp(['log', '--format=%h %an: %s', `${tip}..${theirs}`]))?.split('\n')
  if (!subjects) return
  const found = `${remote}/${branch} has ${count(subjects.length, 'commit')} that Slipway did not push.`
  requireApproval(run, `${found} Approve to bring them in, run them and review them.`, [
    { key: `commits:${theirs}`, label: listSome(subjects) },
  ])

  const target = changeBelow(run)?.tip ?? (await freshTarget(run)).commit
  const ours = record.data.base
  const forked = (await forkPoint(repository, target, theirs, signal)) ?? ours
  // The files may hold a merge of a newer base that has not been pushed yet.
  const base = !(await git.isAncestor(ours, tip)) && (await git.isAncestor(forked, ours)) ? ours : forked
  const conflicted = await bringInCommits(run, tip, theirs)
  // They may have brought new dependencies.
  recordBroughtIn(run, { tip: theirs, base, unpushed: null, setupOwed: true })
  await (await issuesOf(run))?.dropOtherFolders(run)
  if (conflicted.length === 0) return
  const message = `Those commits conflict with the work here. Resolve the markers in ${listSome(conflicted)}, then continue.`
  throw new NeedsPerson({ kind: 'attention', message })
}
