import { existsSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { isFrozen } from '../changes/frozen'
import { CHANGES_FOLDER } from '../changes/names'
import type { Git } from '../git/git'
import { withPrivateIndex } from '../git/trees'
import { copyTree } from '../store/copy'
import { makeFolder, statsOf } from '../store/files'
import type { Workbench } from './workbench'

/** What some agent CLI loads unasked, at any depth. Letter case is ignored, as some file systems ignore it. */
const LOADED_UNASKED =
  /(^|\/)(AGENTS[^/]*\.md|CLAUDE[^/]*\.md|GEMINI\.md|CONTEXT\.md|\.agents|\.claude|\.codex|\.gemini|\.opencode|opencode\.json[^/]*|\.mcp\.json|\.env)(\/|$)/i
/** Gemini will not read an ignored file, and the others' searches pass over it. The change's folder can be one. */
const HIDES_FILES = /(^|\/)\.(git|gemini|rg)?ignore$/i
const LINK_MODE = '120000'

const isLeftOut = (path: string): boolean => LOADED_UNASKED.test(path) || HIDES_FILES.test(path)

/** Always the same place, because Gemini continues a conversation only in the folder where it began. */
export const readingCopyOf = ({ repository, work }: Workbench): string => join(repository.places.jobs(work), 'reading')

/**
 * A copy of a snapshot's files for a reader whose flags cannot keep the tree's instructions, hooks and servers out.
 * Changes to the files that are left out still reach it, in the diff.
 */
export async function makeReadingCopy(bench: Workbench, tree: string): Promise<string> {
  const { worktree, changeFolder, blindCopy } = bench
  const copy = readingCopyOf(bench)
  removeReadingCopy(bench)
  makeFolder(copy)
  const isWanted = (path: string): boolean => !(blindCopy && path.startsWith(`${CHANGES_FOLDER}/`))
  await withPrivateIndex(worktree.gitDir, (env) => checkOutForReading(worktree.git, env, tree, copy, isWanted))
  if (changeFolder && !blindCopy && existsSync(changeFolder)) {
    const filter = (source: string): boolean =>
      statsOf(source)?.isSymbolicLink() === false && !isLeftOut(relative(changeFolder, source).replaceAll('\\', '/'))
    copyTree(changeFolder, join(copy, relative(worktree.path, changeFolder)), { filter })
  }
  // The CLIs look upwards for instructions as far as the root of a repository, so the copy is one.
  await worktree.git.at(copy).run(['init'])
  return copy
}

/** `env` names an index that may be overwritten. */
export async function checkOutForReading(
  git: Git,
  env: { GIT_INDEX_FILE: string },
  tree: string,
  copy: string,
  isWanted: (path: string) => boolean = () => true,
): Promise<void> {
  await git.run(['read-tree', tree], { env })
  const entries = (await git.text(['ls-files', '--stage', '-z'], { env })).split('\0').filter(Boolean)
  // A link could lead back to the files that are left out.
  const paths = entries
    .filter((entry) => !entry.startsWith(LINK_MODE))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1))
  const input = paths
    .filter((path) => !isLeftOut(path) && !isFrozen(path) && isWanted(path))
    .map((path) => `${path}\0`)
    .join('')
  if (input) await git.run(['checkout-index', `--prefix=${copy}/`, '-z', '--stdin'], { env, input })
}

export function removeReadingCopy(bench: Workbench): void {
  if (bench.keptCopy) bench.keptCopy.tree = null
  rmSync(readingCopyOf(bench), { recursive: true, force: true })
}

/** Runs one job with a reading copy in place. */
export async function withReadingCopy<T>(bench: Workbench, tree: string, task: () => Promise<T>): Promise<T> {
  const { keptCopy } = bench
  try {
    if (keptCopy?.tree !== tree) await makeReadingCopy(bench, tree)
    if (keptCopy) keptCopy.tree = tree
    return await task()
  } finally {
    if (!keptCopy) removeReadingCopy(bench)
  }
}

/** Lends a bench whose jobs share one reading copy, so that a review of many requests checks the tree out once. */
export async function keepingCopy<T>(bench: Workbench, task: (keeping: Workbench) => Promise<T>): Promise<T> {
  try {
    return await task({ ...bench, keptCopy: { tree: null } })
  } finally {
    removeReadingCopy(bench)
  }
}

/** Lends a bench whose jobs read a copy of the tree that has no history, and no change's intake or plan. */
export async function onBlindCopy<T>(
  bench: Workbench,
  tree: string,
  task: (blind: Workbench) => Promise<T>,
): Promise<T> {
  const blind = { ...bench, blindCopy: readingCopyOf(bench) }
  try {
    await makeReadingCopy(blind, tree)
    return await task(blind)
  } finally {
    removeReadingCopy(bench)
  }
}
