// Puts back a change's own files from the copies that are kept before each job, or else from git.
import { join } from 'node:path'
import type { Repository } from '../git/repository'
import { copyIfThere } from '../store/copy'
import { writeText } from '../store/files'
import { keptCopies } from '../store/job-folders'
import { copyFile, readMarkdown } from '../store/text-form'
import type { ChangeEntry } from './catalog'
import { INTAKE_FILE, readIntake } from './intake'
import { CHANGES_FOLDER } from './names'
import { PLAN_FILE, PLAN_ISSUE_FILE, planProblems, readPlan } from './plan'
import { readStatus, readStatusFile, STATUS_FILE } from './status'
import { saveFields } from './status-writer'

const MOST_VERSIONS = 20
export const NOTHING_TO_PUT_BACK = 'There is nothing to put back.'

const CHECKS: Record<string, (folder: string) => unknown> = {
  [STATUS_FILE]: readStatus,
  [INTAKE_FILE]: (folder) => readIntake(folder)?.trim(),
  [PLAN_FILE]: (folder) => planProblems(readPlan(folder)).length === 0,
  // A plan with faults is someone's work in hand. Only one that has lost its marker, or holds a conflict, is damaged.
  [PLAN_ISSUE_FILE]: (folder) => {
    const text = readMarkdown(join(folder, PLAN_ISSUE_FILE)) ?? ''
    return /^\s*<!--\s*plan-contract/i.test(text) && !/^<{7} /m.test(text)
  },
}

export function isSound(folder: string, file: string): boolean {
  try {
    return Boolean(CHECKS[file]?.(folder))
  } catch {
    return false
  }
}

export async function recoverFiles(repository: Repository, entry: ChangeEntry): Promise<string> {
  const jobs = repository.places.jobs(entry.name)
  const aside = join(jobs, `recovered-${Date.now()}`)
  const kept = keptCopies(jobs)
  const news: string[] = []
  for (const file of Object.keys(CHECKS).filter((each) => !isSound(entry.folder, each))) {
    const path = join(entry.folder, file)
    const source =
      kept.find((folder) => isSound(folder, file)) ?? (await committedCopy(repository, entry, file, join(aside, 'git')))
    if (!source) continue
    const isDamaged = copyIfThere(path, join(aside, file))
    copyFile(join(source, file), path)
    // The copy may be from before a rename.
    if (file === STATUS_FILE && readStatusFile(entry.folder).document.get('name') !== entry.name)
      saveFields(entry.folder, { name: entry.name })
    news.push(`${file} is back.${isDamaged ? ` What was there is in ${join(aside, file)}` : ''}`)
  }
  return news.length > 0 ? news.join('\n') : NOTHING_TO_PUT_BACK
}

async function committedCopy(
  { git }: Repository,
  { name, branch }: ChangeEntry,
  file: string,
  into: string,
): Promise<string | undefined> {
  const path = `${CHANGES_FOLDER}/${name}/${file}`
  const tip = branch ? `refs/heads/${branch}` : 'HEAD'
  // The damage may have been committed, as conflict markers often are.
  const log = ['rev-list', `--max-count=${MOST_VERSIONS}`, '--ignore-missing', tip, '--', `:(literal)${path}`]
  for (const commit of (await git.lookUp(log))?.split('\n') ?? []) {
    const blob = await git.lookUp(['rev-parse', '--verify', '--quiet', `${commit}:${path}`])
    if (!blob) continue
    writeText(join(into, file), (await git.run(['cat-file', 'blob', blob])).stdout)
    if (isSound(into, file)) return into
  }
  return undefined
}
