// What the run of a tracked change does as it begins and as it ends.
import { awaitsReview } from '../../contract/attention'
import type { Need } from '../../contract/need'
import { implementAdvice } from '../../contract/plan-words'
import type { ChangeRun } from '../pipeline/change-run'
import { takeInRemoteCommits } from '../pipeline/remote-commits'
import type { PipelineState, Step } from '../pipeline/steps'
import { isUnlinked } from '../store/adoption'
import { track } from '../store/tracking'
import { parseBody } from './body/parse'
import { readPlanIssue } from './document'
import { protectMemory } from './enforce/protected-memory'
import { block } from './branch/block'
import { saveWork } from './branch/save'
import { takeUpPlan } from './start/take-up'

/** Long enough for a commit and a push, and short enough for a person who has pressed Ctrl-C. */
const AFTER_STOP_SECONDS = 20

/** Either is enough, so that no edit or crash that leaves the two apart can start the work. */
function isPlanOnly({ record, changeFolder }: ChangeRun): boolean {
  const text = readPlanIssue(changeFolder)
  return record.data.tracked?.mode === 'plan-only' || (text !== null && parseBody(text).mode === 'plan-only')
}

export const trackedStateOf = (run: ChangeRun): PipelineState['tracked'] => ({
  isPlanOnly: isPlanOnly(run),
  isLinked: !isUnlinked(run.record.data),
})

export function rest(run: ChangeRun): void {
  track(run, { isResting: true })
  run.pane.conclude(
    `It is plan-only, so it ends here. ${implementAdvice(run.record.data.tracked?.number ?? null)}`,
    'good',
  )
}

/** Another machine may have gone on with the work, and what is written here must be on top of that. */
export async function takeUpTracked(run: ChangeRun): Promise<void> {
  takeUpPlan(run)
  const { tracked, pullNumber, merged } = run.record.data
  protectMemory(run)
  track(run, { blocked: null, isResting: undefined })
  if (tracked?.linkedBranch && pullNumber === null && !merged && !isPlanOnly(run)) await takeInRemoteCommits(run)
}

/** Waiting for a reviewer is how a healthy change ends, and plan review decides for itself whether it blocks. */
const blocks = (need: Need): boolean => !awaitsReview(need) && !(need.kind === 'blocked' && need.planReview)

/** The run's own signal has fired after a stop. This one fires a while later. */
function withGrace(stop: AbortSignal): { signal: AbortSignal; dispose: () => void } {
  const grace = new AbortController()
  let timer: NodeJS.Timeout | undefined
  const begin = (): void => {
    const reason = new Error(`It was stopped, and the push did not end within ${AFTER_STOP_SECONDS} seconds.`)
    timer = setTimeout(() => grace.abort(reason), AFTER_STOP_SECONDS * 1000)
  }
  if (stop.aborted) begin()
  else stop.addEventListener('abort', begin)
  const dispose = (): void => {
    clearTimeout(timer)
    stop.removeEventListener('abort', begin)
  }
  return { signal: grace.signal, dispose }
}

/** After the need or the error is on record. The push comes first, so that the blocker can say where the work is. */
export async function putDownTracked(run: ChangeRun, lastStep: Step['do'] | null): Promise<void> {
  const { tracked, merged, need, error } = run.record.data
  if (!tracked?.linkedBranch || tracked.number === null || merged) return
  const { signal, dispose } = withGrace(run.signal)
  const { where, isStranded } = await saveWork({ ...run, signal }, tracked.number, lastStep !== null).finally(dispose)
  const reason = error ?? (need && blocks(need) ? need.message : null)
  if (reason || isStranded) block(run, reason ?? '', where)
  // A runner that sees exit code 0 throws its worktree away.
  if (isStranded && !error && !need) run.record.set({ error: where })
}
