// One worker's round: explore, implement or fix.
import { oneLine } from '../../../contract/words'
import type { Snapshot } from '../../git/worktree'
import type { ChangeRun } from '../../pipeline/change-run'
import type { OpenRound } from '../../store/goal'
import { SHELL_COULD_NOT_RUN } from '../../workers/agents/command'
import { CutOff } from '../../workers/cut-off'
import { type Job, runJob, UnusableAnswer } from '../../workers/job'
import type { Outcome } from '../advance'
import { goalOf } from '../goal'
import { productChanges } from '../handoff/paths'
import { onTier } from '../tiers'
import { baselineOf, commandsOf } from './acceptance'
import { ExplorerAnswer, WorkerAnswer } from './answer'
import { briefOf } from './brief'
import { type Claim, type Facts, gatherFacts, outdatedBy, OUTPUT_FILE, problemsOf } from './claims'
import * as outcomes from './outcomes'
import { type Brief, handoutOf } from './packet'
import { type Start, startOf, takeBack } from './take-back'
import { workInHand, type WorkMove } from './task'

const DOING_CHARS = 100
const ENDING_CHARS = 200

export async function workRound(run: ChangeRun, move: WorkMove): Promise<Outcome> {
  const { open } = goalOf(run)
  if (!open) throw new Error(`No ${move.do} round is open.`)
  const brief = await briefOf(run, move, run.record.data.jobs.length > open.firstJob)
  const start = await startOf(run)
  if (move.do === 'explore') {
    const told = await explore(run, open, brief, move.question)
    return { hasGained: false, ...told, to: (await run.worktree.snapshot('after explore')).commit }
  }

  // A later slice may rightly have outdated an earlier one's command, so only those that still pass bind a fix.
  const isPeriodic = move.gate.kind === 'periodic'
  const baseline = move.do === 'implement' || isPeriodic ? await baselineOf(run, move.gate) : { passing: [] }
  if ('broken' in baseline)
    return { ...outcomes.unrunnable(move.gate.slices.join(), baseline.broken, baseline.why), to: start.snapshot.commit }

  const commands = isPeriodic ? baseline.passing : commandsOf(run, move.gate)
  const told = await write(run, open, brief, start, { move, from: open.from, commands, passedBefore: baseline.passing })
  const after = await takeBack(run, start)
  const hasGained = told.hasGained ?? (await isNewState(run, [open.from, move.gate.from], after))
  return { ...told, hasGained, passedBefore: isPeriodic ? [] : baseline.passing, to: after.commit }
}

async function explore(run: ChangeRun, open: OpenRound, brief: Brief, question: string): Promise<outcomes.Told> {
  const job: Question = {
    ...{ name: 'explore', access: 'read', doing: `Exploring: ${question}`, answer: ExplorerAnswer },
    ...handoutOf(brief),
    check: ({ status, summary }) =>
      status === 'done' && !summary ? ['"summary" is empty. Put the answer there.'] : [],
  }
  return ask(run, open, brief, job).then(
    ({ answer }) => outcomes.explored(answer, question),
    (error: unknown) => unanswered(error, brief),
  )
}

async function write(
  run: ChangeRun,
  open: OpenRound,
  brief: Brief,
  start: Start,
  claim: Claim,
): Promise<outcomes.Told> {
  const { move } = claim
  const handout = handoutOf(brief)
  const seen: { facts?: Facts } = {}
  const check = async (answer: WorkerAnswer, isLastTurn: boolean): Promise<string[]> => {
    if (answer.status !== 'done') return []
    const facts = (seen.facts = await gatherFacts(run, claim, await takeBack(run, start)))
    const failed = facts.checks
      .filter(({ passed }) => !passed)
      .map(({ command, output }) => `$ ${command}\n${output}\n`)
    // The correction's files are written from this.
    if (failed.length > 0) handout.attachments[OUTPUT_FILE] = failed.join('\n')
    return problemsOf(run, claim, facts, answer, isLastTurn)
  }
  const doing = `${move.do === 'fix' ? 'Fixing' : 'Working on'} ${brief.slice?.id}: ${brief.slice?.title}`
  const job: Question = {
    ...{ name: move.do, access: 'write', doing, answer: WorkerAnswer },
    ...handout,
    check: (answer, _after, isLastTurn) => check(answer, isLastTurn),
  }

  try {
    const { answer, reused } = await ask(run, open, brief, job)
    // The answer was on file, and what the commands said of it was not.
    const problems = reused ? await check(answer, true) : []
    if (problems.length > 0) return { ...outcomes.disbelieved(problems.join(' ')), checks: seen.facts?.checks }
    const told = { ...outcomes.reported(answer), checks: seen.facts?.checks }
    if (answer.status !== 'done' || !seen.facts) return told
    if (!seen.facts.hasChanged) return outcomes.alreadyTrue(told)
    return outcomes.outdating(told, outdatedBy(run, answer, seen.facts.checks))
  } catch (error) {
    const told = { ...unanswered(error, brief), checks: seen.facts?.checks }
    const broken = told.checks?.find(({ exitCode }) => SHELL_COULD_NOT_RUN.includes(exitCode ?? 0))
    if (!broken || move.do === 'fix' || error instanceof CutOff) return told
    const why = `After a worker's round it still ends: ${oneLine(broken.output.slice(-ENDING_CHARS))}`
    return { ...told, recut: outcomes.recutFor(move.slice.id, broken, why) }
  }
}

type Question = Omit<Job<WorkerAnswer>, 'role' | 'attempt'> & { name: WorkMove['do'] }

function ask(
  run: ChangeRun,
  open: OpenRound,
  { slice }: Brief,
  job: Question,
): Promise<{ answer: WorkerAnswer; reused: boolean }> {
  const doing = `Round ${open.number}. ${oneLine(job.doing, DOING_CHARS)}`
  return onTier(run, job.name === 'implement' && slice?.hard ? 'implement-hard' : job.name, (route) =>
    runJob(run, { ...job, role: 'doing', route, doing, attempt: ['round', open.number], isNeverRestarted: true }),
  )
}

/** Any other error leaves the round open, and it is taken up again at no second charge. */
function unanswered(error: unknown, { handedOn }: Brief): outcomes.Told {
  if (error instanceof CutOff) return outcomes.interrupted(error.reason, handedOn.next[0])
  if (error instanceof UnusableAnswer) return outcomes.disbelieved(error.reason, handedOn.next[0])
  throw error
}

/** Undoing what another worker did, or doing it again after that, is no gain. */
async function isNewState(run: ChangeRun, starts: string[], after: Snapshot): Promise<boolean> {
  const states = new Set([...starts, ...workInHand(goalOf(run)).flatMap(({ from, to }) => [from, to])])
  for (const state of states) if ((await productChanges(run, state, after.tree)).length === 0) return false
  return true
}
