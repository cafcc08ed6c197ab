// What git says of the range that a gate judges.
import { posix } from 'node:path'
import { LIMITS } from '../../../contract/limits'
import { fileAt, MODES, type TreeChange, treeWith } from '../../git/trees'
import type { ChangeRun } from '../../pipeline/change-run'
import { type ChangedFile, takeInventory } from '../../review/inventory'
import type { Gate, Goal } from '../../store/goal'
import { productChanges } from '../handoff/paths'
import { workOn } from './findings'

export interface ProductRange {
  from: string
  /** `from` with these changes, so that the two differ in no handoff file or record. */
  tree: string
  changes: TreeChange[]
}

export async function rangeOf(run: ChangeRun, from: string, to: string): Promise<ProductRange> {
  const changes = await productChanges(run, from, to)
  return { from, changes, tree: await treeWith(run.worktree.git, run.worktree.gitDir, from, changes) }
}

export async function filesBetween(run: ChangeRun, from: string, to: string): Promise<ChangedFile[]> {
  return takeInventory(run.repository.git, from, (await rangeOf(run, from, to)).tree)
}

/** The files that changed outside this slice's rounds: by a person, by a command, or for a slice that was cut away. */
export async function editedByOthers(run: ChangeRun, goal: Goal, gate: Gate, now: string): Promise<string[]> {
  const own = workOn(goal, gate)
  const starts = [gate.from, ...own.map(({ to }) => to)]
  const paths = new Set<string>()
  for (const [index, from] of starts.entries()) {
    const to = own[index]?.from ?? now
    if (from !== to) for (const { path } of await productChanges(run, from, to)) paths.add(path)
  }
  return [...paths]
}

const PACKAGE_FIELDS = ['name', 'exports', 'main', 'module', 'types', 'bin', 'type']
const TOML_NAME = /^[ \t\uFEFF]*name\s*=\s*["']([^"'\n]*)/m

function packageIdentity(text: string): unknown {
  try {
    const fields = JSON.parse(text.trim()) as Record<string, unknown>
    return PACKAGE_FIELDS.map((field) => fields[field])
  } catch {
    return text
  }
}

/** What others know a package by, for each manifest's name. */
export const IDENTITIES = new Map<string, (text: string) => unknown>([
  ['package.json', packageIdentity],
  ['Cargo.toml', (text) => TOML_NAME.exec(text)?.[1]],
  ['pyproject.toml', (text) => TOML_NAME.exec(text)?.[1]],
  ['go.mod', (text) => /^[ \t\uFEFF]*module\s+(\S+)/m.exec(text)?.[1]],
])

/** A submodule, or the name or entry points of a package that was there before. */
export async function changesContract(
  { git }: Pick<ChangeRun['repository'], 'git'>,
  { from, tree, changes }: ProductRange,
): Promise<boolean> {
  for (const { path, mode, added } of changes) {
    if (mode === MODES.submodule || path === '.gitmodules') return true
    const identityIn = IDENTITIES.get(posix.basename(path))
    if (!identityIn || added) continue
    const texts = await Promise.all([from, tree].map((side) => fileAt(git, side, path, LIMITS.reviewedFileBytes)))
    const [before, after] = texts.map((text) => JSON.stringify(identityIn(text ?? '')))
    if (before !== after) return true
  }
  return false
}
