// Turns a worktree's files into a tree. Its index stays as it is, since git works on a copy.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { readText, stampOf, writeText } from '../store/files'
import { hopedTime, settleCheckout } from './fresh-checkout'
import type { Git } from './git'
import { hooksOf } from './hooks'
import { rememberingLast } from './remembering'
import { stageIgnoredSubmodules } from './submodules'
import {
  doubtNothing,
  type IndexCopy,
  indexBytes,
  indexStats,
  isLargeIndex,
  MOST_PATHSPECS,
  overlookedEntries,
  PAST_THE_CONE,
  type PrivateIndex,
  removeAbandonedCopies,
  stageChanges,
  stopOverlooking,
  type TreeChange,
  treeChanges,
  treeWith,
  withIndex,
} from './trees'

const NEVER_KEPT = 'slipway-never-kept'
/** An edit that a person makes in this time counts as made just after it. */
const LOOK_HOLDS_MS = 1000
// The large part is then written once. Git removes it when it next splits an index, unless that index still needs it.
const SPLIT = ['splitIndex.maxPercentChange=100', 'splitIndex.sharedIndexExpire=1.minute.ago']
// For a few files, starting the others takes longer than the look.
const ONE_THREAD = 'core.preloadIndex=false'

/** What every look at one state of the index starts from. */
interface Start {
  overlooked: string[]
  /** These two are known only for an index that has been split. */
  bytes?: Buffer
  tree?: string
}

interface Beginning {
  start: Start
  index: IndexCopy
  /** The index bears a later time than its own, which holds only for the files as they were then. */
  isVouched: boolean
}

interface Look extends Beginning {
  tree: string
  at: number
  /** Of the worktree's index, as Slipway's own commit has left it since. */
  committedStamp?: string
}

export class Looks {
  /** While this is set, Slipway writes nowhere else and runs nothing without a whole look after it. */
  private ownFolders: string[] | null = null
  private isForRun = false
  private checkedOutAt: number | null = null
  private lastWhole: Look | null = null
  private readonly startFor = rememberingLast<Start>()
  private readonly treeOf = rememberingLast<string>()

  constructor(
    private readonly git: Git,
    /** The repository's own, under which differences between trees are remembered. */
    private readonly objects: Git,
    private readonly gitDir: string,
    private readonly isSlipways: boolean,
  ) {}

  neverKeep(path: string): void {
    writeText(resolve(this.gitDir, NEVER_KEPT), path)
  }

  /** Null takes the promise back, and with it the last look. */
  expectWritesOnlyIn(folders: string[] | null): void {
    this.isForRun = true
    this.ownFolders = folders
    if (!folders) this.forget()
  }

  /** The files have just been checked out, which is as good as a look at them. */
  noteCheckout(): void {
    this.checkedOutAt = performance.now()
    this.isForRun = true
    // Other work can go on while the first look's start is made.
    this.startAt(hopedTime(this.git, this.gitDir)).catch(() => undefined)
  }

  /** Slipway's own commit changes the index and no file, so the last look and its copy of the index still stand. */
  noteCommit(): void {
    if (this.lastWhole?.isVouched === false) this.lastWhole.committedStamp = this.indexStamp()
  }

  forget(): void {
    this.lastWhole = this.checkedOutAt = null
  }

  /** The tracked files, and the untracked ones that are not ignored. */
  async whole(base: string): Promise<string> {
    const at = performance.now()
    const committed = this.lookBeforeCommit()
    this.forget()
    removeAbandonedCopies(this.gitDir)
    // Settling a fresh checkout takes as long as git's look, and so is done beside it. It seldom makes that look void.
    const hoped = committed ?? (await this.startAt(hopedTime(this.git, this.gitDir)))
    const settling = committed ?? setImmediate().then(() => this.begin())
    const [found, sure] = await Promise.all([this.addAll(base, hoped), settling])
    const tree = sure.start === hoped.start ? found : await this.addAll(base, sure)
    this.lastWhole = this.ownFolders && { ...sure, tree, at }
    return tree
  }

  /** For a question about the code alone, which is not among what Slipway may have written since the last whole look. */
  async recent(base: string): Promise<string> {
    return this.holdingLook()?.tree ?? this.glance(base)
  }

  /** The same tree, for less: just after a whole look, it reads only what that found and what Slipway may have written. */
  async glance(base: string): Promise<string> {
    const last = (this.lastWhole ??= await this.asCheckedOut())
    const paths = await this.pathsToGlanceAt(base)
    if (!last || !paths) return this.whole(base)
    const { start, index } = this.lookBeforeCommit() ?? (await this.begin(paths))
    if (start !== this.lastWhole?.start) return this.whole(base)
    const tree = await withIndex(this.gitDir, index, async (env) => {
      // Git refuses a path that is ignored, or that has gone.
      const args = ['add', '--all', '--', ...paths.map((path) => `:(literal)${path}`)]
      const { exitCode } = await this.git.run(args, { env, config: [...SPLIT, ONE_THREAD], expect: [1, 128] })
      return exitCode === 0 ? this.finish(base, env) : null
    })
    return tree ?? this.whole(base)
  }

  /** The base with just these changes. */
  async treeWith(base: string, changes: TreeChange[]): Promise<string> {
    const { start } = this.lastWhole ?? {}
    if (!start?.tree) return treeWith(this.git, this.gitDir, base, changes)
    const toBase = await treeChanges(this.objects, start.tree, base)
    return withIndex(this.gitDir, { bytes: start.bytes, time: new Date() }, async (env) => {
      doubtNothing(env)
      await stageChanges(this.git, [...toBase, ...changes], env)
      return this.writeTree(env)
    })
  }

  private addAll(base: string, { start, index }: Beginning): Promise<string> {
    return withIndex(this.gitDir, index, async (env) => {
      await stopOverlooking(this.git, start.overlooked, env)
      await this.git.run(['add', '--all'], { env, config: [...SPLIT, PAST_THE_CONE] })
      return this.finish(base, env)
    })
  }

  /** Only a large index has been split, and so has a tree. In any other, a whole look costs no more than a glance. */
  private holdingLook(): Look | null {
    const { lastWhole: last } = this
    return last?.start.tree && performance.now() - last.at <= LOOK_HOLDS_MS ? last : null
  }

  /** What the last look began with, if it holds and only Slipway's own commit has changed the index since. */
  private lookBeforeCommit(): Beginning | null {
    const last = this.holdingLook()
    if (!last?.committedStamp || last.committedStamp !== this.indexStamp()) return null
    return { start: last.start, index: last.index, isVouched: false }
  }

  private async asCheckedOut(): Promise<Look | null> {
    const { checkedOutAt: at, ownFolders, git } = this
    if (at === null || !ownFolders) return null
    // A hook may have written anywhere.
    const [beginning, { hooks }] = await Promise.all([this.begin(ownFolders), hooksOf(git)])
    const { tree } = beginning.start
    return tree && hooks.size === 0 ? { ...beginning, tree, at } : null
  }

  private async pathsToGlanceAt(base: string): Promise<string[] | null> {
    const { ownFolders, git } = this
    const last = this.holdingLook()
    if (!ownFolders || !last?.start.tree || last.start.overlooked.length > 0) return null
    const trees = [...new Set([last.tree, last.start.tree])]
    const changes = await Promise.all(trees.map((tree) => treeChanges(this.objects, base, tree)))
    const own = ownFolders.filter((folder) => existsSync(resolve(git.folder, folder)))
    const others = changes.flat().flatMap(({ path }) => (own.some((each) => path.startsWith(`${each}/`)) ? [] : path))
    const paths = [...own, ...new Set(others)]
    return paths.length > 0 && paths.length <= MOST_PATHSPECS ? paths : null
  }

  private indexStamp(): string {
    return stampOf(resolve(this.gitDir, 'index'))
  }

  private async begin(within?: string[]): Promise<Beginning> {
    return this.startAt(await settleCheckout(this.git, this.gitDir, within))
  }

  private async startAt(vouched: Date | undefined): Promise<Beginning> {
    const { checksum, size, mtimeMs } = indexStats(this.gitDir)
    const time = vouched ?? new Date(mtimeMs)
    // With `index.skipHash`, every checksum is zero.
    const stamp = `${checksum} ${size} ${vouched?.getTime() ?? Math.round(mtimeMs)}`
    const start = await this.startFor(stamp, () => this.prepare(time, size))
    return { start, index: { bytes: start.bytes, time }, isVouched: vouched !== undefined }
  }

  /** Most of a look at many files goes on reading and writing the index. Once it is split, only its small part is written. */
  private prepare(time: Date, size: number): Promise<Start> {
    const { git } = this
    return withIndex(this.gitDir, { time }, async (env) => {
      const listing = overlookedEntries(git, env)
      // It leaves a file in the git folder, which a second opener of the worktree could remove while it is needed.
      const maySplit = this.isSlipways && this.isForRun
      if (!maySplit || !isLargeIndex(size)) return { overlooked: await listing }
      // Git cannot split a sparse index, or make a tree of one that has conflicts.
      const options = { env, config: SPLIT, expect: [128] }
      const splitting = git
        .run(['update-index', '--split-index'], options)
        .then(() => git.text(['write-tree'], options))
      const [overlooked, tree] = await Promise.all([listing, splitting])
      return { bytes: indexBytes(env), overlooked, tree }
    })
  }

  private async finish(base: string, env: PrivateIndex): Promise<string> {
    await stageIgnoredSubmodules(this.git, { env, config: SPLIT })
    const unkept = readText(resolve(this.gitDir, NEVER_KEPT))
    if (unkept && existsSync(resolve(this.git.folder, unkept)))
      await this.git.run(['reset', '--quiet', base, '--', unkept], { env, config: SPLIT })
    return this.treeOf(indexBytes(env), () => this.writeTree(env))
  }

  private writeTree(env: PrivateIndex): Promise<string> {
    doubtNothing(env)
    return this.git.text(['write-tree'], { env, config: SPLIT })
  }
}
