import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { count } from '../../contract/words'

export interface Surroundings {
  cwd: string
  env: NodeJS.ProcessEnv
  /** For this command alone. */
  variables?: Record<string, string>
}

interface ProcessOptions extends Surroundings {
  input?: string
  signal?: AbortSignal
  mostBytes?: number
  silenceMinutes?: number
}

export interface Ended {
  stdout: string
  stderr: string
  /** Null when a signal ended it. */
  exitCode: number | null
  /** Why it did not end by itself. */
  cutOff: string | null
  isTooLarge: boolean
}

/** Git's exit code for one. */
export const UNKNOWN_OPTION = 129
export const GIT_IS_MISSING = 'git is not on PATH. Install git.'
const PIPES_AFTER_EXIT_MS = 5000

/** A hook can leave a daemon behind, which holds the pipes open for good. */
export function closePipesAfterExit(child: ChildProcess): void {
  child.on('exit', () => {
    const timer = setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), PIPES_AFTER_EXIT_MS).unref()
    child.on('close', () => clearTimeout(timer))
  })
}

/** Even a git that is stopped is waited for, so that it has given up its locks before the next one starts. */
export async function runGitProcess(args: string[], options: ProcessOptions): Promise<Ended> {
  const { cwd, env, variables, input, signal, mostBytes = Infinity, silenceMinutes } = options
  const child = spawn('git', args, {
    cwd,
    env: { ...env, ...variables },
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    windowsHide: true,
  })
  const stop = (): void => void child.kill('SIGINT')
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []]
  let bytes = 0
  let cutOff: string | null = null
  const timer = silenceMinutes
    ? setTimeout(() => {
        cutOff = `It said nothing for ${count(silenceMinutes, 'minute')}, and was stopped.`
        stop()
      }, silenceMinutes * 60_000)
    : undefined
  const hear = (): void => void (child.exitCode === null && timer?.refresh())

  child.stdout?.on('data', (chunk: Buffer) => {
    hear()
    if ((bytes += chunk.length) > mostBytes) stop()
    else stdout.push(chunk)
  })
  child.stderr?.on('data', (chunk: Buffer) => {
    hear()
    stderr.push(chunk)
  })
  // Git may end before it has read everything, and then its exit code tells why.
  child.stdin?.on('error', () => {}).end(input)
  child.on('exit', () => clearTimeout(timer))
  closePipesAfterExit(child)
  signal?.addEventListener('abort', stop)

  try {
    await once(child, 'close')
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ENOENT') throw cause
    throw new Error(GIT_IS_MISSING, { cause })
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', stop)
  }
  signal?.throwIfAborted()
  return {
    stdout: Buffer.concat(stdout).toString(),
    stderr: Buffer.concat(stderr).toString(),
    exitCode: child.exitCode,
    cutOff: cutOff ?? (child.signalCode && `It was ended by ${child.signalCode}.`),
    isTooLarge: bytes > mostBytes,
  }
}
