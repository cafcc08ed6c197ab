// What a snapshot would not hold, if a worktree were removed.
import { existsSync, lstatSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { append } from '../../contract/append'
import { total } from '../../contract/total'
import type { Git } from '../git/git'
import { submodulesOf } from '../git/submodules'
import { listFolder } from '../store/files'

export interface Survey {
  /** Paths that git ignores, those inside submodules too. */
  ignored: string[]
  /** The submodules that are checked out and untouched. */
  submodules: string[]
  /** Submodules and nested repositories with work that exists nowhere else. */
  edited: string[]
  isClean: boolean
}

export async function survey(git: Git, base: string): Promise<Survey> {
  const status = ['status', '--porcelain', '-z', '--no-renames', '--ignore-submodules=dirty']
  const listing = await git.text([...status, '--untracked-files=all', '--ignored=matching'], {
    env: { GIT_OPTIONAL_LOCKS: '0' },
  })
  const lines = listing.split('\0').filter(Boolean)
  const pathsOf = (pattern: RegExp): string[] =>
    lines.filter((line) => pattern.test(line)).map((line) => line.slice(3).replace(/\/$/, ''))
  const found: Survey = {
    ignored: pathsOf(/^!! /),
    submodules: [],
    // Git lists the files of an untracked folder one by one, unless the folder is a repository.
    edited: pathsOf(/^\?\? .*\/$/s),
    isClean: lines.every((line) => line.startsWith('!! ')),
  }

  for (const { path, pinned } of await submodulesOf(git)) {
    if (listFolder(join(git.folder, path)).length === 0) continue
    const inner = await surveyUntouched(git, base, path, pinned)
    const under = (paths: string[] = []): string[] => paths.map((each) => `${path}/${each}`)
    found[inner ? 'submodules' : 'edited'].push(path)
    append(found.edited, under(inner?.edited))
    found.ignored = found.ignored.concat(under(inner?.ignored))
  }
  return found
}

/** Null if the submodule has been touched. Its repository goes with the worktree, so a local commit counts too. */
async function surveyUntouched(outer: Git, base: string, path: string, pinned: string): Promise<Survey | null> {
  const git = outer.at(join(outer.folder, path))
  if (!existsSync(join(git.folder, '.git')) || (await git.commitOf('HEAD')) !== pinned) return null
  const inBase = await outer.lookUp(['rev-parse', '--quiet', '--verify', `${base}:${path}`])
  const own = ['--ignore-missing', 'HEAD', '--branches', 'refs/stash']
  const elsewhere = ['--remotes', ...(inBase ? [inBase] : [])]
  if (await git.text(['rev-list', '--max-count=1', ...own, '--not', ...elsewhere, '--'])) return null
  const inner = await survey(git, 'HEAD')
  return inner.isClean ? inner : null
}

export interface OwnFiles {
  /** A file, or with a final slash a folder that holds nothing else. */
  path: string
  bytes: number
}

const DISPOSABLE =
  /^\.fab-|(^|\/)(\.status\.yaml\.lock|__pycache__|\.(\w+_)?cache|\.vite(-temp)?|\.eslintcache|\.DS_Store)$/

/**
 * Those of the ignored files that cannot simply be made again. What `setup` and `copy` made is known by when it was
 * last written, which also finds a file that was edited afterwards, or added to one of their folders.
 */
export function ownFiles(
  root: string,
  ignored: string[],
  setupTimes: [number, number][],
  keptFolder: string,
): OwnFiles[] {
  const isFromSetup = ({ ctimeMs }: Stats): boolean => setupTimes.some(([from, to]) => ctimeMs >= from && ctimeMs <= to)
  // A package manager's hard link has its contents elsewhere, and its time moves with each new link.
  const isOwn = (stats: Stats): boolean =>
    (stats.isFile() || stats.isSymbolicLink()) && stats.nlink === 1 && !isFromSetup(stats)

  function visit(path: string): { own: OwnFiles[]; isAllOwn: boolean } {
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false })
    if (!stats || path === keptFolder || path.startsWith(`${keptFolder}/`) || DISPOSABLE.test(path))
      return { own: [], isAllOwn: false }
    if (!stats.isDirectory()) return { own: isOwn(stats) ? [{ path, bytes: stats.size }] : [], isAllOwn: isOwn(stats) }

    const children = listFolder(join(root, path)).map(({ name }) => visit(`${path}/${name}`))
    const own = children.flatMap((child) => child.own)
    const isAllOwn = children.every((child) => child.isAllOwn)
    if (!isAllOwn || own.length <= 1) return { own, isAllOwn }
    return { own: [{ path: `${path}/`, bytes: total(own, ({ bytes }) => bytes) }], isAllOwn }
  }
  return ignored.flatMap((path) => visit(path).own)
}
