import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import type { VerifyResult } from '../../contract/review'
import { SETTINGS_FILE } from '../settings/settings'
import { launch, newJobFolder, type Workbench } from './workbench'

const OUTPUT_CHARS = 6000

export async function runCommand(
  bench: Workbench,
  purpose: 'setup' | 'verify',
  command: string,
): Promise<VerifyResult> {
  const minutes = bench.settings.slipway.command_minutes
  const started = performance.now()
  bench.pane.begin(`Running ${command}`)
  const ending = await launch(bench, { command, args: null }, newJobFolder(bench, purpose), minutes)
  const seconds = Math.round((performance.now() - started) / 1000)
  const passed = ending.exitCode === 0 && !ending.timedOut
  const failure = ending.timedOut ? `stopped at the limit of ${minutes} minutes` : `exit code ${ending.exitCode}`
  bench.pane.say(`${command} (${passed ? '' : `${failure}, `}${seconds}s, run by Slipway)`, passed ? 'good' : 'bad')
  const output = ending.output.slice(-OUTPUT_CHARS)
  return { command, passed, seconds, output: passed ? output : `${output}\n(${failure})`.trim() }
}

/** The paths in `copy` that the base does not track. Nothing that is under one may ever ship. */
export async function untrackedCopies({ repository, settings, worktree }: Workbench): Promise<string[]> {
  const { copy } = settings.slipway
  if (copy.length === 0) return []
  const listing = await repository.git.text(['ls-tree', '-z', '--name-only', worktree.base, '--', ...copy])
  const tracked = listing.split('\0')
  return copy.filter((path) => !tracked.some((name) => name === path || name.startsWith(`${path}/`)))
}

/** `copy`, then `setup`. Returns what the person should know. */
export async function furnishWorktree(bench: Workbench, copies: string[]): Promise<string[]> {
  const { repository, settings, worktree } = bench
  const notices = settings.slipway.copy.flatMap((path) => {
    const source = join(repository.root, path)
    if (!copies.includes(path)) return [`slipway.copy names ${path}, which git tracks, so it was not copied.`]
    if (!existsSync(source)) return [`slipway.copy names ${path}, which is not in your checkout.`]
    cpSync(source, join(worktree.path, path), { recursive: true, force: false })
    return []
  })
  for (const command of settings.slipway.setup) {
    const { passed, output } = await runCommand(bench, 'setup', command)
    if (!passed)
      throw new Error(
        `The setup command "${command}" failed:\n${output}\nCorrect it, or slipway.setup in ${SETTINGS_FILE}.`,
      )
  }
  return notices
}
