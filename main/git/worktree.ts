import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { shortCommit } from '../../contract/pull-rules'
import { noteCheckout } from './fresh-checkout'
import { type Git, NO_PROMPTS } from './git'
import { Looks } from './looks'
import { rememberingLast } from './remembering'
import type { Repository } from './repository'
import {
  fingerprint,
  OBJECT_ID,
  overlookedEntries,
  privateCommit,
  stopOverlooking,
  type TreeChange,
  treeChanges,
  withPrivateIndex,
} from './trees'
import { requireLinked } from './worktree-link'

const ONE_FOR_EACH_CORE = 0
// Otherwise git can miss an edit that keeps a file's size and second. A person's own checkout keeps their settings:
// another tool may have written its index, and git would then read every file at each look.
const EVERY_STAT = ['core.trustctime=true', 'core.checkStat=default']

/** Snapshots are ordered by the time in their names, which must rise even when the clock is put back. */
let lastStamp = 0

export interface Snapshot {
  commit: string
  tree: string
  /** Against the worktree's base. */
  changes: TreeChange[]
}

export interface WorktreePlace {
  work: string
  path: string
  base: string
  /** Null for a detached worktree. */
  branch: string | null
}

/** Adds the worktree, on a new branch if `branch` does not exist. A failure leaves nothing half made. */
export function addWorktree(
  repository: Repository,
  path: string,
  branch: string | null,
  start: string,
  git: Git = repository.git,
): Promise<void> {
  return repository.inTurn(async () => {
    // `git worktree add` hands the name on to `git branch`, where "-m" renames the person's own branch.
    if (branch?.startsWith('-'))
      throw new Error(`"${branch}" starts with a dash, so it cannot name a branch. Rename it.`)
    const [tip, writers] = await Promise.all([
      branch && git.commitOf(`refs/heads/${branch}`),
      git.lookUp(['config', '--get', 'checkout.workers']),
    ])
    const isNew = branch !== null && !tip
    const wasThere = existsSync(path)
    // A worktree that was deleted by hand is still registered, and git will not reuse its path until it is not.
    const unregister = (): Promise<unknown> => git.run(['worktree', 'remove', '--force', path], { expect: [128] })
    if (!wasThere && !isNew) await unregister()
    const args =
      branch === null ? ['--detach', path, start] : isNew ? ['--no-track', '-b', branch, path, start] : [path, branch]
    try {
      // Git would pass a sparse checkout's patterns on, and hide files from the agents, from `verify` and from snapshots.
      const config = ['core.sparseCheckout=false', `checkout.workers=${writers ?? ONE_FOR_EACH_CORE}`]
      // A partial clone or a filter may reach the network here.
      await git.run(['worktree', 'add', ...args], { config, env: NO_PROMPTS })
      noteCheckout(path)
    } catch (error) {
      if (!wasThere) await unregister()
      if (isNew) await git.run(['update-ref', '-d', `refs/heads/${branch}`, start], { expect: [1, 128] })
      throw error
    }
  })
}

const isSlipways = ({ places }: Repository, { path, work }: WorktreePlace): boolean => path === places.worktree(work)

function looseRef(path: string): string | null {
  try {
    return readFileSync(path, 'utf8').trim()
  } catch {
    return null
  }
}

export class Worktree {
  private last: (Snapshot & { parents: string }) | null = null
  private earlierStamp: number | null = null
  readonly looks: Looks
  private readonly tipsAt = rememberingLast<string>()
  private readonly changesOf = rememberingLast<TreeChange[]>()

  private constructor(
    private readonly repository: Repository,
    private readonly place: WorktreePlace,
    readonly git: Git,
    readonly gitDir: string,
  ) {
    this.looks = new Looks(git, repository.git, gitDir, isSlipways(repository, place))
  }

  static async open(repository: Repository, place: WorktreePlace, like: Git = repository.git): Promise<Worktree> {
    const git = like.at(place.path, isSlipways(repository, place) ? EVERY_STAT : [])
    await requireLinked(repository, place.path)
    return new Worktree(repository, place, git, await git.text(['rev-parse', '--absolute-git-dir']))
  }

  get path(): string {
    return this.place.path
  }

  get base(): string {
    return this.place.base
  }

  moveBase(base: string): void {
    this.place.base = base
    this.last = null
  }

  changesIn(treeish: string): Promise<TreeChange[]> {
    return treeChanges(this.repository.git, this.base, treeish)
  }

  /** For a look that keeps nothing, and so needs no snapshot. */
  async currentChanges(): Promise<TreeChange[]> {
    return this.changesInTree(await this.currentTree())
  }

  /** Keeps the tracked files, the untracked ones that are not ignored, and any commits that a worker made. */
  snapshot(label: string): Promise<Snapshot> {
    return this.keepLook(this.currentTree(), label)
  }

  /** A snapshot that may rest on the look just before it. Never enough before files are removed or overwritten. */
  glance(label: string): Promise<Snapshot> {
    return this.keepLook(this.looks.glance(this.base), label)
  }

  /** `currentChanges`, by a glance. */
  async glimpsedChanges(): Promise<TreeChange[]> {
    return this.changesInTree(await this.looks.glance(this.base))
  }

  /** The code in these is as a glance would find it. The records may be as they were a moment ago. */
  async recentChanges(): Promise<TreeChange[]> {
    return this.changesInTree(await this.looks.recent(this.base))
  }

  /** Makes the files match a tree, after a snapshot of them as they are. HEAD and the index stay. */
  async restore(treeish: string): Promise<void> {
    const { tree } = await this.snapshot('before restoring')
    this.looks.forget()
    await withPrivateIndex(this.gitDir, async (env) => {
      // Git refuses to overwrite an edited file that it was told to overlook.
      await stopOverlooking(this.git, await overlookedEntries(this.git, env), env)
      await this.git.run(['read-tree', '--reset', tree], { env })
      await this.git.run(['read-tree', '--reset', '-u', treeish], { env })
    })
  }

  /** The base with just these changes. */
  async treeWith(changes: TreeChange[]): Promise<string> {
    const { last } = this
    if (last && fingerprint(last.changes) === fingerprint(changes)) return last.tree
    return this.looks.treeWith(this.base, changes)
  }

  async remove(): Promise<void> {
    await this.snapshot('before removal')
    await this.repository.inTurn(() => this.repository.git.run(['worktree', 'remove', '--force', this.path]))
  }

  /** While there is a file at this path, snapshots have it as the base does, whoever opens the worktree. */
  neverKeep(path: string): void {
    this.looks.neverKeep(path)
  }

  currentTree(): Promise<string> {
    return this.looks.whole(this.base)
  }

  private async keepLook(look: Promise<string>, label: string): Promise<Snapshot> {
    const [tree, parents] = await Promise.all([look, this.tips()])
    if (this.last?.tree === tree && this.last.parents === parents) return this.last

    const [commit, changes] = await Promise.all([this.keep(tree, parents, label), this.changesInTree(tree)])
    this.last = { commit, tree, changes, parents }
    return this.last
  }

  private async keep(tree: string, parents: string, label: string): Promise<string> {
    const commit = await privateCommit(this.git, tree, parents.split('\n').filter(Boolean), `Snapshot: ${label}`)
    this.earlierStamp ??= await latestStamp(this.git, this.place.work)
    lastStamp = Math.max(Date.now(), lastStamp + 1, this.earlierStamp + 1)
    await this.git.run(['update-ref', `${snapshotRefs(this.place.work)}/${lastStamp}-${shortCommit(commit)}`, commit])
    return commit
  }

  /** The commits at HEAD and on the branch, one to a line. */
  private async tips(): Promise<string> {
    const refs = this.place.branch ? [`refs/heads/${this.place.branch}`] : []
    const ask = (): Promise<string> =>
      this.git.text(['rev-list', '--no-walk', '--ignore-missing', 'HEAD', ...refs, '--'])
    const [head, tip] = [
      resolve(this.gitDir, 'HEAD'),
      ...refs.map((ref) => resolve(this.repository.commonDir, ref)),
    ].map(looseRef)
    // These two files then decide the answer. However else the refs stand or are stored, only git can tell.
    return head === `ref: ${refs[0]}` && tip && OBJECT_ID.test(tip) ? this.tipsAt(tip, ask) : ask()
  }

  private changesInTree(tree: string): Promise<TreeChange[]> {
    return this.changesOf(`${this.base} ${tree}`, () => this.changesIn(tree))
  }
}

export const snapshotRefs = (work: string): string => `refs/slipway/${work}`

export async function deleteSnapshots(git: Git, work: string): Promise<void> {
  const input = await git.text(['for-each-ref', '--format=delete %(refname)', snapshotRefs(work)])
  if (input) await git.run(['update-ref', '--stdin'], { input: `${input}\n` })
}

const ofLatest = (git: Git, work: string, field: string): Promise<string | null> =>
  git.lookUp(['for-each-ref', '--count=1', '--sort=-refname', `--format=%(${field})`, `${snapshotRefs(work)}/[0-9]*`])

export const latestSnapshot = (git: Git, work: string): Promise<string | null> => ofLatest(git, work, 'objectname')

const latestStamp = async (git: Git, work: string): Promise<number> =>
  parseInt((await ofLatest(git, work, 'refname:lstrip=-1')) ?? '0')
