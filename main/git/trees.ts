import { randomUUID } from 'node:crypto'
import {
  closeSync,
  copyFileSync,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { bytesOf, digestOf, listFolder, statsOf } from '../store/files'
import type { Git } from './git'

export const MODES = { plain: '100644', executable: '100755', link: '120000', submodule: '160000', deleted: '000000' }

/** What a path has become. */
export interface TreeChange {
  path: string
  mode: string
  blob: string
  added: boolean
  /** What it was before. */
  baseBlob: string
}

export const OBJECT_ID = /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/
/** Git holds each of these against every entry of the index. */
export const MOST_PATHSPECS = 100
/** Before it compares two trees, git would read the whole index for attributes. */
export const WITHOUT_INDEX = { env: { GIT_INDEX_FILE: '' } }
/** In a sparse checkout, git would refuse to add a new file outside the cone. What is left out stays marked as skipped. */
export const PAST_THE_CONE = 'core.sparseCheckout=false'
export const INDEX_COPY = 'slipway-index-'
/** Far longer than any look, since git would take a copy that has gone for an empty index. */
const ABANDONED_AFTER_MS = 24 * 3_600_000
const CHECKSUM_BYTES = 20
const MOST_REMEMBERED = 64
const MOST_REMEMBERED_CHARS = 100_000
const remembered = new Map<string, string>()

/** What lies between two ids can never change. A name can come to mean another commit, and is asked about each time. */
async function rawChanges(git: Git, from: string, to: string): Promise<string> {
  if (from === to && OBJECT_ID.test(to)) return ''
  const key = `${from} ${to} ${git.folder}`
  const known = remembered.get(key)
  if (known !== undefined) return known
  const args = ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=none', from, to]
  const { stdout } = await git.run(args, WITHOUT_INDEX)
  if (OBJECT_ID.test(from) && OBJECT_ID.test(to) && stdout.length <= MOST_REMEMBERED_CHARS) remembered.set(key, stdout)
  for (const oldest of remembered.keys()) {
    if (remembered.size <= MOST_REMEMBERED) break
    remembered.delete(oldest)
  }
  return stdout
}

export async function treeChanges(git: Git, from: string, to: string): Promise<TreeChange[]> {
  return [...(await rawChanges(git, from, to)).matchAll(/:\d+ (\d+) (\w+) (\w+) (\w)\0([^\0]+)\0/g)].map(
    ([, mode = '', baseBlob = '', blob = '', status, path = '']) => {
      if (path.includes('\uFFFD')) throw new Error(`The name of ${path} is not valid UTF-8. Rename the file.`)
      return { path, mode, blob, added: status === 'A', baseBlob }
    },
  )
}

/** Two sets of changes against one base have the same fingerprint exactly when they give the same files. */
export function fingerprint(changes: TreeChange[]): string {
  return digestOf(changes.map(({ path, mode, blob }) => `${path}\0${mode}\0${blob}`).sort())
}

export async function stageChanges(git: Git, changes: TreeChange[], env?: Record<string, string>): Promise<void> {
  if (changes.length === 0) return
  const input = changes.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`).join('')
  await git.run(['update-index', '--add', '--replace', '-z', '--index-info'], { input, env })
}

export type PrivateIndex = { GIT_INDEX_FILE: string }

export interface IndexCopy {
  /** Without these, it is a copy of the real one. */
  bytes?: Buffer
  /** Git reads a file again only if it may have changed since the index was written. A newer time would hide edits. */
  time: Date
}

/** Some hundreds of files. Fewer are read again in less time than git takes to start. */
export const isLargeIndex = (bytes: number): boolean => bytes >= 32_000

export const indexBytes = ({ GIT_INDEX_FILE: path }: PrivateIndex): Buffer => bytesOf(path)

/** Without reading all of it. The more that a process has read into buffers, the longer it takes to start another. */
export function indexStats(gitDir: string): { checksum: string; size: number; mtimeMs: number } {
  if (!existsSync(join(gitDir, 'index'))) return { checksum: '', size: 0, mtimeMs: 0 }
  const file = openSync(join(gitDir, 'index'), 'r')
  try {
    const { size, mtimeMs } = fstatSync(file)
    const end = Buffer.alloc(CHECKSUM_BYTES)
    readSync(file, end, { position: Math.max(0, size - CHECKSUM_BYTES) })
    return { checksum: end.toString('hex'), size, mtimeMs }
  } finally {
    closeSync(file)
  }
}

/** A kill leaves its copy behind. A copy's `mtime` is the index's, so only its `ctime` tells its age. */
export function removeAbandonedCopies(gitDir: string): void {
  for (const { name } of listFolder(gitDir)) {
    const stats = name.startsWith(INDEX_COPY) && statsOf(join(gitDir, name))
    if (stats && Date.now() - stats.ctimeMs > ABANDONED_AFTER_MS) rmSync(join(gitDir, name), { force: true })
  }
}

export async function withIndex<T>(
  gitDir: string,
  { bytes, time }: IndexCopy,
  task: (env: PrivateIndex) => Promise<T>,
): Promise<T> {
  const copy = join(gitDir, `${INDEX_COPY}${randomUUID()}`)
  try {
    if (bytes) writeFileSync(copy, bytes)
    else if (existsSync(join(gitDir, 'index'))) copyFileSync(join(gitDir, 'index'), copy)
    if (existsSync(copy)) utimesSync(copy, time, time)
    return await task({ GIT_INDEX_FILE: copy })
  } finally {
    rmSync(copy, { force: true })
  }
}

/** Before a command that looks at no file. When git writes an index, it first reads every file that it doubts. */
export function doubtNothing({ GIT_INDEX_FILE: path }: PrivateIndex): void {
  const later = new Date(Date.now() + 1000)
  if (existsSync(path)) utimesSync(path, later, later)
}

/** Lends a copy of a worktree's index, so that the real one is left as it was. */
export const withPrivateIndex = async <T>(gitDir: string, task: (env: PrivateIndex) => Promise<T>): Promise<T> =>
  withIndex(gitDir, { time: new Date(indexStats(gitDir).mtimeMs) }, task)

/** A tree that is `base` with just these changes. */
export function treeWith(git: Git, gitDir: string, base: string, changes: TreeChange[]): Promise<string> {
  return withPrivateIndex(gitDir, async (env) => {
    await git.run(['read-tree', base], { env })
    await stageChanges(git, changes, env)
    return git.text(['write-tree'], { env })
  })
}

// Slipway's own commits must work before the user has an identity, and must never wait for a signing key.
const OWN_IDENTITY = {
  GIT_AUTHOR_NAME: 'Slipway',
  GIT_AUTHOR_EMAIL: 'slipway@localhost',
  GIT_COMMITTER_NAME: 'Slipway',
  GIT_COMMITTER_EMAIL: 'slipway@localhost',
}

/** A commit for Slipway's own use, which is never pushed. */
export function privateCommit(git: Git, tree: string, parents: string[], message: string): Promise<string> {
  const args = ['commit-tree', '--no-gpg-sign', '-m', message, ...parents.flatMap((parent) => ['-p', parent]), tree]
  return git.text(args, { env: OWN_IDENTITY })
}

/** Null when the tree has no such file. */
export async function fileAt(git: Git, tree: string, path: string, mostBytes: number): Promise<string | null> {
  const { stdout, exitCode } = await git.run(['cat-file', 'blob', `${tree}:${path}`], { expect: [128], mostBytes })
  return exitCode === 0 ? stdout : null
}

/** The entries that git was told to overlook, each after the letter that says how. */
export async function overlookedEntries(git: Git, env: PrivateIndex): Promise<string[]> {
  // Otherwise a sparse checkout hides the mark on a file that is present, and the answer is not the index's alone.
  const config = ['sparse.expectFilesOutsideOfPatterns=true']
  return (await git.text(['ls-files', '-v', '-z'], { env, config })).match(/(?<=^|\0)[a-zS] [^\0]+/g) ?? []
}

/** Makes git look again at files that it was told to overlook. Tests run on them, so a review must see them. */
export async function stopOverlooking(git: Git, entries: string[], env: PrivateIndex): Promise<void> {
  for (const [tag, flag, applies] of [
    // Git would not know a name that has been mangled for not being UTF-8.
    [/^[a-z] /, '--no-assume-unchanged', (path: string): boolean => !path.includes('\uFFFD')],
    // In a sparse checkout, a skipped file that is absent has not been deleted.
    [/^[Ss] /, '--no-skip-worktree', (path: string): boolean => Boolean(statsOf(join(git.folder, path)))],
  ] as const) {
    const paths = entries
      .filter((entry) => tag.test(entry))
      .map((entry) => entry.slice(2))
      .filter(applies)
    if (paths.length > 0)
      await git.run(['update-index', flag, '-z', '--stdin'], { env, input: `${paths.join('\0')}\0` })
  }
}
