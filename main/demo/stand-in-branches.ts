import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { readText } from '../store/files'

const IDENTITY = ['-c', 'user.name=Stand-in for GitHub', '-c', 'user.email=stand-in@localhost']

/** The real branches behind the stand-in. Refs are read as files, so that an idle demo starts no git either. */
export class StandInBranches {
  private readonly mergedTrees = new Map<string, string | null>()

  constructor(private readonly bare: string) {}

  defaultBranch(): string | undefined {
    return this.read('HEAD')?.replace('ref: refs/heads/', '')
  }

  tipOf(branch: string): string | undefined {
    const ref = `refs/heads/${branch}`
    const packed = (this.read('packed-refs') ?? '').split('\n').map((line) => line.split(' '))
    return this.read(ref) ?? packed.find(([, name]) => name === ref)?.[0]
  }

  /** False for a name that git refuses, or a commit that it does not have. */
  create(branch: string, commit: string): boolean {
    try {
      this.git('update-ref', `refs/heads/${branch}`, commit, '')
      return true
    } catch {
      return false
    }
  }

  /** The tip of a fork's branch, whose commits a pull request brings into this repository. */
  takeFrom(fork: string, branch: string): string | undefined {
    const tip = new StandInBranches(fork).tipOf(branch)
    if (tip && !this.read('FETCH_HEAD')?.startsWith(tip)) this.git('fetch', fork, `refs/heads/${branch}`)
    return tip
  }

  /** Null for a conflict. Unlike GitHub, it sees one in any file that both sides have changed differently. */
  mergedTree(into: string, head: string | undefined): string | null {
    const base = this.tipOf(into)
    if (!base || !head) return null
    const pair = `${base} ${head}`
    if (!this.mergedTrees.has(pair)) this.mergedTrees.set(pair, this.mergeTrees(base, head))
    return this.mergedTrees.get(pair) ?? null
  }

  /** The new commit, or null for a conflict. */
  merge(into: string, head: string | undefined, message: string, isSquash: boolean): string | null {
    const tree = this.mergedTree(into, head)
    if (!tree || !head) return null
    const ref = `refs/heads/${into}`
    const commit = this.git(
      ...IDENTITY,
      'commit-tree',
      '-m',
      message,
      '-p',
      ref,
      ...(isSquash ? [] : ['-p', head]),
      tree,
    )
    this.git('update-ref', ref, commit)
    return commit
  }

  /** Whether the commit is one of those that a pull request of `head` brings. */
  brings(into: string, head: string | undefined, commit: string): boolean {
    return this.git('rev-list', `refs/heads/${into}..${head}`).split('\n').includes(commit)
  }

  patchOf(into: string, commit: string, path: string): string {
    const patches = this.git('-c', 'core.quotePath=false', 'diff', '-M', `refs/heads/${into}...${commit}`)
    return patches.split(/^diff --git /m).find((patch) => patch.split('\n', 1)[0]?.endsWith(` b/${path}`)) ?? ''
  }

  private mergeTrees(base: string, head: string): string | null {
    try {
      const fork = this.git('merge-base', base, head)
      if (fork === base) return this.git('rev-parse', `${head}^{tree}`)
      this.git('read-tree', '-i', '-m', '--aggressive', fork, base, head)
      return this.git('write-tree')
    } catch {
      // An index with a conflict in it cannot be written as a tree.
      return null
    } finally {
      rmSync(join(this.bare, 'index'), { force: true })
    }
  }

  private read(path: string): string | undefined {
    return readText(join(this.bare, path))?.trim()
  }

  private git(...args: string[]): string {
    const env = { PATH: process.env.PATH, GIT_DIR: this.bare, GIT_CONFIG_NOSYSTEM: '1' }
    return execFileSync('git', args, { env, encoding: 'utf8', stdio: 'pipe' }).trim()
  }
}
