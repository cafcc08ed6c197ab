import { fingerprint } from '../../changes/path-kinds'
import { labelOf, type PlanItem, readPlan, shortLabelOf } from '../../changes/plan'
import { readStatus } from '../../changes/status'
import { moveStage } from '../../changes/status-writer'
import { MODES, type TreeChange, treeChanges } from '../../git/trees'
import type { Snapshot } from '../../git/worktree'
import { openMerge } from '../../pulls/troubles'
import { qualityKnobs } from '../../settings/project-rules'
import { hasReviewedPlan } from '../../workers/guarded'
import { ofKinds } from '../../workers/workbench'
import { AuthorAnswer, runAuthorJob } from '../author'
import { filesWithMarkers } from '../base-merge'
import { type ChangeRun, codeIn, issuesOf, limitRounds } from '../change-run'
import { settleLane } from '../lanes'
import { requirePlanApproval } from '../plan-approval'
import { noteImpact } from '../true-impact'
import { checkLogs, isForChecksAlone, reworkBrief } from './rework'

const MOST_SITTINGS = 20
const TICK_POLL_MS = 300

interface Sitting {
  status: AuthorAnswer['status']
  after?: Snapshot
}

const openTasks = ({ changeFolder }: ChangeRun): PlanItem[] =>
  readPlan(changeFolder)?.tasks.filter(({ done }) => !done) ?? []

export async function apply(run: ChangeRun): Promise<void> {
  const { changeFolder, record } = run
  requirePlanApproval(run)
  settleLane(run)
  const stopAnnouncing = announceTicks(run)
  let sitting: Sitting
  try {
    const tooLong = `Apply is not done after ${MOST_SITTINGS} jobs. Look at the work, and continue if it is on course.`
    while ((sitting = await workOnTasks(run)).status === 'progress')
      limitRounds(run, 'sittings', MOST_SITTINGS - 1, tooLong)
  } finally {
    stopAnnouncing()
  }
  if (record.data.feedback) return record.set({ feedback: 'reviewing' })
  record.set({ hydrateOwed: true })
  await noteImpact(run, 'apply', sitting.after)
  moveStage(changeFolder, 'finish', 'apply')
}

async function workOnTasks(run: ChangeRun): Promise<Sitting> {
  const { record, worktree } = run
  const orders = (await issuesOf(run))?.nextApplyOrders(run)
  if (orders === null) return { status: 'done' }
  const before = await worktree.glance('before apply')
  const { open = openTasks(run), held = [] } = orders ?? {}
  const left = (): PlanItem[] => openTasks(run).filter(({ id }) => !held.includes(id))
  const { answer, after, conversation } = await runAuthorJob(run, {
    name: 'apply',
    role: 'doing',
    doing: record.data.repair ? 'Repairing' : `Working on the tasks${open[0] ? `, from ${open[0].id}` : ''}`,
    // A yes to a step changes no file, and must still make a new question.
    attempt: held.length > 0 ? [record.data.troubles.length, held] : record.data.troubles.length || null,
    of: before,
    packet: {
      openTasks: open.map(({ id, text }) => ({ id, text })),
      verify: run.settings.slipway.verify,
      testStrategy: qualityKnobs(run.repository.root, run.settings).testStrategy.value,
      rework: reworkBrief(run),
      ...((orders || hasReviewedPlan(record.data)) && { planIsFixed: true }),
      ...orders?.packet,
    },
    attachments: { ...checkLogs(record.data), ...orders?.attachments },
    answer: AuthorAnswer,
    resume: record.data.author,
    async check({ status }, { tree, changes }, isLastRound, startedFrom) {
      const forbidden = orders?.takeBackTicks() ?? []
      if (forbidden.length > 0) return forbidden
      if (status === 'done')
        return [
          // A correction is a prompt, and a step's words may be an issue's.
          ...left().map((task) => untickedProblem(orders ? task.id : labelOf(task))),
          ...nestedRepositories(changes),
          ...(await filesWithMarkers(run, tree)).map((path) => `A conflict marker is left in ${path}.`),
          ...(held.length > 0 ? [] : await idleProblems(run, changes, isLastRound)),
        ]
      // A turn that an earlier Slipway started had done its work before `open` was read.
      const moved = left().length < open.length || (await treeChanges(run.repository.git, startedFrom, tree)).length > 0
      return moved ? [] : ['The status is "progress", but no task was ticked and no code changed.']
    },
    tidy: orders?.settle,
  }).finally(orders?.takeBackTicks)
  record.set({ author: conversation })
  return { status: held.length > 0 ? 'progress' : answer.status, after }
}

const untickedProblem = (task: string): string => `The status is "done", but this task is not ticked: ${task}`

/** Git keeps only a pointer to a repository inside another, so its files would be neither reviewed nor shipped. */
export function nestedRepositories(changes: TreeChange[]): string[] {
  if (changes.some(({ path }) => path === '.gitmodules')) return []
  const nested = changes.filter(({ mode, added }) => added && mode === MODES.submodule)
  return nested.map(
    ({ path }) => `${path} is a git repository of its own. Remove its .git folder, or make it a submodule.`,
  )
}

async function idleProblems(run: ChangeRun, changes: TreeChange[], isLastRound: boolean): Promise<string[]> {
  const { repair, reviews, feedback, tip, setupBlobs } = run.record.data
  const isDocs = readStatus(run.changeFolder).type === 'docs'
  const reviewable = (all: TreeChange[]): TreeChange[] => ofKinds(run, all, 'code', 'memory')
  if ((isDocs ? reviewable(changes) : ofKinds(run, changes, 'code')).every(({ blob }) => setupBlobs.includes(blob))) {
    return ['The status is "done", but the code has not changed.']
  }
  if (feedback && fingerprint(reviewable(changes)) === fingerprint(reviewable(await run.worktree.changesIn(tip)))) {
    // A check can fail for reasons that are not in the code.
    if (isForChecksAlone(run.record.data)) return []
    return ['The status is "done", but nothing differs from what the pull request already has.']
  }
  // Asked once only. If it still changes nothing, the repair is spent and the findings stand.
  const isIdleFix =
    repair === 'fix-code' &&
    !openMerge(run.record.data)?.conflicts.length &&
    codeIn(run, changes) === reviews.at(-1)?.code
  return isIdleFix && !isLastRound ? ['The status is "done", but the code is exactly what the last review saw.'] : []
}

/** Reads the plan while the worker runs. Ticks are pulled from the file; nothing is pushed by the agent. */
function announceTicks(run: ChangeRun): () => void {
  let open = openTasks(run)
  const look = (): void => {
    try {
      const tasks = readPlan(run.changeFolder)?.tasks ?? []
      // A plan without tasks is one that the worker is in the middle of saving.
      if (tasks.length === 0) return
      const ticked = tasks.filter(({ id, done }) => done && open.some((task) => task.id === id))
      open = tasks.filter(({ done }) => !done)
      for (const task of ticked) run.pane.say(shortLabelOf(task), 'good')
      if (ticked.length > 0) run.pane.refreshCard()
    } catch {
      // An unreadable plan is put back when the job ends.
    }
  }
  const timer = setInterval(look, TICK_POLL_MS)
  return () => {
    clearInterval(timer)
    look()
  }
}
