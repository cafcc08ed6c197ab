// A person's edit of the intake or the plan, and what follows from it.
import { basename } from 'node:path'
import { isIntakeConfirmation, isPlanApproval } from '../../contract/approvals'
import { UsageError } from '../../contract/errors'
import type { Altered, DocumentName } from '../../contract/page'
import { planStopOf } from '../../contract/plan-review-words'
import { shortCommit } from '../../contract/pull-rules'
import { CONFIDENCE_GATE, isSettled } from '../../contract/stages'
import { scoreIntake } from '../changes/confidence'
import { editProblems, pathOf, plainText, readDocument } from '../changes/documents'
import { appendHistory } from '../changes/history'
import { labelOf, parsePlan, type Plan, PLAN_ISSUE_FILE, readPlan, termsOf, withTicks } from '../changes/plan'
import { isPlanInHand } from '../changes/plan-hold'
import { readStatus } from '../changes/status'
import { moveStage, saveConfidence, saveFields } from '../changes/status-writer'
import type { Repository } from '../git/repository'
import { privateCommit } from '../git/trees'
import type { ChangeRecordFile } from '../store/change-record'
import { readText, statsOf } from '../store/files'
import { writeInForm } from '../store/text-form'
import { withEditedIntake } from './adopted/intake'
import type { Extensions } from './extensions'
import { approvalOf } from './plan-approval'

/** A change that is only in the checkout has no record, and is edited where it lies. */
export interface Edited {
  repository: Repository
  work: string
  changeFolder: string
  record: ChangeRecordFile | null
  extensions: Extensions
}

export interface Edit {
  document: DocumentName
  text: string
  version: string
}

const MOST_PROBLEMS = 10
const SAVED = 'Saved.'

export async function editDocument(change: Edited, edit: Edit): Promise<Omit<Altered, 'card'>> {
  const { changeFolder } = change
  const path = pathOf(changeFolder, edit.document)
  const before = currentText(changeFolder, edit)
  const typed = plainText(edit.text)
  if (typed === before) return { snapshot: null, outcome: 'Nothing has changed.' }
  const tracked = basename(path) === PLAN_ISSUE_FILE ? await change.extensions.issues() : null
  const problems = tracked?.editProblems(before, typed) ?? editProblems(edit.document, before, typed)
  if (problems.length > 0)
    throw new UsageError([`The ${edit.document} was not saved.`, ...problems.slice(0, MOST_PROBLEMS)].join('\n'))
  // What follows from the edit is written to the status, so a damaged one must stop it here.
  readStatus(changeFolder)

  const stored = readText(path) ?? ''
  const snapshot = await keepEarlierText(change, basename(path), stored)
  // Another program may have written while git ran.
  currentText(changeFolder, edit)
  const planNow = (): Plan => readPlan(changeFolder) ?? parsePlan('')
  const earlier = tracked ? planNow() : parsePlan(before)
  appendHistory(changeFolder, [{ event: 'command', cmd: 'slipway-edit', args: edit.document }])
  const notes = tracked?.saveEdit(changeFolder, change.record, before, typed) ?? ''
  if (!tracked) writeInForm(path, edit.document === 'plan' ? withJudgedTicks(earlier, parsePlan(typed)) : typed)
  const outcome = edit.document === 'plan' ? afterPlanEdit(change, earlier, planNow()) : afterIntakeEdit(change, typed)
  return { snapshot, outcome: outcome + notes }
}

function currentText(folder: string, { document, version }: Edit): string {
  const current = readDocument(folder, document)
  if (!current) throw new UsageError(`There is no ${document} yet. Continue the change to have it written.`)
  if (statsOf(pathOf(folder, document))?.isSymbolicLink())
    throw new UsageError(`The ${document} is a link to another file. Edit that file itself.`)
  if (current.version !== version)
    throw new Error(`The ${document} has changed since you began to edit it, so your text was not saved.`)
  return current.text
}

/** A snapshot of the one file, which works in the checkout too, and where git ignores `fab/`. */
export async function keepEarlierText(
  { repository: { git }, work }: Edited,
  file: string,
  text: string,
): Promise<string> {
  const blob = await git.text(['hash-object', '-w', '--stdin'], { input: text || '\n' })
  const tree = await git.text(['mktree'], { input: `100644 blob ${blob}\t${file}\n` })
  const commit = await privateCommit(git, tree, [], `Snapshot: ${file} of ${work} before an edit`)
  await git.run(['update-ref', `refs/slipway/edits/${Date.now()}-${shortCommit(commit)}`, commit])
  return commit
}

/** Only a review ticks acceptance, and its tick is for the words that it judged. */
function withJudgedTicks(before: Plan, after: Plan): string {
  const met = new Set(before.acceptance.filter(({ done }) => done).map(labelOf))
  return withTicks(after.markdown, after.acceptance, (item) => met.has(labelOf(item)))
}

function afterPlanEdit(change: Edited, before: Plan, after: Plan): string {
  const { changeFolder, record } = change
  // The person's plan stands, even where a job was about to write one.
  record?.set({ planOwed: false })
  saveFields(changeFolder, {})
  if (record && planStopOf(record.data.need)) {
    record.set({ need: null })
    return `${SAVED} If its words have changed, the plan is reviewed again when you continue the change.`
  }
  if (record && isPlanApproval(record.data.need)) {
    record.set({ need: approvalOf(after) })
    return `${SAVED} The plan still waits for your approval.`
  }

  const { progress } = readStatus(changeFolder)
  const isWithAuthor = !isSettled(progress.apply) || record?.data.feedback === 'repairing'
  if (isWithAuthor || (!record && isSettled(progress.ship))) return SAVED
  const wasOpen = new Set(before.tasks.filter(({ done }) => !done).map(labelOf))
  if (after.tasks.some((task) => !task.done && !wasOpen.has(labelOf(task)))) {
    reopen(change, 'apply')
    return `${SAVED} There is a task to do, so the change goes back to apply when you continue it.`
  }
  // A plan's review belongs to apply.
  if (record?.data.tracked && record.data.shipped !== 'pull-request' && termsOf(before) !== termsOf(after)) {
    reopen(change, 'apply')
    return `${SAVED} The plan is reviewed again when you continue the change, and then the code.`
  }
  if (termsOf(before) === termsOf(after) || !(isSettled(progress.review) || progress.review === 'failed')) return SAVED
  reopen(change, 'review')
  return `${SAVED} The last review judged another plan, so the change is reviewed again when you continue it.`
}

export function reopen({ changeFolder, record }: Edited, stage: 'apply' | 'review'): void {
  const { progress } = readStatus(changeFolder)
  const reason = 'plan edited by a person'
  record?.set({ need: null, error: null })
  if (record?.data.shipped !== 'pull-request' || !isSettled(progress.ship)) {
    moveStage(changeFolder, progress[stage] === 'failed' ? 'start' : 'reset', stage, reason)
    return record?.set({ shipped: null, compareUrl: null })
  }
  if (isSettled(progress['review-pr'])) moveStage(changeFolder, 'reset', 'review-pr', reason)
  record.set({ feedback: stage === 'apply' ? 'repairing' : 'reviewing' })
}

function afterIntakeEdit({ changeFolder, record }: Edited, text: string): string {
  const confidence = scoreIntake(text)
  const { progress, confidence: earlier } = readStatus(changeFolder)
  const plan = readPlan(changeFolder)
  const passes = confidence.score >= CONFIDENCE_GATE
  // An intake from before there were ratings keeps the score that it was given then.
  const isScored = confidence.dimensions !== null || !isSettled(progress.intake)
  if (isScored) saveConfidence(changeFolder, confidence)
  const standing = isScored ? `${SAVED} Confidence is ${confidence.score.toFixed(1)}.` : SAVED

  if (record && isIntakeConfirmation(record.data.need)) {
    record.set({ need: withEditedIntake(record.data.need, text) })
    return `${SAVED} The intake still waits for your confirmation.`
  }
  if (!isSettled(progress.intake)) {
    // Otherwise the intake job would run again, and write over it.
    if (progress.intake === 'active') moveStage(changeFolder, 'advance', 'intake')
    if (passes && record?.data.need?.kind === 'questions') record.set({ need: null })
    return `${standing} ${passes ? 'That passes the gate.' : `The gate is ${CONFIDENCE_GATE.toFixed(1)}.`}`
  }
  const fellBelow = isScored && !passes && earlier >= CONFIDENCE_GATE && !record?.data.forced
  if (fellBelow && !isSettled(progress.apply) && !isPlanInHand(plan, record?.data)) {
    moveStage(changeFolder, 'reset', 'intake', 'intake edited by a person')
    moveStage(changeFolder, 'advance', 'intake')
    record?.set({ need: null })
    return `${standing} That is below the gate, so the change is back at intake.`
  }
  return plan
    ? `${standing} The plan was written from the earlier text, so edit it too if the goal has moved.`
    : standing
}
