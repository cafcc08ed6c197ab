import { UsageError } from '../../contract/errors'
import { listSome, shellWord } from '../../contract/words'
import type { Git } from '../git/git'
import { freshBase } from '../git/remote'
import type { Repository } from '../git/repository'
import { settleMemoryConflicts } from '../memory/regenerate'
import type { ChangeRun } from './change-run'

export class LocalConflict extends Error {
  constructor(
    message: string,
    readonly files: string[],
    options: ErrorOptions,
  ) {
    super(message, options)
  }
}

/** The one thing that Slipway does to the user's checkout, and only when they ask for it. */
export async function mergeLocally(
  repository: Repository,
  commit: string,
  branch: string,
  into: string,
): Promise<void> {
  const { git } = repository
  if ((await repository.currentBranch()) !== into) {
    throw new Error(`Your checkout is not on ${into}, and Slipway never switches it. Switch to ${into}, then merge.`)
  }
  const merging = await git.commitOf('MERGE_HEAD')
  // A crash can have left this one open. It is not aborted, since a person may have worked on it since.
  const wayOut = merging === commit ? ` It is that of ${branch}: settle it and commit, or run "git merge --abort".` : ''
  if (merging) throw new Error(`Your checkout is in the middle of a merge. Finish that first.${wayOut}`)
  try {
    await git.run(['merge', '--no-edit', '--no-autostash', '-m', `Merge branch '${branch}'`, commit])
  } catch (cause) {
    if (!(await git.commitOf('MERGE_HEAD'))) throw cause
    if (await finishOverMemory(git).catch(() => false)) return
    const conflicted = await conflictedIn(git).catch(() => [])
    await git.run(['merge', '--abort'])
    const where = conflicted.length > 0 ? `: both changed ${listSome(conflicted)}` : ''
    const advice =
      `Your checkout is as it was. Run "git merge ${shellWord(branch)}", settle it by hand and commit. ` +
      'Then merge with Slipway again, which marks it as merged.'
    throw new LocalConflict(`${branch} does not merge cleanly into ${into}${where}. ${advice}`, conflicted, { cause })
  }
}

/** The card shows a conflict until the next merge, also if the person has settled it by hand. */
export async function requireUnmerged({ record, repository, work }: ChangeRun): Promise<void> {
  const { tip, defaultBranch } = record.data
  if (!(await repository.git.isAncestor(tip, `refs/heads/${defaultBranch}`))) return
  throw new UsageError(
    `Your ${defaultBranch} has this change already. To mark it as merged: slipway merge ${shellWord(work)}`,
  )
}

/** A repair pushes the change with its base merged in, and that must not be what publishes the person's own commits. */
export async function requireBasePushed(run: ChangeRun): Promise<void> {
  const { remote, defaultBranch } = run.record.data
  if (!remote) return
  const { commit, isUnpushed } = await freshBase(run.repository, run.signal, remote)
  if (!isUnpushed && (await run.repository.git.isAncestor(`refs/heads/${defaultBranch}`, commit))) return
  throw new UsageError(
    `Your ${defaultBranch} has commits that ${remote} lacks, and a repair would push them with the change. ` +
      `Push them first: git push ${shellWord(remote)} ${shellWord(defaultBranch)}`,
  )
}

const conflictedIn = async (git: Git): Promise<string[]> =>
  (await git.text(['diff', '--name-only', '-z', '--diff-filter=U'])).split('\0').filter(Boolean)

/** Any two changes to one domain conflict in its log. When that is all there is, the merge goes through. */
async function finishOverMemory(git: Git): Promise<boolean> {
  const conflicted = await conflictedIn(git)
  if (conflicted.length === 0 || (await settleMemoryConflicts(git, conflicted)).length > 0) return false
  const input = conflicted.map((path) => `:(literal)${path}\0`).join('')
  await git.run(['add', '--pathspec-from-file=-', '--pathspec-file-nul'], { input })
  await git.run(['commit', '--no-edit', '--cleanup=strip'])
  return true
}
