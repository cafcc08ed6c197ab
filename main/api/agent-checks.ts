import spawn from 'cross-spawn'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { Git } from '../git/git'
import { ROLES } from '../settings/providers'
import { commandOf, type Settings } from '../settings/settings'
import { makeFolder, writeText } from '../store/files'
import { slipwayHome } from '../store/places'
import { workerEnvironment } from '../system/environment'
import { namesMissingScript, programOf } from '../system/missing-program'
import { endProcessTree, markerOf } from '../system/process-tree'
import { type Adapter, findProgram, homeOf, readTurn, searchPathOf } from '../workers/agents/adapter'
import type { Turn } from '../workers/agents/agent'
import { ADAPTERS, adapterFor, agentOn, labelOf, type Route, routeOf } from '../workers/routing'
import { STREAM_FORMATS } from '../workers/streams/formats'
import { eventsIn } from '../workers/streams/stream'
import { installedTierRoutes } from './tier-checks'

export type Result = string | { warning: string }
type NamedCheck = [name: string, look: () => Promise<Result>]

export interface Surroundings {
  settings: Settings
  root: string
  env: NodeJS.ProcessEnv
  /** Ask each model in use one short question, which costs a little. */
  probe: boolean
}

const LOGIN_CHECK_MS = 15_000
const PROBE_MS = 120_000

/** A check for each provider that a role uses, and for each built-in one besides. */
export function agentChecks(around: Surroundings): NamedCheck[] {
  const routes = new Map(ROLES.map((role) => routeOf(around.settings, role)).map((route) => [route.provider, route]))
  for (const route of installedTierRoutes(around)) if (!routes.has(route.provider)) routes.set(route.provider, route)
  const unused = ADAPTERS.filter(({ provider }) => !routes.has(provider))
  return [
    ...[...routes.values()].map((route): NamedCheck => [labelOf(route.provider), () => examineUsed(route, around)]),
    ...unused.map((adapter): NamedCheck => [adapter.label, () => examineUnused(adapter, around.env)]),
    ...(routes.has('opencode') ? [ripgrepCheck(around.env)] : []),
  ]
}

function ripgrepCheck(env: NodeJS.ProcessEnv): NamedCheck {
  const warning =
    'OpenCode searches with rg, which is not on PATH. It downloads a copy at its first search, and cannot search if that fails. Install ripgrep.'
  return ['ripgrep', () => Promise.resolve(findProgram('rg', env) ?? { warning })]
}

export function describeRoles(settings: Settings): string {
  const lines = ROLES.map((role) => {
    const { provider, model, effort, why } = routeOf(settings, role)
    const line = `${[labelOf(provider), model, effort].filter(Boolean).join(', ')}. ${why}`
    return { line, forAll: line.replace(`Role ${role}:`, 'Every role:') }
  })
  const alike = new Set(lines.map(({ forAll }) => forAll))
  return (alike.size === 1 ? [...alike] : lines.map(({ line }) => line)).join('\n')
}

/** One that git ignores may be what `copy` or `setup` brings. */
async function namesUncommittedScript(command: string, git: Git): Promise<boolean> {
  const program = programOf(command)
  if (!program?.includes('/') || isAbsolute(program)) return false
  return (await git.text(['ls-files', '--others', '--exclude-standard', '--', program], { expect: [128] })) !== ''
}

async function examineUsed(route: Route, { settings, root, env, probe }: Surroundings): Promise<Result> {
  agentOn(settings, route, env)
  const command = commandOf(settings, route.provider)
  const [adapter, executable] = [adapterFor(route.provider), findProgram(route.provider, env)]
  if (command && namesMissingScript(command, root))
    throw new Error(`${command} does not exist. Correct its headless_command.`)
  if (command && (await namesUncommittedScript(command, new Git(root, env)))) {
    const advice = 'Give its absolute path, or commit and push it before you start a change.'
    return { warning: `${command} is not committed, so no worktree will have it. ${advice}` }
  }
  if (command || !adapter || !executable) return `runs ${command}`

  if (probe) return `signed in, at ${executable}. ${await probeModel(adapter, executable, route, env)}`
  const isLoggedIn = await loginOf(adapter, executable, env)
  if (isLoggedIn === false) throw new Error(`Not logged in. ${adapter.howToLogIn}`)
  return isLoggedIn
    ? `signed in, at ${executable}`
    : { warning: `It is at ${executable}, and shows no login. "slipway doctor --probe" asks its model.` }
}

async function examineUnused(adapter: Adapter, env: NodeJS.ProcessEnv): Promise<Result> {
  const executable = findProgram(adapter.provider, env)
  if (!executable) return `not installed, and not in use. Looked for "${adapter.provider}" in ${searchPathOf(env)}`
  return `at ${executable}, ${(await loginOf(adapter, executable, env)) ? 'signed in' : 'shows no login'}, and not in use`
}

// Outside the repository, whose own settings for the CLI may not be trusted yet.
async function loginOf(adapter: Adapter, executable: string, env: NodeJS.ProcessEnv): Promise<boolean | null> {
  const ask = async (args: string[]): Promise<string> => {
    const { stdout, stderr } = await capture(executable, args, { env, cwd: homeOf(env), timeout: LOGIN_CHECK_MS })
    return `${stdout}\n${stderr}`
  }
  return adapter.isLoggedIn(ask, env)
}

async function probeModel(
  adapter: Adapter,
  executable: string,
  { model, effort }: Route,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  makeFolder(slipwayHome(env))
  const folder = mkdtempSync(join(slipwayHome(env), 'probe-'))
  try {
    const schema = { type: 'object', properties: { ok: { type: 'boolean' } }, required: ['ok'] }
    writeText(join(folder, 'schema.json'), JSON.stringify(schema))
    const turn: Turn = {
      access: 'read',
      cwd: folder,
      folder,
      promptFile: '',
      resultFile: '',
      schema,
      resume: null,
      model,
      effort,
      env,
    }
    const { args, env: more } = adapter.headless(turn)
    const input = `This is a check that you can be reached. Answer {"ok": true}. ${adapter.howToAnswer(join(folder, 'schema.json'))}`
    const { stdout, stderr, exitCode, isLate } = await capture(executable, args, {
      env: { ...env, ...more },
      cwd: folder,
      timeout: PROBE_MS,
      input,
      endsAt: (line) =>
        eventsIn<never>(STREAM_FORMATS[adapter.provider], line).some((event) =>
          STREAM_FORMATS[adapter.provider].refusesLogin(event),
        ),
    })
    if (isLate) throw new Error(`${model ?? 'Its model'} did not answer in ${PROBE_MS / 1000} seconds.`)
    const { failure } = readTurn(adapter, stdout, { exitCode, cause: 'exit', output: stderr.trim(), seconds: 0 }, turn)
    if (failure) throw new Error(failure.message)
    return `${model ?? 'Its model'} answered.`
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

interface Capture {
  env: NodeJS.ProcessEnv
  cwd: string
  timeout: number
  input?: string
  /** Whether this line of its output makes it pointless to wait for more. */
  endsAt?: (line: string) => boolean
}

/** Runs a CLI to its end, and leaves none of the processes that it started. */
async function capture(
  command: string,
  args: string[],
  { env, cwd, timeout, input, endsAt }: Capture,
): Promise<{ stdout: string; stderr: string; exitCode: number; isLate: boolean }> {
  const marker = markerOf(randomUUID())
  const child = spawn(command, args, { cwd, env: { ...workerEnvironment(env), [marker]: '1' } })
  const end = (): Promise<unknown> => endProcessTree({ root: child.pid, marker }).then(() => child.kill('SIGKILL'))
  const seen = { stdout: '', isLate: false }
  const timer = setTimeout(() => {
    seen.isLate = true
    void end()
  }, timeout)
  child.stdin?.on('error', () => undefined).end(input)
  if (child.stdout) {
    createInterface({ input: child.stdout }).on('line', (line) => {
      seen.stdout += `${line}\n`
      if (endsAt?.(line)) void end()
    })
  }
  try {
    const [stderr, [exitCode]] = await Promise.all([
      child.stderr ? text(child.stderr) : '',
      once(child, 'close') as Promise<[number | null]>,
    ])
    return { ...seen, stderr, exitCode: exitCode ?? 1 }
  } finally {
    clearTimeout(timer)
    await endProcessTree({ marker })
  }
}
