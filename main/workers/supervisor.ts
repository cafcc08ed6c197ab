// Gets one answer out of an agent, through whatever the night brings: a queue, a limit, an overload, a lost terminal.
import { setTimeout as sleep } from 'node:timers/promises'
import { shortCommit } from '../../contract/pull-rules'
import { amountOf, clockTime, listSome } from '../../contract/words'
import { treeChanges } from '../git/trees'
import type { Snapshot } from '../git/worktree'
import type { Conversation, JobLog, JobRecord, OpenJob } from '../store/job-record'
import type { Agent, AgentFailure, TurnResult } from './agents/agent'
import { allowanceOf } from './budgets'
import { CutOff } from './cut-off'
import { guarded } from './guarded'
import { endingOfTurn, savedEnding } from './host/ending-file'
import type { Job } from './job'
import { withLostSpending } from './lost-spending'
import { currentPauses, pauseProvider } from './pauses'
import type { Ending } from './program'
import { waiting, whenFree } from './queue'
import { isRefusal, RouteRefused } from './refusal'
import { readTurn, resultFileOf, takeTurn, type TurnOrder } from './turn'
import { logTurn, writeOffEndedTurn } from './turn-log'
import { newJobFolder, type Workbench } from './workbench'

export interface Request extends Pick<TurnOrder, 'agent' | 'correction'> {
  before: Snapshot
  resume: Conversation | null
  /** Tells a turn that an earlier process left behind from one that answers some other question. */
  key: string
  /** Where this job's turns begin on the record. They all draw on its one budget. */
  firstTurn: number
}

export interface Answered extends TurnResult {
  after: Snapshot
  open: OpenJob
  /** Puts the turn on record, once code has judged its answer. */
  log: (
    outcome: JobRecord['outcome'],
    more?: Pick<JobRecord, 'stored'> & Partial<Pick<JobLog, 'sentBack' | 'blockedAnswer'>>,
  ) => void
}

export class EditedWhileWaiting extends Error {}

const MOST_OVERLOADS = 5
const MOST_LIMITS = 50
const UNKNOWN_RESET_MS = 30 * 60_000
const PAUSE_POLL_MS = 1000

export async function supervise<Answer>(bench: Workbench, job: Job<Answer>, request: Request): Promise<Answered> {
  const { agent } = request
  const { pane, record, settings, signal } = bench
  let { resume, before } = request

  for (let overloads = 0, limits = 0; ;) {
    const taken = inheritedTurn(bench, request) ?? (await freshTurn(bench, job, { ...request, resume, before }))
    const { open, after, isInherited } = taken
    const metered = await withLostSpending(bench, agent, open, taken.ending)
    const ending = endingOfTurn(open.folder, metered, open.inPane ? resultFileOf(open.folder) : undefined)
    const result = readTurn(bench, agent, open, job.access, ending)
    const log: Answered['log'] = (outcome, more) =>
      logTurn(bench, agent, { open, ending, after: after.commit, result, outcome, ...more })
    const stopWith = (message: string): Error =>
      new Error(`${message}\nThe work so far is kept. The job's files are in ${open.folder}`)
    const cutOff = (reason: string): Error => new CutOff(stopWith(reason).message, reason)
    const trespass = job.access === 'read' && (await trespassOf(bench, agent, before, after))
    if (!trespass && ending.cause === 'exit' && !result.failure) return { ...result, after, open, log }

    log('failed')
    signal.throwIfAborted()
    if (trespass) throw cutOff(trespass)
    before = after
    // A writer picks up where it was. A reader starts afresh, unless it is in the middle of a correction.
    if (job.access === 'write') resume = result.conversation ?? resume
    const failure = result.failure

    if (ending.cause === 'stopped') {
      if (!isInherited) throw stopWith(`The ${job.name} job was stopped from outside.`)
    } else if (ending.cause === 'orphaned') {
      if (job.isNeverRestarted) throw cutOff(`The ${job.name} job lost its terminal.`)
      // Counted from the record, so that a crash of Slipway cannot earn it another.
      const orphans = record.data.jobs.length - 1 - record.data.jobs.findLastIndex(({ state }) => state !== 'orphaned')
      if (orphans % 2 === 0)
        throw stopWith(
          `The ${job.name} job lost its terminal twice. Find what is ending Slipway's processes, such as a lack of memory.`,
        )
      pane.say(`The ${job.name} job lost its terminal, so it gets one restart.`, 'warning')
    } else if (ending.cause !== 'exit' || failure?.kind === 'budget') {
      throw cutOff(overBudget(bench, job.name, ending))
    } else if (failure?.kind === 'lost') {
      pane.say('That conversation is gone, so a new one takes over.', 'warning')
      resume = null
    } else if (failure?.kind === 'limit' && limits < MOST_LIMITS) {
      pauseFor(bench, agent, failure, limits++)
    } else if (failure?.kind === 'overload' && overloads < MOST_OVERLOADS) {
      const until = Date.now() + settings.slipway.retry_seconds * 1000 * 2 ** overloads++
      pane.say(failure.message, 'warning')
      await waiting(bench, `Overloaded: tries again at ${clockTime(until)}`, () =>
        sleep(until - Date.now(), undefined, { signal }),
      )
    } else if (failure && after.tree === request.before.tree && isRefusal(failure, ending)) {
      throw new RouteRefused(stopWith(failure.message).message, failure.message)
    } else if (failure?.kind === 'crash') throw cutOff(failure.message)
    else throw stopWith(failure?.message ?? 'It failed.')
  }
}

interface Taken {
  open: OpenJob
  ending: Ending
  after: Snapshot
  isInherited: boolean
}

/** A turn that ran to its end while no Slipway was there to read it. It has been paid for, so it is used. */
function inheritedTurn({ record }: Workbench, { key, agent, before }: Request): Taken | null {
  const open = record.data.endedJob
  if (open?.key !== key || open.provider !== agent.provider) return null
  return { open, ending: savedEnding(open.folder), after: before, isInherited: true }
}

async function freshTurn<Answer>(
  bench: Workbench,
  job: Job<Answer>,
  { agent, correction, before, resume, key, firstTurn }: Request,
): Promise<Taken> {
  const { crew, settings, signal, pane, record } = bench
  const pauseOf = (): string | undefined =>
    currentPauses(bench.repository.env).find(({ provider }) => provider === agent.provider)?.until
  let hasWaited = false
  await writeOffEndedTurn(bench)

  const inPlace = async (): Promise<Taken | null> => {
    // Another job may have met the limit while this one stood in the queue.
    if (pauseOf()) return null
    // A review's request that is cut off leaves nothing, and would be paid for again.
    const allowance = allowanceOf(bench, record.data.jobs.slice(firstTurn), job.keeper !== undefined)
    const isBound = job.access === 'read' || job.needsSameFiles
    if (hasWaited && isBound && (await bench.worktree.snapshot('after waiting')).tree !== before.tree) {
      throw new EditedWhileWaiting(
        `The files changed while the ${job.name} job was waiting. Try again to include the edits.`,
      )
    }
    const inPane = settings.dispatch.mode === 'pane' && job.access === 'write' && agent.interactive !== null
    const times = { startedAt: new Date().toISOString(), before: before.commit }
    const open = {
      name: job.name,
      folder: newJobFolder(bench, job.name),
      key,
      provider: agent.provider,
      resume: inPane && agent.startsAfreshInPane ? null : resume,
      inPane,
      corrects: correction !== null,
      ...times,
    }
    pane.begin(
      job.doing,
      [job.name, agent.label, agent.model, job.access === 'read' && 'read-only'].filter(Boolean).join(' · '),
    )
    const { result, after } = await guarded(bench, open, () =>
      takeTurn(bench, job, { agent, open, correction, allowance, tree: before.tree }),
    )
    return { open, ending: result, after, isInherited: false }
  }

  for (;;) {
    for (let until = pauseOf(); until; until = pauseOf()) {
      hasWaited = true
      await waiting(bench, `Usage limit: ${agent.label} resumes at ${clockTime(Date.parse(until))}`, async () => {
        // By the wall clock and the file, so that it holds over a sleep of the machine, and a person can lift it.
        while (pauseOf() === until) await sleep(PAUSE_POLL_MS, undefined, { signal })
      })
    }
    hasWaited ||= crew.isFull(settings.slipway.max_workers)
    const taken = await whenFree(bench, () => bench.aroundJob?.(job.name, inPlace) ?? inPlace())
    if (taken) return taken
  }
}

function pauseFor(
  { repository, settings, pane }: Workbench,
  { provider }: Agent,
  { message, resetsAt }: AgentFailure,
  earlierLimits: number,
): void {
  // For a reset time that has come and gone with the limit still there.
  const soonest = Date.now() + Math.min(UNKNOWN_RESET_MS, settings.slipway.retry_seconds * 1000 * 2 ** earlierLimits)
  const until = resetsAt === undefined ? Date.now() + UNKNOWN_RESET_MS : resetsAt > Date.now() ? resetsAt : soonest
  pauseProvider(repository.env, { provider, until: new Date(until).toISOString(), message })
  pane.say(message, 'warning')
}

function overBudget(bench: Workbench, name: string, { cause }: Ending): string {
  // If it was the change's or the day's budget that ran out, this asks the person instead.
  const { minutes, tokens, usd } = allowanceOf(bench, [])
  const spending = [tokens && amountOf('tokens', tokens), usd && amountOf('usd', usd)].filter(Boolean).join(' or ')
  return `The ${name} job was stopped at its limit of ${cause === 'time' ? amountOf('minutes', minutes) : spending}. slipway.budgets sets that limit.`
}

/** Why a reading job's answer is void, or null if the files are as it was given them. */
export async function trespassOf(
  bench: Workbench,
  agent: Pick<Agent, 'readsBy'>,
  before: Snapshot,
  after: Snapshot,
): Promise<string | null> {
  if (before.tree === after.tree) return null
  const paths = listSome((await treeChanges(bench.repository.git, before.tree, after.tree)).map(({ path }) => path))
  // This agent could not have written them, so they are a person's edits, and stay.
  if (agent.readsBy !== 'told')
    return `${paths} changed while it was being read, so the answer is void. Try again to include the edits.`
  await bench.worktree.restore(before.tree)
  const kept = `The files are as they were, and snapshot ${shortCommit(after.commit)} has the edits.`
  return `A read-only job changed ${paths}, so its answer is void. ${kept}`
}
