// A repository or an agent can leave a symbolic link where Slipway reads or writes, to reach any file of the person's.
import { spawnSync, type SpawnSyncReturns } from 'node:child_process'
import { appendFileSync, closeSync, constants, existsSync, lstatSync, openSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { unlessGone } from './gone'
import { WORK_FOLDER } from './own-folders'

const IN_A_CHANGE = /^fab[\\/]changes[\\/]/
const NOT_ITS_OWN = /^\.\.([\\/]|$)|(^|[\\/])\.(git|env(\.[^\\/]*)?)([\\/]|$)/i

/** Nearest first, beginning with the path itself. */
function upwardsFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upwardsFrom(dirname(path))]
}

const committed = new Map<string, boolean>()

const LINK_ENTRY = /^120000 [^\t]+\t(.+)/s

function isLinkAtHead(link: string): boolean {
  const { PATH, HOME } = process.env
  const git = (...args: string[]): SpawnSyncReturns<string> =>
    spawnSync('git', args, { cwd: dirname(link), env: { PATH, HOME }, encoding: 'utf8' })
  const { status, stdout } = git('ls-tree', '-z', 'HEAD')
  // With no commit yet, as after a stray `git init` in a home folder, it exits 1. Otherwise git cannot say whose it is.
  if (status !== 0) return git('rev-parse', '--quiet', '--verify', 'HEAD').status !== 1
  // Some file systems find a link by its name in any letter case.
  const name = basename(link).toLowerCase()
  return stdout.split('\0').some((entry) => LINK_ENTRY.exec(entry)?.[1]?.toLowerCase() === name)
}

/** A checkout that brings a link makes it anew, so the answer holds for as long as this very link stands. */
function isCommitted(link: string): boolean {
  const key = `${lstatSync(link).ctimeMs} ${link}`
  if (!committed.has(key)) committed.set(key, isLinkAtHead(link))
  return committed.get(key) === true
}

function refuseIfStray(link: string): void {
  const folder = realpathSync.native(dirname(link))
  const root = upwardsFrom(folder).find((each) => WORK_FOLDER.test(each) || existsSync(join(each, '.git')))
  if (!root) return
  const target = realpathSync.native(link)
  const way = relative(root, target)
  if (!isAbsolute(way) && !NOT_ITS_OWN.test(way)) return
  const mayBeAnAgents = WORK_FOLDER.test(root) || IN_A_CHANGE.test(relative(root, join(folder, basename(link))))
  if (mayBeAnAgents || isCommitted(link))
    throw new Error(
      `${link} is a link that leads out of the repository's files, to ${target}. Remove the link, or put a copy in its place.`,
    )
}

/**
 * Throws if the way to a path, which need not exist, leaves a checkout or a job's folder through a link. One that the
 * person made in their own checkout, and has not committed, is followed.
 */
export function refuseStrayLinks(path: string): void {
  const whole = resolve(path)
  const real = existsSync(whole) ? unlessGone(() => realpathSync.native(whole)) : undefined
  if (real === undefined) return whole === dirname(whole) ? undefined : refuseStrayLinks(dirname(whole))
  if (real === whole) return
  for (const each of upwardsFrom(whole).reverse())
    unlessGone(() => lstatSync(each).isSymbolicLink() && refuseIfStray(each))
}

/** For a job's logs. The check lets a link to nothing pass, and a plain append would make its target. */
export function appendThroughNoLink(path: string, data: string | Buffer): void {
  refuseStrayLinks(path)
  const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_WRONLY } = constants
  const file = openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK)
  try {
    appendFileSync(file, data)
  } finally {
    closeSync(file)
  }
}
