import { NeedsPerson } from '../../contract/errors'
import type { ApprovalItem } from '../../contract/need'
import { whyDeep } from '../changes/depth'
import { fingerprint } from '../changes/path-kinds'
import type { TreeChange } from '../git/trees'
import { type ChangeBench, ofKinds } from '../workers/workbench'
import type { Extensions, PlanIssues } from './extensions'

/** A change with its worktree open, which is what every stage works on. */
export interface ChangeRun extends ChangeBench {
  extensions: Extensions
  rounds: Record<string, number>
  /** This run writes the intake, and leaves its gate to the next one. */
  isDrafting?: boolean
  /** This run publishes the plan and has it reviewed, and goes no further. */
  endsAtPlan?: boolean
  /** A person started this run to have the pull request repaired. */
  isRepairAsked?: boolean
  /** A person started this run with a yes to whatever Acceptance commands its plan comes to have. */
  trustsAcceptance?: boolean
}

/** Null for a change that is not tracked as an issue. */
export const issuesOf = async ({
  record,
  extensions,
}: Pick<ChangeRun, 'record' | 'extensions'>): Promise<PlanIssues | null> => record.data.tracked && extensions.issues()

/** The issue that a change was started from, as a job's `attachments`. */
export const issueFor = async (run: ChangeRun): Promise<Record<string, string>> =>
  (await issuesOf(run))?.attachment(run) ?? {}

/** The fingerprint that verdicts are bound to. */
export const codeIn = (run: ChangeRun, changes: TreeChange[]): string => fingerprint(ofKinds(run, changes, 'code'))

/** Why these changes need a deep review. Null where a standard one will do. */
export const whyDeepFor = (run: ChangeRun, changes: TreeChange[]): Promise<string | null> =>
  whyDeep(run.repository.places, run.work, run.settings, ofKinds(run, changes, 'code'))

/** Bounds a loop that no repair counter covers. The count starts again when a person continues the change. */
export function limitRounds({ rounds }: ChangeRun, name: string, most: number, message: string): void {
  rounds[name] = (rounds[name] ?? 0) + 1
  if (rounds[name] > most) throw new NeedsPerson({ kind: 'attention', message })
}

/** Stops the run unless a person has already said yes to every item. */
export function requireApproval(
  { record }: ChangeRun,
  message: string,
  wanted: ApprovalItem[],
  canDecline = false,
): void {
  const approved = new Set(record.data.approved)
  const items = wanted.filter(({ key }) => !approved.has(key))
  if (items.length > 0) throw new NeedsPerson({ kind: 'approval', message, items, canDecline })
}
