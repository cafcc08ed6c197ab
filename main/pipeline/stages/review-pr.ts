import { z } from 'zod'
import { NeedsPerson } from '../../../contract/errors'
import { shortCommit } from '../../../contract/pull-rules'
import { count, listSome, oneLine } from '../../../contract/words'
import { idOf } from '../../changes/names'
import { readStatus } from '../../changes/status'
import { moveStage, saveReviewPhase } from '../../changes/status-writer'
import { itemId } from '../../diff/comments'
import type { GitHub } from '../../github/client'
import { ensureReply, type OpenComment } from '../../github/comments'
import { asText } from '../../github/markdown'
import { type PullDetail, pullNumberIn, readPull } from '../../github/pulls'
import { memoryBrief } from '../../memory/topics'
import { requireGitHub } from '../../pulls/reading'
import { closeTroubles, openChecks } from '../../pulls/troubles'
import { annotatedDiff, takeInventory } from '../../review/inventory'
import { commentsToFix } from '../../store/change-record'
import { DISPOSITIONS, PullComment, type SortedComment } from '../../store/comments'
import { runJob } from '../../workers/job'
import { notify, restate } from '../../workers/workbench'
import { abandonMerge, requireNoMarkers } from '../base-merge'
import { type ChangeRun, limitRounds } from '../change-run'
import { awaitCopilot } from '../copilot-review'
import { outletOf } from '../outlet'
import { publishReviewed } from '../publish'
import { admitComments, newComments } from '../pull-comments'
import { dropFixes } from './rework'

const MOST_TRIAGES = 3
const REPLY_CHARS = 1500
const REPLY_OPENINGS = { fix: 'Fixed', defer: 'Deferred', skip: 'Skipped' }

export const TriageAnswer = z.object({
  comments: z.array(
    z.object({
      key: z.string(),
      disposition: z.enum(DISPOSITIONS),
      reply: z.string().default('').describe('For a fix, what will have changed. For a defer or a skip, why'),
    }),
  ),
})

export async function reachPull({
  repository,
  record,
  changeFolder,
  signal,
}: ChangeRun): Promise<{ github: GitHub; number: number }> {
  const github = await requireGitHub(repository.git, record.data.remote, signal)
  const number = record.data.pullNumber ?? pullNumberIn(readStatus(changeFolder).prs.at(-1))
  if (!number) throw new Error('This change has no pull request on record. Add its address to "prs" in .status.yaml.')
  return { github, number }
}

/** The pull request, or null once it is merged or closed, which finishes the stage. Null too if it has none. */
export async function finishIfClosed(run: ChangeRun): Promise<{ github: GitHub; pull: PullDetail } | null> {
  if (run.record.data.shipped === 'local') return null
  const { github, number } = await reachPull(run)
  const pull = await readPull(github, number)
  if (pull.state === 'open') return { github, pull }
  const unsent = commentsToFix(run.record.data).length > 0 ? ' Its last comments are left as they are.' : ''
  await abandonMerge(run)
  dropFixes(run)
  run.record.set({ merged: pull.state === 'merged', feedback: null })
  const notice = `Pull request #${number} is ${pull.state}.${unsent}`
  if (pull.state === 'merged') notify(run, notice)
  else restate(run, 'no-pull', notice)
  moveStage(run.changeFolder, 'finish', 'review-pr')
  return null
}

export async function triage(run: ChangeRun): Promise<void> {
  const { changeFolder, record, pane } = run
  // The repair of a local merge ends here, and leaves the status as ship did.
  if (record.data.shipped === 'local') {
    record.set({ recordsOwed: true })
    return moveStage(changeFolder, 'skip', 'review-pr')
  }
  pane.begin('Reading the pull request')
  const open = await finishIfClosed(run)
  if (!open) return
  const { number, awaitedReviewers } = open.pull

  const comments = admitComments(await newComments(open.github, open.pull, record.data, run.settings), record.data)
  if (comments.length === 0 && (await awaitCopilot(run, open.github, open.pull))) return
  if (comments.length === 0 && awaitedReviewers.length > 0) {
    const message = `#${number} waits for a review by ${listSome(awaitedReviewers)}. Continue once it is in.`
    throw new NeedsPerson({ kind: 'attention', message, awaitsReview: true })
  }
  if (comments.length === 0) {
    pane.say(`No comment on #${number} waits for an answer`, 'good')
    return moveStage(changeFolder, 'finish', 'review-pr')
  }

  saveReviewPhase(
    changeFolder,
    'received',
    comments.map(({ author }) => author),
  )
  limitRounds(
    run,
    'triage',
    MOST_TRIAGES,
    `New comments keep coming on #${number}, perhaps from a bot. Continue to go on answering.`,
  )
  saveReviewPhase(changeFolder, 'triaging')
  const sorted = [...record.data.comments, ...(await sortComments(run, comments))]
  if (commentsToFix({ comments: sorted }).length > 0) saveReviewPhase(changeFolder, 'fixing')
  record.set({ comments: sorted, feedback: commentsToFix({ comments: sorted }).length > 0 ? 'unresolved' : 'replying' })
}

async function sortComments(run: ChangeRun, open: OpenComment[]): Promise<SortedComment[]> {
  const { base, tip, sentence } = run.record.data
  const comments = open.map((comment) => PullComment.parse(comment))
  const { answer } = await runJob(run, {
    name: 'triage',
    role: 'doing',
    access: 'read',
    doing: `Sorting ${count(comments.length, 'comment')}`,
    attempt: comments,
    packet: { change: run.work, sentence, comments, memory: memoryBrief(run.worktree.path, run.changeFolder) },
    attachments: { 'changes.diff': annotatedDiff(await takeInventory(run.repository.git, base, tip)) },
    answer: TriageAnswer,
    check: ({ comments: sorted }) => [
      ...comments
        .filter(({ key }) => sorted.filter((entry) => entry.key === key).length !== 1)
        .map(({ key }) => `${key} must be sorted exactly once.`),
      ...sorted
        .filter((entry) => !comments.some(({ key }) => key === entry.key))
        .map(({ key }) => `There is no comment ${key}.`),
      ...sorted
        .filter(({ disposition, reply }) => disposition !== 'informational' && !reply.trim())
        .map(({ key }) => `${key} needs a reply.`),
    ],
  })
  return comments.flatMap((comment) =>
    answer.comments
      .filter(({ key }) => key === comment.key)
      .map(({ disposition, reply }) => ({ ...comment, disposition, reply, closed: disposition === 'informational' })),
  )
}

export async function pushFixes(run: ChangeRun): Promise<void> {
  if (run.record.data.shipped !== 'local' && !(await finishIfClosed(run))) return
  // The memory can change after a review without voiding it.
  await requireNoMarkers(run)
  const message = `fix: address ${whatWasFixed(run)} (${idOf(run.work)})`
  if (!(await publishReviewed(run, message))) return
  saveReviewPhase(run.changeFolder, 'pushed')
  run.record.set({ feedback: 'replying', troubles: closeTroubles(run.record.data, 'pushed') })
}

function whatWasFixed({ record }: ChangeRun): string {
  const [author, ...others] = new Set(commentsToFix(record.data).map((comment) => comment.author))
  if (author) return others.length === 0 ? `review feedback from @${author}` : 'PR review feedback'
  const checks = openChecks(record.data)
  if (checks.length > 0) return count(checks.length, 'failed check')
  const judged = new Set(record.data.reviews.at(-1)?.acceptance.map(({ id }) => id))
  return record.data.lineComments.some((comment) => judged.has(itemId(comment)))
    ? 'line comments'
    : 'changes made by hand'
}

export async function reply(run: ChangeRun): Promise<void> {
  const { record, pane } = run
  if (record.data.shipped === 'local') return record.set({ feedback: null })
  const { github, number } = await reachPull(run)
  const hide = await outletOf(run, 'prose')
  for (const comment of record.data.comments) {
    if (comment.closed || comment.disposition === 'informational') continue
    const opening = REPLY_OPENINGS[comment.disposition]
    const commit = comment.disposition === 'fix' ? ` (${shortCommit(record.data.tip)})` : ''
    saveReviewPhase(run.changeFolder, 'replying')
    pane.show(`Replying to ${comment.author}`, 'Slipway')
    await ensureReply(
      github,
      number,
      comment,
      `${opening} — ${asText(oneLine(hide(comment.reply), REPLY_CHARS))}${commit}`,
    )
    record.set({
      comments: record.data.comments.map((each) => (each.key === comment.key ? { ...each, closed: true } : each)),
    })
    pane.say(`Replied to ${comment.author}: ${opening}`, 'good')
  }
  record.set({ feedback: null })
}
