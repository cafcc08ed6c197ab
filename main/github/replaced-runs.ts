// A workflow can run twice for one commit, as after an edit of the title. GitHub goes on listing the first run's checks.
import type { GitHub } from './client'
import { PAGE_SIZE } from './conditional'
import { unlessRefused } from './failures'

interface CheckRun {
  name: string
  conclusion: string | null
  check_suite: { id: number } | null
}

const REPLACEABLE = ['failure', 'timed_out', 'cancelled']

/** A name does not tell: two workflows may each have a `build`. So a token that may not read Actions sees them all. */
export async function withoutReplaced<Run extends CheckRun>(
  github: GitHub,
  commit: string,
  checks: Run[],
): Promise<Run[]> {
  const hasFailed = ({ conclusion }: Run): boolean => REPLACEABLE.includes(conclusion ?? '')
  if (!checks.some(hasFailed) || new Set(checks.map(({ check_suite }) => check_suite?.id)).size < 2) return checks
  const { octokit, names } = github
  const query = { ...names, head_sha: commit, per_page: PAGE_SIZE }
  const runs = await unlessRefused(
    github.ask('reading the workflow runs', () => octokit.paginate(octokit.actions.listWorkflowRunsForRepo, query)),
  )
  const bySuite = new Map(runs?.map((run) => [run.check_suite_id ?? NaN, run]))

  function replaces(later: Run, failed: Run): boolean {
    const [now, before] = [later, failed].map(({ check_suite }) => check_suite && bySuite.get(check_suite.id))
    // GitHub's own `dynamic` workflows, such as code scanning, run side by side under one id.
    if (!now || !before || now.event === 'dynamic' || later.conclusion === 'skipped') return false
    const isRerun = now.workflow_id === before.workflow_id && now.event === before.event && now.id > before.id
    // A job that was cancelled before its matrix was expanded has a name that no later one has.
    return isRerun && (later.name === failed.name || failed.conclusion === 'cancelled')
  }
  return checks.filter((check) => !hasFailed(check) || !checks.some((later) => replaces(later, check)))
}
