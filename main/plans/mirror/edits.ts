// Takes an edit that was made on GitHub into the change, or asks about it.
import type { PlanMode } from '../../../contract/plan-words'
import { isSettled } from '../../../contract/stages'
import { listSome } from '../../../contract/words'
import { plainText } from '../../changes/documents'
import { appendHistory } from '../../changes/history'
import { readStatus } from '../../changes/status'
import { mayWrite } from '../../github/commenters'
import { isSameName, type Issue } from '../../github/issues'
import type { ChangeRun } from '../../pipeline/change-run'
import { reopen } from '../../pipeline/edit'
import { track } from '../../store/tracking'
import { notify } from '../../workers/workbench'
import { fatalFaults } from '../body/check'
import { freshBody, withMode, withStatuses } from '../body/edit'
import { isFinal } from '../body/moves'
import { isPlanText, parseBody } from '../body/parse'
import { bodyTerms } from '../body/terms'
import { writePlanIssue } from '../document'
import type { Reach } from '../reach'
import { lastShown, trackingOf } from './connection'
import { differences } from './line-merge'
import { mergePlans, plainForm, type Versions, withoutProgress } from './merge'
import type { Seen } from './plan-text'
import { newlyMarked, statusesIn, withWorkOf } from './progress'
import { answerTo, keepDisplaced } from './questions'

const AFTER_WORK =
  'The plan was edited on its issue after the work had begun. Hold the code against all of it, and mend what differs.'

const named = (ids: string[]): string => listSome(ids.map((id) => `step:${id}`))

/** Whether a person has written something since the two agreed. A status is no writing, unless it drops a step. */
export function isEdited(agreed: string | null, text: string | null): boolean {
  if (agreed === null) return text !== null && isPlanText(text)
  if (text === agreed) return false
  if (text === null || !isPlanText(text)) return true
  return withoutProgress(text) !== withoutProgress(agreed) || newlyMarked(agreed, text, 'skipped').length > 0
}

/** The reason, where someone has blocked the plan on GitHub. A line with no label may be an old form saved again. */
export function blockedThere(agreed: string | null, { issue, text, hasOwnBlock }: Seen): string | null {
  if (agreed === null || text === null || !issue.labels.some((label) => isSameName(label, 'plan:blocked'))) return null
  const { blocked } = parseBody(text)
  return hasOwnBlock || blocked === parseBody(agreed).blocked ? null : blocked
}

/** Afterwards, whatever GitHub has may be replaced by the change's plan, which this returns. */
export async function takeIn(run: ChangeRun, reach: Reach, seen: Seen, ours: string): Promise<string> {
  const { agreed, mode } = trackingOf(run)
  const { issue, text } = seen
  const reason = blockedThere(agreed, seen)
  if (reason !== null) {
    answerTo(run, {
      message: `Someone has blocked #${issue.number} on GitHub. Go on once what they name is settled.`,
      yes: 'Lift the block',
      about: 'The reason that they give',
      shown: [{ ours: [], theirs: [`Blocked: ${reason}`] }],
    })
  }
  if (agreed !== null && text !== null && text !== agreed) noteProgressClaims(run, text, ours)
  if (!isEdited(agreed, text)) return ours
  const base = agreed ?? freshBody('', mode)
  if (text === null || !canBeMerged({ base, ours, theirs: text })) {
    askToPutBack(run, seen, ours)
    return ours
  }

  const versions = { base, ours, theirs: text }
  const [before, after] = [parseBody(versions.base).mode, parseBody(text).mode]
  const newMode = before === after ? mode : after
  const isWanted = await consentsTo(run, reach, issue, versions, newMode)
  const skipped = isWanted ? newlyMarked(versions.base, text, 'skipped') : []
  const merged = isWanted ? withMode(withWorkOf(settled(run, issue, versions), ours, skipped), newMode) : ours
  if (isWanted) adopt(run, issue, { ours, merged, skipped })
  else keepDisplaced(run, 'GitHub', text)

  // Last, so that a crash on the way has the same edit taken in again.
  const shown = statusesIn(lastShown(run))
  track(run, {
    agreed: withStatuses(plainForm(text), ({ id }) =>
      skipped.includes(id) ? 'skipped' : (shown.get(id) ?? 'planned'),
    ),
    mode: isWanted ? newMode : mode,
    beforeUndo: null,
    editsTaken: trackingOf(run).editsTaken + 1,
  })
  return merged
}

/** A draft that had no steps yet may go on lacking them, since the change's plan brings those. */
function canBeMerged(versions: Versions): boolean {
  const isSound = (text: string): boolean => fatalFaults(text).length === 0
  if (!isPlanText(versions.theirs)) return false
  return isSound(versions.theirs) || (!isSound(versions.base) && isSound(mergePlans(versions, 'theirs').text))
}

function noteProgressClaims(run: ChangeRun, text: string, ours: string): void {
  const work = statusesIn(ours)
  const claimed = newlyMarked(lastShown(run), text, 'done').filter((id) => !isFinal(work.get(id) ?? 'planned'))
  if (claimed.length > 0) {
    const advice = 'Its status follows the work here. To drop a step, mark it skipped.'
    notify(run, `${named(claimed)} was marked done on GitHub, which is no proof of work. ${advice}`)
  }
}

function askToPutBack(run: ChangeRun, { issue, text }: Seen, ours: string): void {
  const place =
    trackingOf(run).home === 'body' ? `The body of #${issue.number}` : `The plan's comment on #${issue.number}`
  const fault = text === null ? undefined : fatalFaults(text)[0]
  const found =
    text === null
      ? 'has been deleted'
      : `was edited, and is no longer a plan that can be used. ${fault ? `Line ${fault.line}: ${fault.message}` : 'Its marker is gone'}`
  answerTo(run, {
    message: `${place} ${found.replace(/\.$/, '')}. Put Slipway's plan back, or mend it at ${issue.url} and continue.`,
    yes: "Put Slipway's plan back",
    about: 'Where the two differ',
    shown: differences(ours.trimEnd(), plainText(text ?? '').trimEnd()),
  })
  if (text !== null) keepDisplaced(run, 'GitHub', text)
}

/** An issue's author can edit its body with no access at all, and GitHub's last editor need not be the only one. */
async function consentsTo(
  run: ChangeRun,
  { github, login }: Reach,
  { number, author }: Issue,
  { base, theirs }: Versions,
  newMode: PlanMode,
): Promise<boolean> {
  const { home, mode } = trackingOf(run)
  const isOthers = home === 'body' && !isSameName(author, login)
  const doubt = isOthers && !(await mayWrite(github, author))
  const starts = mode === 'plan-only' && newMode !== mode
  if (!doubt && !starts) return true
  const skipped = newlyMarked(base, theirs, 'skipped')
  const shown = withStatuses(withoutProgress(theirs), ({ id }) => (skipped.includes(id) ? 'skipped' : 'planned'))
  return answerTo(run, {
    message: doubt
      ? `The plan on #${number} was edited, and its author ${author} can edit it with no write access. Read the edit before it is taken in.`
      : `The plan on #${number} was edited to be implemented, and it was plan-only. Nothing is built until you say yes.`,
    yes: 'Take the edit in',
    no: "Keep Slipway's plan",
    about: 'The edit',
    shown: differences(withoutProgress(base), shown),
  })
}

function settled(run: ChangeRun, { number }: Issue, versions: Versions): string {
  const { text, clashes } = mergePlans(versions, 'theirs')
  if (clashes.length === 0) return text
  const takesTheirs = answerTo(run, {
    message: `The plan was edited on #${number} where it has changed here too. Choose which stands. The other is kept in a file.`,
    yes: "Take GitHub's",
    no: "Keep Slipway's",
    about: 'Where the two conflict',
    shown: clashes,
  })
  if (takesTheirs) keepDisplaced(run, 'Slipway', versions.ours)
  else keepDisplaced(run, 'GitHub', versions.theirs)
  return takesTheirs ? text : mergePlans(versions, 'ours').text
}

function adopt(run: ChangeRun, { number }: Issue, edit: { ours: string; merged: string; skipped: string[] }): void {
  const { ours, merged, skipped } = edit
  const { changeFolder, pane } = run
  if (plainForm(merged) === plainForm(ours)) return
  const hasNewTerms = bodyTerms(merged) !== bodyTerms(ours)
  if (hasNewTerms) sendBack(run, merged)
  appendHistory(changeFolder, [{ event: 'command', cmd: 'slipway-edit', args: `plan, from #${number}` }])
  writePlanIssue(changeFolder, merged)
  if (hasNewTerms) pane.say(`The plan was edited on #${number}. It is reviewed again before more is built.`, 'warning')
  else pane.say(`Took in an edit from #${number}, which asks for nothing new`)
  if (skipped.length > 0) notify(run, `${named(skipped)} was marked skipped on #${number}, so it is left out.`)
  const { mode } = parseBody(merged)
  if (mode !== trackingOf(run).mode) notify(run, `The mode was changed on #${number}, and is now ${mode}.`)
}

/** The plan's review belongs to apply. An open pull request with no step left to do needs only its code reviewed again. */
function sendBack(run: ChangeRun, merged: string): void {
  const { record, changeFolder } = run
  const { jobs, guidance, feedback, shipped } = record.data
  if (jobs.some(({ name }) => name === 'apply') && guidance.at(-1)?.said !== AFTER_WORK)
    record.set({ guidance: [...guidance, { asked: '', said: AFTER_WORK }] })
  const { progress } = readStatus(changeFolder)
  if (!isSettled(progress.apply) || feedback === 'repairing') return
  const isAllDone = parseBody(merged).steps.every(({ status }) => isFinal(status))
  const hasPull = shipped === 'pull-request' && isSettled(progress.ship)
  reopen(run, hasPull && isAllDone ? 'review' : 'apply')
}
