import { join } from 'node:path'
import { UsageError } from '../../contract/errors'
import type { Repository } from '../git/repository'
import { recordedChanges } from '../store/change-record'
import { subfolders } from '../store/files'
import { CHANGES_FOLDER, resolveName } from './names'

/** Where a change's files are. */
export interface ChangeEntry {
  name: string
  folder: string
  archived: boolean
  worktree: string | null
  branch: string | null
}

const ARCHIVE = 'archive'

export const folderIn = (root: string, name: string): string => join(root, CHANGES_FOLDER, name)

export function entryInWorktree(name: string, worktree: string, branch: string): ChangeEntry {
  return { name, folder: folderIn(worktree, name), archived: false, worktree, branch }
}

const openChangesIn = (root: string): string[] =>
  subfolders(join(root, CHANGES_FOLDER)).filter((name) => name !== ARCHIVE && !name.startsWith('.'))

/** The main checkout's changes and each worktree's own change, whose copy wins. */
export async function listChanges(repository: Repository): Promise<ChangeEntry[]> {
  const { root, places } = repository
  const inCheckout = (name: string, folder: string, archived: boolean): ChangeEntry => ({
    name,
    folder,
    archived,
    worktree: null,
    branch: null,
  })
  const recorded = new Set(recordedChanges(places))
  const inWorktrees = (await repository.linkedWorktrees()).flatMap(({ path, branch }) => {
    if (!branch || recorded.has(branch)) return []
    const name = openChangesIn(path).find((candidate) => branch.includes(candidate))
    return name ? [entryInWorktree(name, path, branch)] : []
  })
  const entries = [
    ...archivedFolders(folderIn(root, ARCHIVE)).map(([name, folder]) => inCheckout(name, folder, true)),
    ...openChangesIn(root).map((name) => inCheckout(name, folderIn(root, name), false)),
    ...[...recorded].map((name) => entryInWorktree(name, places.worktree(name), name)),
    ...inWorktrees,
  ]
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()].sort((a, b) => (a.name < b.name ? 1 : -1))
}

/** An archive holds changes directly, or under `yyyy/mm`. */
function archivedFolders(archive: string): [name: string, folder: string][] {
  const inside = (folder: string): [string, string][] => subfolders(folder).map((name) => [name, join(folder, name)])
  return inside(archive).flatMap(([name, folder]) =>
    /^\d{4}$/.test(name) ? inside(folder).flatMap(([, month]) => inside(month)) : [[name, folder] as [string, string]],
  )
}

/** Open changes are searched before archived ones. */
export async function findChange(repository: Repository, typed: string): Promise<ChangeEntry> {
  if (typed.trim() === '') throw new UsageError('The name of the change is empty. "slipway list" shows them all.')
  const entries = await listChanges(repository)
  const among = (archived: boolean): string | undefined =>
    resolveName(
      typed,
      entries.filter((entry) => entry.archived === archived).map(({ name }) => name),
    )
  const name = entries.find((entry) => entry.name === typed)?.name ?? among(false) ?? among(true)
  const found = entries.find((entry) => entry.name === name)
  if (!found) throw new UsageError(`No change matches "${typed}". "slipway list" shows them all.`)
  return found
}
