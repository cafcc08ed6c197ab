import { join } from 'node:path'
import { affectedMemory, readIntake } from '../changes/intake'
import { MEMORY_FOLDER } from '../changes/path-kinds'
import { listFolder, readText, subfolders } from '../store/files'

const RESERVED = ['index.md', 'log.md', 'log.seed.md']

export const isTopicFile = (name: string): boolean => name.endsWith('.md') && !RESERVED.includes(name.toLowerCase())

export const topicFiles = (folder: string): string[] =>
  listFolder(folder).flatMap((entry) => (entry.isFile() && isTopicFile(entry.name) ? [entry.name] : []))

export const memoryFolders = (folder: string): string[] => subfolders(folder).filter((name) => !name.startsWith('.'))

/** The `description` in a file's frontmatter. fab-kit reads the line and not YAML, so a colon in it is no error. */
export function descriptionOf(markdown: string): string | null {
  const lines = markdown.split('\n').map((line) => line.trimEnd())
  const closing = lines[0] === '---' ? lines.indexOf('---', 1) : -1
  const line = closing < 0 ? undefined : lines.slice(1, closing).find((text) => /^description:/i.test(text))
  const value = line?.slice('description:'.length).trim() ?? ''
  const quoted = /^(["'])(.*)\1(\s*#.*)?$/.exec(value)
  return (quoted ? quoted[2] : value.split(/(^|\s)#/)[0]?.trim()) || null
}

export interface MemoryBrief {
  /** The files that the intake says the change bears on, where they exist. */
  affected: string[]
  topics: { path: string; description: string | null }[]
}

/** Paths relative to the worktree, so that a job can read what it needs and no more. */
export function memoryBrief(root: string, changeFolder: string): MemoryBrief {
  const walk = (folder: string): string[] => [
    ...topicFiles(join(root, folder)).map((name) => `${folder}/${name}`),
    ...memoryFolders(join(root, folder)).flatMap((name) => walk(`${folder}/${name}`)),
  ]
  const paths = walk(MEMORY_FOLDER)
  const named = affectedMemory(readIntake(changeFolder) ?? '').map((topic) => `${MEMORY_FOLDER}/${topic}.md`)
  return {
    affected: paths.filter((path) => named.includes(path)),
    topics: paths.map((path) => ({ path, description: descriptionOf(readText(join(root, path)) ?? '') })),
  }
}
