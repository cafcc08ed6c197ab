import { existsSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import PQueue from 'p-queue'
import { isOwnWorktree, Places } from '../store/places'
import { Git, GitFailure } from './git'
import { UNKNOWN_OPTION } from './process'

export interface ListedWorktree {
  path: string
  branch: string | null
  isBare?: boolean
}

export class Repository {
  readonly name: string
  readonly places: Places
  /** Fetches and worktree changes take locks that git does not wait for, so they go one at a time. */
  private readonly queue = new PQueue({ concurrency: 1 })

  private constructor(
    /** The main checkout: the only place that settings and rules are read from. */
    readonly root: string,
    readonly commonDir: string,
    readonly git: Git,
    isBare: boolean,
    home?: string,
  ) {
    this.name = basename(root)
    // A bare clone's worktrees come and go, and Slipway's folder for it must not.
    this.places = new Places(isBare ? commonDir : root, commonDir, home ? { SLIPWAY_HOME: home } : git.env)
  }

  /** Opens the repository that a folder belongs to, whether it is a subfolder or a linked worktree. */
  static async open(path: string, env: NodeJS.ProcessEnv): Promise<Repository> {
    const folder = resolve(path)
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`${folder} is not a folder. Give the path of a git repository.`)
    }
    const here = new Git(folder, env)
    const found = await locate(here)
    const isMain = found !== null && found.gitDir === found.commonDir
    const { root, isBare } = isMain ? { root: found.top, isBare: false } : await mainCheckout(here)
    const git = here.at(root)
    const { gitDir, commonDir, head } = (root === found?.top ? found : await locate(git)) ?? noCheckout(folder)
    if (!head && !found?.head) {
      throw new Error(`${root} has no commit yet. Make a first commit, so that changes have something to start from.`)
    }
    if (existsSync(join(gitDir, 'info/sparse-checkout'))) await requireProjectFiles(git)
    return new Repository(root, commonDir, git, isBare)
  }

  /** For a throwaway repository: its worktrees and jobs go in this folder, and not under Slipway's home. */
  keptIn(home: string): Repository {
    return new Repository(this.root, this.commonDir, this.git, false, home)
  }

  get env(): NodeJS.ProcessEnv {
    return this.git.env
  }

  inTurn<T>(task: () => Promise<T>): Promise<T> {
    return this.queue.add(task, { throwOnTimeout: true })
  }

  currentBranch(): Promise<string | null> {
    return currentBranchOf(this.git)
  }

  async linkedWorktrees(): Promise<ListedWorktree[]> {
    return (await listWorktrees(this.git)).slice(1).filter(({ path }) => path !== this.root)
  }
}

export const branchOf = (ref: string): string => ref.replace(/^refs\/heads\//, '')

/** Null for a detached HEAD. Git's own short form gains `heads/` when a tag has the same name. */
export async function currentBranchOf(git: Git, head = 'HEAD'): Promise<string | null> {
  const ref = await git.lookUp(['symbolic-ref', '--quiet', head])
  return ref && branchOf(ref)
}

/** Null inside a git folder, which a bare clone is. */
async function locate(git: Git): Promise<{ gitDir: string; commonDir: string; top: string; head?: string } | null> {
  try {
    const paths = ['--path-format=absolute', '--git-dir', '--git-common-dir', '--show-toplevel']
    // With no commit yet, it prints the paths alone and exits 1.
    const lines = await git.text(['rev-parse', ...paths, '--quiet', '--verify', 'HEAD'], { expect: [1] })
    const [gitDir = '', commonDir = '', top = '', head] = lines.split('\n').map((line) => resolve(line))
    return { gitDir, commonDir, top, head }
  } catch (cause) {
    const output = cause instanceof GitFailure ? cause.output : ''
    if (output.includes('not a git repository')) {
      throw new Error(`${git.folder} is not a git repository. Open one, or run "git init" there and commit.`, { cause })
    }
    if (output.includes('must be run in a work tree')) return null
    throw cause
  }
}

function noCheckout(folder: string): never {
  throw new Error(
    `${folder} is a repository with no checkout. Give it one with "git worktree add <folder> <branch>", or open a normal clone.`,
  )
}

/** A bare clone has none, so the worktree on its default branch stands in, or else the first that a person made. */
async function mainCheckout(git: Git): Promise<{ root: string; isBare: boolean }> {
  const [main = noCheckout(git.folder), ...linked] = await listWorktrees(git)
  if (!main.isBare) return { root: main.path, isBare: false }
  const theirs = linked.filter(({ path }) => existsSync(path) && !isOwnWorktree(path))
  // With `safe.bareRepository=explicit`, git will not run in the bare folder itself.
  const branch = await currentBranchOf(git, 'main-worktree/HEAD')
  const checkout = theirs.find((each) => each.branch === branch) ?? theirs[0] ?? noCheckout(main.path)
  return { root: checkout.path, isBare: true }
}

/** Settings that a sparse checkout leaves out would read as none, and a change would ship with no `verify`. */
async function requireProjectFiles(git: Git): Promise<void> {
  const entries = (await git.text(['ls-files', '-t', '-z', '--', 'fab/project'])).split('\0')
  if (!entries.some((entry) => entry.startsWith('S ') && !existsSync(join(git.folder, entry.slice(2))))) return
  throw new Error(
    `The sparse checkout in ${git.folder} leaves out fab/project, where the settings are. Run "git sparse-checkout add fab" there.`,
  )
}

export async function listWorktrees(git: Git): Promise<ListedWorktree[]> {
  const args = ['worktree', 'list', '--porcelain']
  // Before 2.36 git can only print lines, which a line end in a path cuts short.
  const listing =
    (await git.text([...args, '-z'], { expect: [UNKNOWN_OPTION] })) || (await git.text(args)).replaceAll('\n', '\0')
  return listing.split('\0\0').flatMap((block) => {
    const fields = block.split('\0')
    const after = (start: string): string | null =>
      fields.find((field) => field.startsWith(start))?.slice(start.length) ?? null
    const path = after('worktree ')
    return path ? [{ path: resolve(path), branch: after('branch refs/heads/'), isBare: fields.includes('bare') }] : []
  })
}
