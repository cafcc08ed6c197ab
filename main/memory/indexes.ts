import { existsSync, lstatSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { MEMORY_FOLDER } from '../changes/path-kinds'
import { readText, writeText } from '../store/files'
import { descriptionOf, memoryFolders, topicFiles } from './topics'

const NO_DESCRIPTION = '—'
const GENERATED_NOTE =
  '> The tables here are generated. To change a row, edit the `description` of the file that it links to.'

interface Table {
  column: 'Domain' | 'File' | 'Sub-Domain'
  rows: { name: string; link: string }[]
  /** Written above the table when the index does not have it yet. */
  heading?: string
}

/**
 * Rebuilds the rows of every index under `docs/memory`, and keeps the text around them. Returns the indexes that it
 * left alone because they are laid out by hand.
 */
export function regenerateIndexes(root: string): string[] {
  const memory = join(root, MEMORY_FOLDER)
  const domains = memoryFolders(memory)
  if (domains.length === 0) return []
  const leftAlone = domains.flatMap((domain) => indexFolder(join(memory, domain)))
  const opening = `---\nfkf_version: "0.1"\n---\n# Memory Index`
  leftAlone.push(...writeIndex(memory, opening, [{ column: 'Domain', rows: domains.map(folderRow) }]))
  return leftAlone.map((path) => relative(root, path))
}

const folderRow = (name: string): Table['rows'][number] => ({ name, link: `${name}/index.md` })

function indexFolder(folder: string): string[] {
  const inner = memoryFolders(folder).filter((name) => topicFiles(join(folder, name)).length > 0)
  const title = basename(folder)
    .replace(/[-_]+/g, ' ')
    .trim()
    .replace(/\b\w/g, (letter) => letter.toUpperCase())
  const files = topicFiles(folder).map((file) => ({ name: file.slice(0, -'.md'.length), link: file }))
  return [
    ...inner.flatMap((name) => indexFolder(join(folder, name))),
    ...writeIndex(folder, `# ${title} Documentation`, [
      { column: 'File', rows: files.sort((a, b) => (a.name < b.name ? -1 : 1)) },
      { column: 'Sub-Domain', rows: inner.map(folderRow), heading: '## Sub-Domains' },
    ]),
  ]
}

function writeIndex(folder: string, opening: string, tables: Table[]): string[] {
  const path = join(folder, 'index.md')
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return [path]
  const before = readText(path)
  let lines = (before ?? `${opening}\n\n${GENERATED_NOTE}`).trimEnd().split(/\r?\n/)
  for (const table of tables) {
    const next = withTable(lines, table, folder)
    if (!next) return [path]
    lines = next
  }
  const newline = before?.includes('\r\n') ? '\r\n' : '\n'
  const after = lines.join(newline) + newline
  if (after !== before) writeText(path, after)
  return []
}

/** Null when replacing the table would lose something that a person wrote. */
function withTable(lines: string[], { column, rows, heading }: Table, folder: string): string[] | null {
  const header = new RegExp(`^\\|\\s*${column}\\s*\\|`, 'i')
  const starts = lines.flatMap((line, index) => (header.test(line) ? [index] : []))
  const [start] = starts
  const end =
    start === undefined ? 0 : [...lines, ''].findIndex((line, index) => index > start && !line.startsWith('|'))
  const oldRows = start === undefined ? [] : lines.slice(start + 2, end)
  const written = new Map(
    oldRows
      .map((row) => /^\|\s*\[.*?\]\(<?(.+?)>?\)\s*\|(.*)\|\s*$/.exec(row))
      .map((cells) => [cells?.[1], cells?.[2]?.trim()]),
  )

  const links = new Set(rows.map(({ link }) => link))
  const isOwnRow = (link: string | undefined): boolean =>
    link !== undefined &&
    (links.has(link) ||
      (/^[^/:]+(\/index)?\.md$/.test(link) && !existsSync(join(folder, link))) ||
      link.endsWith('/index.md'))
  const hasMoreColumns = start !== undefined && lines[start]?.trim().split('|').length !== 4
  if (starts.length > 1 || hasMoreColumns || ![...written.keys()].every(isOwnRow)) return null

  const table = [
    `| ${column} | Description |`,
    `|${'-'.repeat(column.length + 2)}|-------------|`,
    ...rows.map(({ name, link }) => {
      // A description that exists in the index alone is kept, since nothing else holds it.
      const description = descriptionOf(readText(join(folder, link)) ?? '') ?? written.get(link) ?? NO_DESCRIPTION
      return `| [${name}](${/[\s()]/.test(link) ? `<${link}>` : link}) | ${description} |`
    }),
  ]
  if (start !== undefined) return [...lines.slice(0, start), ...table, ...lines.slice(end)]
  if (heading && rows.length === 0) return lines
  return [...lines, ...(heading && !lines.includes(heading) ? ['', heading] : []), '', ...table]
}
