// On Linux, Node starts a program by copying its own process, which takes longer than most git commands do and holds
// up everything else. A shell that stays for a moment starts them for a fraction of that.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import type { Socket } from 'node:net'
import { constants } from 'node:os'
import { resolve as absolute } from 'node:path'
import type { Readable } from 'node:stream'
import { shellWord, shellWords } from '../../contract/words'
import { closePipesAfterExit, type Ended, GIT_IS_MISSING, type Surroundings, UNKNOWN_OPTION } from './process'

const KEPT_MS = 5000
const NOT_FOUND = 127
const STATUS_DIGITS = 3
const KILLED_BY = 128

const idle = new Set<Shell>()

class Shell {
  private readonly mark = randomUUID()
  private retirement?: NodeJS.Timeout

  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    readonly key: string,
  ) {}

  static async start(env: NodeJS.ProcessEnv, key: string): Promise<Shell> {
    const child = spawn('/bin/sh', [], { cwd: '/', env })
    await once(child, 'spawn')
    child.unref()
    const shell = new Shell(child, key)
    for (const pipe of shell.outputs) pipe.on('close', () => idle.delete(shell))
    closePipesAfterExit(child)
    // Bash takes options from SHELLOPTS. Ctrl-C reaches it too, and a stop still has a snapshot to take.
    child.stdin.on('error', () => undefined).write('set +evx; trap : INT TERM HUP\n')
    return shell
  }

  async run(args: string[], { cwd, variables = {} }: Surroundings): Promise<Ended> {
    const assignments = Object.entries(variables).map(([name, value]) => `${name}=${shellWord(value)}`)
    const report = `printf ${this.mark}%0${STATUS_DIGITS}d $ending`
    // Bash also takes functions from the environment, and `command` passes them over.
    const lines = [
      `command cd -P -- ${shellWord(absolute(cwd))} || exit`,
      `${assignments.join(' ')} command git ${shellWords(args)} </dev/null`,
      `ending=$?; command cd /; ${report}; ${report} >&2`,
    ]
    this.take()
    // In braces, so that nothing runs of a command that a kill of Slipway has cut short.
    this.child.stdin.write(`{\n${lines.join('\n')}\n}\n`)
    const [out, err] = await Promise.all([this.read(this.child.stdout), this.read(this.child.stderr)])
    if (out.status !== null && err.status !== null) this.release()
    if (out.status === NOT_FOUND) throw new Error(GIT_IS_MISSING)
    return { stdout: out.text, stderr: err.text, isTooLarge: false, ...endingOf(out.status) }
  }

  /** What one command printed. The status is null if the shell ended first. */
  private read(pipe: Readable): Promise<{ text: string; status: number | null }> {
    const chunks: Buffer[] = []
    const trailerLength = this.mark.length + STATUS_DIGITS
    let tail = ''
    return new Promise((resolve) => {
      const finish = (status: number | null): void => {
        pipe.off('data', take).off('close', lose)
        resolve({ text: Buffer.concat(chunks).toString().split(this.mark, 1).join(), status })
      }
      const lose = (): void => finish(null)
      const take = (chunk: Buffer): void => {
        chunks.push(chunk)
        tail = tail.slice(-trailerLength) + chunk.toString('latin1')
        const at = tail.indexOf(this.mark)
        if (at >= 0 && at + trailerLength <= tail.length)
          finish(Number(tail.slice(at + this.mark.length, at + trailerLength)))
      }
      pipe.on('data', take).on('close', lose)
    })
  }

  private take(): void {
    idle.delete(this)
    clearTimeout(this.retirement)
    for (const pipe of this.outputs) pipe.ref()
  }

  /** An idle one keeps no program from ending, and ends with it, since its input closes. */
  private release(): void {
    idle.add(this)
    for (const pipe of this.outputs) pipe.unref()
    this.retirement = setTimeout(() => {
      idle.delete(this)
      this.child.stdin.end()
    }, KEPT_MS).unref()
  }

  private get outputs(): Socket[] {
    return [this.child.stdout, this.child.stderr] as Socket[]
  }
}

function endingOf(status: number | null): Pick<Ended, 'exitCode' | 'cutOff'> {
  if (status === null) return { exitCode: null, cutOff: 'The shell that ran it has ended.' }
  const [signal] = Object.entries(constants.signals).find(([, number]) => KILLED_BY + number === status) ?? []
  // A shell gives the same status for SIGHUP, which is the rarer.
  return signal && status !== UNKNOWN_OPTION
    ? { exitCode: null, cutOff: `It was ended by ${signal}.` }
    : { exitCode: status, cutOff: null }
}

/** For a command that reads no input, is never stopped, and has no limit of time or size. */
export async function runGitInShell(args: string[], options: Surroundings): Promise<Ended> {
  // A shell would drop it, and git would get another word.
  if (args.some((word) => word.includes('\0'))) throw new Error('Git cannot be given a name with a NUL in it.')
  const key = JSON.stringify(options.env)
  const shell = [...idle].findLast((each) => each.key === key) ?? (await Shell.start(options.env, key))
  return shell.run(args, options)
}
