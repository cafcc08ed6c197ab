// The folders in which a piece of work keeps its jobs. Their numbers give their order, which no clock can upset.
import { join } from 'node:path'
import { listFolder, readText, writeText } from './files'

const numberOf = (name: string): number => parseInt(name) || 0

export const lastJobNumber = (jobs: string): number =>
  listFolder(jobs).reduce((last, { name }) => Math.max(last, numberOf(name)), 0)

export const keptIn = (folder: string): string => join(folder, 'before')

/** Has a change's own files as its last run left them. */
export const atRestIn = (jobs: string): string => join(jobs, 'at-rest')

const restNoteIn = (jobs: string): string => join(atRestIn(jobs), 'after-job')

/** A later run can be cut off, and the copies from before its jobs are then newer than those at rest. */
export const noteRest = (jobs: string): void => writeText(restNoteIn(jobs), String(lastJobNumber(jobs)))

/** Every folder that may have a copy of a change's own files, the newest first. */
export function keptCopies(jobs: string): string[] {
  const restedAfter = Number(readText(restNoteIn(jobs)) ?? Infinity)
  const names = listFolder(jobs)
    .map(({ name }) => name)
    .sort((a, b) => numberOf(b) - numberOf(a))
  const copies = names.map((name) => keptIn(join(jobs, name)))
  const since = names.filter((name) => numberOf(name) > restedAfter).length
  return [...copies.slice(0, since), atRestIn(jobs), ...copies.slice(since)]
}
