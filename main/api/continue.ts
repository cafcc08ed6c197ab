// Going on with a change that exists: whether there is anything to run, and how far.
import { isIssueEdit } from '../../contract/approvals'
import type { Handlers } from '../../contract/calls'
import type { Card, Decision } from '../../contract/change'
import { UsageError } from '../../contract/errors'
import { isBefore, lastOpenStage } from '../../contract/stage-rules'
import { isSettled, type Stage, stagesAfter } from '../../contract/stages'
import { archivedError, type ChangeEntry } from '../changes/catalog'
import type { Started, StartOptions } from '../../contract/start'
import { askForDeep } from '../changes/depth'
import { askForPlanReview } from '../changes/plan-gate'
import { setType } from '../changes/status-writer'
import { hasStackedPull } from '../changes/ties'
import { openStage } from '../changes/transitions'
import { checkDecision, recordDecision, reopensFinished } from '../pipeline/decisions'
import { takeUpFork } from '../pipeline/fork'
import { switchLane } from '../pipeline/lanes'
import { untilForComments } from '../pipeline/line-comments'
import { openChange } from '../pipeline/open-change'
import { checkShipping, reachesShip } from '../pipeline/preflight'
import { checkLaneOf, checkSameTerms } from '../pipeline/rounds-rules'
import { owesPostHook } from '../pipeline/stage-hooks'
import { openChangeRecord } from '../store/change-record'
import { Starter } from './starter'
import { runningError } from './workshop'

type Continuation = Parameters<Handlers<'change.continue'>['change.continue']>[0]
type Resumption = StartOptions & Pick<Continuation, 'mode' | 'decision'>

export async function continueChange(starter: Starter, input: Continuation): Promise<Started> {
  const { repository, board } = starter
  const { workshop } = board
  const { change, until: asked, decision, lane, budget, trustAcceptance, mode } = input
  const entry = await board.find(change)
  const card = board.card(entry)
  const record = entry.worktree ? openChangeRecord(repository.places, entry.name)?.data : undefined
  if (entry.archived) throw archivedError(entry.name)
  // With a record there may be a way back: the worktree can be made again, or a crashed job's edits taken back.
  if (card.problem && !record) throw new Error(card.problem)
  checkLaneOf(card, input)
  if (mode && !card.planIssue)
    throw new UsageError(`${entry.name} is not tracked as an issue, so it has no mode. Continue it as it is.`)
  const newMode = mode === card.planIssue?.mode ? undefined : mode
  if ((newMode || budget) && workshop.isRunning(entry.name)) throw runningError(entry.name)
  const untilFor = (standing: Card): Stage => resolveUntil(standing, asked, record?.target, decision)
  if (workshop.isRunning(entry.name) && lane && lane !== card.lane) throw runningError(entry.name)
  if (workshop.isRunning(entry.name) && !decision) return { card, until: untilFor(card), started: true }
  if (decision) checkDecision(card, decision)
  // Its issue may be behind, or edited. A run for that alone would clear a question that still waits.
  const hasIssue = record?.tracked && !record.merged && (!record.need || isIssueEdit(record.need))
  const hasLooseEnds =
    hasIssue ||
    card.isWorktreeLost ||
    reopensFinished(decision) ||
    record?.recordsOwed ||
    record?.openJob ||
    record?.unclaimed.length ||
    record?.wanted ||
    record?.takenOver
  const isTied = record && (record.waitsFor || record.stackedOn?.isLifted || hasStackedPull(repository.places, record))
  const owesHook = record && owesPostHook(record, card.progress)
  if (isSettled(card.progress[untilFor(card)]) && !hasLooseEnds && !newMode && !isTied && !owesHook)
    return { card, until: untilFor(card), started: false }

  return starter.launch(entry.name, async (opener) => {
    const run = await openChange(opener, entry)
    const opened = board.card(starter.entryOf(run))
    const until = untilFor(opened)
    run.trustsAcceptance = trustAcceptance
    if (lane) switchLane(run, lane)
    if (newMode) (await import('../plans/start/mode')).setMode(run, newMode)
    if (decision) await recordDecision(run, decision)
    if (budget) (await import('../rounds/continuing')).addBudget(run, budget)
    if (isBefore(run.record.data.target, until)) run.record.set({ target: until })
    const preflight = async (): Promise<void> => {
      await takeUpFork(run)
      const warning = await checkShipping(repository, run.record.data.remote)
      if (warning) run.pane.say(warning, 'warning')
    }
    const willShip = reachesShip(until) && run.record.data.tracked?.mode !== 'plan-only'
    return { run, until, preflight: willShip && !isSettled(opened.progress.ship) ? preflight : undefined }
  })
}

/** Goes on with the change that an earlier start of the same thing has made. */
export async function resumeChange(
  starter: Starter,
  entry: ChangeEntry,
  until: Stage,
  options: Resumption,
): Promise<Started> {
  const { repository, board } = starter
  const { draft, force, type, deep, reviewPlan, trustAcceptance, mode, decision, budget } = options
  const card = board.card(entry)
  if (options.lane === 'rounds') checkLaneOf(card, options)
  if (card.lane === 'rounds') checkSameTerms(card.name, openChangeRecord(repository.places, entry.name)?.data, options)
  if (deep) askForDeep(repository.places, entry.name, true)
  if (reviewPlan !== undefined) askForPlanReview(repository.places, entry.name, reviewPlan)
  if (entry.archived) throw archivedError(entry.name)
  const isIdle = !board.workshop.isRunning(entry.name)
  if (type && !isIdle) throw runningError(entry.name)
  if (type) setType(entry.folder, type)
  if (draft && card.progress.intake === 'ready' && !card.isWorktreeLost) return { card, until, started: false }
  if (draft && isIdle && !isSettled(card.progress.intake))
    return starter.launch(entry.name, async (opener) => ({
      run: { ...(await openChange(opener, entry)), isDrafting: true },
      until,
    }))
  const forcing = force && isIdle && !isSettled(card.progress.intake) ? ({ kind: 'force' } as const) : undefined
  return continueChange(starter, {
    change: entry.name,
    until,
    decision: decision ?? forcing,
    budget,
    trustAcceptance,
    mode,
  })
}

function resolveUntil(
  { progress }: Card,
  asked: Stage | 'next' | 'target',
  target: Stage | undefined,
  decision?: Decision,
): Stage {
  if (asked !== 'next' && asked !== 'target') return asked
  if (decision?.kind === 'send-comments') return untilForComments(progress, target)
  if (decision?.kind === 'unstack' && target && !isSettled(progress.ship)) return target
  const open = openStage(progress)
  if (!open || reopensFinished(decision)) return 'review-pr'
  if (asked === 'target') return target && !isSettled(progress[target]) ? target : lastOpenStage(progress)
  // An intake that is ready has done its own work, so the stage to run is the one after it.
  return open === 'intake' && progress.intake === 'ready'
    ? (stagesAfter(open).find((stage) => !isSettled(progress[stage])) ?? open)
    : open
}
