// The person's own editor. Nothing that a repository says has any part in choosing it.
import spawn from 'cross-spawn'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { basename, resolve, sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import which from 'which'
import type { Card } from '../../contract/change'
import type { ChangeEntry } from '../changes/catalog'
import { valueAt } from '../settings/layers'
import { readSettings, SETTINGS_FILE } from '../settings/settings'
import { withoutRepositoryVariables } from '../system/environment'

export interface Editor {
  name: string
  program: string
  args: string[]
  needsTerminal: boolean
}

interface Surroundings {
  root: string
  env: NodeJS.ProcessEnv
}

const KNOWN = ['code', 'cursor', 'zed', 'windsurf', 'codium', 'subl', 'idea', 'webstorm', 'kate', 'gvim']
const IN_TERMINAL = /^(vi|n?vim|vim\.\w+|nano|pico|ed|micro|hx|helix|kak|joe|mg|mcedit|(sensible-)?editor)$/
const TERMINAL_FLAGS = ['-nw', '--no-window-system', '--tty']
const WORD = /"([^"]*)"|'([^']*)'|(\S+)/g
// An editor that fails to start says so at once. One that is still there after this has opened.
const START_MS = 1000

/** A command is a program and its arguments, with quotes around any that have spaces. No shell reads it. */
function editorFrom(command: string, origin: string, env: NodeJS.ProcessEnv): Editor {
  const words = [...command.matchAll(WORD)].map(([, double, single, bare]) => double ?? single ?? bare ?? '')
  const [typed = '', ...args] = existsSync(command) ? [command] : words
  const program = which.sync(typed, { path: env.PATH, nothrow: true })
  if (!program)
    throw new Error(`${origin} names the editor "${typed}", which was not found. Install it, or correct that.`)
  const name = basename(typed)
  return {
    name,
    program,
    args,
    needsTerminal: IN_TERMINAL.test(name) || args.some((arg) => TERMINAL_FLAGS.includes(arg)),
  }
}

function* fromVariables(env: NodeJS.ProcessEnv): Generator<Editor, undefined> {
  for (const name of ['VISUAL', 'EDITOR']) {
    const command = env[name]?.trim()
    if (command) yield editorFrom(command, `$${name}`, env)
  }
}

function* candidates({ root, env }: Surroundings): Generator<Editor> {
  const own = readSettings({ root, env }).layers.filter(({ origin }) => origin !== SETTINGS_FILE)
  for (const { origin, values } of own) {
    const command = valueAt(values, 'slipway.editor')
    if (typeof command === 'string') yield editorFrom(command, origin, env)
  }
  yield* fromVariables(env)
  for (const name of KNOWN) {
    // PATH can reach into the repository, as it does under `npm run`.
    const found = which.sync(name, { path: env.PATH, nothrow: true, all: true }) ?? []
    const program = found.map((path) => resolve(path)).find((path) => !path.startsWith(root + sep))
    if (program) yield { name, program, args: [], needsTerminal: false }
  }
}

export function folderEditor(surroundings: Surroundings, hasTerminal: boolean): Editor {
  let passedOver = ''
  for (const editor of candidates(surroundings)) {
    if (hasTerminal || !editor.needsTerminal) return editor
    passedOver = ` ${editor.name} needs a terminal, where "slipway open" can start it.`
  }
  throw new Error(
    `No editor was found.${passedOver} Name one as slipway.editor in ~/.fab-kit/config.yaml, or set $VISUAL.`,
  )
}

/** For one file that is read back afterwards, so it must be an editor that the person has set up to wait. */
export const fileEditor = (env: NodeJS.ProcessEnv): Editor | undefined => fromVariables(env).next().value

export function folderToOpen({ name, worktree, archived }: Card, { folder }: ChangeEntry): string {
  const path = (!archived && worktree) || folder
  if (!existsSync(path)) throw new Error(`${path} is missing. Continue ${name} to make it again.`)
  return path
}

/** Runs it on this terminal, until it is closed. */
export async function runEditor(editor: Editor, path: string, env: NodeJS.ProcessEnv): Promise<void> {
  // Stdout is kept for the command's own answer.
  const child = spawn(editor.program, [...editor.args, path], {
    env: withoutRepositoryVariables(env),
    stdio: [0, 2, 2],
  })
  requireSuccess(editor, await once(child, 'exit'))
}

/** Starts it as a program of its own, which outlives Slipway. */
export async function startEditor(editor: Editor, path: string, env: NodeJS.ProcessEnv): Promise<void> {
  const options = { env: withoutRepositoryVariables(env), detached: true, stdio: 'ignore' } as const
  const child = spawn(editor.program, [...editor.args, path], options)
  child.unref()
  requireSuccess(editor, await Promise.race([once(child, 'exit'), sleep(START_MS, [0])]))
}

function requireSuccess({ name }: Editor, [code, signal]: unknown[]): void {
  const ending = typeof signal === 'string' ? signal : `exit code ${String(code)}`
  if (code !== 0) throw new Error(`The editor ${name} failed with ${ending}.`)
}
