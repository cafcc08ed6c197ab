import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Classifier, PathKind } from '../changes/path-kinds'
import type { Repository } from '../git/repository'
import type { TreeChange } from '../git/trees'
import type { Worktree } from '../git/worktree'
import type { Settings } from '../settings/settings'
import type { ChangeRecordFile } from '../store/change-record'
import { makeFolder } from '../store/files'
import { lastJobNumber } from '../store/job-folders'
import type { JobLog } from '../store/job-record'
import type { Crew } from './crew'
import type { Pane } from './pane'

/** The copy of a linked repository. */
export interface LentFolder {
  name: string
  folder: string
}

/** Keeps files in a job's folder before it runs, and afterwards takes back its edits to them and names them. */
export interface FileGuard {
  keep(folder: string): void
  takeBack(folder: string, stays?: (path: string) => boolean): string[]
}

/** What jobs and commands need around them, whether they serve a change or the review of a branch. */
export interface Workbench {
  /** The change's name, or the review's id. */
  work: string
  repository: Repository
  settings: Settings
  worktree: Worktree
  classify: Classifier
  changeFolder: string | null
  /** For files outside the change's folder that only Slipway writes. */
  guard?: FileGuard
  /** Where its jobs run instead of the worktree, when they must not learn what the change is for. */
  blindCopy?: string
  /** Where many jobs read one tree, the reading copy stays between them. Null while there is none. */
  keptCopy?: { tree: string | null }
  /** Where many jobs run in a row, their folders are listed once, and counted from there. */
  jobFolders?: { last?: number }
  /** What its jobs may read besides. */
  lent?: LentFolder[]
  /** An earlier run was cut off, so its last job's question may have reached nobody. */
  owesQuestion?: boolean
  /** Runs each turn of a job, once it has its place in the queue. It may refuse to. */
  aroundJob?: <Result>(job: string, turn: () => Promise<Result>) => Promise<Result>
  record: { readonly data: Readonly<JobLog>; set(fields: Partial<JobLog>): void }
  crew: Crew
  pane: Pane
  signal: AbortSignal
}

export interface ChangeBench extends Workbench {
  changeFolder: string
  record: ChangeRecordFile
}

export function ofKinds(bench: Workbench, changes: TreeChange[], ...kinds: PathKind[]): TreeChange[] {
  return changes.filter((change) => kinds.includes(bench.classify(change)))
}

/** Something that happened, which the person should know and need not act on. It stays on the record. */
export function notify({ record, pane }: Workbench, notice: string): void {
  if (record.data.notices.includes(notice)) return
  record.set({ notices: [...record.data.notices, notice] })
  pane.say(notice, 'warning')
}

/** Notices of how one subject stands now, in place of the earlier ones about it. With none, it is in order. */
export function restate(bench: Workbench, subject: string, ...given: (string | false | null | undefined)[]): void {
  const { notices, conditions } = bench.record.data
  const before = conditions?.[subject] ?? []
  const now = given.filter((notice): notice is string => Boolean(notice))
  if (!isDeepStrictEqual(before, now))
    bench.record.set({
      notices: notices.filter((notice) => now.includes(notice) || !before.includes(notice)),
      conditions: { ...conditions, [subject]: now },
    })
  for (const notice of now) notify(bench, notice)
}

/** Withdraws a subject's notices, and those of a release that kept no subjects, which are known by how they open. */
export function withdraw(bench: Workbench, subject: string, opening: string): void {
  bench.record.set({ notices: bench.record.data.notices.filter((notice) => !notice.startsWith(opening)) })
  restate(bench, subject)
}

/** A new numbered folder for one program's prompt, packet, answer and log. */
export function newJobFolder({ repository, work, jobFolders = {} }: Workbench, name: string): string {
  const parent = repository.places.jobs(work)
  jobFolders.last ??= lastJobNumber(parent)
  const folder = join(parent, `${String(++jobFolders.last).padStart(3, '0')}-${name}`)
  makeFolder(folder)
  return folder
}

/** What there is of a workbench before its worktree is open. */
export type Opener = Pick<Workbench, 'repository' | 'crew' | 'pane' | 'signal'>
