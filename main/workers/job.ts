import type { z } from 'zod'
import { messageOf } from '../../contract/errors'
import { listSome } from '../../contract/words'
import { readIntake } from '../changes/intake'
import { fingerprint } from '../changes/path-kinds'
import { readPlan, withTicks } from '../changes/plan'
import { describeIssues } from '../changes/yaml-file'
import { treeChanges } from '../git/trees'
import type { Snapshot } from '../git/worktree'
import { projectRules } from '../settings/project-rules'
import { digestOf } from '../store/files'
import type { Conversation, JobRecord } from '../store/job-record'
import type { Agent } from './agents/agent'
import { guarded } from './guarded'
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
    const order: TurnOrder = { agent, folder: newJobFolder(bench, job.name), resume, correction }
    const { folder } = order
    const startedAt = new Date()
    const { result, after } = await guarded(bench, { name: job.name, folder }, () => takeTurn(bench, job, order))
    const log = (outcome: JobRecord['outcome'], stored?: JobRecord['stored']): void => {
      const snapshots = { before: before.commit, after: after.commit }
      logJob(bench, order, startedAt, {
        name: job.name,
        ...snapshots,
        conversation: result.conversation,
        outcome,
        stored,
      })
    }

    const failure = (job.access === 'read' && (await trespassOf(bench, agent, before, after))) || result.failure
    if (failure) {
      log('failed')
      const kept = `The work so far is kept. The job's files are in ${folder}`
      if (!result.conversationLost) throw new Error(`${failure}\n${kept}`)
      bench.pane.say('That conversation is gone, so a new one takes over.', 'warning')
      resume = null
      continue
    }

    const checked = await checkAnswer(job, result.answer, after, order.correction !== null)
    if ('answer' in checked) {
      const { answer } = checked
      log('accepted', job.settles?.(answer) === false ? undefined : { question: questionOf(bench, job, after), answer })
      return { answer, after, conversation: result.conversation, reused: false }
    }

    log('rejected')
    const problems = listSome(checked.problems)
    if (correction) {
      const refusal = `Slipway could not accept the ${job.name} job's answer, even after a correction: ${problems}`
      throw new Error(`${refusal}\nTry again, or give the job to another agent. Its files are in ${folder}`)
    }
    bench.pane.say(`Not accepted, so it gets one correction: ${problems}`, 'warning')
    correction = { problems: checked.problems, answer: result.answer }
    resume = result.conversation
    before = after
  }
}

type Outcome = Omit<JobRecord, 'agent' | 'folder' | 'startedAt' | 'seconds' | 'costUsd'>

function logJob({ record }: Workbench, { agent, folder, resume }: TurnOrder, startedAt: Date, outcome: Outcome): void {
  const { jobs } = record.data
  const paid = resume && jobs.findLast(({ conversation }) => conversation?.id === resume.id)?.conversation?.costUsd
  const costUsd = Math.max(0, (outcome.conversation?.costUsd ?? 0) - (paid ?? 0))
  const seconds = Math.round((Date.now() - startedAt.getTime()) / 1000)
  const entry = { ...outcome, agent: agent.label, folder, startedAt: startedAt.toISOString(), seconds, costUsd }
  record.set({ jobs: [...jobs, entry] })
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
