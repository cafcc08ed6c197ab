// The rounds lane's loop. It decides nothing: it asks the coordinator for a move, has that made, and stores the result.
import { NeedsPerson, UsageError } from '../../contract/errors'
import { DEFAULT_BUDGET } from '../../contract/rounds-words'
import { listSome } from '../../contract/words'
import { PLAN_FILE } from '../changes/plan'
import { moveStage } from '../changes/status-writer'
import type { ChangeRun } from '../pipeline/change-run'
import { requirePlanApproval } from '../pipeline/plan-approval'
import { noteImpact } from '../pipeline/true-impact'
import { readSettings } from '../settings/settings'
import { requireTrust } from '../settings/trust'
import { type Gate, Goal } from '../store/goal'
import { accepted, begin, checked, type Outcome, settle } from './advance'
import { announce } from './announce'
import { consultRound } from './consult'
import { markStop, noticeOwnEdits } from './continuing'
import { goalOf, keepGoal } from './goal'
import { bringInheritedWork } from './handoff/inherit'
import { productChanges } from './handoff/paths'
import { closeRun, writeHandoff } from './handoff/write'
import { checkFixes } from './judge/check'
import { reviewRound } from './judge/review'
import { type Move, nextMove, type RoundMove, type Stop } from './next-move'
import { persistAccepted } from './persist'
import { syncPlan } from './plan-file'
import { cutSlices } from './slice-job'
import { takeInRequests } from './take-in-requests'
import { needAt } from './stop-need'
import { freezeRoutes } from './tiers'
import { ledgerLine } from './words'
import { workRound } from './work/round'

// Not `.txt`, which is as often a build's input as it is prose.
const DOCUMENT = /\.(md|markdown|rst|adoc)$/i

/** Runs until the goal is met, and then finishes apply. Any other ending is thrown. */
export async function runRounds(run: ChangeRun): Promise<void> {
  const { record, repository, signal, pane } = run
  if (!record.data.goal) keepGoal(run, firstGoal(run))
  record.set({ roundsEnded: false })
  freezeRoutes(run)
  await bringInheritedWork(run)
  await noticeOwnEdits(run)

  for (let isAnnounced = false; ; pane.refreshCard()) {
    signal.throwIfAborted()
    run.settings = readSettings(repository)
    requireTrust(repository, run.settings)
    if (!goalOf(run).open) await betweenMoves(run)
    const move = nextMove(goalOf(run))
    if (move.do === 'finish') return finish(run)
    if (move.do === 'stop') return stop(run, move)
    if (move.do !== 'slice' && !isAnnounced) {
      announce(run)
      isAnnounced = true
    }
    await make(run, move)
  }
}

function firstGoal({ record, worktree }: ChangeRun): Goal {
  const terms = record.data.goalTerms ?? { isStrict: true, persist: 'tree', budget: DEFAULT_BUDGET }
  // From the base, so that the first review also sees whatever was written before the first worker.
  return Goal.parse({ ...terms, course: { accepted: worktree.base, audited: worktree.base } })
}

/** The files follow the record here, and not straight after a move, so that a crash cannot leave them behind it. */
async function betweenMoves(run: ChangeRun): Promise<void> {
  await takeInPlan(run)
  takeInRequests(run)
  await takeInPlan(run)
  if (goalOf(run).course.slices.length > 0) await writeHandoff(run)
}

const takeInPlan = (run: ChangeRun): Promise<void> =>
  syncPlan(run).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error
    const advice = 'Put that right, or delete the file to have it written again from the slices.'
    throw new NeedsPerson({
      kind: 'attention',
      message: `${PLAN_FILE} has an edit that cannot be used. ${error.message}\n${advice}`,
    })
  })

async function make(run: ChangeRun, move: Exclude<Move, Stop | { do: 'finish' }>): Promise<void> {
  if (move.do === 'slice') return keepGoal(run, await cutSlices(run, move.why))
  if (move.do === 'accept') return accept(run, move.gate)
  if (move.do !== 'check') return playRound(run, move)
  const { faults, snapshot } = await checkFixes(run, move.gate)
  keepGoal(run, checked(goalOf(run), faults, snapshot))
}

async function playRound(run: ChangeRun, move: RoundMove): Promise<void> {
  const { record, worktree, pane } = run
  if (!goalOf(run).open) {
    requirePlanApproval(run)
    const { commit: from } = await worktree.snapshot(`before round ${goalOf(run).ledger.length + 1}`)
    const start = { startedAt: new Date().toISOString(), from, firstJob: record.data.jobs.length }
    keepGoal(run, begin(goalOf(run), move, start))
    pane.refreshCard()
  }
  // Asked again, so that an executor gets the same move now as it would after a restart.
  const outcome = await execute(run, nextMove(goalOf(run)) as RoundMove)
  const goal = settle(goalOf(run), outcome, { at: new Date().toISOString(), jobCount: record.data.jobs.length })
  keepGoal(run, goal)
  const round = goal.ledger.at(-1)
  if (round) pane.say(ledgerLine(round), round.result === 'done' || round.result === 'clean' ? 'good' : 'warning')
}

function execute(run: ChangeRun, move: RoundMove): Promise<Outcome> {
  if (move.do === 'consult') return consultRound(run, move.decision)
  return move.do === 'review' || move.do === 'deep-review' ? reviewRound(run, move) : workRound(run, move)
}

async function accept(run: ChangeRun, gate: Gate): Promise<void> {
  const { audited } = goalOf(run).course
  const range = await productChanges(run, audited, gate.judged ?? audited)
  const isDocsOnly = range.every(({ path }) => DOCUMENT.test(path))
  // First, since it is safe to repeat, and nothing would come back to it once the gate is gone.
  if (!(await persistAccepted(run, gate))) return
  keepGoal(run, accepted(goalOf(run), { files: range.length, isDocsOnly }))
  if (gate.kind === 'slice') run.pane.say(`${listSome(gate.slices)} is accepted.`, 'good')
}

async function stop(run: ChangeRun, move: Stop): Promise<never> {
  await closeRun(run)
  await markStop(run)
  throw new NeedsPerson(needAt(goalOf(run), move, run.work))
}

async function finish(run: ChangeRun): Promise<void> {
  await closeRun(run)
  run.pane.say('The goal is met.', 'good')
  await noteImpact(run, 'apply')
  // In this order, a crash between them leads back here. In the other, an open apply would get an author's job.
  moveStage(run.changeFolder, 'finish', 'apply')
  run.record.set({ roundsEnded: true, hydrateOwed: true })
}
