import type { DiffLine } from '../../contract/diff'
import { inMegabytes, LIMITS } from '../../contract/limits'
import { total } from '../../contract/total'
import { type Git, type GitOptions, GitOutputTooLarge } from '../git/git'
import { changedLinesIn } from '../git/numstat'
import { withOwnAttributes } from '../git/own-attributes'
import { MODES } from '../git/trees'

export interface Range {
  start: number
  end: number
}

export interface Hunk {
  header: string
  old: Range
  new: Range
  lines: DiffLine[]
}

export interface ChangedFile {
  path: string
  oldPath: string
  mode: string
  oldMode: string
  /** What git says of the file apart from its lines: new, deleted, renamed, binary, another mode. */
  notes: string[]
  hunks: Hunk[]
}

/** What a review must account for: a hunk, counted from 0 within its file, or a file that has none. */
export interface Unit {
  path: string
  hunk: number | null
}

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/
const RAW_ENTRY = /:(\d+) (\d+) \w+ \w+ (?:R\d+\0([^\0]+)|[A-Z])\0([^\0]+)\0/g
const NOTE = /^(new file|deleted file|old mode|new mode|rename from|Binary files)/
const DIFF = ['diff-tree', '-r', '--find-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none']

/** `git` must run in the main checkout, so that a worker's `.gitattributes` cannot pass code off as binary. */
export async function takeInventory(git: Git, base: string, tree: string): Promise<ChangedFile[]> {
  const files = await filesBetween(git, base, tree)
  if (!files.some(isBinary)) return files
  // A worker can also write git's settings and `.git/info/attributes`. A partial clone has fetched the blobs by now.
  const [from = '', to = ''] = (await git.text(['rev-parse', `${base}^{tree}`, `${tree}^{tree}`])).split('\n')
  return withOwnAttributes(git, (env) => filesBetween(git, from, to, env))
}

async function filesBetween(git: Git, base: string, tree: string, env?: GitOptions['env']): Promise<ChangedFile[]> {
  const [names, patch] = await Promise.all([
    readDiff(git, ['-z', '--raw', base, tree], env),
    readPatch(git, base, tree, env),
  ]).catch(async (cause: unknown) => {
    const bulk = cause instanceof DiffTooLarge && (await bulkOf(git, base, tree, env).catch(() => null))
    throw bulk ? new Error(`${TOO_LARGE} Most of its lines are in ${bulk}.`, { cause }) : cause
  })
  const sections = splitPatch(patch)
  const entries = [...names.matchAll(RAW_ENTRY)]
  if (entries.length !== sections.length)
    throw new Error('git listed other files than it showed, so the diff cannot be reviewed.')
  // Both outputs are in one order. Names come from the first, where git does not quote them.
  return entries.map(([, oldMode = '', mode = '', renamedFrom, path = ''], index) => ({
    path,
    oldPath: renamedFrom ?? path,
    mode,
    oldMode,
    ...parseSection(sections[index] ?? []),
  }))
}

const TOO_LARGE = `The diff is over the limit of ${LIMITS.diffLines} lines or ${inMegabytes(LIMITS.diffBytes)}. Ignore generated files, or split the change.`

class DiffTooLarge extends Error {}

const readDiff = (git: Git, args: string[], env: GitOptions['env']): Promise<string> =>
  git.text([...DIFF, ...args], { env, mostBytes: LIMITS.diffBytes }).catch((error: unknown) => {
    throw error instanceof GitOutputTooLarge ? new DiffTooLarge(TOO_LARGE) : error
  })

/** The deepest folder or file that has most of the changed lines. None if they are few, and so not what is too large. */
async function bulkOf(git: Git, base: string, tree: string, env: GitOptions['env']): Promise<string | null> {
  const listing = await readDiff(git, ['-z', '--numstat', '--no-renames', base, tree], env)
  const linesIn = new Map<string, number>()
  let all = 0
  for (const { path, added, deleted } of changedLinesIn(listing)) {
    const lines = added + deleted
    all += lines
    for (const { index } of path.matchAll(/\/|$/g)) {
      const place = path.slice(0, index)
      linesIn.set(place, (linesIn.get(place) ?? 0) + lines)
    }
  }
  const most = Math.max(all, LIMITS.diffLines) / 2
  return [...linesIn].findLast(([, lines]) => lines > most)?.[0] ?? null
}

async function readPatch(git: Git, base: string, tree: string, env: GitOptions['env']): Promise<string[]> {
  const lines = (await readDiff(git, ['--patch', '--unified=3', base, tree], env)).split('\n', LIMITS.diffLines + 1)
  if (lines.length > LIMITS.diffLines) throw new DiffTooLarge(TOO_LARGE)
  return lines
}

function splitPatch(lines: string[]): string[][] {
  const sections: string[][] = []
  for (const line of lines) {
    // A file that becomes a link is shown as a deletion and a creation, under the same header twice.
    if (line.startsWith('diff --git ') && line !== sections.at(-1)?.[0]) sections.push([])
    sections.at(-1)?.push(line)
  }
  return sections
}

function parseSection(lines: string[]): Pick<ChangedFile, 'notes' | 'hunks'> {
  const notes: string[] = []
  const hunks: Hunk[] = []
  let hunk: Hunk | null = null
  let oldNumber = 0
  let number = 0
  for (const line of lines) {
    const header = HUNK_HEADER.exec(line)
    // With `diff.suppressBlankEmpty`, an empty line of context has no mark.
    const mark = line[0] ?? ' '
    if (header) {
      hunk = { header: header[0], old: rangeOf(header[1], header[2]), new: rangeOf(header[3], header[4]), lines: [] }
      hunks.push(hunk)
      oldNumber = hunk.old.start
      number = hunk.new.start
    } else if (hunk && (mark === ' ' || mark === '+' || mark === '-')) {
      const numbers = { number: mark === '-' ? null : number++, oldNumber: mark === '+' ? null : oldNumber++ }
      const text = line.endsWith('\r') ? { text: line.slice(1, -1), ending: 'crlf' as const } : { text: line.slice(1) }
      hunk.lines.push({ mark, ...text, ...numbers })
    } else if (mark === '\\') {
      const last = hunk?.lines.at(-1)
      // With no line feed after it, a carriage return was part of the line.
      if (last?.ending === 'crlf') last.text += '\r'
      if (last) last.ending = 'none'
    } else {
      hunk = null
      if (NOTE.test(line)) notes.push(line)
    }
  }
  return { notes, hunks }
}

const rangeOf = (start = '0', length = '1'): Range => ({
  start: Number(start),
  end: Number(start) + Number(length) - 1,
})

export function changeOf({ path, oldPath, mode, oldMode }: ChangedFile): 'added' | 'deleted' | 'renamed' | 'edited' {
  if (mode === MODES.deleted) return 'deleted'
  if (oldMode === MODES.deleted) return 'added'
  return path === oldPath ? 'edited' : 'renamed'
}

export const isBinary = ({ notes }: ChangedFile): boolean => notes.some((note) => note.startsWith('Binary files'))

export const isSubmodule = ({ mode, oldMode }: ChangedFile): boolean => [mode, oldMode].includes(MODES.submodule)

export const linesMarked = (files: ChangedFile[], wanted: '+' | '-'): number =>
  total(files, ({ hunks }) => total(hunks, ({ lines }) => lines.filter(({ mark }) => mark === wanted).length))

export const unitKey = ({ path, hunk }: Unit): string => `${hunk}\0${path}`

export function unitsOf(files: ChangedFile[]): Unit[] {
  return files.flatMap(({ path, hunks }): Unit[] =>
    hunks.length > 0 ? hunks.map((_, hunk) => ({ path, hunk })) : [{ path, hunk: null }],
  )
}

/** The diff as the reviewer reads it: each hunk under its index, and each line under its number. */
export function annotatedDiff(
  files: ChangedFile[],
  shown = ({ hunks }: ChangedFile): number[] => [...hunks.keys()],
): string {
  const linesOf = (hunk: Hunk | undefined, index: number): string[] =>
    hunk
      ? [
          `--- hunk ${index} ${hunk.header}`,
          ...hunk.lines.map((line) => `${String(line.number ?? line.oldNumber).padStart(6)} ${line.mark}${line.text}`),
        ]
      : []
  const lines = files.flatMap((file) => [
    `=== ${JSON.stringify(file.path)}`,
    ...file.notes,
    ...shown(file).flatMap((index) => linesOf(file.hunks[index], index)),
    '',
  ])
  return lines.join('\n')
}
