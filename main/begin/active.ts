// The change that a command means when it names none.
import { appendFileSync, realpathSync } from 'node:fs'
import { join, sep } from 'node:path'
import { messageOf, UsageError } from '../../contract/errors'
import { clearPointer, POINTER_FILE, readPointer, setPointer } from '../archive/pointer'
import { type ChangeEntry, listChanges } from '../changes/catalog'
import type { Repository } from '../git/repository'
import { makeFolder } from '../store/files'
import { unlessGone } from '../store/gone'

/** A pointer to a change that is archived, or gone, means none. */
export function activeAmong(root: string, entries: ChangeEntry[]): ChangeEntry | undefined {
  const pointed = readPointer(root)
  return entries.find(({ name, archived }) => name === pointed && !archived)
}

/** The change whose worktree the folder is in, else the active one. */
export async function currentChange(repository: Repository, folder: string): Promise<ChangeEntry | undefined> {
  const entries = await listChanges(repository)
  const inside = (path: string): string => realpathSync(path) + sep
  const holds = ({ worktree }: ChangeEntry): boolean =>
    worktree !== null && unlessGone(() => inside(folder).startsWith(inside(worktree))) === true
  return entries.find(holds) ?? activeAmong(repository.root, entries)
}

export async function requireCurrentChange(repository: Repository, folder: string): Promise<string> {
  const current = await currentChange(repository, folder)
  if (current) return current.name
  throw new UsageError(
    'No change is named, and none is active. Add an id from "slipway list", or choose one with "slipway switch CHANGE".',
  )
}

export async function switchTo({ root, commonDir, git }: Repository, name: string | null): Promise<void> {
  if (name === null) return clearPointer(root, readPointer(root) ?? '')
  // A repository that fab-kit has never set up does not ignore the pointer, and it must not get committed.
  if (!(await git.lookUp(['check-ignore', '--no-index', POINTER_FILE]))) {
    makeFolder(join(commonDir, 'info'))
    appendFileSync(join(commonDir, 'info', 'exclude'), `\n/${POINTER_FILE}\n`)
  }
  try {
    setPointer(root, name)
  } catch (cause) {
    const advice =
      'It is a symbolic link, which on Windows needs Developer Mode. Until then, name the change each time.'
    throw new Error(`${POINTER_FILE} could not be set: ${messageOf(cause)}\n${advice}`, { cause })
  }
}
