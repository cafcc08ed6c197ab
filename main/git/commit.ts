import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { adviceOnObstacle } from './advice'
import { type Git, GitFailure } from './git'
import { plainCommit } from './plain-commit'
import { UNKNOWN_OPTION } from './process'
import { pushBlock } from './push-block'
import { stageIgnoredSubmodules } from './submodules'
import { PAST_THE_CONE, privateCommit, stageChanges, type TreeChange, WITHOUT_INDEX } from './trees'
import type { Snapshot, Worktree } from './worktree'

// Git names the commit in the marker that closes each conflict, which tells those from a file's own examples.
const INCOMING = 'Changes to bring in'
const CLOSING_MARKER = `^>{7,} .*${INCOMING}`

export interface CommitOrder {
  branch: string
  parent: string
  /** A second parent, which makes it a merge. */
  merges?: string
  /** Against the worktree's base. Nothing else that is staged, committed or lying about goes in. */
  changes: TreeChange[]
  message: string
  /** The parent may hold all of it already, under words that no longer fit. */
  mayBeEmpty?: boolean
  /** Taken a moment ago, with nothing run or written since. Without it, one is taken first. */
  seen?: Snapshot
}

/** Without a look at every file. Git has had that option since 2.36. */
async function resetIndex(git: Git, commit: string): Promise<void> {
  const { exitCode } = await git.run(['reset', '--mixed', '--no-refresh', commit, '--'], { expect: [UNKNOWN_OPTION] })
  if (exitCode !== 0) await git.run(['reset', '--mixed', commit, '--'])
}

/** Any hooks of the repository run, so the result may hold more or less than was ordered. */
export async function commitChanges(worktree: Worktree, order: CommitOrder, signal: AbortSignal): Promise<string> {
  const { git } = worktree
  if (!order.seen) await worktree.snapshot('before committing')
  await git.run(['symbolic-ref', 'HEAD', `refs/heads/${order.branch}`])
  const plain = order.merges ? null : await plainCommit(worktree, order)
  signal.throwIfAborted()
  // A reset also ends any merge that a worker left open, which would add a second parent.
  await resetIndex(git, plain ?? worktree.base)
  if (!plain) return commitThroughHooks(worktree, order, signal)
  worktree.looks.noteCommit()
  return plain
}

async function commitThroughHooks(worktree: Worktree, order: CommitOrder, signal: AbortSignal): Promise<string> {
  const { git } = worktree
  await stageChanges(git, order.changes)
  if (order.parent !== worktree.base) await git.run(['reset', '--soft', order.parent, '--'])
  if (order.merges) writeFileSync(join(worktree.gitDir, 'MERGE_HEAD'), `${order.merges}\n`)
  try {
    await git.run(
      ['commit', '--quiet', '--cleanup=whitespace', '--file=-', ...(order.mayBeEmpty ? ['--allow-empty'] : [])],
      {
        input: order.message,
        env: pushBlock(worktree),
        signal,
      },
    )
  } catch (cause) {
    if (order.merges) await git.run(['merge', '--quit'])
    if (!(cause instanceof GitFailure) || adviceOnObstacle(cause.output)) throw cause
    const advice = `Slipway never skips a git hook. Put right what it reports in ${worktree.path}, then continue.`
    throw new Error(`${cause.message}\n${advice}`, { cause })
  }

  const [commit = '', ...parents] = (await git.text(['rev-list', '--parents', '-1', 'HEAD', '--'])).split(' ')
  if (parents.join() !== [order.parent, order.merges].filter(Boolean).join()) {
    throw new Error('A git hook added commits that no review saw, so nothing was pushed. Make it stop, then continue.')
  }
  return commit
}

/** Brings into the files what changed between two commits, and puts the branch at `head`. Returns any conflicts. */
export async function bringIn(
  worktree: Worktree,
  { from, to, head }: Record<'from' | 'to' | 'head', string>,
  beforeWriting?: (kept: Snapshot) => void,
): Promise<string[]> {
  const { git } = worktree
  const kept = await worktree.snapshot('before bringing in commits')
  beforeWriting?.(kept)
  worktree.looks.forget()
  const difference = await privateCommit(git, `${to}^{tree}`, [from], INCOMING)
  await git.run(['add', '--all'], { config: [PAST_THE_CONE] })
  await stageIgnoredSubmodules(git)
  await git.run(['cherry-pick', '--no-commit', difference], { expect: [1] })
  const conflicted = await git.text(['diff', '--name-only', '-z', '--diff-filter=U'])
  await git.run(['reset', '--mixed', head, '--'])
  return conflicted.split('\0').filter(Boolean)
}

/** The files of a snapshot that still hold a conflict from `bringIn`. */
export async function filesLeftInConflict({ git, base }: Worktree, tree: string): Promise<string[]> {
  const touched = await git.text(
    ['diff-tree', '-r', '-z', '--name-only', `-G${CLOSING_MARKER}`, base, tree],
    WITHOUT_INDEX,
  )
  if (touched === '') return []
  // So far, a file from which the change removes a marker counts too. The search names none, since they can be many.
  const found = await git.lookUp(['grep', '--no-color', '-lzE', CLOSING_MARKER, tree, '--'])
  const marked = new Set(found?.split('\0'))
  return touched.split('\0').filter((path) => marked.has(`${tree}:${path}`))
}
