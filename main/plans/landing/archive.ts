// Archiving a plan verifies that it has landed, and takes its phase labels off. It never merges or closes anything.
import { setTimeout as sleep } from 'node:timers/promises'
import { isPhaseLabel } from '../../../contract/plan-words'
import { shortCommit } from '../../../contract/pull-rules'
import { type ClosingPull, referringPulls } from '../../github/closers'
import { changeLabels, type Issue, readIssue } from '../../github/issues'
import { requireOwned } from '../reach'
import { statusOf } from '../status'
import { hasLanded, holdsCodeOf, provingPulls, type ArchiveSite } from './proof'
import { requireFinalAndPassed } from './readiness'

// GitHub closes an issue a moment after the merge, and "merge, then archive" is quicker than that.
const CLOSING_TAKES_MS = 15_000
const BETWEEN_LOOKS_MS = 1000

const refusal = ({ number }: Issue, why: string): Error => new Error(`Issue #${number} is not archived. ${why}`)

async function requireClosed({ reach, signal }: ArchiveSite, open: Issue): Promise<Issue> {
  const { number, url } = open
  const pulls = await referringPulls(reach.github, number, 'linked')
  const merged = pulls.findLast((pull) => hasLanded(reach, pull))
  if (!merged) {
    const pull = pulls.find(({ state }) => state === 'OPEN')
    const next = pull ? `Merge ${pull.url} first.` : 'It is archived once a merged pull request has closed it.'
    throw refusal(open, `It is still open. ${next}\nTo give it up instead: slipway plan retire ${number}`)
  }
  const sinceMerge = Math.max(0, Date.now() - Date.parse(merged.mergedAt ?? ''))
  const deadline = performance.now() + CLOSING_TAKES_MS - sinceMerge
  while (performance.now() < deadline) {
    await sleep(BETWEEN_LOOKS_MS, undefined, { signal })
    const issue = await readIssue(reach.github, number)
    if (issue.state === 'closed') return issue
  }
  const cause =
    open.stateReason === 'reopened' ? 'It was reopened.' : 'The repository may have auto-close switched off.'
  throw refusal(
    open,
    `It is still open, although #${merged.number} is merged. ${cause}\nIf the work is complete, close it as completed at ${url}, then archive again.`,
  )
}

async function requireProof(site: ArchiveSite, issue: Issue, change: string | null): Promise<ClosingPull> {
  const refuse = (why: string): Error => refusal(issue, why)
  const advice = 'Have the merged code reviewed, and its record posted by the owner. Then archive again.'
  const pass = await requireFinalAndPassed(site.reach.github, issue, refuse, advice)
  let other: ClosingPull | undefined
  for await (const pull of provingPulls(site.reach, issue.number, pass.saw !== null)) {
    if (pass.saw === null || (pull.number !== other?.number && (await holdsCodeOf(site, pull, pass, change))))
      return pull
    other = pull
  }
  if (other)
    throw refuse(
      `#${other.number} was merged at ${shortCommit(other.headRefOid)}, which is not the code that passed review.\n${advice}`,
    )
  throw refuse(
    `No pull request that was merged into ${site.reach.defaultBranch} closed it, and a push or a close by hand proves nothing.\n` +
      `Reopen it, and merge a pull request that says "Closes #${issue.number}".`,
  )
}

/** Safe to repeat, since no proof rests on the labels. `change` is the one that the issue tracks here. */
export async function archivePlan(
  site: ArchiveSite,
  found: Issue,
  change: string | null,
): Promise<{ issue: Issue; pull: ClosingPull }> {
  const { github, login } = site.reach
  requireOwned(found, login)
  if (found.assignees.length === 0)
    throw refusal(
      found,
      `Nobody is assigned, so no review record counts. Assign ${login} at ${found.url}, then archive again.`,
    )
  const issue = found.state === 'open' ? await requireClosed(site, found) : found
  const status = statusOf(issue)
  if (status !== 'finished')
    throw refusal(
      issue,
      `It is ${status}, and only a plan that was closed as completed is archived. If it was, correct that at ${issue.url}`,
    )
  const pull = await requireProof(site, issue, change)
  const remove = issue.labels.filter(isPhaseLabel)
  return { issue: await changeLabels(github, issue, { remove }), pull }
}
