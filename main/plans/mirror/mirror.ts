// Makes a tracked change's issue say what the change's files and record say. Safe to repeat, and to cut off anywhere.
import { isPhaseLabel, type Phase } from '../../../contract/plan-words'
import { PLAN_FILE, readPlan, termsOf } from '../../changes/plan'
import { changeLabels, isSameName, type Issue } from '../../github/issues'
import type { ChangeRun } from '../../pipeline/change-run'
import { digestOf } from '../../store/files'
import { track } from '../../store/tracking'
import { describeFault, fatalFaults } from '../body/check'
import { withBlocked, withMode, withStatuses } from '../body/edit'
import { isPlanText, parseBody } from '../body/parse'
import { PLAN_ISSUE_FILE, readPlanIssue, writePlanIssue } from '../document'
import { hiderOf } from '../../privacy/hider'
import { type Reach, takeIssue } from '../reach'
import { unspent } from '../enforce/step-order'
import { postRecords } from '../records/post'
import { statusOf } from '../status'
import { connect, Landed, lastShown, trackingOf } from './connection'
import { blockedThere, isEdited, takeIn } from './edits'
import { mergePlans, plainForm } from './merge'
import { look, openIssue, replace, type Seen } from './plan-text'
import { movedOn, type Stance, statusesIn, withTicksFrom, withWorkOf } from './progress'
import { forgetAnswers, keepDisplaced } from './questions'

export interface Occasion {
  /** Implementation starts now. */
  isStarting?: boolean
  /** The run is ending, so nothing new is begun: no issue is opened, and an edit on GitHub waits for the next run. */
  isLast?: boolean
}

const MOST_ATTEMPTS = 3

export async function mirrorIssue(run: ChangeRun, occasion: Occasion = {}): Promise<void> {
  const { tracked, merged } = run.record.data
  if (!tracked || merged || (tracked.number === null && occasion.isLast)) return
  const plan = ownPlan(run)
  const reach = await connect(run)
  const number = tracked.number ?? (plan === null ? null : await openIssue(run, reach, asShown(run, plan, 'unstarted')))
  if (number === null) return
  try {
    const seen = await mirrorText(run, reach, number, occasion)
    if (!occasion.isLast || blockedThere(trackingOf(run).agreed, seen) === null)
      await mirrorPhase(run, reach, seen.issue, occasion)
    await postRecords(run, reach.github, hiderOf(run))
  } catch (error) {
    if (!(error instanceof Landed)) throw error
  }
  run.pane.refreshCard()
}

/** The change's plan, with its statuses brought up to its ticks. Null while it has none, or a job has still to finish it. */
export function ownPlan(run: ChangeRun): string | null {
  const { changeFolder, record } = run
  const text = record.data.planOwed ? null : readPlanIssue(changeFolder)
  if (text === null) return null
  const [fault] = fatalFaults(text)
  if (fault) throw new Error(`${describeFault(PLAN_ISSUE_FILE, fault)}\nMend it in ${changeFolder}, then continue.`)
  // Either one's plan-only holds.
  if (parseBody(text).mode === 'plan-only' && trackingOf(run).mode !== 'plan-only') track(run, { mode: 'plan-only' })
  const { agreed, mode } = trackingOf(run)
  const { approved } = record.data
  const derived = readPlan(changeFolder)
  const current = withMode(withTicksFrom(text, derived, approved), mode)
  // Every time, since the jobs read `plan.md`, and words that were typed into it have had no review.
  writePlanIssue(changeFolder, current)
  if (derived && termsOf(derived) !== termsOf(readPlan(changeFolder)) && !isEdited(agreed, text))
    keepDisplaced(run, PLAN_FILE, derived.markdown)
  const left = unspent(approved, parseBody(current).steps)
  if (left.length < approved.length) record.set({ approved: left })
  return current
}

/** `ongoing` is never taken back, except by a block. */
function hasStarted(run: ChangeRun, issue: Issue): boolean {
  const { linkedBranch, phase } = trackingOf(run)
  return linkedBranch !== null || (phase ?? statusOf(issue)) === 'ongoing'
}

function stanceOf(run: ChangeRun, issue: Issue): Stance {
  if (!hasStarted(run, issue)) return 'unstarted'
  return trackingOf(run).blocked === null ? 'between' : 'blocked'
}

function asShown(run: ChangeRun, plan: string, stance: Stance): string {
  const { agreed, blocked, mode } = trackingOf(run)
  const isOlder = agreed !== null && parseBody(plan).dialect < parseBody(agreed).dialect
  const text = isOlder
    ? withWorkOf(mergePlans({ base: agreed, ours: plan, theirs: agreed }, 'ours').text, plan, [])
    : plan
  const statuses = movedOn(parseBody(text).steps, statusesIn(lastShown(run)), stance, run.record.data.approved)
  const moved = withStatuses(withMode(text, mode), ({ id, status }) => statuses.get(id) ?? status)
  return plainForm(withBlocked(moved, blocked))
}

const holds = ({ text }: Seen, plan: string): boolean =>
  text !== null && (text === plan || (isPlanText(text) && plainForm(text) === plan))

async function claim(run: ChangeRun, reach: Reach, seen: Seen): Promise<Seen> {
  if (seen.issue.assignees.length > 0) return seen
  await takeIssue(reach, seen.issue)
  run.pane.say(`#${seen.issue.number} is now assigned to ${reach.login}`)
  return look(run, reach, seen.issue.number)
}

/** GitHub cannot make a write depend on what is there, so each has a look just before it, and one after. */
async function mirrorText(run: ChangeRun, reach: Reach, number: number, { isLast }: Occasion): Promise<Seen> {
  for (let attempt = 0; attempt <= MOST_ATTEMPTS; attempt++) {
    const seen = await claim(run, reach, await look(run, reach, number))
    const { sending } = trackingOf(run)
    const isSent = sending && seen.text !== null && isPlanText(seen.text) && digestOf(plainForm(seen.text)) === sending
    if (isSent) track(run, { agreed: plainForm(seen.text ?? ''), sending: null })

    const [plan, stance, { agreed }] = [ownPlan(run), stanceOf(run, seen.issue), trackingOf(run)]
    if (plan === null || (isLast && (isEdited(agreed, seen.text) || blockedThere(agreed, seen) !== null)))
      return showProgress(run, reach, seen, stance)
    const wanted = asShown(run, await takeIn(run, reach, seen, plan), stance)
    if (holds(seen, wanted)) {
      const { agreed, beforeUndo, sentBlocks } = trackingOf(run)
      if (agreed !== wanted || beforeUndo || sentBlocks.length > 0)
        track(run, { agreed: wanted, beforeUndo: null, sentBlocks: [] })
      forgetAnswers(run)
      return seen
    }
    track(run, { sending: digestOf(wanted) })
    if (await replace(run, reach, seen, wanted)) track(run, { agreed: wanted, sending: null, beforeUndo: null })
  }
  throw new Error(`#${number} keeps changing while Slipway writes to it. Continue once the editing is over.`)
}

/**
 * Writes statuses and the Blocked line alone, into whatever GitHub has, and touches none of the change's files. The base
 * gets the same, so an edit that waits there is still seen as one.
 */
export async function showProgress(run: ChangeRun, reach: Reach, seen: Seen, stance: Stance): Promise<Seen> {
  const { changeFolder, record } = run
  const { agreed, blocked } = trackingOf(run)
  const { text } = seen
  if (agreed === null || text === null || !isPlanText(text)) return seen
  if (!holds(seen, plainForm(agreed)) && fatalFaults(text).length > 0) return seen
  const { approved } = record.data
  const own = record.data.planOwed ? null : readPlanIssue(changeFolder)
  const { steps } = parseBody(own === null ? agreed : withTicksFrom(own, readPlan(changeFolder), approved))
  const statuses = movedOn(steps, statusesIn(lastShown(run)), stance, approved)
  const isBlockedThere = blockedThere(agreed, seen) !== null
  const overlaid = (plan: string): string => {
    const moved = withStatuses(plan, ({ id, status }) => (status === 'skipped' ? status : (statuses.get(id) ?? status)))
    return isBlockedThere ? moved : withBlocked(moved, blocked)
  }
  const wanted = overlaid(text)
  if (wanted !== text && !(await replace(run, reach, seen, wanted))) return look(run, reach, seen.issue.number)
  const base = overlaid(agreed)
  if (base !== agreed) track(run, { agreed: base })
  return wanted === text ? seen : look(run, reach, seen.issue.number)
}

function phaseOf(run: ChangeRun, issue: Issue, { isStarting }: Occasion): Phase {
  const { blocked, agreed } = trackingOf(run)
  if (blocked !== null) return 'blocked'
  if (isStarting || hasStarted(run, issue)) return 'ongoing'
  const hasPlan = agreed !== null && readPlanIssue(run.changeFolder) !== null && fatalFaults(agreed).length === 0
  return hasPlan ? 'planned' : 'drafting'
}

async function mirrorPhase(run: ChangeRun, { github }: Reach, issue: Issue, occasion: Occasion): Promise<void> {
  const last = trackingOf(run).phase
  const phase = phaseOf(run, issue, occasion)
  const label = `plan:${phase}`
  const remove = issue.labels.filter((each) => isPhaseLabel(each) && !isSameName(each, label))
  await changeLabels(github, issue, { add: ['plan', label], remove })
  if (phase !== last) track(run, { phase })
}
