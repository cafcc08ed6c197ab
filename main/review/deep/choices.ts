// What the new-review screen has to offer.
import type { Output } from '../../../contract/calls'
import type { ReviewerChoice } from '../../../contract/deep-review'
import { messageOf } from '../../../contract/errors'
import { remoteBranches, remoteOf, routeOf } from '../../git/remote'
import type { Repository } from '../../git/repository'
import { reachGitHub } from '../../github/client'
import { clientForPulls } from '../../github/named-pull'
import { providersOf } from '../../settings/providers'
import { readSettings } from '../../settings/settings'
import { chooseReviewer, profilesUpTo } from './profiles'

/** The remote is asked for names alone. Whichever is chosen is fetched when it is pinned. */
export async function branchChoices({ git }: Repository): Promise<Output<'review.branches'>> {
  const remote = await remoteOf(git)
  const known = async (prefix: string): Promise<[string, string][]> => {
    const listing = await git.text(['for-each-ref', '--sort=-committerdate', '--format=%(refname) %(subject)', prefix])
    return [...listing.matchAll(/([^ \n]+) ([^\n]*)/g)].map(([, ref = '', subject = '']) => [
      ref.slice(prefix.length),
      subject,
    ])
  }
  const local = new Map(await known('refs/heads/'))
  const tracked = new Map(remote ? await known(`refs/remotes/${remote}/`) : [])
  tracked.delete('HEAD')
  let problem: string | null = null
  const listed = await Promise.resolve(remote ? remoteBranches(git, remote) : []).catch((error: unknown) => {
    problem = `${remote} could not be reached, so these are the branches that this clone knows. ${messageOf(error)}`
    return [...tracked.keys()]
  })
  const branches = [
    ...[...local].map(([name, about]) => ({ name, about })),
    ...listed.map((name) => ({ name: `${remote}/${name}`, about: tracked.get(name) ?? 'Not fetched yet' })),
  ]
  return { branches, at: new Date().toISOString(), problem }
}

export async function pullChoices({ git }: Repository): Promise<Output<'review.pulls'>> {
  const github = clientForPulls(await reachGitHub(git, (await routeOf(git))?.remote ?? null))
  const query = { ...github.names, state: 'open', per_page: 100 } as const
  const { data } = await github.ask('listing the pull requests', () => github.octokit.pulls.list(query))
  return data.map(({ number, title, user }) => ({ number, title, author: user?.login ?? null }))
}

export function reviewerChoices(repository: Repository, choice: ReviewerChoice): Output<'review.reviewers'> {
  const settings = readSettings(repository)
  const offered = { providers: providersOf(settings), budget: settings.slipway.budgets.change }
  try {
    const { reviewer } = chooseReviewer(settings, repository.env, { ...choice, profile: undefined })
    return { ...offered, reviewer, profiles: profilesUpTo(reviewer.profile), problem: null }
  } catch (error) {
    return { ...offered, reviewer: null, profiles: [], problem: messageOf(error) }
  }
}
