import { join } from 'node:path'
import { sectionText, withoutComments } from '../changes/sections'
import { readText } from '../store/files'
import { PROJECT_FOLDER } from './settings'

const DEFAULT_REPAIRS = 3
const CODE_REVIEW = `${PROJECT_FOLDER}/code-review.md`
const FOR_EVERYONE = ['constitution.md', 'context.md', 'code-quality.md'].map((name) => `${PROJECT_FOLDER}/${name}`)
// An author's agent loads its instruction files by itself. A reviewer loads none, so it gets the trusted copies.
const FOR_READERS = [CODE_REVIEW, 'AGENTS.md', 'CLAUDE.md']

export interface ProjectRule {
  file: string
  /** A list, because agents' file tools cut very long lines short. */
  lines: string[]
}

export function projectRules(root: string, access: 'read' | 'write'): ProjectRule[] {
  return [...FOR_EVERYONE, ...(access === 'read' ? FOR_READERS : [])].flatMap((file) => {
    const text = readText(join(root, file))?.trim()
    return text ? [{ file, lines: text.split(/\r?\n/) }] : []
  })
}

/** `Max cycles` in `code-review.md`: how many repairs a failing review gets. */
export function repairLimit(root: string): number {
  const budget = sectionText(withoutComments(readText(join(root, CODE_REVIEW)) ?? ''), 'Rework Budget')
  const stated = /Max cycles\**:[* \t]*(\d+)/i.exec(budget)?.[1]
  return stated === undefined ? DEFAULT_REPAIRS : Number(stated)
}

export const promptOverride = (root: string, job: string): string | null =>
  readText(join(root, PROJECT_FOLDER, 'skills', `${job}.md`))
