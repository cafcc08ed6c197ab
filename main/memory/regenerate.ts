import { lstatSync } from 'node:fs'
import { join, posix } from 'node:path'
import { LIMITS } from '../../contract/limits'
import type { IndexReport } from '../../contract/memory'
import type { Git } from '../git/git'
import { fileAt } from '../git/trees'
import { readText } from '../store/files'
import { isSavedAsUtf8, writeInForm } from '../store/text-form'
import { hasConflict, settledText } from './conflicts'
import { NO_DESCRIPTION, type Row, rowsIn } from './index-table'
import { planIndexes } from './indexes'
import { knownChanges } from './known-changes'
import { planLogs } from './logs'
import { linesOf } from './markdown'
import { allFiles, isGeneratedPath } from './topics'
import { memoryWarnings } from './warnings'

export interface RegenerateOptions {
  /** Only report. */
  check?: boolean
  /** False before a change is committed, when history has nothing new to say of it. */
  logs?: boolean
  /** Writes no file but these. */
  only?: string[]
  /** Leaves a file that this is true of. */
  spares?: (path: string) => boolean
}

/**
 * Brings the indexes and logs of the checkout that `git` runs in up to date with its topics and with the history of
 * HEAD. Conflict markers in them are settled on the way. Nothing that a person wrote is lost: see `kept`.
 */
export async function regenerateMemory(
  git: Git,
  { check = false, logs = true, only, spares }: RegenerateOptions = {},
): Promise<IndexReport> {
  const root = git.folder
  const texts = new Map<string, string>()
  const read = (path: string): string | null => texts.get(path) ?? readText(join(root, path))
  const kept: IndexReport['kept'] = []

  const unsettled = new Set<string>()
  for (const path of allFiles(root).filter(isGeneratedPath)) {
    const text = read(path) ?? ''
    if (!hasConflict(text)) continue
    const settled = settledText(path, text)
    if (settled !== null) texts.set(path, settled)
    else {
      unsettled.add(path)
      kept.push({ path, message: 'It has a conflict that regenerating cannot settle. Resolve the markers by hand.' })
    }
  }

  const notes = new Set<string>()
  let indexes = planIndexes(root, { read })
  for (const { path, obstacle, gone } of indexes.filter(({ path }) => !unsettled.has(path))) {
    if (obstacle) kept.push({ path, message: `${obstacle} It was left alone, so list new topics in it by hand.` })
    for (const row of gone) {
      if (!(await isWrittenByHand(git, path, row))) continue
      notes.add(`${path}\0${row.link}`)
      const advice = 'Move its words out of the table, or delete it.'
      kept.push({ path, message: `The row for ${row.link} was kept, though that file is gone. ${advice}` })
    }
  }
  if (notes.size > 0) indexes = planIndexes(root, { read, keeps: (path, { link }) => notes.has(`${path}\0${link}`) })

  const known = knownChanges(root)
  for (const { path, text } of [...indexes, ...(logs ? await planLogs(git, known, read) : [])])
    if (text !== null && !unsettled.has(path)) texts.set(path, text)
  for (const path of [...texts.keys()].filter((each) => !isSavedAsUtf8(join(root, each)))) {
    texts.delete(path)
    kept.push({ path, message: 'It is not UTF-8 text, so it was left alone. Save it as UTF-8.' })
  }
  for (const [path, text] of texts)
    if (!check && (!only || only.includes(path)) && !spares?.(path)) writeInForm(join(root, path), text)

  const tier = kept.length > 0 ? 2 : texts.size > 0 ? 1 : 0
  return { tier, changed: [...texts.keys()].sort(), kept, warnings: memoryWarnings(root, known, read) }
}

/**
 * Of the paths that git left in conflict, settles the generated indexes and logs, with no model and nothing staged.
 * Returns the others. Once those are resolved, regenerate again if a topic was among them.
 */
export async function settleMemoryConflicts(git: Git, conflicted: string[]): Promise<string[]> {
  if (!conflicted.some(isGeneratedPath)) return conflicted
  await regenerateMemory(git, { logs: false, only: conflicted })
  const isSettled = (path: string): boolean => {
    const stats = lstatSync(join(git.folder, path), { throwIfNoEntry: false })
    return !stats || (stats.isFile() && !hasConflict(readText(join(git.folder, path)) ?? ''))
  }
  return conflicted.filter((path) => !isGeneratedPath(path) || !isSettled(path))
}

/** A row that reads as it did while its file was there is only stale. Any other is somebody's note on the removal. */
async function isWrittenByHand(git: Git, index: string, { link, description }: Row): Promise<boolean> {
  if (description === NO_DESCRIPTION) return false
  const target = posix.join(posix.dirname(index), link)
  const hadRow = async (commit: string): Promise<boolean> =>
    rowsIn(linesOf((await fileAt(git, commit, index, LIMITS.documentBytes)) ?? '')).some(
      (row) => row.link === link && row.description === description,
    )
  if ((await fileAt(git, 'HEAD', target, LIMITS.documentBytes)) !== null) return !(await hadRow('HEAD'))
  const removal = await git.lookUp(['rev-list', '-1', 'HEAD', '--', `:(literal)${target}`])
  // A file that was never committed left its row behind in the same sitting, unless the row was committed without it.
  return removal ? !(await hadRow(`${removal}^`)) : hadRow('HEAD')
}
