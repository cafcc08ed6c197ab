// `git commit` looks at every file, and its index has to be written three times. That is for the sake of hooks.
import { listFolder } from '../store/files'
import { hooksFolder, settingsIn } from './hooks'
import type { TreeChange } from './trees'
import type { Worktree } from './worktree'

/** What `--cleanup=whitespace` would take out. */
const UNTIDY = /^\s*$|^\s|\s$|[^\S\n]\n|\n{3}/
const HOOK_OR_SIGNATURE = /^(hook\.|commit\.gpgsign)/
/** In SHA-1 and SHA-256. `git add -N` records the same id, so a reset would leave such an entry as only intended. */
const EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936)/

/**
 * Makes the very commit that `git commit` would, on no branch. Null wherever that might do more, such as run a hook or
 * sign, or might refuse.
 */
export async function plainCommit(
  worktree: Worktree,
  { parent, changes, message }: { parent: string; changes: TreeChange[]; message: string },
): Promise<string | null> {
  const { git } = worktree
  if (changes.some(({ blob }) => EMPTY_BLOB.test(blob))) return null
  const [folder, settings, old] = await Promise.all([
    hooksFolder(git),
    settingsIn(git, 'hook', 'commit'),
    git.text(['rev-parse', `${parent}^{tree}`]),
  ])
  // Wider than `hookFiles`: on Windows, git also runs a `pre-commit.exe`.
  const mayHaveHooks = listFolder(folder).some(({ name }) => !name.endsWith('.sample'))
  if (mayHaveHooks || settings.some((each) => HOOK_OR_SIGNATURE.test(each)) || UNTIDY.test(message)) return null
  const tree = await worktree.treeWith(changes)
  if (tree === old) return null
  return (await git.text(['commit-tree', '-p', parent, tree], { input: `${message}\n`, expect: [128] })) || null
}
