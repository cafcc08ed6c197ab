import { join, posix } from 'node:path'
import { MEMORY_FOLDER, topicNameOf } from '../../contract/memory-words'
import { oneLine } from '../../contract/words'
import { readStatus } from '../changes/status'
import type { Git } from '../git/git'
import { defaultTitle, isLink } from './indexes'
import { changeOfSubject, type KnownChange, type KnownChanges } from './known-changes'
import { entriesOf, type LogEntry, logLines, parseLog, withEntries } from './log-text'
import { addressOf, linesOf, textLike, titleOf } from './markdown'
import { allFolders, INDEX_FILE, LOG_FILE, LOG_SEED_FILE, topicFiles } from './topics'

const GENERATED_NOTE = '<!-- Generated from git history and the summary of each change. Entries are only added. -->'
const VERBS: Record<string, string> = { A: 'Creation', D: 'Deprecation' }

interface Touch {
  date: string
  subject: string
  status: string
}

/** The new text of each log that lacks an entry. */
export async function planLogs(
  git: Git,
  known: KnownChanges,
  read: (path: string) => string | null,
): Promise<{ path: string; text: string }[]> {
  const root = git.folder
  const folders = allFolders(root).slice(1)
  const history = folders.length > 0 ? await touchesByPath(git) : new Map<string, Touch[]>()
  return folders.flatMap((folder) => {
    const [path, seed] = [`${folder}/${LOG_FILE}`, `${folder}/${LOG_SEED_FILE}`]
    if (isLink(join(root, path))) return []
    const before = read(path)
    const title = titleOf(read(`${folder}/${INDEX_FILE}`) ?? '') ?? defaultTitle(folder)
    const log = parseLog(before?.trim() ? linesOf(before) : [`# Log — ${title}`, GENERATED_NOTE, ''])
    const written = entriesOf(log)
    const seeded = isLink(join(root, seed)) ? [] : entriesOf(parseLog(linesOf(read(seed) ?? '')))
    const pairs = new Set([...written, ...seeded].map(({ name, id }) => `${name}/${id}`))

    const fresh = topicFiles(join(root, folder)).flatMap((file) =>
      (history.get(`${folder}/${file}`) ?? []).flatMap((touch) => {
        const change = changeOfSubject(touch.subject, known)
        const pair = `${posix.basename(file, '.md')}/${change?.id}`
        // A squash gives a logged commit a new subject, so one that names no change counts only in a first log.
        if (change ? pairs.has(pair) : written.length > 0) return []
        pairs.add(pair)
        return [entryFor(`${folder}/${file}`, touch, change)]
      }),
    )
    const next = withEntries(log, [...seeded, ...fresh])
    return entriesOf(next).length > written.length ? [{ path, text: textLike(before, logLines(next)) }] : []
  })
}

function entryFor(path: string, { date, subject, status }: Touch, change: KnownChange | undefined): LogEntry {
  const name = posix.basename(path, '.md')
  const link = `[${name}](${addressOf(`/${topicNameOf(path)}.md`)})`
  const text = change ? `${oneLine(summaryOf(change))} (${change.id})` : oneLine(subject)
  return { date, name, id: change?.id ?? '', lines: [`- **${VERBS[status] ?? 'Update'}** ${link} — ${text}`] }
}

function summaryOf({ name, folder }: KnownChange): string {
  const slug = name.split('-').slice(2).join('-')
  try {
    return readStatus(folder).summary.trim() || slug
  } catch {
    // The change's own card says what is wrong with its status.
    return slug
  }
}

/** Oldest first. The options undo what a person's git settings could add to the output or take from it. */
async function touchesByPath(git: Git): Promise<Map<string, Touch[]>> {
  const output = await git.text([
    ...['log', '--reverse', '--name-status', '-z', '--no-renames', '--no-color'],
    ...['--format=%x00%as %s', 'HEAD', '--', `${MEMORY_FOLDER}/`],
  ])
  const touches = new Map<string, Touch[]>()
  const fields = output.split('\0').map((field) => field.replace(/^\n/, ''))
  let commit = { date: '', subject: '' }
  for (const [index, field] of fields.entries()) {
    if (/^\d{4}-\d\d-\d\d /.test(field)) commit = { date: field.slice(0, 10), subject: field.slice(11) }
    if (!/^[A-Z]$/.test(field)) continue
    const [path = '', touch] = [fields[index + 1], { ...commit, status: field }]
    if (!touches.get(path)?.push(touch)) touches.set(path, [touch])
  }
  return touches
}
