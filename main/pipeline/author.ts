import { z } from 'zod'
import { NeedsPerson } from '../../contract/errors'
import { oneLine } from '../../contract/words'
import type { Snapshot } from '../git/worktree'
import { memoryBrief } from '../memory/topics'
import { type Job, type JobResult, runJob } from '../workers/job'
import type { ChangeRun } from './change-run'
import { planTermsOf } from './plan-review/loop'
import { runOnRecordsOnly } from './records-only'

const BLOCKER_CHARS = 2000
const PLANNERS = ['intake', 'plan']

export const AuthorAnswer = z.object({
  status: z.enum(['done', 'progress', 'blocked']),
  summary: z.string().describe('What you did or, if blocked, the decision that you need from a person'),
})
export type AuthorAnswer = z.infer<typeof AuthorAnswer>

interface AuthorJob<Answer> extends Omit<Job<Answer>, 'access'> {
  /** It may change the records alone, and any other difference from this snapshot is taken back. */
  recordsOnlyFrom?: Snapshot
}

/** Runs a job that writes. What they all share: the packet's common part, and the meaning of `blocked`. */
export async function runAuthorJob<Answer extends AuthorAnswer>(
  run: ChangeRun,
  { recordsOnlyFrom, ...job }: AuthorJob<Answer>,
): Promise<JobResult<Answer>> {
  const { sentence, guidance, repairs, comments, commentBatches } = run.record.data
  const isBeforePass = PLANNERS.includes(job.name) && (await planTermsOf(run)) !== undefined
  const before = isBeforePass ? await run.worktree.glance(`before ${job.name}`) : undefined
  const asked: Job<Answer> = {
    of: before,
    ...job,
    access: 'write',
    attempt: [job.attempt, guidance.length, repairs, comments.length + commentBatches],
    packet: {
      change: run.work,
      sentence,
      guidance,
      ...job.packet,
      memory: memoryBrief(run.worktree.path, run.changeFolder),
    },
    settles: ({ status }) => status === 'done',
    isBlocked: ({ status }) => status === 'blocked',
    check: (answer, ...facts) => (answer.status === 'blocked' ? [] : job.check(answer, ...facts)),
    tidy: (answer, after) => (answer.status === 'blocked' ? undefined : job.tidy?.(answer, after)),
  }
  const from = recordsOnlyFrom ?? before
  const result = await (from ? runOnRecordsOnly(run, asked, from) : runJob(run, asked))
  if (result.answer.status !== 'blocked') return result
  throw new NeedsPerson({
    kind: 'blocked',
    message: `The ${job.name} job is blocked: ${oneLine(result.answer.summary, BLOCKER_CHARS)}`,
  })
}

/** For a job that is one piece of work, and so has no `progress` to report. */
export const unfinished = ({ status }: AuthorAnswer): string[] =>
  status === 'progress' ? ['The status is "progress", but this job must be finished in one go.'] : []
