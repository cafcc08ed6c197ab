import type { z } from 'zod'
import { messageOf } from '../../contract/errors'
import type { RoundRole } from '../../contract/rounds-words'
import { LIMITS } from '../../contract/limits'
import { firstProblems, shownProblems } from '../../contract/manual-words'
import { withoutDeletionSection } from '../changes/deletion-section'
import { readIntake } from '../changes/intake'
import { fingerprint } from '../changes/path-kinds'
import { readPlan, withTicks } from '../changes/plan'
import type { Snapshot } from '../git/worktree'
import { projectRules } from '../settings/project-rules'
import type { Role } from '../settings/providers'
import { digestOf } from '../store/files'
import type { Conversation, JobRecord, SentBack } from '../store/job-record'
import { describeIssues } from '../store/yaml-file'
import { CommandCutOff, JobFailure } from './cut-off'
import { agentOn, type Route, routeOf } from './routing'
import { type Answered, supervise } from './supervisor'
import { ofKinds, type Workbench } from './workbench'

/** One question to one agent. */
export interface Job<Answer> {
  name:
    | 'intake'
    | 'plan'
    | 'apply'
    | `review-${string}`
    | 'hydrate'
    | 'triage'
    | 'adopt'
    | 'init'
    | 'relevance'
    | 'slice'
    | RoundRole
  /** Its prompt in `skills/`, if that has another name. */
  skill?: string
  /** More prompts from there, which follow it. */
  addenda?: string[]
  role: Role
  /** Who is asked, where a person has chosen, and not the settings. */
  route?: Route
  access: 'read' | 'write'
  /** For the card, such as "Writing the plan". */
  doing: string
  /** Whatever tells this question from another one that is asked of the same files. */
  attempt: unknown
  packet: object
  attachments?: Record<string, string>
  answer: z.ZodType<Answer>
  /** Holds the answer against the facts. On the last round, a check may let pass what it only asked about before. */
  check(answer: Answer, after: Snapshot, isLastRound: boolean, startedFrom: string): string[] | Promise<string[]>
  /**
   * Slipway's own edits to what the job left, which must be safe to repeat. They come before the answer is filed, or a
   * crash after them would leave files that no answer fits. It gives a new snapshot if code or memory has changed.
   */
  tidy?(answer: Answer, after: Snapshot): void | Promise<Snapshot | void>
  /** Whether an accepted answer settles the question. One that does not is never reused. */
  settles?(answer: Answer): boolean
  /** Whether it asks something of a person. It is then reused only if a crash or a stop may have kept it from them. */
  isBlocked?(answer: Answer): boolean
  /** The snapshot that the packet was made from, if the answer must be about exactly that. */
  of?: Snapshot
  /** Like a reading job, it does not start if the files have changed while it waited. */
  needsSameFiles?: boolean
  resume?: Conversation | null
  /** A lost terminal ends it, for a caller that counts each start. */
  isNeverRestarted?: boolean
  /** For a caller with too many answers for one record. It is given the accepted one, before the record hears of it. */
  keeper?: (answer: Answer, folder: string) => void
}

export interface JobResult<Answer> {
  answer: Answer
  after: Snapshot
  conversation: Conversation | null
  /** The answer was on file, and no agent ran. */
  reused: boolean
}

/** An answer was still refused after its correction. */
export class UnusableAnswer extends JobFailure {}

type Checked<Answer> = { answer: Answer } | { problems: string[] }

/** Asks the question, unless an accepted answer to it is on file. A bad answer gets one round to be put right. */
export async function runJob<Answer>(bench: Workbench, job: Job<Answer>): Promise<JobResult<Answer>> {
  let before = job.of ?? (await bench.worktree.glance(`before ${job.name}`))
  const question = questionOf(bench, job, before)
  const earlier = takeAnswerOnFile(bench, question)
  if (earlier?.stored) {
    const answer = job.answer.parse(earlier.stored.answer)
    await job.tidy?.(answer, before)
    return { answer, after: before, conversation: earlier.conversation, reused: true }
  }

  const agent = agentOn(bench.settings, job.route ?? routeOf(bench.settings, job.role), bench.repository.env)
  // A writer changes the files as it goes, so they cannot be part of what recognises its turn.
  const key = job.access === 'read' ? question : digestOf([job.name, job.attempt])
  let correction = sentBackFor(bench, key)
  const begun = correction?.conversation ?? job.resume
  let resume = latestOf(bench, begun?.provider === agent.provider ? begun : null)
  const firstTurn = bench.record.data.jobs.length

  for (;;) {
    const turn: Answered = await supervise(bench, job, { agent, key, firstTurn, before, resume, correction })
    const { after, conversation, open, log } = turn
    const checked = await checkAnswer(job, turn).catch((error: unknown) => {
      // A check that a stop or a crash cuts short has judged nothing, and the answer waits for the next run.
      if (!bench.signal.aborted && !(error instanceof CommandCutOff)) log('failed')
      throw error
    })
    if ('answer' in checked) {
      const { answer } = checked
      const left = (await job.tidy?.(answer, after)) ?? after
      job.keeper?.(answer, open.folder)
      const isStored = !job.keeper && job.settles?.(answer) !== false
      const filed = { question: questionOf(bench, job, left), answer }
      const blockedAnswer = job.isBlocked?.(answer) ? filed : undefined
      log('accepted', { stored: isStored ? filed : undefined, blockedAnswer, sentBack: null })
      return { answer, after, conversation, reused: false }
    }

    correction = { key, problems: checked.problems, answer: turn.answer, conversation, folder: open.folder }
    log('rejected', { sentBack: open.corrects ? null : correction })
    const shown = shownProblems(checked)
    const problems = shown.map((problem) => (shown.length > 1 ? `\n- ${problem}` : ` ${problem}`)).join('')
    if (open.corrects) {
      const refusal = `Slipway could not accept the ${job.name} job's answer, even after a correction:${problems}`
      throw new UnusableAnswer(
        `${refusal}\nTry again, or give the job to another agent. Its files are in ${open.folder}`,
        shown.join(' '),
      )
    }
    bench.pane.say(`Not accepted, so it gets one correction:${problems}`, 'warning')
    resume = conversation
    before = after
  }
}

function takeAnswerOnFile(bench: Workbench, question: string): Pick<JobRecord, 'stored' | 'conversation'> | undefined {
  const { jobs, blockedAnswer } = bench.record.data
  const last = jobs.at(-1)
  if (!bench.owesQuestion || !last || last.undone || blockedAnswer?.question !== question)
    return jobs.findLast(({ stored, undone }) => !undone && stored?.question === question)
  bench.owesQuestion = false
  return { stored: blockedAnswer, conversation: last.conversation }
}

/** The correction that this question is owed, which an earlier run may have left. */
export const sentBackFor = ({ record }: Workbench, key: string): SentBack | null =>
  record.data.sentBack?.key === key ? record.data.sentBack : null

/** Names a job that has a keeper. Hashing every file again for each of many such jobs would add up. */
export const keptKey = ({ work }: Workbench, { name, attempt }: Pick<Job<unknown>, 'name' | 'attempt'>): string =>
  digestOf([work, name, attempt])

/** A conversation with its newest totals, which a job that failed may have raised. */
function latestOf({ record }: Workbench, conversation: Conversation | null): Conversation | null {
  return (
    conversation &&
    (record.data.jobs.findLast((job) => job.conversation?.id === conversation.id)?.conversation ?? conversation)
  )
}

/**
 * A writing job is filed under the files that it left, and a reading job leaves them as it found them. So an answer is
 * found again exactly when the files are as they were at its end. Status, history, acceptance ticks and deletion
 * candidates are Slipway's own bookkeeping, and do not count.
 */
function questionOf<Answer>(bench: Workbench, job: Job<Answer>, snapshot: Snapshot): string {
  if (job.keeper) return keptKey(bench, job)
  const folder = bench.changeFolder
  const plan = folder && readPlan(folder)
  const asked = plan && withoutDeletionSection(withTicks(plan.markdown, plan.acceptance, () => false)).trimEnd()
  const documents = folder && [readIntake(folder), asked]
  const files = fingerprint(ofKinds(bench, snapshot.changes, 'code', 'memory'))
  const rules = projectRules(bench.repository.root, job.access, bench.settings)
  return digestOf([bench.work, job.name, job.attempt, bench.worktree.base, files, documents, rules])
}

/** The fields of answers that hold one word from a list, each of which is in lower case. */
const KEYWORD_FIELDS = ['status', 'type', 'severity', 'category', 'disposition', 'side', 'verdict']

export function asMeant(key: string, value: unknown): unknown {
  if (typeof value === 'string' && KEYWORD_FIELDS.includes(key)) return value.trim().toLowerCase()
  // Some models must send every field, and say "not given" with null.
  return value ?? undefined
}

export async function checkAnswer<Answer>(
  job: Job<Answer>,
  {
    answer: text,
    after,
    open,
  }: Pick<Answered, 'answer' | 'after'> & { open: Pick<Answered['open'], 'corrects' | 'before'> },
): Promise<Checked<Answer>> {
  if (text === null) return { problems: ['No answer was handed in.'] }
  let json: unknown
  try {
    json = JSON.parse(text, asMeant)
  } catch (error) {
    return { problems: [`The answer is not JSON: ${messageOf(error)}`] }
  }
  // To name every fault of shape in a very long answer would take gigabytes, so it is told only of the first.
  const context: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: text.length > LIMITS.textChars }
  const parsed = job.answer.safeParse(json, context)
  if (!parsed.success) return { problems: firstProblems(describeIssues(parsed.error), LIMITS.corrections) }
  const problems = await job.check(parsed.data, after, open.corrects, open.before)
  return problems.length > 0 ? { problems: firstProblems(problems, LIMITS.corrections) } : { answer: parsed.data }
}
