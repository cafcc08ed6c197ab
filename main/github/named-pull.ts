// The pull request that a person means by a number or an address.
import { UsageError } from '../../contract/errors'
import type { GitHub, reachGitHub } from './client'
import { howToSetToken } from './connection'
import { GitHubFailure } from './failures'

export type NamedPull = Awaited<ReturnType<GitHub['octokit']['pulls']['get']>>['data']
type Reached = Awaited<ReturnType<typeof reachGitHub>>

interface PullName {
  number: number
  /** The `/owner/name/pull/number` of an address. */
  path: string | null
}

/** Null for anything but `12`, `#12`, or a pull request's address, from whichever of its tabs. */
export function parsePullName(typed: string): PullName | null {
  const [, path = null, inAddress] = /^https?:\/\/[^/]+(\/[^/]+\/[^/]+\/pull\/(\d+))(?:[/?#]|$)/i.exec(typed) ?? []
  const number = Number(inAddress ?? /^#?(\d{1,9})$/.exec(typed)?.[1])
  return number > 0 ? { number, path } : null
}

export function clientForPulls(reached: Reached): GitHub {
  if (!reached) throw new Error('The remote is not on GitHub, so it has no pull requests. Name the branch instead.')
  if (!reached.client)
    throw new Error(`A pull request cannot be read without a GitHub token. ${howToSetToken(reached.repository)}`)
  return reached.client
}

export async function namedPull(reached: Reached, name: PullName, verb: 'Adopt' | 'Review'): Promise<NamedPull> {
  const github = clientForPulls(reached)
  if (name.path && !(await github.holds(name.path, 'pull')))
    throw new UsageError(
      `That pull request is not in ${github.fullName}. ${verb} it from a clone of its own repository.`,
    )
  return pullNumbered(github, name.number)
}

export async function pullNumbered(github: GitHub, number: number): Promise<NamedPull> {
  const { data } = await github
    .ask('reading the pull request', () => github.octokit.pulls.get({ ...github.names, pull_number: number }))
    .catch((cause: unknown) => {
      if (!(cause instanceof GitHubFailure && cause.status === 404)) throw cause
      throw new UsageError(`${github.fullName} has no pull request #${number} that the token can see.`, { cause })
    })
  return data
}
