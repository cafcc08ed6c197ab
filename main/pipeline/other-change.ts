// What waiting and stacking share: finding out whether the other change has merged, and moving to a new base.
import { NeedsPerson } from '../../contract/errors'
import { listSome } from '../../contract/words'
import { type Base, freshBase } from '../git/remote'
import { reachGitHub } from '../github/client'
import { readPull } from '../github/pulls'
import { settleMemoryConflicts } from '../memory/regenerate'
import type { ChangeRecord } from '../store/change-record'
import { bringInOnRecord, recordBroughtIn } from './bring-in'
import type { ChangeRun } from './change-run'

/** `merged-elsewhere` is a merge that the fetched default branch lacks: an unpushed one, or one into another branch. */
export type MergeState = { state: 'open' | 'closed' } | { state: 'merged' | 'merged-elsewhere'; base: Base }

/** Asks git and GitHub, since a person may have merged it where Slipway did not see. */
export async function mergeStateOf({ repository, signal }: ChangeRun, other: ChangeRecord): Promise<MergeState> {
  const { git } = repository
  if (!other.shipped && !other.merged) return { state: 'open' }
  const github = other.pullNumber === null ? null : (await reachGitHub(git, other.remote, signal))?.client
  const pull = github && other.pullNumber ? await readPull(github, other.pullNumber) : null
  if (pull && pull.state !== 'merged' && !other.merged) return { state: pull.state }

  const base = await freshBase(repository, signal, other.remote)
  if (await git.isAncestor(pull?.mergeCommit ?? other.tip, base.commit)) return { state: 'merged', base }
  return other.merged || pull ? { state: 'merged-elsewhere', base } : { state: 'open' }
}

/** Brings a new base into the files, settles the conflicts that code can, and returns the others. */
export async function bringInBase(run: ChangeRun, commit: string, head: string): Promise<string[]> {
  const { record, worktree } = run
  const conflicted = await bringInOnRecord(run, { from: record.data.base, to: commit, head })
  return settleMemoryConflicts(worktree.git, conflicted)
}

/**
 * Makes the change's diff start at another commit, and keeps its own edits. Commits that have shipped stay, and the
 * next one merges the new base in. `fields` are saved in the same write.
 */
export async function moveOnto(run: ChangeRun, commit: string, fields: Partial<ChangeRecord>): Promise<void> {
  const { record } = run
  const { base, tip } = record.data
  if (commit === base) return record.set(fields)
  const head = tip === base ? commit : tip
  const left = await bringInBase(run, commit, head)
  recordBroughtIn(run, { ...fields, base: commit, tip: head })
  if (left.length === 0) return
  const message = `Its new base conflicts with the work here. Resolve the markers in ${listSome(left)}, then continue.`
  throw new NeedsPerson({ kind: 'attention', message })
}
