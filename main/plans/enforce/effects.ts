// A step that reaches outside the worktree is handed to no worker until a person has said yes to it.
import { spelledOut } from '../../../contract/enforcement-words'
import { NeedsPerson } from '../../../contract/errors'
import type { ApprovalItem } from '../../../contract/need'
import type { PlanStep } from '../../../contract/plan-body'
import type { StepStatus } from '../../../contract/plan-words'
import { listSome } from '../../../contract/words'
import { FROZEN_FOLDER } from '../../changes/frozen'
import { readPlan, withTicks, writePlan } from '../../changes/plan'
import type { ChangeRun } from '../../pipeline/change-run'
import type { ApplyOrders } from '../../pipeline/extensions'
import { withStepStatus } from '../body/edit'
import { isFinal } from '../body/moves'
import { taskIdOf, writePlanIssue } from '../document'
import { ownPlan } from '../mirror/mirror'
import { bodyOf, doNotTouchFile, planTextOf } from './body-of'
import { protectedPatterns } from './protected'
import { consentKey, heldSteps, orderSteps, unspent } from './step-order'
import { requireTrustedAcceptance } from './trust'

function setStatus(run: ChangeRun, steps: PlanStep[], status: StepStatus): void {
  if (steps.length === 0) return
  writePlanIssue(
    run.changeFolder,
    steps.reduce((text, { id }) => withStepStatus(text, id, status), planTextOf(run)),
  )
}

/** Returns the ids of the tasks whose boxes it had to change. */
function setTicks({ changeFolder }: ChangeRun, ids: string[], isDone: boolean): string[] {
  const plan = readPlan(changeFolder)
  const wrong = plan?.tasks.filter(({ id, done }) => done !== isDone && ids.includes(id)) ?? []
  if (plan && wrong.length > 0)
    writePlan(
      changeFolder,
      withTicks(plan.markdown, wrong, () => isDone),
    )
  return wrong.map(({ id }) => id)
}

/** Acts on each yes and no, and returns whether a step was skipped. */
function takeInAnswers(run: ChangeRun): boolean {
  const { record, pane } = run
  const { approved, declined } = record.data
  const outward = bodyOf(run).steps.filter(({ effect }) => effect !== 'local')
  const open = outward.filter(({ status }) => !isFinal(status))
  const refused = open.filter((step) => declined.includes(consentKey(step)))
  setStatus(run, refused, 'skipped')
  for (const { id } of refused) pane.say(`Skipped step:${id}, as you said no to it.`, 'warning')
  setStatus(
    run,
    open.filter((step) => step.status === 'blocked' && approved.includes(consentKey(step)) && !refused.includes(step)),
    'in-flight',
  )

  const over = outward.filter((step) => isFinal(step.status) || refused.includes(step))
  // An empty box alone, as after a reset, must not have a deploy done twice.
  setTicks(run, over.map(taskIdOf), true)
  if (refused.length > 0) record.set({ declined: unspent(declined, bodyOf(run).steps) })
  return refused.length > 0
}

function itemOf(step: PlanStep): ApprovalItem {
  const { id, effect, task, files, doneWhen } = step
  return {
    key: consentKey(step),
    about: `${spelledOut(id)}, with ${effect ? `the effect ${effect}` : 'an effect that Slipway does not know'}`,
    label: [task, `Files: ${files.join(', ') || 'none'}`, `Done when: ${doneWhen}`].map(spelledOut).join('\n'),
  }
}

function ask(run: ChangeRun, due: PlanStep[]): never {
  setStatus(run, due, 'blocked')
  const message =
    `A yes is needed for what reaches outside the worktree: ${listSome(due.map(({ id }) => `step:${spelledOut(id)}`))}. ` +
    'After a yes the worker does it at once, before any further code review. After a no it is skipped, and the later steps go on.'
  throw new NeedsPerson({ kind: 'approval', message, items: due.map(itemOf), canDecline: true })
}

/**
 * What one apply job of a tracked change may do. It stops the run when all that is left waits for a yes, and is null
 * when a no has left nothing to do.
 */
export function nextApplyOrders(run: ChangeRun): ApplyOrders | null {
  const { changeFolder, record } = run
  requireTrustedAcceptance(run)
  const hasSkipped = takeInAnswers(run)
  const body = bodyOf(run)
  const held = heldSteps(body.steps, record.data.approved).map(taskIdOf)
  setTicks(run, held, false)

  const unticked = new Map(readPlan(changeFolder)?.tasks.flatMap((task) => (task.done ? [] : [[task.id, task]])))
  const { ready, due } = orderSteps(
    body.steps.filter((step) => unticked.has(taskIdOf(step))),
    record.data.approved,
  )
  if (due.length > 0) ask(run, due)
  const open = ready.map(taskIdOf).flatMap((id) => (!held.includes(id) && unticked.get(id)) || [])
  if (hasSkipped && open.length === 0 && !record.data.repair) return null
  return {
    open,
    held,
    packet: { heldTasks: held, protectedPaths: [...protectedPatterns(body.doNotTouch), `${FROZEN_FOLDER}/`] },
    attachments: doNotTouchFile(body),
    takeBackTicks: () =>
      setTicks(run, held, false).map(
        (id) => `${id} waits for a person's yes, so its tick was taken back. Leave it, and undo what you did of it.`,
      ),
    settle: () => void ownPlan(run),
  }
}
