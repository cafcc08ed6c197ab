import type { PullCheck, PullStanding } from '../../contract/pull'
import { oneLine } from '../../contract/words'
import type { GitHub } from './client'
import { PAGE_SIZE } from './conditional'
import { GitHubFailure } from './failures'
import { withoutReplaced } from './replaced-runs'

const DETAIL_CHARS = 200
const WORST_FIRST: PullCheck['state'][] = ['failed', 'pending', 'passed', 'skipped']
// Any other ending, such as `cancelled` or `timed_out`, is a failure.
const STATES: Record<string, PullCheck['state']> = {
  success: 'passed',
  pending: 'pending',
  neutral: 'skipped',
  skipped: 'skipped',
}

/** GitHub has two kinds of check, and a repository can use both: check runs, and the older commit statuses. */
export async function readChecks(
  github: GitHub,
  ref: string,
): Promise<Pick<PullStanding, 'checks' | 'hasHiddenChecks'>> {
  const unlessHidden = (read: typeof checkRuns): Promise<PullCheck[] | null> =>
    github
      .ask('reading the checks', () => read(github, ref))
      .catch((error: unknown) => {
        // A fine-grained token needs a permission of its own for each kind.
        if (error instanceof GitHubFailure && /not accessible/i.test(error.said)) return null
        throw error
      })
  const kinds = [await unlessHidden(checkRuns), await unlessHidden(statuses)]
  const checks = kinds
    .flatMap((kind) => kind ?? [])
    .sort((a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state) || a.name.localeCompare(b.name))
  return { checks, hasHiddenChecks: kinds.includes(null) }
}

async function checkRuns(github: GitHub, ref: string): Promise<PullCheck[]> {
  const { octokit, names } = github
  const runs = await octokit.paginate(octokit.checks.listForRef, { ...names, ref, per_page: PAGE_SIZE })
  return (await withoutReplaced(github, ref, runs)).map(({ name, status, conclusion, output, html_url }) => ({
    name,
    state: status === 'completed' ? (STATES[conclusion ?? ''] ?? 'failed') : 'pending',
    detail: oneLine(output.title || (conclusion ?? status).replaceAll('_', ' '), DETAIL_CHARS),
    url: html_url,
  }))
}

async function statuses({ octokit, names }: GitHub, ref: string): Promise<PullCheck[]> {
  const query = { ...names, ref, per_page: PAGE_SIZE }
  const newestFirst = await octokit.paginate(octokit.repos.listCommitStatusesForRef, query)
  const latest = new Map(newestFirst.reverse().map((status) => [status.context, status]))
  return [...latest.values()].map(({ context, state, description, target_url }) => ({
    name: context,
    state: STATES[state] ?? 'failed',
    detail: oneLine(description || state, DETAIL_CHARS),
    url: target_url,
  }))
}
