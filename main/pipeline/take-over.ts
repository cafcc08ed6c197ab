import type { Card } from '../../contract/change'
import { UsageError } from '../../contract/errors'
import { isSettled } from '../../contract/stages'
import { archivedError } from '../changes/catalog'
import { readStatus } from '../changes/status'
import { moveStage } from '../changes/status-writer'
import { requireTrust } from '../settings/trust'
import { type JobRecord, OpenJob } from '../store/job-record'
import { closeJob } from '../workers/guarded'
import { launch } from '../workers/launch'
import type { Ending, Program } from '../workers/program'
import { makeReadingCopy, removeReadingCopy } from '../workers/reading-copy'
import { PERSON } from '../workers/rejoin'
import { agentOn } from '../workers/routing'
import { turnOf } from '../workers/turn'
import { newJobFolder } from '../workers/workbench'
import { type ChangeRun, codeIn } from './change-run'
import { reviewAgain } from './stages/review'

const OTHER_READERS = ['triage', 'adopt', 'slice', 'explore', 'deep-review', 'consult']

/** A plan's review, and each stage of a deep one, has a name of its own that begins with `review`. */
export const isReadingJob = (name: string): boolean => name.startsWith('review') || OTHER_READERS.includes(name)

export function shellProgram(env: NodeJS.ProcessEnv): Program {
  return { command: env.SHELL ?? env.ComSpec ?? '/bin/sh', args: [], interactive: true }
}

export function folderForShell({ name, worktree, archived }: Card): string {
  if (archived) throw archivedError(name)
  if (!worktree) throw new UsageError(`${name} has no worktree yet. It gets one when it first runs.`)
  return worktree
}

/** By its number, counted from 1, or else the last one. */
export function chooseJob(jobs: readonly JobRecord[], number?: number): JobRecord {
  const job = number === undefined ? jobs.at(-1) : jobs[number - 1]
  if (!job)
    throw new UsageError(
      jobs.length > 0 ? `There is no job ${number}. They are numbered 1 to ${jobs.length}.` : 'No job has run yet.',
    )
  return job
}

/** Opens a job's conversation on the agent's own screen, until the person leaves it or hands it back. */
export async function takeOver(run: ChangeRun, job: JobRecord, onOpen: () => void): Promise<Ending> {
  const { repository, settings, record, worktree, pane } = run
  requireTrust(repository, settings)
  const route = { provider: job.provider, model: job.model ?? undefined, effort: job.effort ?? undefined, why: job.why }
  const agent = agentOn(settings, route, repository.env)
  const folder = newJobFolder(run, PERSON)
  // These CLIs go on with a conversation in the folder where it began, whichever one they are started in.
  const isInCopy = agent.readsBy === 'copy' && isReadingJob(job.name)
  const turn = turnOf(run, agent, { folder, resume: job.conversation }, isInCopy ? 'read' : 'write')
  const program = agent.interactive?.(turn, null) ?? shellProgram(repository.env)
  const { tree } = await worktree.snapshot('before a person took over')
  if (isInCopy) await makeReadingCopy(run, tree)

  const conversation = job.conversation ? `the ${job.name} job's conversation` : 'a new conversation'
  const what = agent.interactive
    ? `This is ${conversation}.`
    : `${agent.label} has no screen of its own, so this is a shell.`
  pane.say(
    `${what} ${isInCopy ? 'It works on a copy, so edits made here are not kept.' : 'Whatever changes is reviewed.'} Leave it to hand the change back.`,
  )
  const open = OpenJob.parse({ name: PERSON, folder })
  record.set({
    openJob: open,
    need: null,
    error: null,
    runningIn: process.pid,
    takenOver: true,
    wanted: record.data.target,
  })
  const label = `you · ${agent.label}`
  pane.show('You have taken over', label, true)
  try {
    const ending = launch(run, program, { label, folder, cwd: turn.cwd, statePaths: agent.statePaths, minutes: null })
    onOpen()
    return await ending
  } finally {
    await closeJob(run, open)
    if (isInCopy) removeReadingCopy(run)
    // The worker should go on knowing what the person told it.
    if (job.name === 'apply' && job.conversation && !job.undone) record.set({ author: job.conversation })
    record.set({ runningIn: null, wanted: null })
    pane.show('Going on', 'Slipway')
  }
}

/** Before ship, a changed worktree voids its pass by itself. After ship, nothing would look at it again without this. */
export async function reopenIfChanged(run: ChangeRun): Promise<void> {
  const { record, worktree, changeFolder } = run
  const { progress } = readStatus(changeFolder)
  if (!isSettled(progress.ship) || record.data.feedback || record.data.merged) return
  if (
    codeIn(run, (await worktree.snapshot('after a person handed back')).changes) ===
    codeIn(run, await worktree.changesIn(record.data.tip))
  )
    return
  if (record.data.shipped !== 'pull-request') return reviewAgain(run, 'changed by a person')
  if (isSettled(progress['review-pr'])) moveStage(changeFolder, 'reset', 'review-pr')
  record.set({ feedback: 'reviewing' })
}
