import { NeedsPerson } from '../../contract/errors'
import type { ApprovalItem } from '../../contract/need'
import { fingerprint } from '../changes/path-kinds'
import type { TreeChange } from '../git/trees'
import type { ChangeRecordFile } from '../store/change-record'
import { ofKinds, type Workbench } from '../workers/workbench'

/** A change with its worktree open, which is what every stage works on. */
export interface ChangeRun extends Workbench {
  changeFolder: string
  record: ChangeRecordFile
}

/** The fingerprint that verdicts are bound to. */
export const codeIn = (run: ChangeRun, changes: TreeChange[]): string => fingerprint(ofKinds(run, changes, 'code'))

/** Something that the person should know and need not act on. It stays on the change. */
export function notify({ record, pane }: ChangeRun, notice: string): void {
  if (record.data.notices.includes(notice)) return
  record.set({ notices: [...record.data.notices, notice] })
  pane.say(notice, 'warning')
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
