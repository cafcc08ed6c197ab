import { SerializeAddon } from '@xterm/addon-serialize'
import { Terminal as HeadlessTerminal } from '@xterm/headless'
import { type IPty, spawn } from 'node-pty'
import { randomUUID } from 'node:crypto'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { LIMITS } from '../../contract/limits'
import { printable } from '../../contract/words'
import { writeText } from '../store/files'
import { builtProgram } from '../store/places'
import { decodeMessage, KILL_GRACE_MS, RUNNER_OSC, type RunnerOrder } from './runner-protocol'

export type Program = Pick<RunnerOrder, 'command' | 'args' | 'stdinFile' | 'eventsFile'> & { env?: NodeJS.ProcessEnv }

export interface Launch {
  cwd: string
  env: NodeJS.ProcessEnv
  /** Gets the runner's order and the log of the output. */
  folder: string
  minutes: number
  signal: AbortSignal
  onActivity(text: string): void
}

export interface Ending {
  exitCode: number
  timedOut: boolean
  /** The end of what the program printed, as plain text. */
  output: string
}

const SCROLLBACK_LINES = 2000
const TAIL_CHARS = 16_000
// xterm throws once 50 MB wait to be parsed, so a flooding program is paused long before that.
const PAUSE_ABOVE_CHARS = 500_000
const RUNNER_MESSAGES = new RegExp(`\x1b\\]${RUNNER_OSC};[^\x07]*\x07`, 'g')

/** The screen of one piece of work. Its programs run one after another, each on a PTY of its own. */
export class Terminal {
  private readonly screen = new HeadlessTerminal({
    cols: 100,
    rows: 24,
    scrollback: SCROLLBACK_LINES,
    allowProposedApi: true,
    logLevel: 'off',
  })
  private readonly serializer = new SerializeAddon()
  private pty: IPty | null = null
  private unparsedChars = 0
  private sequence = 0

  constructor(private readonly onOutput: (data: string, sequence: number) => void) {
    this.screen.loadAddon(this.serializer)
  }

  /** The screen as it stands, and the number of the last output that it includes. */
  open(): { screen: string; sequence: number } {
    return { screen: this.serializer.serialize(), sequence: this.sequence }
  }

  resize(columns: number, rows: number): void {
    this.screen.resize(columns, rows)
    this.pty?.resize(columns, rows)
  }

  writeLine(text: string): void {
    this.write(`${text.replaceAll('\n', '\r\n')}\r\n`)
  }

  dispose(): void {
    this.screen.dispose()
  }

  /** Resolves once the program, and whatever it left in its process group, has ended. */
  async run({ env, ...program }: Program, launch: Launch): Promise<Ending> {
    launch.signal.throwIfAborted()
    const order: RunnerOrder = { ...program, nonce: randomUUID() }
    const orderFile = join(launch.folder, 'order.json')
    writeText(orderFile, JSON.stringify(order))
    const pty = (this.pty = spawn(process.execPath, [builtProgram('runner'), orderFile], {
      name: 'xterm-256color',
      cols: this.screen.cols,
      rows: this.screen.rows,
      cwd: launch.cwd,
      env: { ...launch.env, ...env, ELECTRON_RUN_AS_NODE: '1' },
    }))

    const log = new OutputLog(join(launch.folder, 'output.log'))
    let reportedCode: number | undefined
    let timedOut = false
    let killTimer: NodeJS.Timeout | undefined
    const stop = (): void => {
      signalGroup(pty, 'SIGTERM')
      killTimer ??= setTimeout(() => signalGroup(pty, 'SIGKILL'), KILL_GRACE_MS)
    }
    const limitTimer = setTimeout(() => {
      timedOut = true
      stop()
    }, launch.minutes * 60_000)
    launch.signal.addEventListener('abort', stop)

    const messages = this.screen.parser.registerOscHandler(RUNNER_OSC, (payload) => {
      const message = decodeMessage(order.nonce, payload)
      if (message && 'activity' in message) launch.onActivity(message.activity)
      if (message && 'exitCode' in message) {
        reportedCode = message.exitCode
        signalGroup(pty, 'SIGKILL')
      }
      return true
    })
    pty.onData((data) => {
      log.add(data)
      this.write(data)
    })

    const exit = await new Promise<{ exitCode: number; signal?: number }>((resolve) => pty.onExit(resolve))
    this.pty = null
    if (reportedCode === undefined) signalGroup(pty, 'SIGKILL')
    clearTimeout(limitTimer)
    clearTimeout(killTimer)
    launch.signal.removeEventListener('abort', stop)
    messages.dispose()
    if (this.screen.buffer.active.cursorX > 0) this.writeLine('')

    launch.signal.throwIfAborted()
    // A process that was killed reports exit code 0 beside its signal.
    return { exitCode: reportedCode ?? (exit.signal ? 128 + exit.signal : exit.exitCode), timedOut, output: log.tail() }
  }

  private write(data: string): void {
    this.unparsedChars += data.length
    if (this.unparsedChars > PAUSE_ABOVE_CHARS) this.pty?.pause()
    this.screen.write(data, () => {
      this.unparsedChars -= data.length
      if (this.unparsedChars === 0) this.pty?.resume()
      this.onOutput(data, ++this.sequence)
    })
  }
}

class OutputLog {
  private recent = ''
  private bytes = 0

  constructor(private readonly path: string) {}

  add(data: string): void {
    this.recent = (this.recent + data).slice(-TAIL_CHARS)
    this.bytes += Buffer.byteLength(data)
    if (this.bytes > LIMITS.logBytes) return
    try {
      appendFileSync(this.path, data.replace(RUNNER_MESSAGES, ''))
    } catch {
      // The log is a convenience. Losing it must not take down every other change in this process.
      this.bytes = Infinity
    }
  }

  tail(): string {
    return printable(stripVTControlCharacters(this.recent.replace(RUNNER_MESSAGES, ''))).trim()
  }
}

function signalGroup(pty: IPty, signal: NodeJS.Signals): void {
  try {
    if (process.platform === 'win32') pty.kill()
    else process.kill(-pty.pid, signal)
  } catch {
    // Everything in the group has already ended.
  }
}
