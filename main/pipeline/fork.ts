// What working from a fork asks of a change before it ships.
import { parseAddress } from '../git/address'
import type { Git } from '../git/git'
import { freshBase, remoteTip, routeOf } from '../git/remote'
import type { GitHub } from '../github/client'
import { fullNameOf } from '../github/route'
import type { Fork } from '../store/change-record'
import { notify } from '../workers/workbench'
import type { ChangeRun } from './change-run'

export const forkNotice = (fork: Fork, remote: string | null): string =>
  `Its branch goes to the fork ${fullNameOf(fork)}, and its pull request to ${remote}.`

/** Throws unless a branch can be pushed to where `remote`'s pull requests are opened from. */
export async function checkPushable(git: Git, remote: string, github: GitHub): Promise<void> {
  const [route, pushUrl] = await Promise.all([
    routeOf(git),
    git.lookUp(['config', '--get', `remote.${remote}.pushurl`]),
  ])
  if (route?.fork && route.remote === remote) return github.checkPushAccess(route.fork)
  const pushed = pushUrl && parseAddress(pushUrl)
  if (!pushed || fullNameOf(pushed).toLowerCase() === github.fullName.toLowerCase()) return github.checkPushAccess()
  throw new Error(
    `${remote} fetches from ${github.fullName} and pushes to ${fullNameOf(pushed)}. ` +
      `Unset remote.${remote}.pushurl, and give that address a remote of its own with "git remote add fork ADDRESS".`,
  )
}

/** A change that has pushed nothing takes up a fork that has been added since it began. */
export async function takeUpFork(run: ChangeRun): Promise<void> {
  const { repository, record, signal } = run
  const { git } = repository
  const { remote, fork, shipped, pullNumber, adopted, tracked, branch, base } = record.data
  // A linked branch is in the repository.
  if (!remote || fork || tracked || shipped || pullNumber !== null) return
  const route = await routeOf(git)
  if (!route?.fork) return
  // Adopted work that is already on the remote stays there.
  if (adopted && (await remoteTip(git, remote, branch, signal))) return
  // `gh repo fork` gives the fork the name `origin`. The change goes upstream if that is where its base is from.
  if (route.remote !== remote && !(await git.isAncestor(base, (await freshBase(repository, signal)).commit))) return
  record.set(route)
  notify(run, forkNotice(route.fork, route.remote))
}
