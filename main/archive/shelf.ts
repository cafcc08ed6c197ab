// Archives and restores a change that has a worktree. Everything is saved before the record is written, and the
// worktree then goes in one rename, so after a crash it is either whole or not needed.
import { existsSync, renameSync, rmSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { messageOf } from '../../contract/errors'
import { LIMITS } from '../../contract/limits'
import type { ApprovalItem } from '../../contract/need'
import { count, listSome, shellWord } from '../../contract/words'
import { folderIn } from '../changes/catalog'
import { CHANGES_FOLDER } from '../changes/names'
import { replaySnapshot } from '../git/replay'
import { removeIfHalfMade } from '../git/half-made'
import type { Repository } from '../git/repository'
import { privateCommit, withPrivateIndex } from '../git/trees'
import { addWorktree, Worktree } from '../git/worktree'
import {
  type ArchiveRecord,
  createArchiveRecord,
  openArchiveRecord,
  removeArchiveRecord,
  shelvedFolder,
} from '../store/archive-record'
import { openChangeRecord } from '../store/change-record'
import { copyTree } from '../store/copy'
import { listFolder } from '../store/files'
import { markAbandoned } from './mark'
import { type OwnFiles, ownFiles, survey } from './survey'

export interface Inspection {
  name: string
  branch: string | null
  worktree: Worktree
  /** The ignored paths of which a copy is to be kept. */
  kept: string[]
  submodules: string[]
  /** What needs the person's yes. */
  concerns: ApprovalItem[]
}

const UNDER_WAY = { MERGE_HEAD: 'merge', 'rebase-merge': 'rebase', 'rebase-apply': 'rebase' }
const EVERYTHING = { recursive: true, force: true }

const archiveRef = (name: string): string => `refs/slipway/archive/${name}`
const ignoredFolder = ({ places }: Repository, name: string): string => join(places.jobs(name), 'ignored')
const trashOf = ({ places }: Repository, name: string): string => `${places.worktree(name)}.removing`
const copy = (from: string, to: string): void => copyTree(from, to, { verbatimSymlinks: true })

export const isStanding = (path: string): boolean => existsSync(join(path, '.git'))

/** A worktree that the person made is theirs, and is never removed. */
export const isSlipways = ({ places }: Repository, name: string, path: string): boolean =>
  path === places.worktree(name)

/** Finds what removing the worktree would cost, and throws if no yes could make that safe. Changes nothing. */
export async function inspect(
  repository: Repository,
  name: string,
  path: string,
  branch: string | null,
): Promise<Inspection> {
  const record = openChangeRecord(repository.places, name)?.data
  const worktree = await Worktree.open(repository, { work: name, path, branch, base: record?.base ?? 'HEAD' })
  if (!isSlipways(repository, name, path)) return { name, branch, worktree, kept: [], submodules: [], concerns: [] }
  const hasMark = (file: string): boolean => existsSync(join(worktree.gitDir, file))
  if (hasMark('locked')) throw new Error(`${path} is locked. Run "git worktree unlock" on it, then try again.`)

  const { ignored, submodules, edited } = await survey(worktree.git, worktree.base)
  if (edited.length > 0) {
    throw new Error(
      `The submodule ${listSome(edited)} has work that no snapshot can hold, so the worktree stays. ` +
        `In ${path}, push that work and stage the submodule, or undo it. Then try again.`,
    )
  }
  const own = ownFiles(path, ignored, record?.setupTimes ?? [], `${CHANGES_FOLDER}/${name}`)
  const operation = Object.entries(UNDER_WAY).find(([file]) => hasMark(file))?.[1]
  // Git refuses to check a submodule out into a folder that has files in it, so a restore could not put those back.
  const canKeep = (files: OwnFiles): boolean =>
    files.bytes <= LIMITS.keptIgnoredBytes && !submodules.some((folder) => files.path.startsWith(`${folder}/`))
  const kept = own.filter(canKeep).map((files) => files.path)
  const concerns = own.map((files) =>
    canKeep(files)
      ? { key: `ignored:${files.path}`, label: `${files.path}, which git ignores, will be removed. A copy is kept.` }
      : { key: `lost:${files.path}`, label: `${files.path}, which git ignores, will be lost. No copy can be kept.` },
  )
  if (operation)
    concerns.push({ key: operation, label: `A ${operation} is under way. Its files are kept, but git will forget it.` })
  return { name, branch, worktree, kept, submodules, concerns }
}

/** Saves all that a restore needs, and records the change as archived. */
export async function shelve(repository: Repository, inspection: Inspection, abandoned: boolean): Promise<string[]> {
  const { name, branch, worktree, kept, submodules } = inspection
  const { places } = repository
  const saved = await saveGitState(worktree, name, branch)

  const [folder, ignored] = [shelvedFolder(places, name), ignoredFolder(repository, name)]
  for (const old of [folder, ignored]) rmSync(old, EVERYTHING)
  if (existsSync(folderIn(worktree.path, name))) copy(folderIn(worktree.path, name), folder)
  markAbandoned(folder, abandoned)
  for (const path of kept) copy(join(worktree.path, path), join(ignored, path))

  const notes = [
    await describeBranch(repository, name, saved),
    isSlipways(repository, name, worktree.path)
      ? `The worktree is removed. ${archiveRef(name)} holds its files, committed or not.`
      : `The worktree ${worktree.path} is your own, so it is left as it is.`,
    kept.length > 0 && `The ignored ${listSome(kept)} can be found in ${ignored}.`,
    submodules.length > 0 && `A restore does not check out the submodule ${listSome(submodules)} again.`,
  ].filter((note) => note !== false)
  // Before the record, so that no crash can leave a change that is both archived and due to resume.
  openChangeRecord(places, name)?.set({ wanted: null, waiting: null, alert: null, runningIn: null })
  createArchiveRecord(places, name, { version: 1, ...saved, notes, restoring: false })
  return notes
}

type GitState = Omit<ArchiveRecord, 'version' | 'notes' | 'restoring'>

async function saveGitState(worktree: Worktree, name: string, branch: string | null): Promise<GitState> {
  const { git } = worktree
  const { commit, tree } = await worktree.snapshot('before archiving')
  const [tip, head, headBranch, index] = await Promise.all([
    branch && git.commitOf(`refs/heads/${branch}`),
    git.commitOf('HEAD'),
    git.lookUp(['symbolic-ref', '--quiet', '--short', 'HEAD']),
    withPrivateIndex(worktree.gitDir, (env) => git.run(['write-tree'], { env, expect: [128] })),
  ])
  const staged = index.exitCode === 0 ? index.stdout.trim() : null
  const parents = [commit, ...(staged ? [await privateCommit(git, staged, [], 'Staged')] : [])]
  await git.run(['update-ref', archiveRef(name), await privateCommit(git, tree, parents, `Archive: ${name}`)])
  const known = tip ?? head ?? worktree.base
  return { worktree: worktree.path, branch, tip: known, head: head ?? known, headBranch, snapshot: commit, staged }
}

async function describeBranch({ git, places }: Repository, name: string, saved: GitState): Promise<string> {
  const record = openChangeRecord(places, name)?.data
  const elsewhere = ['--remotes', ...(record ? [record.base, `refs/heads/${record.defaultBranch}`] : ['HEAD'])]
  const beyond = async (commit: string, others: string[]): Promise<number> =>
    Number(await git.text(['rev-list', '--count', '--ignore-missing', commit, '--not', ...others, '--']))
  const onBranch = await beyond(saved.tip, elsewhere)
  if (saved.branch === null) return 'It has no branch.'
  const offBranch = saved.head === saved.tip ? 0 : await beyond(saved.head, [...elsewhere, saved.tip])
  return [
    `The branch ${saved.branch} is kept${onBranch > 0 ? `, and has ${count(onBranch, 'unpushed commit')}` : ''}.`,
    ...(offBranch > 0 ? [`${archiveRef(name)} reaches ${count(offBranch, 'unpushed commit')} outside it.`] : []),
  ].join(' ')
}

/** Removes the worktree of a change that is shelved, or what an earlier try left of it. */
export async function removeWorktree(repository: Repository, name: string): Promise<void> {
  const [path, trash] = [repository.places.worktree(name), trashOf(repository, name)]
  try {
    await rm(trash, EVERYTHING)
    if (isStanding(path)) renameSync(path, trash)
    const unregister = ['worktree', 'remove', '--force', path]
    if (!existsSync(path)) await repository.inTurn(() => repository.git.run(unregister, { expect: [128] }))
    await rm(trash, { ...EVERYTHING, maxRetries: 3 })
  } catch (cause) {
    const advice = `Close what is using it or correct its permissions, then run "slipway archive ${shellWord(name)}" again.`
    throw new Error(`The work is saved, but the worktree could not be removed: ${messageOf(cause)}\n${advice}`, {
      cause,
    })
  }
}

/** The inverse of `shelve`. */
export async function unshelve(repository: Repository, name: string): Promise<string[]> {
  const { places, git } = repository
  const file = openArchiveRecord(places, name)
  if (!file) return []
  const notes: string[] = []
  removeIfHalfMade(repository, name)
  if (file.data.restoring || !isStanding(file.data.worktree)) {
    await makeRoom(repository, name, file.data)
    file.set({ restoring: true })
    notes.push(...(await rebuild(repository, name, file.data)))
    openChangeRecord(places, name)?.set({ setupOwed: true })
  }
  removeArchiveRecord(places, name)
  await git.run(['update-ref', '-d', archiveRef(name)])
  for (const folder of [shelvedFolder(places, name), ignoredFolder(repository, name)]) rmSync(folder, EVERYTHING)
  return notes
}

async function makeRoom(repository: Repository, name: string, { worktree, branch }: ArchiveRecord): Promise<void> {
  if (isStanding(worktree)) return
  if (listFolder(worktree).length > 0) throw new Error(`${worktree} is in the way. Move it, then restore again.`)
  if (branch !== null && branch === (await repository.currentBranch()))
    throw new Error(`Your checkout is on ${branch}. Switch away, so that the change can have its worktree back.`)
  await removeWorktree(repository, name)
}

async function rebuild(repository: Repository, name: string, saved: ArchiveRecord): Promise<string[]> {
  const { worktree: path, branch, tip, snapshot } = saved
  if (!isStanding(path)) await addWorktree(repository, path, branch, tip)
  const worktree = await Worktree.open(repository, { work: name, path, branch, base: tip })
  const notes = [`Its worktree is back at ${path}. Setup runs again before the next job.`]

  const hasMoved = branch !== null && (await worktree.git.commitOf(`refs/heads/${branch}`)) !== tip
  if (hasMoved) {
    const advice = await replaySnapshot(worktree, snapshot)
    notes.push(`${branch} has moved, so the uncommitted work is now on top of it, unstaged.${advice}`)
  } else await putBack(worktree, saved)

  // Where git ignores `fab/`, the snapshot lacks the change's own files.
  const [folder, shelved] = [folderIn(path, name), shelvedFolder(repository.places, name)]
  if (existsSync(shelved)) copyTree(shelved, folder, { force: false, verbatimSymlinks: true })
  markAbandoned(folder, false)
  if (existsSync(ignoredFolder(repository, name))) copy(ignoredFolder(repository, name), path)
  // A worktree that is deleted by hand is made again from the newest snapshot.
  await worktree.snapshot('after restoring')
  return notes
}

async function putBack(
  worktree: Worktree,
  { branch, head, headBranch, snapshot, staged }: ArchiveRecord,
): Promise<void> {
  const { git } = worktree
  if (headBranch !== branch) {
    await git.run(['update-ref', '--no-deref', 'HEAD', head])
    // Git refuses a branch that is now checked out elsewhere, and HEAD then stays detached at the same commit.
    if (headBranch && (await git.commitOf(`refs/heads/${headBranch}`)) === head)
      await git.run(['switch', '--', headBranch], { expect: [1, 128] })
  }
  await worktree.restore(snapshot)
  await git.run(['read-tree', '--reset', staged ?? head])
}
