import type { PullStanding } from '../../contract/pull'
import type { Fork } from '../store/change-record'
import type { GitHub } from './client'
import { PAGE_SIZE } from './conditional'
import { GitHubFailure } from './failures'

/** Where GitHub redirects the requests of a repository that has a new name. */
const BY_ID = /\/repositories\/\d+\/pulls\?/

export interface PullRequest {
  number: number
  url: string
  state: 'open' | 'closed' | 'merged'
  draft: boolean
}

interface RawPull {
  number: number
  html_url: string
  state: string
  merged_at: string | null
  draft?: boolean
}

const fromRaw = (pull: RawPull): PullRequest => ({
  number: pull.number,
  url: pull.html_url,
  state: pull.merged_at ? 'merged' : pull.state === 'open' ? 'open' : 'closed',
  draft: pull.draft ?? false,
})

/** NaN for anything but a pull request's address. */
export const pullNumberIn = (url = ''): number => Number(/\/pull\/(\d+)/.exec(url)?.[1])

/** The branch's open pull request, or else a merged one. One that was closed does not count. */
export async function findPull(github: GitHub, branch: string, fork?: Fork | null): Promise<PullRequest | undefined> {
  const { octokit, names, fullName } = github
  const query = { ...names, head: `${(fork ?? names).owner}:${branch}`, state: 'all', per_page: PAGE_SIZE } as const
  let hasMoved = false
  const found = await github.ask('looking for the pull request', () =>
    octokit.paginate(octokit.pulls.list, query, ({ url, data }) => {
      hasMoved ||= BY_ID.test(url)
      return data
    }),
  )
  // After a transfer GitHub redirects the request, and still looks for a branch of the old owner's.
  if (hasMoved && found.length === 0) {
    await github.readRepository()
    if (github.fullName !== fullName) return findPull(github, branch, fork)
  }
  const pulls = found.map(fromRaw)
  return pulls.find(({ state }) => state === 'open') ?? pulls.find(({ state }) => state === 'merged')
}

export async function ensurePull(
  github: GitHub,
  fields: { head: string; base: string; title: string; body: string },
  fork?: Fork | null,
): Promise<PullRequest> {
  // The owner alone does not tell a repository from its fork in the same organisation.
  const fromFork = fork && {
    head: `${fork.owner}:${fields.head}`,
    ...(fork.owner.toLowerCase() === github.names.owner.toLowerCase() && { head_repo: `${fork.owner}/${fork.repo}` }),
  }
  const open = (draft: boolean): Promise<PullRequest> =>
    github.ensure(
      'opening the pull request',
      () => findPull(github, fields.head, fork),
      async (options) =>
        fromRaw(
          (await github.octokit.pulls.create({ ...github.names, ...fields, ...fromFork, draft, ...options })).data,
        ),
    )
  try {
    return await open(true)
  } catch (error) {
    if (!(error instanceof GitHubFailure) || error.status !== 422) throw error
    if (/draft/i.test(error.said)) return open(false)
    const raced = await findPull(github, fields.head, fork)
    if (raced) return raced
    throw error
  }
}

export interface PullDetail extends PullRequest {
  awaitedReviewers: string[]
  conversationComments: number
  nodeId: string
  author: string | undefined
  head: string
  base: string
  mergeability: PullStanding['mergeability']
  /** The commit that its merge, squash or rebase left on the base. */
  mergeCommit: string | null
}

function mergeabilityOf(mergeable: boolean | null, state: string): PullStanding['mergeability'] {
  if (mergeable === false) return 'conflict'
  if (mergeable === null || state === 'unknown') return 'unknown'
  return state === 'behind' || state === 'blocked' ? state : 'clean'
}

export async function readPull(github: GitHub, number: number): Promise<PullDetail> {
  const { data } = await github.ask('reading the pull request', () =>
    github.octokit.pulls.get({ ...github.names, pull_number: number }),
  )
  const people = (data.requested_reviewers ?? []).map(({ login }) => login)
  const teams = (data.requested_teams ?? []).map(({ slug }) => slug)
  return {
    ...fromRaw(data),
    awaitedReviewers: [...people, ...teams],
    conversationComments: data.comments,
    nodeId: data.node_id,
    author: data.user?.login,
    head: data.head.sha,
    base: data.base.ref,
    mergeability: mergeabilityOf(data.mergeable, data.mergeable_state),
    mergeCommit: data.merged_at && data.merge_commit_sha,
  }
}

type RawReview = Awaited<ReturnType<GitHub['octokit']['pulls']['getReview']>>['data']

/** Oldest first. */
export function listReviews(github: GitHub, number: number): Promise<RawReview[]> {
  const { octokit, names } = github
  return github.ask('reading the reviews', () =>
    octokit.paginate(octokit.pulls.listReviews, { ...names, pull_number: number, per_page: PAGE_SIZE }),
  )
}

/** A branch cannot be merged into itself, so this opens nothing. */
export async function checkMayOpenPulls(github: GitHub, base: string): Promise<void> {
  if (!github.hasOwnPermissions) return
  await github.checkPermission('checking that the token may open a pull request', () =>
    github.octokit.pulls.create({ ...github.names, head: base, base, title: '' }),
  )
}

/** GitHub does this by itself only when the old base is deleted. */
export async function retargetPull(github: GitHub, number: number, base: string): Promise<void> {
  await github.ask("changing the pull request's base", () =>
    github.octokit.pulls.update({ ...github.names, pull_number: number, base }),
  )
}
