// A clone may hold only some branches, and only their last commits. These fetch what a question about history needs.
import { messageOf } from '../../contract/errors'
import { fetchBranch, fetchHistory, remoteOf, remoteTip } from './remote'
import type { Repository } from './repository'
import { shallowEdge } from './shallow'

/** Most branches fork within the first step. */
const DEEPENINGS = ['--deepen=200', '--unshallow']

/** With a cut on either side, git finds no shared ancestor, or one that is too old and puts others' work in the diff. */
async function cutsBetween(repository: Repository, one: string, other: string): Promise<string[]> {
  const edge = new Set(shallowEdge(repository))
  if (edge.size === 0) return []
  return (await repository.git.text(['rev-list', `${one}...${other}`, '--'])).split('\n').filter((id) => edge.has(id))
}

/** Where two commits forked, deepening a shallow clone to find out. Null when their histories really are unrelated. */
export async function forkPoint(
  repository: Repository,
  one: string,
  other: string,
  signal?: AbortSignal,
): Promise<string | null> {
  const { git } = repository
  const cause = 'This clone is shallow, and lacks the history that shows where the branch began.'
  for (const how of [...DEEPENINGS, null]) {
    const cuts = await cutsBetween(repository, one, other)
    if (cuts.length === 0) break
    const remote = await remoteOf(git)
    if (!remote || !how) throw new Error(`${cause} No remote supplies it. Use a full clone.`)
    await repository
      .inTurn(async () => {
        // Whoever had the turn before may have fetched it all, and git refuses to unshallow twice.
        if (shallowEdge(repository).length > 0) await fetchHistory(git, remote, how, cuts, signal)
      })
      .catch((error: unknown) => {
        signal?.throwIfAborted()
        throw new Error(`${cause} "git fetch --unshallow" gets it.\n${messageOf(error)}`, { cause: error })
      })
  }
  return git.lookUp(['merge-base', one, other])
}

/** The commit that a person means by a name: a local one, or the remote's branch, fetched if this clone lacks it. */
export async function findBranch(repository: Repository, name: string, signal?: AbortSignal): Promise<string | null> {
  const { git } = repository
  // Left to itself, git would prefer a tag of the same name.
  const local = (await git.commitOf(`refs/heads/${name}`)) ?? (await git.commitOf(name))
  const remote = local ? null : await remoteOf(git)
  if (!remote) return local
  const branch = name.startsWith(`${remote}/`) ? name.slice(remote.length + 1) : name
  const tracked = await git.commitOf(`refs/remotes/${remote}/${branch}`)
  if (tracked || !(await remoteTip(git, remote, branch, signal))) return tracked
  return repository.inTurn(() => fetchBranch(git, remote, branch, signal))
}
