import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { z } from 'zod'
import { messageOf } from '../../contract/errors'
import { listSome } from '../../contract/words'
import { guardChangeFiles, keepChangeFiles } from '../changes/guard'
import { readIntake } from '../changes/intake'
import { fingerprint } from '../changes/path-kinds'
import { readPlan, withTicks } from '../changes/plan'
import { describeIssues } from '../changes/yaml-file'
import { treeChanges } from '../git/trees'
import type { Snapshot } from '../git/worktree'
import { projectRules } from '../settings/project-rules'
import { digestOf } from '../store/files'
import type { Conversation, JobRecord } from '../store/job-record'
import type { Agent, TurnResult } from './agents/agent'
import { agentFor, type Role } from './routing'
import { takeTurn, type TurnOrder } from './turn'
import { newJobFolder, ofKinds, type Workbench } from './workbench'

/** One question to one agent. */
export interface Job<Answer> {
  /** Also the name of its prompt in `skills/`. */
  name: 'intake' | 'plan' | 'apply' | 'review' | 'hydrate' | 'triage'
  role: Role
  access: 'read' | 'write'
  /** For the card, such as "Writing the plan". */
  doing: string
  /** Whatever tells this question from another one that is asked of the same files. */
  attempt: unknown
  packet: object
  attachments?: Record<string, string>
  answer: z.ZodType<Answer>
  /** Holds the answer against the facts. On the last round, a check may let pass what it only asked about before. */
  check(answer: Answer, after: Snapshot, isLastRound: boolean): string[] | Promise<string[]>
  /** Whether an accepted answer settles the question. One that does not is never reused. */
  settles?(answer: Answer): boolean
  /** The snapshot that the packet was made from, if the answer must be about exactly that. */
  of?: Snapshot
  resume?: Conversation | null
}

export interface JobResult<Answer> {
  answer: Answer
  after: Snapshot
  conversation: Conversation | null
  /** The answer was on file, and no agent ran. */
  reused: boolean
}

interface GuardedTurn {
  result: TurnResult
  after: Snapshot
}

type Checked<Answer> = { answer: Answer } | { problems: string[] }

/** Asks the question, unless an accepted answer to it is on file. A bad answer gets one round to be put right. */
export async function runJob<Answer>(bench: Workbench, job: Job<Answer>): Promise<JobResult<Answer>> {
  let before = job.of ?? (await bench.worktree.snapshot(`before ${job.name}`))
  const question = questionOf(bench, job, before)
  const earlier = bench.record.data.jobs.findLast(({ stored }) => stored?.question === question)
  if (earlier?.stored) {
    return {
      answer: job.answer.parse(earlier.stored.answer),
      after: before,
      conversation: earlier.conversation,
      reused: true,
    }
  }

  const agent = agentFor(bench.settings, job.role, bench.repository.env)
  let resume = job.resume?.provider === agent.provider ? job.resume : null
  let correction: TurnOrder['correction'] = null
  bench.pane.begin(job.doing, [job.name, agent.label, ...(job.access === 'read' ? ['read-only'] : [])].join(' · '))

  for (;;) {
    const folder = newJobFolder(bench, job.name)
    const startedAt = new Date()
    const { result, after }: GuardedTurn = await guardedTurn(bench, job, { agent, folder, resume, correction })
    const log = (outcome: JobRecord['outcome'], stored?: JobRecord['stored']): void => {
      const paid = resume && bench.record.data.jobs.findLast(({ conversation }) => conversation?.id === resume?.id)
      const costUsd = Math.max(0, (result.conversation?.costUsd ?? 0) - (paid?.conversation?.costUsd ?? 0))
      const seconds = Math.round((Date.now() - startedAt.getTime()) / 1000)
      const when = { startedAt: startedAt.toISOString(), seconds, before: before.commit, after: after.commit }
      const entry = {
        name: job.name,
        agent: agent.label,
        folder,
        ...when,
        costUsd,
        conversation: result.conversation,
        outcome,
        stored,
      }
      bench.record.set({ jobs: [...bench.record.data.jobs, entry] })
    }

    const failure = (job.access === 'read' && (await trespassOf(bench, agent, before, after))) || result.failure
    if (failure) {
      log('failed')
      if (!result.conversationLost)
        throw new Error(`${failure}\nThe work so far is kept. The job's files are in ${folder}`)
      bench.pane.say('That conversation is gone, so a new one takes over.', 'warning')
      resume = null
      continue
    }

    const checked: Checked<Answer> = await checkAnswer(job, result.answer, after, correction !== null)
    if ('answer' in checked) {
      const { answer } = checked
      log('accepted', job.settles?.(answer) === false ? undefined : { question: questionOf(bench, job, after), answer })
      return { answer, after, conversation: result.conversation, reused: false }
    }

    log('rejected')
    const problems = listSome(checked.problems)
    if (correction) {
      const advice = `Try again, or give the job to another agent. Its files are in ${folder}`
      throw new Error(
        `Slipway could not accept the ${job.name} job's answer, even after a correction: ${problems}\n${advice}`,
      )
    }
    bench.pane.say(`Not accepted, so it gets one correction: ${problems}`, 'warning')
    correction = { problems: checked.problems, answer: result.answer }
    resume = result.conversation
    before = after
  }
}

/**
 * A writing job is filed under the files that it left, and a reading job leaves them as it found them. So an answer is
 * found again exactly when the files are as they were at its end. Status, history and acceptance ticks are Slipway's
 * own bookkeeping, and do not count.
 */
function questionOf<Answer>(bench: Workbench, job: Job<Answer>, snapshot: Snapshot): string {
  const folder = bench.changeFolder
  const plan = folder && readPlan(folder)
  const documents = folder && [readIntake(folder), plan && withTicks(plan.markdown, plan.acceptance, () => false)]
  const files = fingerprint(ofKinds(bench, snapshot.changes, 'code', 'memory'))
  const rules = projectRules(bench.repository.root, job.access)
  return digestOf([bench.work, job.name, job.attempt, bench.worktree.base, files, documents, rules])
}

async function guardedTurn<Answer>(bench: Workbench, job: Job<Answer>, order: TurnOrder): Promise<GuardedTurn> {
  if (bench.changeFolder) keepChangeFiles(bench.changeFolder, join(order.folder, 'before'))
  bench.record.set({ openJob: { name: job.name, folder: order.folder } })
  let result: TurnResult
  let after: Snapshot
  try {
    result = await takeTurn(bench, job, order)
  } finally {
    after = await closeJob(bench)
  }
  return { result, after }
}

/** Ends the open job, whether it finished, was stopped, or was cut off by a crash. */
export async function closeJob(bench: Workbench): Promise<Snapshot> {
  const { changeFolder, worktree, record, pane } = bench
  const job = record.data.openJob
  const left = await worktree.snapshot(`after ${job?.name ?? 'a job'}`)
  const keptIn = job && join(job.folder, 'before')
  const undone =
    job && changeFolder && keptIn && existsSync(keptIn) ? guardChangeFiles(changeFolder, keptIn, job.name) : []
  record.set({ openJob: null })
  if (undone.length === 0) return left
  pane.say(
    `Took back edits to ${undone.join(', ')} that are not this job's to make. Snapshot ${left.commit.slice(0, 7)} has them.`,
    'warning',
  )
  return worktree.snapshot('after taking back edits')
}

/** Why a reading job's answer is void, or null if the files are as it was given them. */
async function trespassOf(bench: Workbench, agent: Agent, before: Snapshot, after: Snapshot): Promise<string | null> {
  if (before.tree === after.tree) return null
  const changed = await treeChanges(bench.repository.git, before.tree, after.tree)
  const paths = listSome(changed.map(({ path }) => path))
  // This agent could not have written them, so they are a person's edits, and stay.
  if (agent.confinesReaders)
    return `${paths} changed while it was being read, so the answer is void. Try again to include the edits.`
  await bench.worktree.restore(before.tree)
  return `A read-only job changed ${paths}, so its answer is void. The files are as they were, and snapshot ${after.commit.slice(0, 7)} has the edits.`
}

async function checkAnswer<Answer>(
  job: Job<Answer>,
  text: string | null,
  after: Snapshot,
  isLastRound: boolean,
): Promise<Checked<Answer>> {
  if (text === null) return { problems: ['No answer was handed in.'] }
  let json: unknown
  try {
    json = JSON.parse(text)
  } catch (error) {
    return { problems: [`The answer is not JSON: ${messageOf(error)}`] }
  }
  const parsed = job.answer.safeParse(json)
  if (!parsed.success) return { problems: describeIssues(parsed.error) }
  const problems = await job.check(parsed.data, after, isLastRound)
  return problems.length > 0 ? { problems } : { answer: parsed.data }
}
