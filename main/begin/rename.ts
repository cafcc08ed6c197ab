// Gives a change another slug. Each step is skipped once it is done and the record goes last, so a rename that was cut
// short is finished by asking for it again.
import { existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, UsageError } from '../../contract/errors'
import { readPointer, setPointer } from '../archive/pointer'
import { type ChangeEntry, folderIn } from '../changes/catalog'
import { pathOf } from '../changes/documents'
import { PLAN_FILE } from '../changes/plan'
import { appendHistory } from '../changes/history'
import { CHANGES_FOLDER } from '../changes/names'
import { readStatus } from '../changes/status'
import { saveFields } from '../changes/status-writer'
import type { Repository } from '../git/repository'
import { snapshotRefs, Worktree } from '../git/worktree'
import { allReviews } from '../review/kept/history'
import { openReview } from '../review/kept/store'
import { worktreeBranchOf } from '../store/adoption'
import { ChangeRecord, createChangeRecord, openChangeRecord, removeChangeRecord } from '../store/change-record'
import { readText, subfolders } from '../store/files'
import { writeInForm } from '../store/text-form'
import type { Places } from '../store/places'

export const withSlug = (name: string, slug: string): string => [...name.split('-').slice(0, 2), slug].join('-')

interface Renaming {
  from: string
  to: string
  record: ChangeRecord | undefined
  branch: { from: string; to: string }
  /** One that the person made stays where it is. */
  worktree: { from: string; to: string } | null
}

/** Works out what would move, and throws if that cannot be safe. Changes nothing. */
export async function planRename(repository: Repository, entry: ChangeEntry, to: string): Promise<Renaming> {
  const { git, places, root } = repository
  const from = entry.name
  const record = openChangeRecord(places, from)?.data
  const [path, branchName] = [
    record?.worktree ?? entry.worktree,
    (record ? worktreeBranchOf(record) : entry.branch) ?? from,
  ]
  const branch = { from: branchName, to: branchName.replace(from, to) }
  const worktree =
    path === null ? null : { from: path, to: path === places.worktree(from) ? places.worktree(to) : path }
  const refuse = (reason: string): never => {
    throw new UsageError(`${from} cannot be renamed: ${reason}`)
  }

  if (worktree && !existsSync(worktree.from) && !existsSync(worktree.to))
    refuse('its worktree is missing. Continue the change to have it made again, then rename it.')
  const folders = [worktree?.from, worktree?.to, root].flatMap((top) =>
    top ? [folderIn(top, from), folderIn(top, to)] : [],
  )
  const { prs } = readStatus(folders.find((folder) => existsSync(folder)) ?? entry.folder)
  const pushed = await git.text(['for-each-ref', '--count=1', `refs/remotes/*/${branch.from}`])
  if (pushed || prs.length > 0 || record?.shipped || record?.unpushed || record?.merged)
    refuse('it has shipped or been pushed, and its branch and its pull request go by that name.')
  if (record?.tracked?.linkedBranch) refuse(`its work has begun on ${record.branch}, which is linked to its issue.`)
  if (record && (await git.lookUp(['ls-tree', record.base, `${CHANGES_FOLDER}/${from}`])))
    refuse(`its folder is committed on ${record.defaultBranch}, which would be left with both.`)
  const isOnIdleBranch = !worktree && branch.from !== (await repository.currentBranch())
  if (
    isOnIdleBranch &&
    (await git.lookUp(['rev-parse', '--quiet', '--verify', `refs/heads/${from}:${CHANGES_FOLDER}/${from}`]))
  )
    refuse('its branch has the folder committed. Check that branch out, then rename it.')
  if (record?.openJob) refuse('a job of it was cut short. Continue the change first.')
  const hasBranch = (name: string): Promise<string | null> => git.commitOf(`refs/heads/${name}`)
  if (branch.from !== branch.to && (await hasBranch(branch.from)) && (await hasBranch(branch.to)))
    refuse(`there is already a branch called ${branch.to}. Choose another slug.`)
  const taken = [worktree?.from, root].find((top) => top && [from, to].every((name) => existsSync(folderIn(top, name))))
  if (taken) refuse(`${folderIn(taken, to)} already exists. Choose another slug.`)
  return { from, to, record, branch, worktree }
}

export async function rename(repository: Repository, renaming: Renaming): Promise<void> {
  const { places, root } = repository
  const { from, to, record, worktree } = renaming
  await moveInGit(repository, renaming)
  for (const top of worktree ? [worktree.to, root] : [root]) {
    moveFolder(top, from, to)
    if (readPointer(top) === from) setPointer(top, to)
  }
  move(places.jobs(from), places.jobs(to))
  moveStored(places, from, to)
  if (!record || !worktree) return

  createChangeRecord(places, {
    ...ChangeRecord.parse(JSON.parse(JSON.stringify(record).replaceAll(from, to))),
    worktree: worktree.to,
    branch: record.adopted ? record.branch : renaming.branch.to,
    // What GitHub has is not renamed.
    tracked: record.tracked,
    formerNames: [...record.formerNames, { name: from, jobCount: record.jobs.length }],
    undos: [],
    // An agent finds a conversation by its folder, and what `setup` installed may hold the old path.
    ...(worktree.from !== worktree.to && { author: null, setupOwed: record.gitSettings !== null }),
  })
  moveReviews(repository, renaming)
  removeChangeRecord(places, from)
  // A worktree that is deleted is made again from its last snapshot, which must have the folder by its new name.
  const place = { work: to, path: worktree.to, base: record.base, branch: renaming.branch.to }
  await (await Worktree.open(repository, place)).snapshot('after renaming')
}

function moveReviews(repository: Repository, { from, to, branch }: Renaming): void {
  for (const { id, origin, pins } of allReviews(repository)) {
    if (origin.kind !== 'change' || origin.change !== from) continue
    const pin = pins[0].branch === branch.from ? { ...pins[0], branch: branch.to } : pins[0]
    openReview(repository.places, id).set({ origin: { ...origin, change: to }, pins: [pin] })
  }
}

function moveInGit(repository: Repository, { from, to, branch, worktree }: Renaming): Promise<void> {
  const { git } = repository
  return repository.inTurn(async () => {
    // First, because git refuses this for a locked worktree or one with submodules, and nothing has changed by then.
    if (worktree && worktree.from !== worktree.to && existsSync(worktree.from))
      await git.run(['worktree', 'move', worktree.from, worktree.to]).catch((cause: unknown) => {
        const rule = 'Git moves no worktree that is locked, or has a submodule checked out.'
        throw new Error(
          `${from} keeps its name, because its worktree could not be moved. ${rule}\n${messageOf(cause)}`,
          { cause },
        )
      })
    if (branch.from !== branch.to && (await git.commitOf(`refs/heads/${branch.from}`)))
      await git.run(['branch', '--move', '--', branch.from, branch.to])
    const format = `update ${snapshotRefs(to)}/%(refname:lstrip=-1) %(objectname)%0adelete %(refname)`
    const input = await git.text(['for-each-ref', `--format=${format}`, snapshotRefs(from)])
    if (input) await git.run(['update-ref', '--stdin'], { input: `${input}\n` })
  })
}

function move(from: string, to: string): void {
  if (existsSync(from)) renameSync(from, to)
}

function moveFolder(top: string, from: string, to: string): void {
  const folder = folderIn(top, from)
  if (!existsSync(folder)) return
  saveFields(folder, { name: to })
  for (const path of [pathOf(folder, 'intake'), join(folder, PLAN_FILE)]) {
    const text = readText(path) ?? ''
    const renamed = text.replace(/^\*\*Change\*\*:.*/m, () => `**Change**: ${to}`)
    if (renamed !== text) writeInForm(path, renamed)
  }
  appendHistory(folder, [{ event: 'command', cmd: 'changeman-rename', args: `${from} ${to}` }])
  renameSync(folder, folderIn(top, to))
}

/** Whatever the store keeps beside the record: draft comments, a hold on the plan, and the like. */
function moveStored(places: Places, from: string, to: string): void {
  for (const folder of subfolders(places.store).map((name) => join(places.store, name))) {
    if (folder === places.changeRecords) continue
    for (const ending of ['', '.json']) move(join(folder, from + ending), join(folder, to + ending))
  }
}
