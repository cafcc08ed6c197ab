// Asking Copilot for a review, and seeing whether it has come.
import type { GitHub } from './client'
import { COPILOT_REVIEWER, isCopilot } from './commenters'
import { GitHubFailure } from './failures'
import { listReviews } from './pulls'

export async function countCopilotReviews(github: GitHub, pull: number): Promise<number> {
  const reviews = await listReviews(github, pull)
  return reviews.filter(({ state, user }) => state !== 'PENDING' && isCopilot(user?.login ?? '')).length
}

/** Null once GitHub has taken the request, and otherwise why it has not. `earlier` counts Copilot's reviews so far. */
export async function requestCopilot(github: GitHub, pull: number, earlier: number): Promise<string | null> {
  const { octokit } = github
  const doing = 'asking Copilot for a review'
  const target = { ...github.names, pull_number: pull }
  // Over REST, since GraphQL's list of review requests leaves bots out.
  const isTaken = async (): Promise<true | undefined> => {
    const { data } = await octokit.pulls.listRequestedReviewers(target)
    const isListed = data.users.some(({ login }) => isCopilot(login))
    return isListed || (await countCopilotReviews(github, pull)) > earlier || undefined
  }
  try {
    await github.ensure<unknown>(doing, isTaken, (options) =>
      octokit.pulls.requestReviewers({ ...target, reviewers: [COPILOT_REVIEWER], ...options }),
    )
    // Where nobody has a seat, GitHub can report success and ask no one.
    return (await github.ask(doing, isTaken)) ? null : 'GitHub did not add it to the reviewers.'
  } catch (error) {
    if (!(error instanceof GitHubFailure) || error.isRateLimit) throw error
    return `GitHub said: ${error.said}`
  }
}
