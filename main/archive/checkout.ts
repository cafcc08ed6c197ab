// Archives and restores a change in the main checkout, as fab-kit does. The folder moves first, and every later step
// is safe to repeat, so running either again finishes it.
import { existsSync, renameSync, rmSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { messageOf } from '../../contract/errors'
import { listSome } from '../../contract/words'
import { archivedInCheckout, archiveIn, type ChangeEntry, folderIn } from '../changes/catalog'
import { intakeTitle, readIntake } from '../changes/intake'
import { idOf, slugWordsOf } from '../changes/names'
import { makeFolder } from '../store/files'
import { refuseStrayLinks } from '../store/links'
import { addToIndex, backlogIn, removeFromIndex, tickBacklog } from './lists'
import { isAbandoned, markAbandoned } from './mark'
import { clearPointer, setPointer } from './pointer'

export interface Outcome {
  moved: boolean
  notes: string[]
}

export const UNCOMMITTED =
  'Nothing was committed: the moves and edits under fab/ are in your checkout, for you to commit.'

const indexIn = (root: string): string => join(archiveIn(root), 'index.md')

/** The bucket comes from the date in the name, not from today's. */
function destinationOf(root: string, name: string): string {
  // The archive would take such a folder for a year, and the change would be seen no more.
  if (/^\d{4}$/.test(name)) throw new Error(`${name} cannot be archived under that name. Rename its folder.`)
  const [, year, month] = /^(\d\d)(\d\d)\d\d-/.exec(name) ?? []
  return join(archiveIn(root), ...(year && month ? [`20${year}`, month] : []), name)
}

/** Told of each folder's new place at once, since a later step may yet fail. */
type OnMove = (entry: ChangeEntry) => void

/** Takes several changes at once, so that the archive is listed and its index written only once. */
export function archiveInCheckout(root: string, entries: ChangeEntry[], abandoned: boolean, onMove: OnMove): Outcome[] {
  const archive = new Map(archivedInCheckout(root).map((entry) => [entry.name, entry]))
  const arrived: ChangeEntry[] = []
  const outcomes = entries.map((entry): Outcome => {
    const twin = archive.get(entry.name)
    if (twin && !entry.archived) {
      const note = `${relative(root, twin.folder)} exists too, so nothing was moved. Remove the copy that you do not want.`
      return { moved: false, notes: [note] }
    }
    const there = twin ?? moveToArchive(root, entry, abandoned)
    onMove(there)
    arrived.push(there)
    return { moved: !twin, notes: twin ? [] : [UNCOMMITTED] }
  })
  if (arrived.length > 0) finishArchiving(root, arrived, [...archive.keys()])
  return outcomes
}

function moveToArchive(root: string, entry: ChangeEntry, abandoned: boolean): ChangeEntry {
  const folder = destinationOf(root, entry.name)
  for (const path of [entry.folder, folder]) refuseStrayLinks(path)
  markAbandoned(entry.folder, abandoned)
  makeFolder(dirname(folder))
  renameSync(entry.folder, folder)
  return { ...entry, folder, archived: true }
}

function removeFolder(path: string): void {
  refuseStrayLinks(dirname(path))
  rmSync(path, { recursive: true, force: true })
}

function finishArchiving(root: string, arrived: ChangeEntry[], earlier: string[]): void {
  const idsOf = (entries: ChangeEntry[]): string[] => entries.map(({ name }) => idOf(name))
  // A folder can have any name, and an id such as ".." must not become a path.
  const dispatchState = idsOf(arrived).flatMap((id) => (/^\w+$/.test(id) ? [join(root, '.fab-dispatch', id)] : []))
  finish(`${listSome(arrived.map(({ name }) => name))} went to the archive`, [
    () => dispatchState.forEach(removeFolder),
    () => addToIndex(indexIn(root), new Map(arrived.map((entry) => [entry.name, descriptionOf(entry)])), earlier),
    () => tickBacklog(backlogIn(root), idsOf(arrived.filter(({ folder }) => !isAbandoned(folder)))),
    () => arrived.forEach(({ name }) => clearPointer(root, name)),
  ])
}

export function restoreInCheckout(root: string, entry: ChangeEntry, makeActive: boolean, onMove: OnMove): Outcome {
  const { name, archived } = entry
  const folder = folderIn(root, name)
  if (archived && existsSync(folder)) {
    throw new Error(
      `${relative(root, folder)} already exists, so nothing was moved. Rename or remove it, then restore.`,
    )
  }
  refuseStrayLinks(entry.folder)
  if (archived) renameSync(entry.folder, folder)
  onMove({ ...entry, folder, archived: false })
  finish(`${name} is out of the archive`, [
    () => markAbandoned(folder, false),
    () => removeFromIndex(indexIn(root), name),
    () => makeActive && setPointer(root, name),
  ])
  return { moved: archived, notes: archived ? [UNCOMMITTED] : [] }
}

function descriptionOf({ folder, name }: ChangeEntry): string {
  const title = intakeTitle(readIntake(folder) ?? '') ?? slugWordsOf(name)
  return isAbandoned(folder) ? `(abandoned) ${title}` : title
}

/** A step that fails does not keep the later ones from running. */
function finish(standing: string, steps: (() => unknown)[]): void {
  const failures = steps.flatMap((step) => {
    try {
      step()
      return []
    } catch (error) {
      return [messageOf(error)]
    }
  })
  if (failures.length > 0)
    throw new Error(
      [
        `${standing}, but not every step was done.`,
        ...failures,
        'Put that right, then do the same by name to finish.',
      ].join('\n'),
    )
}
