import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, dirname, extname, join } from 'node:path'
import { BUBBLEWRAP } from '../settings/settings'
import { makeFolder } from '../store/files'
import { programOf } from '../system/missing-program'
import { findProgram, homeOf, searchPathOf } from './agents/adapter'
import type { Program } from './program'
import type { Workbench } from './workbench'

const NOBODY = '65534'

/** The one part of a job's folder that is the worker's. Slipway writes the rest from outside, and would follow a link. */
export const answerFolderOf = (jobFolder: string): string => join(jobFolder, 'answer')

export interface Confinement {
  cwd: string
  folder: string
  access: 'read' | 'write'
  statePaths: string[]
}

export type Surroundings = Pick<Workbench, 'repository' | 'settings' | 'worktree' | 'work' | 'lent'>

/** Wraps a program in `slipway.launcher`, if there is one. The program's own words are never parsed by a shell. */
export function underLauncher(bench: Surroundings, program: Program, confinement: Confinement): Program {
  const { launcher } = bench.settings.slipway
  if (!launcher) return program
  requirePosixShell()
  const words = program.args ? [program.command, ...program.args] : ['/bin/sh', '-c', program.command]
  if (launcher === BUBBLEWRAP) return inBubblewrap(bench, program, words, confinement)
  const [lent] = bench.lent ?? []
  const env = {
    ...program.env,
    SLIPWAY_WORKTREE: confinement.cwd,
    SLIPWAY_JOB_DIR: confinement.folder,
    ...(lent && { SLIPWAY_LINKED_DIR: dirname(lent.folder) }),
  }
  return { ...program, command: '/bin/sh', args: ['-c', `${launcher.trim()} "$@"`, 'launcher', ...words], env }
}

function requirePosixShell(): void {
  if (process.platform === 'win32')
    throw new Error('slipway.launcher needs a POSIX shell, which Windows lacks. Remove it, or use WSL.')
}

/** Says where a launcher's program is, without running it. */
export function findLauncher(launcher: string, root: string, env: NodeJS.ProcessEnv): string {
  requirePosixShell()
  if (launcher === BUBBLEWRAP) return findBubblewrap(env)
  const program = programOf(launcher.replace(/^\s*((?!PATH=)\w+=[\w./:-]*\s+|exec\s+)*/, ''))
  if (!program) return `${launcher} (not checked: only running it would tell which program that is)`
  // The shell knows its own built-in commands, too.
  const { stdout } = spawnSync('/bin/sh', ['-c', 'command -v -- "$0"', program], { cwd: root, env, encoding: 'utf8' })
  if (stdout) return stdout.trim()
  const fault = program.includes('/') ? 'does not exist' : 'is not on PATH'
  throw new Error(`slipway.launcher runs "${program}", which ${fault}. Install it, or correct the setting.`)
}

function findBubblewrap(env: NodeJS.ProcessEnv): string {
  const found = findProgram('bwrap', env)
  if (!found)
    throw new Error(
      'slipway.launcher is bubblewrap, but "bwrap" is not on PATH. Install bubblewrap, or remove the setting.',
    )
  return found
}

/** Everything can be read, and the network is open. Only the worktree and the worker's own state can be written. */
function inBubblewrap(
  { repository, worktree, work, lent = [] }: Surroundings,
  program: Program,
  words: string[],
  { cwd, folder, access, statePaths }: Confinement,
): Program {
  const { env, root, places } = repository
  // A cache shared with the person would be a way to plant code that later runs outside.
  const cache = join(places.jobs(work), 'cache')
  for (const path of [cache, ...statePaths.filter((each) => !extname(each) && !existsSync(each))]) makeFolder(path)
  const mount = (flag: string, paths: string[]): string[] => paths.flatMap((path) => [flag, path, path])

  // A private /tmp would hide those of these that are in it.
  const needed = [
    homeOf(env),
    root,
    worktree.gitDir,
    worktree.path,
    cwd,
    folder,
    ...lent.map((each) => each.folder),
    ...searchPathOf(env).split(delimiter),
  ].filter((path) => path.startsWith('/tmp/'))
  const args = [
    ...[
      '--ro-bind',
      '/',
      '/',
      '--dev',
      '/dev',
      '--proc',
      '/proc',
      '--tmpfs',
      '/tmp',
      '--unshare-pid',
      '--unshare-ipc',
      '--die-with-parent',
      '--cap-drop',
      'ALL',
    ],
    // Root without capabilities cannot start a sandbox inside this one, which Codex does for every command.
    ...(process.getuid?.() === 0 ? ['--unshare-user', '--uid', NOBODY, '--gid', NOBODY] : []),
    ...mount('--ro-bind-try', needed),
    ...mount('--bind-try', [...statePaths, cache, answerFolderOf(folder), ...(access === 'write' ? [cwd] : [])]),
    // Slipway's own git follows this file.
    ...mount('--ro-bind-try', [join(worktree.path, '.git')]),
    // Through either of these, a worker could have something outside start a program for it.
    ...[places.store, env.XDG_RUNTIME_DIR].flatMap((path) => (path && existsSync(path) ? ['--tmpfs', path] : [])),
    ...['--chdir', cwd, '--', ...words],
  ]
  return {
    ...program,
    command: findBubblewrap(env),
    args,
    env: { ...program.env, TMPDIR: '/tmp', XDG_CACHE_HOME: cache, npm_config_cache: join(cache, 'npm') },
  }
}
