// One sitting of a deep review that stands alone: from wherever it stopped, to its end or its next stop.
import { existsSync } from 'node:fs'
import { messageOf, Quitting } from '../../../contract/errors'
import type { KeptReview } from '../../../contract/kept-review'
import { overBudget } from '../../../contract/progress-words'
import type { Repository } from '../../git/repository'
import { readSettings } from '../../settings/settings'
import { spentBudgetIn, spentOn } from '../../workers/budgets'
import { furnishWorktree, untrackedCopies } from '../../workers/commands'
import { onDetachedBench } from '../../workers/detached-bench'
import type { Opener } from '../../workers/workbench'
import { recallDismissals } from '../kept/dismissals'
import type { ReviewFile } from '../kept/store'
import { type Clearance, clearToReview } from '../untrusted'
import { examine } from './examine'
import type { Extras } from './inquiry'
import { holdPin } from './pins'
import { openRunRecord, type RunFile } from './run-record'
import { unmeteredBudget } from './unmetered'

export function clearanceOf(
  repository: Repository,
  { origin, pins: [pin], reviewer }: KeptReview,
  reproduce: boolean,
  isPreview = false,
): Promise<Clearance> {
  const subject = { origin, pin, provider: reviewer.provider, isManual: reviewer.mode === 'manual', reproduce }
  return clearToReview(repository, readSettings(repository), subject, isPreview)
}

/** However it ends, the file says how. */
export async function runReview(
  opener: Opener,
  file: ReviewFile,
  clearance: Clearance,
  extras?: Extras,
): Promise<void> {
  const { repository, pane, signal } = opener
  const { id, pins, budget } = file.data
  const { isUntrusted, isFurnished, settings } = clearance
  let record: RunFile | undefined
  try {
    record = openRunRecord(repository.places, id)
    const { reproduce } = record.data
    file.set({ state: 'running', error: null })
    const caveat = unmeteredBudget(settings, file.data)
    if (caveat) pane.say(caveat, 'warning')
    await holdPin(repository, id, pins[0])
    // Its jobs are all on one record, so the budget of a change's jobs is the review's.
    const slipway = { ...settings.slipway, budgets: { ...settings.slipway.budgets, change: budget } }
    const place = { work: id, settings: { ...settings, slipway }, record, ...pins[0], isUntrusted }
    await onDetachedBench(opener, place, async (bench) => {
      signal.throwIfAborted()
      if (isFurnished) await furnishWorktree(bench, await untrackedCopies(bench))
      await examine(bench, file, { ...extras, mayReproduce: reproduce, isUntrusted })
      file.set({ spent: spentOn(bench.record.data.jobs) })
    })
  } catch (error) {
    if (file.data.state === 'examined') return pane.say(messageOf(error), 'warning')
    // The jobs are the whole account: a kill can come between a turn and its charge to a stage.
    if (record) file.set({ spent: spentOn(record.data.jobs) })
    file.set(stopOf(signal.aborted ? signal.reason : error, signal.aborted, file.data))
    pane.conclude(file.data.error ?? '', file.data.state === 'failed' ? 'bad' : 'warning')
  }
}

export const CANCELLED = { state: 'cancelled', error: 'It was cancelled.' } as const

function stopOf(cause: unknown, isStopped: boolean, review: KeptReview): Pick<KeptReview, 'state' | 'error'> {
  if (cause instanceof Quitting) return { state: 'interrupted', error: 'Slipway was closed while it ran.' }
  if (isStopped) return CANCELLED
  const budget = spentBudgetIn(cause)
  if (!budget) return { state: 'failed', error: messageOf(cause) }
  const today = `Today's budget is spent: ${budget.label}. Raise slipway.budgets.day, or resume it tomorrow.`
  return { state: 'over-budget', error: overBudget(review) ?? today }
}

/** It came to its verdict, and Slipway was killed before it could clear up and say so. */
export const isLeftUntold = ({ places }: Repository, { id, state }: KeptReview): boolean =>
  state === 'examined' && existsSync(places.worktree(id))

export async function finishUntold(opener: Opener, file: ReviewFile): Promise<void> {
  const { places } = opener.repository
  recallDismissals(places, file)
  file.set({ spent: spentOn(openRunRecord(places, file.data.id).data.jobs) })
  await clearAway(opener, file.data)
}

/** Ends the worker and removes the worktree that a Slipway left when it was killed. An answer that came is kept. */
export async function clearAway(opener: Opener, { id, pins }: KeptReview): Promise<void> {
  const { repository, crew } = opener
  await crew.host.callIfThere('stop', { work: id })
  if (!existsSync(repository.places.worktree(id))) return
  const record = openRunRecord(repository.places, id)
  const place = { work: id, settings: readSettings(repository), record, ...pins[0], isUntrusted: true }
  await onDetachedBench(opener, place, () => Promise.resolve())
}
