import { listSome, shellWord } from '../../contract/words'
import type { Git } from '../git/git'
import type { Repository } from '../git/repository'
import { settleMemoryConflicts } from '../memory/regenerate'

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
    throw new Error(`${branch} does not merge cleanly into ${into}${where}. ${advice}`, { cause })
  }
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
