// Reads and writes the plan where it lives: in the issue's body, or in one comment.
import { randomUUID } from 'node:crypto'
import { LIMITS } from '../../../contract/limits'
import { intakeTitle, readIntake } from '../../changes/intake'
import { GitHubFailure } from '../../github/failures'
import {
  editIssueComment,
  ensureIssue,
  ensureIssueComment,
  hiddenId,
  type Issue,
  listIssueComments,
  writeIssueBody,
} from '../../github/issues'
import type { ChangeRun } from '../../pipeline/change-run'
import { track } from '../../store/tracking'
import { TITLE_CHARS } from '../body/check'
import { isPlanText, parseBody } from '../body/parse'
import { PLAN_ISSUE_FILE } from '../document'
import { planIn } from '../home'
import { publicTitle } from '../outgoing/title'
import type { Reach } from '../reach'
import { readWorkable, trackingOf } from './connection'

export interface Seen {
  issue: Issue
  /** What stands in the plan's place, as it was saved. Null where nothing does. */
  text: string | null
  /** Slipway wrote its Blocked line, though a crash may have kept that out of the base for merging. */
  hasOwnBlock: boolean
}

export async function look(run: ChangeRun, reach: Reach, number: number): Promise<Seen> {
  const issue = await readWorkable(reach, run.record.data, number)
  const text = trackingOf(run).home === 'body' ? issue.body : await readComment(run, reach, issue)
  const hasOwnBlock = trackingOf(run).sentBlocks.some((reason) => text !== null && parseBody(text).blocked === reason)
  return { issue, text: text?.trim() ? text : null, hasOwnBlock }
}

async function readComment(run: ChangeRun, { github }: Reach, issue: Issue): Promise<string | null> {
  const { commentId, agreed, sending } = trackingOf(run)
  if (commentId !== null) {
    try {
      const { data } = await github.ask("reading the plan's comment", () =>
        github.octokit.issues.getComment({ ...github.names, comment_id: commentId }),
      )
      return data.body ?? ''
    } catch (error) {
      if (!(error instanceof GitHubFailure && error.status === 404)) throw error
      track(run, { commentId: null })
    }
  } else if (agreed === null && sending === null) return null
  const found = planIn({ ...issue, body: '' }, await listIssueComments(github, issue.number))
  if (found) track(run, { commentId: found.commentId })
  return found?.text ?? null
}

function requireRoom({ changeFolder }: ChangeRun, text: string, mark = ''): void {
  const length = text.length + mark.length
  if (length <= LIMITS.planChars) return
  throw new Error(
    `The plan has grown to ${length} characters, and GitHub takes ${LIMITS.planChars} at most, so the issue is behind.\n` +
      `Shorten ${PLAN_ISSUE_FILE} in ${changeFolder}, or split the work into two plans. Then continue.`,
  )
}

/** Returns false, with nothing written, if the plan's place has changed since it was `seen`. */
export async function replace(run: ChangeRun, reach: Reach, seen: Seen, text: string): Promise<boolean> {
  const { github } = reach
  const { number } = seen.issue
  requireRoom(run, text)
  if ((await look(run, reach, number)).text !== seen.text) return false
  // Words that are no plan are someone's own, whenever they were written.
  if (trackingOf(run).home === 'body' && seen.text !== null && !isPlanText(seen.text)) track(run, { home: 'comment' })

  const { home, commentId, sentBlocks } = trackingOf(run)
  const { blocked } = parseBody(text)
  const isNewBlock = blocked !== null && (seen.text === null || parseBody(seen.text).blocked !== blocked)
  if (isNewBlock) track(run, { sentBlocks: [...sentBlocks, blocked] })
  if (home === 'body') await writeIssueBody(github, number, text)
  else if (commentId !== null) await editIssueComment(github, commentId, text)
  else {
    const mark = hiddenId('plan')
    requireRoom(run, text, `\n${mark}`)
    track(run, { commentId: (await ensureIssueComment(github, number, { body: text, mark })).id })
  }
  return true
}

/** Every attempt sends what the first one did, so whichever of them went through, the base for merging is known. */
export async function openIssue(run: ChangeRun, { github }: Reach, plan: string): Promise<number> {
  const earlier = trackingOf(run)
  const opening = earlier.opening ?? { id: randomUUID(), at: new Date().toISOString(), text: plan }
  const mark = hiddenId(opening.id)
  requireRoom(run, opening.text, `\n${mark}`)
  track(run, { opening })
  const title = publicTitle(run, intakeTitle(readIntake(run.changeFolder) ?? '') ?? '', TITLE_CHARS)
  const { number, url } = await ensureIssue(github, {
    title: title || run.work.slice(0, TITLE_CHARS),
    body: opening.text,
    mark,
    labels: ['plan', 'plan:planned'],
    since: opening.at,
  })
  track(run, { number, url, home: 'body', agreed: opening.text, opening: null })
  run.pane.say(`The plan is published: ${url}`, 'good')
  return number
}
