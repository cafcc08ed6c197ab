import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { VerifyResult } from '../../contract/review'
import { listSome } from '../../contract/words'
import { type TreeChange, treeChanges } from '../git/trees'
import type { Snapshot } from '../git/worktree'
import { SETTINGS_FILE } from '../settings/settings'
import { copyTree } from '../store/copy'
import { OpenJob } from '../store/job-record'
import { CommandCutOff } from './cut-off'
import { guarded } from './guarded'
import { launch } from './launch'
import { whenFree } from './queue'
import { newJobFolder, ofKinds, restate, type Workbench } from './workbench'

export const OUTPUT_CHARS = 6000
export const SETUP_LEFTOVERS = 'setup-leftovers'

type Purpose = 'setup' | 'verify' | 'acceptance'

export interface CommandsRun {
  results: VerifyResult[]
  after: Snapshot
  /** The code that the commands wrote or removed. */
  wrote: TreeChange[]
}

/** Runs the repository's commands as workers run. `setup` stops at its first failure; `verify` goes on. */
export function runCommands(bench: Workbench, purpose: Purpose, commands: string[]): Promise<CommandsRun> {
  const runAll = (): Promise<CommandsRun> => runInOrder(bench, purpose, commands)
  return commands.length > 0 ? whenFree(bench, runAll) : runAll()
}

async function runInOrder(bench: Workbench, purpose: Purpose, commands: string[]): Promise<CommandsRun> {
  const before = await bench.worktree.snapshot(`before ${purpose}`)
  const results: VerifyResult[] = []
  let after = before
  for (const command of commands) {
    const folder = newJobFolder(bench, purpose)
    const ran = await guarded(bench, OpenJob.parse({ name: purpose, folder }), () =>
      runCommand(bench, purpose, command, folder),
    )
    results.push(ran.result)
    after = ran.after
    if (purpose === 'setup' && !ran.result.passed) break
  }

  const changes = after === before ? [] : await treeChanges(bench.repository.git, before.tree, after.tree)
  const wrote = ofKinds(bench, changes, 'code')
  if (wrote.length > 0) {
    const { leftovers } = bench.record.data
    const written = wrote.map(({ path, blob }) => ({ path, blob }))
    bench.record.set({ leftovers: { ...leftovers, [purpose]: [...(leftovers?.[purpose] ?? []), ...written] } })
  }
  restateLeftovers(bench, after.changes)
  return { results, after, wrote }
}

/** Names the files that are in the change just as a command left them, and no others. */
export function restateLeftovers(bench: Workbench, changes: TreeChange[]): void {
  const { record, repository } = bench
  const blobs = new Map(changes.map(({ path, blob }) => [path, blob]))
  // That holds in every worktree at once. An edit of this one's .gitignore would conflict with one in the checkout.
  const advice = `To keep new files out, name them in ${join(repository.commonDir, 'info', 'exclude')}.`
  for (const [purpose, written] of Object.entries(record.data.leftovers ?? {})) {
    const left = written.filter(({ path, blob }) => blobs.get(path) === blob)
    if (left.length < written.length) record.set({ leftovers: { ...record.data.leftovers, [purpose]: left } })
    const paths = listSome([...new Set(left.map(({ path }) => path))])
    const notice = `${purpose} changed ${paths}. Git does not ignore that, so it counts as part of the change. ${advice}`
    restate(bench, `${purpose}-leftovers`, left.length > 0 && notice)
  }
}

export async function runCommand(
  bench: Workbench,
  purpose: string,
  command: string,
  folder: string,
  env?: NodeJS.ProcessEnv,
): Promise<VerifyResult> {
  const minutes = bench.settings.slipway.command_minutes
  const started = performance.now()
  bench.pane.begin(`Running ${command}`)
  const ending = await launch(
    bench,
    { command, args: null, env },
    { label: `${purpose} · ${command}`, folder, minutes },
  )
  bench.signal.throwIfAborted()
  if (ending.cause === 'orphaned' || ending.cause === 'stopped')
    throw new CommandCutOff(`"${command}" was cut off before it ended. Try again.`)
  const seconds = Math.round((performance.now() - started) / 1000)
  const passed = ending.exitCode === 0 && ending.cause === 'exit'
  const failure =
    ending.cause === 'time' ? `stopped at the limit of ${minutes} minutes` : `exit code ${ending.exitCode}`
  bench.pane.say(`${command} (${passed ? '' : `${failure}, `}${seconds}s, run by Slipway)`, passed ? 'good' : 'bad')
  const output = ending.output.slice(-OUTPUT_CHARS)
  const exitCode = ending.cause === 'exit' ? ending.exitCode : null
  return { command, passed, seconds, exitCode, output: passed ? output : `${output}\n(${failure})`.trim() }
}

/** The paths in `copy` that the base does not track. Nothing that is under one may ever ship. */
export async function untrackedCopies({ repository, settings, worktree }: Workbench): Promise<string[]> {
  const { copy } = settings.slipway
  if (copy.length === 0) return []
  const listing = await repository.git.text(['ls-tree', '-z', '--name-only', worktree.base, '--', ...copy])
  const tracked = listing.split('\0')
  return copy.filter((path) => !tracked.some((name) => name === path || name.startsWith(`${path}/`)))
}

/** `copy`, then `setup`. Returns the code that `setup` wrote. */
export async function furnishWorktree(bench: Workbench, copies: string[]): Promise<TreeChange[]> {
  const { repository, settings, worktree } = bench
  const uncopied: string[] = []
  for (const path of settings.slipway.copy) {
    const source = join(repository.root, path)
    if (!copies.includes(path)) uncopied.push(`slipway.copy names ${path}, which git tracks, so it was not copied.`)
    else if (!existsSync(source)) uncopied.push(`slipway.copy names ${path}, which is not in your checkout.`)
    else copyTree(source, join(worktree.path, path), { force: false })
    worktree.looks.forget()
  }
  restate(bench, 'copy', ...uncopied)
  if (settings.slipway.setup.length === 0) return []
  const { results, wrote } = await runCommands(bench, 'setup', settings.slipway.setup)
  const failed = results.find(({ passed }) => !passed)
  if (!failed) return wrote
  const advice = `Correct it, or slipway.setup in ${SETTINGS_FILE}.`
  throw new Error(`The setup command "${failed.command}" failed:\n${failed.output}\n${advice}`)
}
