import { UsageError } from '../../contract/errors'
import { listSome, shellWord } from '../../contract/words'
import type { Git } from '../git/git'
import type { Repository } from '../git/repository'
import { settleMemoryConflicts } from '../memory/regenerate'
import { freshTarget } from './adopted/run'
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
  if (await git.commitOf('MERGE_HEAD')) throw new Error('Your checkout is in the middle of a merge. Finish that first.')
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

/** A repair pushes the change with its base merged in, and that must not be what publishes the person's own commits. */
export async function requireBasePushed(run: ChangeRun): Promise<void> {
  const { remote, defaultBranch } = run.record.data
  if (!remote) return
  const { commit } = await freshTarget(run)
  if (await run.repository.git.isAncestor(`refs/heads/${defaultBranch}`, commit)) return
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
