// The part of review-pr that looks for failed checks and conflicts. What it finds goes round the loop that comments do.
import { join } from 'node:path'
import { LIMITS } from '../../../contract/limits'
import type { PullCheck, PullStanding } from '../../../contract/pull'
import { isSettled } from '../../../contract/stages'
import { readStatus } from '../../changes/status'
import { moveStage } from '../../changes/status-writer'
import { failureDigest, readCheckReport } from '../../github/check-log'
import type { GitHub } from '../../github/client'
import { readStanding } from '../../github/standing'
import { reasonToLeave, untriedIn } from '../../pulls/troubles'
import { writeText } from '../../store/files'
import type { FailedCheck } from '../../store/trouble'
import { newJobFolder } from '../../workers/workbench'
import { freshTarget } from '../adopted/run'
import { freshPullBase, mergeBase } from '../base-merge'
import type { ChangeRun } from '../change-run'
import { takeInRemoteCommits } from '../remote-commits'
import { finishIfClosed } from './review-pr'

export function reopenPull({ changeFolder, record }: ChangeRun, inspects: boolean): void {
  // The record first: after a crash between the two, an open stage that owed nothing would just end again.
  if (inspects) record.set({ inspectOwed: true })
  if (isSettled(readStatus(changeFolder).progress['review-pr'])) moveStage(changeFolder, 'reset', 'review-pr')
}

/** A person has asked, so the loop gets all of its repairs again, and nothing counts as tried. */
export function repairAfresh(run: ChangeRun): void {
  const { repairs, troubles, repair, need, error } = run.record.data
  // The count is part of a repair's question, so a new one would have a repair that was only cut off paid for again.
  const isCutOff = repair !== null && need === null && error === null
  run.record.set({
    repairs: isCutOff ? repairs : { ...repairs, feedback: [] },
    troubles: troubles.map((trouble) => (trouble.state === 'open' ? trouble : { ...trouble, state: 'past' })),
  })
  run.isRepairAsked = true
  reopenPull(run, true)
}

export async function inspect(run: ChangeRun): Promise<void> {
  const { record, pane } = run
  if (record.data.shipped === 'local') {
    // A merge is tried only once any change below this one has merged.
    const fields = { inspectOwed: false, stackedOn: null }
    if (!(await mergeBase(run, await freshTarget(run), fields))) record.set(fields)
    return
  }
  pane.begin('Reading the checks')
  const open = await finishIfClosed(run)
  if (!open) return
  const { tip } = record.data
  const pull = await readStanding(open.github, open.pull.number, tip)
  try {
    if (!pull.isOwnHead) await takeInRemoteCommits(run)
  } finally {
    // Commits that have come in are reviewed before anything is built on them, also if they stop for a conflict.
    if (record.data.tip !== tip) record.set({ feedback: 'reviewing' })
  }
  // The inspection stays owed.
  if (record.data.feedback) return
  // GitHub has not caught up with a push, so what it says is about older code.
  if (pull.head !== tip) return record.set({ inspectOwed: false })

  const { merge, checks } = untriedIn(pull, record.data)
  // The checks run again on the merge, which may be all that they lacked.
  if (merge && (await mergeBase(run, await freshPullBase(run, pull.base), { inspectOwed: false }))) return
  const found = await examineChecks(run, open.github, pull, checks)
  const feedback = found.some(({ state }) => state === 'open') ? 'unresolved' : null
  record.set({ troubles: [...record.data.troubles, ...found], feedback, inspectOwed: false })
}

async function examineChecks(
  run: ChangeRun,
  github: GitHub,
  { head, number }: PullStanding,
  checks: PullCheck[],
): Promise<FailedCheck[]> {
  const { record, pane } = run
  if (checks.length === 0) return []
  const folder = newJobFolder(run, 'checks')
  const found: FailedCheck[] = []
  for (const check of checks) {
    // The others run again on the repair, or are looked at next time.
    if (found.filter(({ state }) => state === 'open').length === LIMITS.checksPerRepair) break
    const { name, url, detail } = check
    const { log, cutShort } = await readCheckReport(github, head, check)
    const id = `check-${record.data.troubles.length + found.length + 1}`
    const [logFile, digest] = [join(folder, `${id}.log`), failureDigest(log)]
    writeText(logFile, `${log}\n`)
    const why = cutShort
      ? `It ended as "${cutShort.replace('_', ' ')}", which says nothing of the code. Run it again on GitHub.`
      : reasonToLeave({ name, digest }, record.data)
    const trouble = { kind: 'check', id, name, head, url, detail, digest, logFile, why } as const
    found.push({ ...trouble, state: why ? 'left' : 'open' })
    pane.say(`#${number} failed the check "${name}". ${why ?? ''}`.trim(), 'bad')
  }
  return found
}
