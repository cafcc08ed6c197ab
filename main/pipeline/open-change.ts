import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { Quitting } from '../../contract/errors'
import type { ChangeType, Lane, Stage } from '../../contract/stages'
import type { Wait } from '../../contract/ties'
import { archivedError, type ChangeEntry, folderIn, worktreeAdvice } from '../changes/catalog'
import { HISTORY_FILE } from '../changes/history'
import { guessType } from '../changes/infer-type'
import { CHANGES_FOLDER } from '../changes/names'
import { classifierFor } from '../changes/path-kinds'
import { settleOwedHistory } from '../changes/owed-history'
import { PLAN_FILE, readPlan } from '../changes/plan'
import { isSound } from '../changes/recover'
import { createStatus, moveStage, saveFields, setType } from '../changes/status-writer'
import { removeIfHalfMade } from '../git/half-made'
import { forkPoint } from '../git/history'
import { type Base, freshBase } from '../git/remote'
import { gitIdentity } from '../git/settings'
import { addWorktree, latestSnapshot, Worktree } from '../git/worktree'
import { readSettings } from '../settings/settings'
import { requireTrust } from '../settings/trust'
import { worktreeBranchOf } from '../store/adoption'
import { isShelved } from '../store/archive-record'
import {
  type ChangeRecord,
  type ChangeRecordFile,
  createChangeRecord,
  openChangeRecord,
  type Origin,
  removeChangeRecord,
} from '../store/change-record'
import { copyTree } from '../store/copy'
import { refuseStrayLinks } from '../store/links'
import { notify, type Opener, restate } from '../workers/workbench'
import type { ChangeRun } from './change-run'
import { forkNotice } from './fork'
import { extensions } from './load-extensions'
import { rescue, setRemainsAside } from './rescue'

export interface NewChange {
  name: string
  sentence: string
  target: Stage
  lane?: Lane
  goalTerms?: ChangeRecord['goalTerms']
  inherited?: ChangeRecord['inherited']
  chosenType?: ChangeType
  forced: boolean
  approvePlan?: boolean
  waitsFor?: Wait
  queuedAt?: number
  origin?: Origin | null
  approved?: string[]
  tracked?: ChangeRecord['tracked']
  guidance?: ChangeRecord['guidance']
  /** How far this first run goes, if not to the target. */
  wanted?: Stage
}

/** The record is written at once. The worktree is made after `turn`, which keeps the changes of a list in order. */
export async function createChange(
  opener: Opener,
  change: NewChange,
  base: Base,
  turn?: Promise<unknown>,
): Promise<ChangeRun> {
  const { places } = opener.repository
  const place = { worktree: places.worktree(change.name), branch: change.name, base: base.commit, tip: base.commit }
  // A change that waits gets another base later, and hears about that one.
  const notices = change.waitsFor ? [] : base.notices
  // It is wanted from its first write, since it may stand behind many others for its worktree.
  return openNewRecord(
    opener,
    { ...base, notices },
    { ...change, ...place, wanted: change.wanted ?? change.target },
    turn,
  )
}

/** Opens a change that exists, giving it a worktree and a record if it has none yet. */
export async function openChange(opener: Opener, entry: ChangeEntry): Promise<ChangeRun> {
  const { repository } = opener
  const { git, places } = repository
  if (entry.archived || isShelved(places, entry.name)) throw archivedError(entry.name)
  const record = openChangeRecord(places, entry.name)
  if (record) return openRun(opener, record)

  requireTrust(repository, readSettings(repository))
  const branch = entry.branch ?? entry.name
  if (!entry.worktree && branch === (await repository.currentBranch())) {
    const reason = `Your checkout is on ${branch}, and Slipway never works in your checkout.`
    throw new Error(`${reason} Commit there and switch away. ${worktreeAdvice(repository, entry.name, branch)}`)
  }
  const fetched = await freshBase(repository, opener.signal)
  const existing = await git.commitOf(`refs/heads/${branch}`)
  const base = existing ? await forkPoint(repository, fetched.commit, existing, opener.signal) : fetched.commit
  if (!base)
    throw new Error(
      `${branch} and ${fetched.branch} share no history. Rebase it onto ${fetched.branch}, then continue.`,
    )
  const ownWorktree = places.worktree(entry.name)
  // A person's branch keeps its history. In a worktree of Slipway's, commits may be a worker's, and stay behind.
  const tip = existing && !existsSync(ownWorktree) ? existing : base
  return openNewRecord(opener, fetched, {
    name: entry.name,
    worktree: entry.worktree ?? ownWorktree,
    branch,
    base,
    tip,
  })
}

type RecordFields = Omit<Parameters<typeof createChangeRecord>[1], 'defaultBranch'>

async function openNewRecord(
  opener: Opener,
  base: Base,
  fields: RecordFields,
  turn?: Promise<unknown>,
): Promise<ChangeRun> {
  const { places } = opener.repository
  const record = createChangeRecord(places, {
    ...fields,
    remote: base.remote,
    fork: base.fork,
    defaultBranch: base.branch,
  })
  await turn
  // The record is enough for the next start, and a quit should not wait for a list's worktrees.
  if (turn && opener.signal.reason instanceof Quitting) throw opener.signal.reason
  try {
    const run = await openRun(opener, record)
    restate(run, 'base', ...base.notices)
    if (base.fork) notify(run, forkNotice(base.fork, base.remote))
    return run
  } catch (error) {
    if (!existsSync(fields.worktree)) removeChangeRecord(places, fields.name)
    throw error
  }
}

async function openRun({ repository, crew, pane, signal }: Opener, record: ChangeRecordFile): Promise<ChangeRun> {
  const { name, worktree: path, base, tip } = record.data
  const branch = worktreeBranchOf(record.data)
  const settings = readSettings(repository)
  removeIfHalfMade(repository, name)
  const remains = setRemainsAside(repository.places, record.data)
  const isMissing = !existsSync(path)
  const snapshot = record.data.rescuing ?? (isMissing ? await latestSnapshot(repository.git, name) : null)
  if (isMissing && branch !== null && branch === (await repository.currentBranch())) {
    throw new Error(
      `Your checkout is on ${branch}. Commit there and switch away, so that the change can have a worktree.`,
    )
  }
  if (snapshot) record.set({ rescuing: snapshot })
  const changeFolder = folderIn(path, name)
  const { seedOwed: wasCutOff, jobs } = record.data
  const needsSeed = !snapshot && jobs.length === 0 && (wasCutOff || isMissing || !existsSync(changeFolder))
  if (needsSeed !== wasCutOff) record.set({ seedOwed: needsSeed })
  if (isMissing) {
    // This also starts the terminal host, while the checkout leaves a core idle.
    pane.say('Making the worktree')
    await addWorktree(repository, path, branch, tip)
  }
  // A detached worktree may gain its branch while it is open, and snapshots must then keep that too.
  const worktree = await Worktree.open(repository, { work: name, path, base, branch: branch ?? name })
  if (isMissing && !snapshot) worktree.looks.noteCheckout()
  const classify = classifierFor(name, () => record.data.copied)
  const run = {
    guard: record.data.lane === 'rounds' ? (await extensions.rounds()).guard(record, worktree) : undefined,
    work: name,
    repository,
    settings,
    worktree,
    classify,
    changeFolder,
    record,
    crew,
    pane,
    signal,
    extensions,
    rounds: {},
  }

  if (remains) notify(run, `The worktree had been deleted. What was written there afterwards is in ${remains}`)
  if (snapshot) await rescue(run, snapshot)
  settleOwedHistory(changeFolder)
  if (!needsSeed) return run
  if (wasCutOff) await worktree.snapshot("before the change's folder is written again")
  await seedFolder(run)
  record.set({ seedOwed: false })
  return run
}

async function seedFolder(run: ChangeRun): Promise<void> {
  const { repository, record, changeFolder, work } = run
  const { sentence, origin, chosenType, tip, base } = record.data
  refuseStrayLinks(changeFolder)
  if (sentence === null) {
    // A branch with work on it already has the newer copy.
    if (tip === base || !existsSync(changeFolder)) copyTree(join(repository.root, CHANGES_FOLDER, work), changeFolder)
    if (tip === base && isSound(changeFolder, PLAN_FILE) && readPlan(changeFolder)?.tasks.some(({ done }) => done)) {
      const advice = 'If their code is only in your checkout, copy it to the worktree, or untick them.'
      restate(run, 'ticks', `Its plan has ticked tasks, and only its folder came from your checkout. ${advice}`)
    }
    return
  }
  const author = await gitIdentity(repository.git).catch(() => 'unknown')
  // The status begins anew, and so must whatever an earlier try had told of it.
  rmSync(join(changeFolder, HISTORY_FILE), { force: true })
  createStatus(changeFolder, { name: work, author, type: origin?.isBug ? 'fix' : guessType(sentence), sentence })
  if (chosenType) setType(changeFolder, chosenType)
  if (origin?.tickets.length) saveFields(changeFolder, { issues: origin.tickets })
  moveStage(changeFolder, 'start', 'intake')
}
