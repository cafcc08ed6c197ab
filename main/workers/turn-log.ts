import type { JobLog, JobRecord, OpenJob, StoredAnswer } from '../store/job-record'
import type { Agent, TurnResult } from './agents/agent'
import { chargeDay } from './budgets'
import { savedEnding } from './host/ending-file'
import { withLostSpending } from './lost-spending'
import type { Ending } from './program'
import { agentOn } from './routing'
import { readTurn } from './turn'
import type { Workbench } from './workbench'

interface JudgedTurn extends Pick<JobRecord, 'after' | 'outcome' | 'stored'> {
  open: OpenJob
  ending: Ending
  result: TurnResult
  /** Goes on the record in the same write. Left out, the correction that is owed stays owed. */
  sentBack?: JobLog['sentBack']
  blockedAnswer?: StoredAnswer
}

/** Puts a turn on the record, and charges it to the day. */
export function logTurn(
  { record, repository }: Workbench,
  agent: Agent,
  { open, ending, result, sentBack = record.data.sentBack, blockedAnswer, ...verdict }: JudgedTurn,
): void {
  const { conversation } = result
  const share = (key: 'costUsd' | 'tokens'): number =>
    Math.max(0, (conversation?.[key] ?? 0) - (open.resume?.[key] ?? 0))
  const entry: JobRecord = {
    ...verdict,
    name: open.name,
    folder: open.folder,
    startedAt: open.startedAt,
    before: open.before,
    conversation,
    agent: agent.label,
    provider: agent.provider,
    model: agent.model ?? null,
    effort: agent.effort ?? null,
    why: agent.why,
    state: stateOf(ending, result),
    ...(ending.cause === 'stopped' && { stopped: true }),
    seconds: ending.seconds,
    costUsd: share('costUsd'),
    tokens: share('tokens'),
    undone: false,
  }
  // First, since a turn that is not on the record yet comes through here again after a crash.
  chargeDay(repository.env, entry)
  record.set({ jobs: [...record.data.jobs, entry], endedJob: null, sentBack, blockedAnswer })
}

function stateOf({ cause }: Ending, { failure, answer }: TurnResult): JobRecord['state'] {
  if (cause === 'orphaned') return 'orphaned'
  if (cause !== 'exit' || failure) return 'failed'
  return answer === null ? 'no-result' : 'done'
}

/** A turn whose answer will never be judged was still paid for, and its conversation can still be taken over. */
export async function writeOffEndedTurn(bench: Workbench): Promise<void> {
  const open = bench.record.data.endedJob
  if (!open) return
  try {
    const agent = agentOn(
      bench.settings,
      { provider: open.provider, why: 'Started by an earlier run' },
      bench.repository.env,
    )
    const ending = await withLostSpending(bench, agent, open, savedEnding(open.folder))
    const result = readTurn(bench, agent, open, 'write', ending)
    logTurn(bench, agent, { open, ending, result, after: open.before, outcome: 'failed' })
  } catch {
    // Its agent is no longer in the settings, so there is nothing to read it with.
    bench.record.set({ endedJob: null })
  }
}
