import { existsSync, lstatSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../contract/limits'
import { copyIfThere } from '../store/copy'
import { makeFolder, readText } from '../store/files'
import { refuseStrayLinks } from '../store/links'
import { copyFile, writeInForm } from '../store/text-form'
import { HISTORY_FILE } from './history'
import { INTAKE_FILE } from './intake'
import { forgetOwedHistory } from './owed-history'
import { labelOf, parsePlan, type Plan, PLAN_FILE, PLAN_ISSUE_FILE, type PlanItem, withTicks } from './plan'
import { STATUS_FILE } from './status'

export const GUARDED_FILES = [STATUS_FILE, HISTORY_FILE, INTAKE_FILE, PLAN_FILE, PLAN_ISSUE_FILE]
const WRITTEN_BY: Record<string, string> = { [INTAKE_FILE]: 'intake', [PLAN_FILE]: 'plan', [PLAN_ISSUE_FILE]: 'plan' }

/** Copies the change's own files aside before a job. A snapshot would miss them where git ignores `fab/`. */
export function keepChangeFiles(folder: string, keptIn: string): void {
  makeFolder(keptIn)
  for (const name of GUARDED_FILES) {
    if (readText(join(folder, name)) !== null) copyIfThere(join(folder, name), join(keptIn, name))
  }
}

/** Takes back what a job had no right to do to the change's own files, and names the files. */
export function guardChangeFiles(
  folder: string,
  keptIn: string,
  job: string,
  isReviewed = false,
  stays: (name: string) => boolean = () => false,
): string[] {
  refuseStrayLinks(folder)
  // Slipway leaves none while a job runs, and a job's own would put its words in the history.
  forgetOwedHistory(folder)
  const isFixed = isReviewed || existsSync(join(keptIn, PLAN_ISSUE_FILE))
  return GUARDED_FILES.filter((name) => {
    const path = join(folder, name)
    const before = readText(join(keptIn, name))
    const stats = lstatSync(path, { throwIfNoEntry: false })
    const readable = stats?.isFile() && stats.size <= LIMITS.documentBytes
    if (readable && WRITTEN_BY[name] === job) return false

    const after = readable ? readText(path) : null
    const mayTick = name === PLAN_FILE && job === 'apply' && before !== null && after !== null
    const allowed = mayTick ? allowedPlan(parsePlan(before), parsePlan(after), isFixed) : before
    if (allowed === after && (readable || !stats)) return false
    if (stays(name)) return false

    if (!readable || allowed === null) rmSync(path, { recursive: true, force: true })
    if (allowed === null) return true
    if (allowed === before) copyFile(join(keptIn, name), path)
    else writeInForm(path, allowed, join(keptIn, name))
    return true
  })
}

/**
 * An apply job may tick tasks, and add to a plan that is neither derived nor reviewed. It may not drop or reword the
 * plan's terms, or accept its own work.
 */
function allowedPlan(before: Plan, after: Plan, isFixed: boolean): string {
  const labels = (items: PlanItem[]): Set<string> => new Set(items.map(labelOf))
  const tickedIn = (items: PlanItem[]): ((item: PlanItem) => boolean) => {
    const ticked = labels(items.filter((item) => item.done))
    return (item) => ticked.has(labelOf(item))
  }
  const keepsAll = (section: 'tasks' | 'acceptance'): boolean => {
    const kept = labels(after[section])
    return before[section].every((item) => kept.has(labelOf(item)))
  }

  return !isFixed && keepsAll('tasks') && keepsAll('acceptance') && after.requirements === before.requirements
    ? withTicks(after.markdown, after.acceptance, tickedIn(before.acceptance))
    : withTicks(before.markdown, before.tasks, tickedIn(after.tasks))
}
