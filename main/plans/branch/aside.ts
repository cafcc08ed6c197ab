// Unreviewed work that may not go on the linked branch goes to a ref of its own, until the branch has caught up.
import { messageOf } from '../../../contract/errors'
import type { CommitOrder } from '../../git/commit'
import { pushToRef, remoteRef, remoteRefs, remoteTip } from '../../git/remote'
import { snapshotRefs } from '../../git/worktree'
import type { ChangeRun } from '../../pipeline/change-run'
import { requireKnownGitSettings } from '../../pipeline/git-watch'
import { pushUnreviewed } from '../../pipeline/publish'

const DIGEST_CHARS = 12

interface Place {
  remote: string
  issue: number
  /** Of the work. A ref is named by it, so that the same work goes once and nothing needs force. */
  digest: string
}

const refsOf = (issue: number): string => `refs/slipway/unreviewed/${issue}-`

const refOf = ({ issue, digest }: Place): string => refsOf(issue) + digest.slice(0, DIGEST_CHARS)

/** Stays among the change's snapshots when the remote's ref has gone. */
const copyOf = ({ work }: ChangeRun, commit: string): string => `${snapshotRefs(work)}/aside-${commit}`

/** Returns the ref. */
export async function setAside(
  run: ChangeRun,
  place: Place,
  order: Pick<CommitOrder, 'changes' | 'message'>,
  held: Set<string>,
): Promise<string> {
  const { git } = run.repository
  const ref = refOf(place)
  if (await remoteRef(git, place.remote, ref, run.signal)) return ref
  const commit = await pushUnreviewed(run, order, held, ref)
  await git.run(['update-ref', copyOf(run, commit), commit])
  return ref
}

/** Whether this very worktree set it aside, and has pushed other code to the branch since. */
async function isOutgrown(
  run: ChangeRun,
  commit: string,
  digestAt: (commit: string) => Promise<string>,
): Promise<boolean> {
  if (!(await run.repository.git.commitOf(copyOf(run, commit)))) return false
  return (await digestAt(`${commit}^`)) !== (await digestAt(run.record.data.tip))
}

/**
 * For a worktree that has no work but what its branch has. Whatever another machine set aside stays, unless the branch
 * has exactly that. A failure holds nothing up, and the next run tries again.
 */
export async function clearAside(
  run: ChangeRun,
  place: Place,
  digestAt: (commit: string) => Promise<string>,
): Promise<void> {
  const { record, worktree, pane, signal } = run
  const { branch, tip } = record.data
  const { remote, issue } = place
  try {
    for (const [ref, commit] of await remoteRefs(worktree.git, remote, `${refsOf(issue)}*`, signal)) {
      if (ref !== refOf(place) && !(await isOutgrown(run, commit, digestAt))) continue
      if ((await remoteTip(worktree.git, remote, branch, signal)) !== tip) return
      await requireKnownGitSettings(run)
      await pushToRef(worktree.git, remote, '', ref, signal)
      pane.say(`Deleted ${ref} from ${remote}, since ${branch} has caught up with it`)
    }
  } catch (error) {
    pane.say(
      `Earlier unreviewed work may still be under ${refsOf(issue)}* on ${remote}. ${messageOf(error)}`,
      'warning',
    )
  }
}
