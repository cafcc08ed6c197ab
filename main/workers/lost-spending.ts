import type { OpenJob } from '../store/job-record'
import { workerEnvironment } from '../system/environment'
import type { Agent } from './agents/agent'
import { startedAt } from './host/ending-file'
import type { Journal } from './journals/journal'
import type { Ending } from './program'
import { turnOf } from './turn'
import type { Workbench } from './workbench'

/** The host meters a job in a pane. Where it died before the job's end, the agent's journal is read here in its place. */
export async function withLostSpending(bench: Workbench, agent: Agent, open: OpenJob, ending: Ending): Promise<Ending> {
  if (!open.inPane || ending.told) return ending
  const { folder } = open
  const since = startedAt(folder)
  if (since === undefined) return ending
  try {
    const turn = turnOf(bench, agent, open, 'write')
    const program = agent.interactive?.(turn, null)
    if (!program?.journal) return ending
    const { JOURNALS } = await import('./journals/journals')
    const journal: Journal = JOURNALS[program.journal.name]
    const env = { ...workerEnvironment(turn.env), ...program.env }
    const read = journal.follow?.({ ...program.journal, cwd: turn.cwd, folder, env, since: Math.floor(since) })
    return { ...ending, told: await read?.() }
  } catch {
    // As in the host, a journal that cannot be read costs the figures and never the job.
    return ending
  }
}
