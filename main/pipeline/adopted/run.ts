// Where the run of an adopted change differs from any other. Each of these does nothing for a change that is not one.
import { NeedsPerson } from '../../../contract/errors'
import { shortCommit } from '../../../contract/pull-rules'
import { isSettled } from '../../../contract/stages'
import { listSome, shellWord } from '../../../contract/words'
import { checkoutOf, headOf, strangersWork } from '../../adopt/branch'
import { isThinPlan } from '../../adopt/documents'
import { readPlan } from '../../changes/plan'
import { readStatus } from '../../changes/status'
import { forkPoint } from '../../git/history'
import { type Base, fetchBranch, freshBase } from '../../git/remote'
import type { TreeChange } from '../../git/trees'
import type { PullRequest } from '../../github/pulls'
import type { Adoption } from '../../store/adoption'
import { ofKinds, restate } from '../../workers/workbench'
import { bringInOnRecord, recordBroughtIn } from '../bring-in'
import { type ChangeRun, requireApproval } from '../change-run'
import type { LoopName } from '../repair-loop'
import { adoptIntake } from './intake'

/** At the start of a run, and so before `setup`. */
export async function settleAdoption(run: ChangeRun): Promise<void> {
  const { adopted } = run.record.data
  if (!adopted) return
  const { progress } = readStatus(run.changeFolder)
  if (isSettled(progress.intake)) return followBranch(run, adopted)
  await adoptIntake(run, adopted)
  await followBranch(run, adopted)
}

/** The branch that the change goes into, freshly fetched. An adopted pull request may name any. */
export async function freshTarget({ record, repository, signal }: ChangeRun): Promise<Pick<Base, 'branch' | 'commit'>> {
  const { adopted, remote, defaultBranch: branch } = record.data
  if (!adopted?.pull || !remote) return freshBase(repository, signal, remote)
  return { branch, commit: await repository.inTurn(() => fetchBranch(repository.git, remote, branch, signal)) }
}

/** Until Slipway commits to it, the branch is the person's: they fix findings there, and may amend or rebase. */
async function followBranch(run: ChangeRun, adopted: Adoption): Promise<void> {
  const { record, repository, signal } = run
  const { remote, fork, branch, tip, unpushed, shipped } = record.data
  if (tip !== adopted.head || shipped) return
  const head = await headOf(repository, fork?.remote ?? remote, branch, signal)
  if (!head || head.commit === tip || head.commit === unpushed) return

  const base = (await forkPoint(repository, (await freshTarget(run)).commit, head.commit, signal)) ?? record.data.base
  const strangers = await strangersWork(repository.git, head, [tip, base])
  const message = `${branch} has new commits that may not be yours. Approve to bring them in, run them and review them.`
  requireApproval(run, message, strangers ? [strangers] : [])

  const conflicted = await bringInOnRecord(run, { from: tip, to: head.commit, head: head.commit })
  const moved = { tip: head.commit, base, unpushed: null, hydrateOwed: true }
  recordBroughtIn(run, { ...moved, adopted: { ...adopted, head: head.commit } })
  run.pane.say(`${branch} has moved to ${shortCommit(head.commit)}, and the change has followed it.`)
  if (conflicted.length === 0) return
  const advice = `Resolve the markers in ${listSome(conflicted)}, then continue.`
  throw new NeedsPerson({ kind: 'attention', message: `The new commits conflict with the work here. ${advice}` })
}

/** No agent edits a person's own work unasked. A repair that they have chosen is already on the record. */
export function requireLeaveToRepair({ record, isRepairAsked }: ChangeRun, loop: LoopName): void {
  const { adopted, repair, branch, shipped } = record.data
  if (!adopted || adopted.mayRepair || repair || isRepairAsked) return
  const message =
    loop === 'review'
      ? `Review failed. The work is adopted, so nothing was edited. Commit your fixes to ${branch} and continue, or choose a repair.`
      : `The ${shipped === 'local' ? 'merge' : 'pull request'} needs a repair. The work is adopted, so no agent edits it until you choose one.`
  throw new NeedsPerson({ kind: 'rework', message })
}

/**
 * A plan that was written after the code proves nothing about it. This holds for a change that fab-kit adopted, too, and
 * one whose apply a person has skipped may have no plan at all.
 */
export function isReviewedByDiffAlone({ record, changeFolder }: ChangeRun): boolean {
  const plan = readPlan(changeFolder)
  const isByHand = readStatus(changeFolder).progress.apply === 'skipped'
  return plan ? isThinPlan(plan) && (record.data.adopted !== null || isByHand) : isByHand
}

/** `open` is the pull request that ship has found for the branch. */
export function requireAdoptedPull({ record }: ChangeRun, open: PullRequest | null | undefined): void {
  const pull = record.data.adopted?.pull
  if (!pull || open?.number === pull.number) return
  throw new Error(
    `${pull.url} is closed, or cannot be read without a GitHub token, ` +
      'and Slipway opens no second pull request for adopted work. Put that right, then continue.',
  )
}

/** Keeping Slipway's records out of a pull request must not take out the memory that the person wrote there. */
export async function recordsOfTheirOwn(run: ChangeRun): Promise<TreeChange[]> {
  const { adopted, tip } = run.record.data
  if (!adopted || run.settings.slipway.commit_records) return []
  return ofKinds(run, await run.worktree.changesIn(tip), 'memory')
}

/** After a push. The local branch follows, unless that would change the files that a person is working on. */
export async function advanceAdoptedBranch(run: ChangeRun, commit: string): Promise<void> {
  const { record, repository, work } = run
  const { adopted, branch } = record.data
  const local = adopted && (await repository.git.commitOf(`refs/heads/${branch}`))
  if (!local || local === commit) return restate(run, 'own-branch')
  const canMove = !(await checkoutOf(repository, branch)) && (await repository.git.isAncestor(local, commit))
  // Git also refuses a branch that is in the middle of a rebase.
  const moved = canMove && (await repository.git.run(['branch', '--force', '--', branch, commit], { expect: [128] }))
  const isLeft = !moved || moved.exitCode !== 0
  restate(
    run,
    'own-branch',
    isLeft && `Your own ${branch} was left as it is. To catch up, run "git merge ${shellWord(work)}" on it.`,
  )
}
