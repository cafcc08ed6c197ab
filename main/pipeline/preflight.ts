import { isBefore } from '../../contract/stage-rules'
import type { Stage } from '../../contract/stages'
import { type Base, unpushedBase } from '../git/remote'
import type { Repository } from '../git/repository'
import { gitIdentity } from '../git/settings'
import { reachGitHub } from '../github/client'
import { checkMayOpenPulls } from '../github/pulls'
import { checkPushable } from './fork'

export const reachesShip = (until: Stage): boolean => !isBefore(until, 'ship')

/** Checks what ship will need before any job is paid for. Returns a warning if it can only do part of its work. */
export async function checkShipping({ git }: Repository, remote: string | null, base?: Base): Promise<string | null> {
  const [github] = await Promise.all([reachGitHub(git, remote), gitIdentity(git)])
  if (github && base?.isUnpushed) throw new Error(`${unpushedBase(base)} Then try again.`)
  if (remote && github?.client) await checkPushable(git, remote, github.client)
  if (base && github?.client) await checkMayOpenPulls(github.client, base.branch)
  return github && !github.client
    ? 'There is no GitHub token, so ship will push and give you a link to open the pull request.'
    : null
}
