import { Quitting, toFailure } from '../../contract/errors'
import type { Stage } from '../../contract/stages'
import { notePullAfterRun } from '../pulls/reading'
import { isWatched } from '../pulls/watching'
import { requireTrust } from '../settings/trust'
import { writeSetAside } from '../store/set-aside'
import { rejoinOpenJob } from '../workers/rejoin'
import { settleAdoption } from './adopted/run'
import { takeBackHalfBroughtIn } from './bring-in'
import { type ChangeRun, issuesOf } from './change-run'
import { pauseDismissalWatch, resumeDismissalWatch } from './dismissal-watch'
import type { Follower } from './extensions'
import { followRemote, pauseGitWatch, resumeGitWatch } from './git-watch'
import { nextStep } from './next-step'
import { observe } from './observe'
import { BETWEEN_STAGES, expectWrites, perform } from './perform'
import { takeBackLeftTrespasses } from './records-only'
import { keepForRescue } from './rescue'
import { requireOwnBranch } from './ship-guards'
import { keepSkips } from './skip'
import { isDueToMove, leaveStack, unstackOpenPull } from './stack'
import { enterStage, leaveStage } from './stage-hooks'
import { finishIfClosed } from './stages/review-pr'
import type { Step } from './steps'
import { reopenIfChanged } from './take-over'
import { mustWait } from './wait'

/** Runs a change through a stage. How it ended is left on the record: a need, an error, or neither. */
export async function drive(run: ChangeRun, until: Stage, preflight?: () => Promise<void>): Promise<void> {
  const { record, pane, signal } = run
  let waitsForAnother = false
  let lastStep: Step['do'] | null = null
  let issue: Follower | undefined
  try {
    // Moving a stacked pull request is the one run to the end that no person has asked for.
    const ranToEnd = record.data.ranToEnd || (until === 'review-pr' && !isDueToMove(run))
    // Taken up again after a crash, a run that only publishes would go on to the code.
    const wanted = run.endsAtPlan ? null : until
    // A person who took over may have answered in the conversation, of which nothing is on file.
    const blockedAnswer = record.data.takenOver ? undefined : record.data.blockedAnswer
    run.owesQuestion = blockedAnswer !== undefined
    record.set({ runningIn: process.pid, wanted, ranToEnd, blockedAnswer, need: null, error: null, waiting: null })
    // However this run ends is news, even if it is the same failure again.
    writeSetAside(run.repository.places, run.work, null)
    resumeDismissalWatch(run)
    await rejoinOpenJob(run)
    await requireOwnBranch(run)
    await takeBackHalfBroughtIn(run)
    await takeBackLeftTrespasses(run)
    if (record.data.veto) await (await run.extensions.rounds()).finishVeto(run, record.data.veto)
    await followRemote(run)
    await resumeGitWatch(run)
    await preflight?.()
    if (record.data.takenOver) await reopenIfChanged(run).then(() => record.set({ takenOver: false }))
    await settleAdoption(run)
    await (await issuesOf(run))?.takeUp(run)
    // No sooner: a clone that is behind the linked branch would put its old progress on the issue.
    issue = (await issuesOf(run))?.follow(run)
    if (record.data.feedback) await finishIfClosed(run)
    if (record.data.stackedOn?.isLifted) await leaveStack(run)
    await unstackOpenPull(run)
    waitsForAnother = await mustWait(run)
    while (!waitsForAnother) {
      await issue?.beforeStep()
      expectWrites(run, 'move')
      keepSkips(run)
      await leaveStage(run)
      const step = nextStep(await observe(run, until))
      if (issue && !issue.admits(step)) break
      if (step.do === 'stop' || (step.do === 'gate' && run.isDrafting)) break
      lastStep = step.do
      signal.throwIfAborted()
      requireTrust(run.repository, run.settings)
      if (!BETWEEN_STAGES.includes(step.do) && (await enterStage(run))) continue
      expectWrites(run, step.do)
      await (issue ? issue.perform(() => perform(run, step)) : perform(run, step))
      if (step.do === 'rest') break
      pane.refreshCard()
    }
  } catch (error) {
    // A step that broke off may have left anything.
    run.worktree.looks.forget()
    const { need, message } = toFailure(error)
    if (signal.aborted) pane.say('Stopped. The work so far is kept.', 'warning')
    else {
      record.set(need ? { need } : { error: message })
      pane.conclude(message, need ? 'warning' : 'bad')
    }
  }
  await (await issuesOf(run))?.putDown(run, lastStep)
  await issue?.finish()
  // Whatever keeps this from working has been reported above, or will be at the next start.
  await Promise.allSettled([pauseGitWatch(run), keepForRescue(run), notePullAfterRun(run)])
  run.worktree.looks.expectWritesOnlyIn(null)
  pauseDismissalWatch(run)
  // A change that was only waiting when Slipway closed takes up its wait at the next start. So does the watch.
  const wasQueued = record.data.waiting !== null || record.data.jobs.length === 0
  const isStillWatched = record.data.isWatchRun && isWatched(run.repository, record.data)
  const goesOnLater = signal.aborted
    ? signal.reason instanceof Quitting && (wasQueued || waitsForAnother || isStillWatched)
    : waitsForAnother
  // To go on past a question that has been shown is to have its job tried again.
  const isUnshown = !record.data.need && (lastStep === null || signal.aborted)
  record.set({
    runningIn: null,
    ...(!isUnshown && { blockedAnswer: undefined }),
    ...(!goesOnLater && { wanted: null, waiting: null, isWatchRun: false }),
  })
}
