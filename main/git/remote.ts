import { once } from 'node:events'
import { count, shellWord } from '../../contract/words'
import { findRoute, type Route } from '../github/route'
import type { Fork } from '../store/change-record'
import { type Git, GitFailure } from './git'
import { anchorsOf } from './relative-remote'
import { branchOf, type Repository } from './repository'
import { sshAdvice } from './ssh'

export interface Base {
  remote: string | null
  /** Where a new change's branch goes, if not to `remote`. */
  fork?: Fork | null
  branch: string
  commit: string
  notices: string[]
  /** There is a remote, and it lacks the branch. */
  isUnpushed?: boolean
}

/** GitHub would make the first branch that is pushed its default, and have nothing to open a pull request against. */
export const unpushedBase = ({ remote, branch }: Base): string =>
  `${remote} has no ${branch} for a pull request to go into. Run "git push ${shellWord(remote ?? '')} ${shellWord(branch)}".`

const USUAL_DEFAULTS = ['main', 'master', 'trunk']
// Without the empty map, a mirror's own refspec would move its local branch too. FETCH_HEAD is the person's: their
// `git pull` may be about to read it. Git's upkeep can run a program, and a fetch comes before any trust.
const FETCH = [
  ...['fetch', '--no-tags', '--verbose', '--progress', '--refmap='],
  ...['--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-gc'],
]
const READING = { silenceMinutes: 2 }
// Long enough for a pre-push hook that runs a quiet test suite.
const PUSHING = { silenceMinutes: 30 }

/** With `origin` first. */
export async function remotesOf(git: Git): Promise<string[]> {
  const remotes = (await git.text(['remote'])).split('\n').filter(Boolean)
  return remotes.sort((a, b) => Number(b === 'origin') - Number(a === 'origin'))
}

export const remoteOf = async (git: Git): Promise<string | null> => (await remotesOf(git))[0] ?? null

export async function routeOf(git: Git): Promise<Route | null> {
  const [own, ...others] = await remotesOf(git)
  return own ? findRoute(git, own, others) : null
}

const waitingFetches = new WeakMap<Repository, Map<string | null, Promise<Base>>>()

/**
 * The default branch, freshly fetched. Callers who arrive before the fetch has begun share it. A change that has begun
 * names its `remote`, and so stays with it whatever remotes are added.
 */
export function freshBase(repository: Repository, signal?: AbortSignal, remote: string | null = null): Promise<Base> {
  const waiting = waitingFetches.get(repository) ?? new Map<string | null, Promise<Base>>()
  waitingFetches.set(repository, waiting)
  let fetch = waiting.get(remote)
  if (!fetch) {
    // The slot must be filled before the task can empty it, and an idle queue starts its task at once.
    fetch = Promise.resolve().then(() =>
      repository.inTurn(() => {
        waiting.delete(remote)
        return fetchBase(repository, remote)
      }),
    )
    waiting.set(remote, fetch)
  }
  // A caller who is stopped leaves, and the fetch goes on for the others.
  const stopped = signal && once(signal, 'abort').then(() => Promise.reject(signal.reason as Error))
  return stopped ? Promise.race([fetch, stopped]) : fetch
}

async function fetchBase(repository: Repository, known: string | null): Promise<Base> {
  const { git } = repository
  const isKept = known !== null && (await remotesOf(git)).includes(known)
  const { remote = null, fork } = isKept ? { remote: known, fork: null } : ((await routeOf(git)) ?? {})
  const head = remote && (await remoteHead(repository, remote))
  if (!remote || !head) {
    const local = await localDefault(repository)
    const commit = await git.text(['rev-parse', `refs/heads/${local}`])
    return {
      remote,
      branch: local,
      commit,
      isUnpushed: remote !== null,
      notices: remote ? [`${remote} has no ${local} yet, so the local one is the base.`] : [],
    }
  }

  const { branch, tip } = head
  const isFetched = tip === (await git.commitOf(`refs/remotes/${remote}/${branch}`))
  const commit = isFetched ? tip : await fetchBranch(git, remote, branch)
  const ahead = Number(
    await git.text(['rev-list', '--count', '--ignore-missing', `refs/heads/${branch}`, `^${commit}`]),
  )
  const notice = `Your ${branch} is ${count(ahead, 'commit')} ahead of ${remote}/${branch}. This change starts without that work.`
  return { remote, fork, branch, commit, notices: ahead > 0 ? [notice] : [] }
}

export async function fetchBranch(git: Git, remote: string, branch: string, signal?: AbortSignal): Promise<string> {
  const tracking = `refs/remotes/${remote}/${branch}`
  await reach(git, remote, [...FETCH, '--', remote, `+refs/heads/${branch}:${tracking}`], signal)
  return git.text(['rev-parse', tracking])
}

/** GitHub keeps every pull request's head in the repository that it goes into, whichever fork it comes from. */
export async function fetchPull(git: Git, remote: string, number: number, signal?: AbortSignal): Promise<string> {
  const tracking = `refs/slipway/pulls/${number}`
  await reach(git, remote, [...FETCH, '--', remote, `+refs/pull/${number}/head:${tracking}`], signal)
  return git.text(['rev-parse', tracking])
}

export async function remoteBranches(git: Git, remote: string): Promise<string[]> {
  const refs = refsIn(await reach(git, remote, ['ls-remote', '--heads', '--', remote]))
  return [...refs.keys()].map(branchOf)
}

/** Extends a shallow clone behind these commits. They are named, since the branch that was cloned may be gone. */
export async function fetchHistory(
  git: Git,
  remote: string,
  how: string,
  commits: string[],
  signal?: AbortSignal,
): Promise<void> {
  await reach(git, remote, [...FETCH, how, '--stdin', '--', remote], signal, `${commits.join('\n')}\n`)
}

export const remoteTip = (git: Git, remote: string, branch: string, signal?: AbortSignal): Promise<string | null> =>
  remoteRef(git, remote, `refs/heads/${branch}`, signal)

export async function remoteRef(git: Git, remote: string, ref: string, signal?: AbortSignal): Promise<string | null> {
  return (await remoteRefs(git, remote, ref, signal)).get(ref) ?? null
}

/** Each ref's commit, by its full name. The pattern may have a `*`. */
export async function remoteRefs(
  git: Git,
  remote: string,
  pattern: string,
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  return refsIn(await reach(git, remote, ['ls-remote', '--', remote, pattern], signal))
}

/** A name may hold any of Unicode's spaces and line separators, which a pattern's `.` and `\S` would stop at. */
const refsIn = (listing: string): Map<string, string> =>
  new Map([...listing.matchAll(/(?<=^|\n)(\w+)\t([^\n]+)/g)].map(([, commit = '', name = '']) => [name, commit]))

export const remoteDefault = async (repository: Repository, remote: string): Promise<string | null> =>
  (await remoteHead(repository, remote))?.branch ?? null

/** Asks the remote, since `origin/HEAD` is missing in many clones and stale in some. */
async function remoteHead(repository: Repository, remote: string): Promise<{ branch: string; tip: string } | null> {
  const { git } = repository
  const head = await reach(git, remote, ['ls-remote', '--symref', '--', remote, 'HEAD'])
  const named = /^ref: refs\/heads\/([^\t]+)\tHEAD$/m.exec(head)?.[1]
  if (named) return { branch: named, tip: refsIn(head).get('HEAD') ?? '' }
  const local = await localDefault(repository)
  const tip = await remoteTip(git, remote, local)
  return tip ? { branch: local, tip } : null
}

export async function localDefault(repository: Repository): Promise<string> {
  const { git } = repository
  const branches = (await git.text(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'])).split('\n')
  const usual = USUAL_DEFAULTS.find((name) => branches.includes(name))
  if (usual) return usual
  const others = [await git.lookUp(['config', '--get', 'init.defaultBranch']), await repository.currentBranch()]
  const found = others.find((name) => name && branches.includes(name)) ?? (branches.length === 1 && branches[0])
  if (!found) throw new Error('There is no main, master or trunk, and HEAD is detached. Check out your default branch.')
  return found
}

async function reach(git: Git, remote: string, args: string[], signal?: AbortSignal, input?: string): Promise<string> {
  try {
    return await git.text(args, { network: READING, signal, input })
  } catch (cause) {
    if (!(cause instanceof GitFailure)) throw cause
    const advice = [
      sshAdvice(cause.output, remote),
      `Make "git fetch ${remote}" work without a prompt, then try again.`,
    ]
    throw new Error([cause.message, ...advice].filter(Boolean).join('\n'), { cause })
  }
}

export const pushCommit = (
  git: Git,
  remote: string,
  commit: string,
  branch: string,
  signal: AbortSignal,
): Promise<void> => pushToRef(git, remote, commit, `refs/heads/${branch}`, signal)

/** One commit to one ref: no force, no tags, and the repository's hooks run. With no commit, the ref is deleted. */
export async function pushToRef(
  git: Git,
  remote: string,
  commit: string,
  ref: string,
  signal: AbortSignal,
): Promise<void> {
  await git.run(['push', '--no-follow-tags', '--', remote, `${commit}:${ref}`], {
    // In a mirror, git would refuse to push one branch alone.
    config: [`remote.${remote}.mirror=false`, ...(await anchorsOf(git, remote))],
    network: PUSHING,
    signal,
  })
}
