import { type BranchRequest, sourceName } from '../../contract/deep-review'
import { messageOf } from '../../contract/errors'
import type { BranchReview } from '../../contract/review'
import { NO_VERIFY } from '../../contract/review-words'
import type { Repository } from '../git/repository'
import { readSettings } from '../settings/settings'
import { BranchRecord, branchRecordIds, branchRecordPath, readBranchRecord } from '../store/branch-record'
import { RecordFile } from '../store/record-file'
import { furnishWorktree, untrackedCopies } from '../workers/commands'
import { onDetachedBench } from '../workers/detached-bench'
import { agentFor } from '../workers/routing'
import type { Opener, Workbench } from '../workers/workbench'
import { newReview } from './deep/new-review'
import { notesOnUnread } from './deep/notes'
import { rulesText } from './deep/packets'
import { knownTip, pinSource } from './deep/pins'
import { takeInventory } from './inventory'
import { recallDismissals } from './kept/dismissals'
import { accountOf, NO_RULES, outcomeOf } from './kept/standard'
import { keepReview } from './kept/store'
import { reviewWorktree } from './review'
import { freezeRules } from './rules/freeze'
import { clearToReview } from './untrusted'

/** Reviews a branch's or a pull request's commits in a worktree of its own, and edits nothing. */
export async function reviewBranch(opener: Opener, request: BranchRequest): Promise<BranchReview> {
  const { repository, pane, signal } = opener
  const { id, reproduce = false } = request
  const configured = readSettings(repository)
  const { provider } = agentFor(configured, 'review', repository.env)
  const rules = request.rules && freezeRules(repository, request.rules)

  pane.begin(`Preparing to review ${sourceName(request)}`)
  const { origin, pin, claim, notes: ofPin } = await pinSource(repository, request, signal, knownTip)
  const { branch, into, head, base } = pin
  const clearance = await clearToReview(repository, configured, { origin, pin, provider, reproduce })
  const { settings, isUntrusted } = clearance
  const description = request.description ?? claim
  const files = await takeInventory(repository.git, base, head)
  const notes = [...ofPin, ...clearance.notes, ...notesOnUnread(files)]
  const terms = { id, origin, description, rules: rules ?? NO_RULES, budget: {}, notes, ...accountOf([], provider) }
  const file = keepReview(repository.places, { ...newReview({ ...terms, pins: [pin] }), depth: 'standard', stages: [] })
  const record = RecordFile.create(branchRecordPath(repository.places, id), BranchRecord.parse({ version: 1 }))

  async function examine(bench: Workbench): Promise<BranchReview> {
    for (const text of [...notes.map((note) => note.text), ...(rules?.notes ?? [])]) pane.say(text, 'warning')
    if (clearance.isFurnished) await furnishWorktree(bench, await untrackedCopies(bench))

    const log = await repository.git.text(['log', '--format=%s', '--max-count=50', `${base}..${head}`])
    const context = { branch, into, commitSubjects: log.split('\n') }
    const { review } = await reviewWorktree(bench, {
      acceptance: [],
      earlier: [],
      context,
      documents: new Map(),
      attachments: {
        ...(description && { 'description.md': description }),
        ...(rules && { 'rules.md': rulesText(rules.directives, rules.rules) }),
      },
      mayReproduce: reproduce,
      isUntrusted,
    })
    if (review.verify.length === 0 && !isUntrusted) notes.push({ kind: 'unchecked', text: NO_VERIFY })
    const result = { id, branch, into, at: new Date().toISOString(), review, notes: notes.map(({ text }) => text) }
    file.set({ ...accountOf(record.data.jobs, provider), ...outcomeOf(result, files.length), notes })
    recallDismissals(repository.places, file)
    record.set({ result })
    return result
  }

  try {
    return await onDetachedBench(opener, { work: id, settings, record, head, base, isUntrusted }, examine)
  } catch (error) {
    if (file.data.state !== 'examined') {
      const stop = { state: signal.aborted ? 'cancelled' : 'failed', error: messageOf(error) } as const
      file.set({ ...accountOf(record.data.jobs, provider), ...stop })
    }
    throw error
  }
}

/** Newest first. A damaged record is left out, and left alone. */
export function pastBranchReviews({ places }: Repository): BranchReview[] {
  const results = branchRecordIds(places).flatMap((id) => {
    try {
      return readBranchRecord(places, id)?.result ?? []
    } catch {
      return []
    }
  })
  return results.sort((a, b) => b.at.localeCompare(a.at))
}
