import type { IPty } from 'node-pty'
import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { EngineEvent } from '../../contract/events'
import { PLAIN_MODES, type Worker, type WorkerAlert } from '../../contract/workers'
import { writeText } from '../store/files'
import { builtProgram } from '../store/places'
import { endProcessTree, markerOf } from '../system/process-tree'
import type { Order } from '../workers/host/calls'
import { hasAnswer, saveEnding } from '../workers/host/ending-file'
import {
  decodeMessage,
  ORDER_FILE,
  RUNNER_OSC,
  type RunnerMessage,
  type RunnerOrder,
} from '../workers/host/runner-protocol'
import { JOURNALS } from '../workers/journals/journals'
import type { Ending } from '../workers/program'
import { Meter } from './meter'
import { OutputLog } from './output-log'
import { startRunner } from './runners'
import type { Screen } from './screen'
import { concernAbout, isReadyForPrompt, type Observation } from './watch'

const LOOK_MS = 250
const ECHO_WAIT_MS = 3000
const ECHO_CHARS = 20
// How long an agent's own screen gets to finish saying that it has answered, or to get past an error by itself.
const SETTLE_MS = 2000
const STOPPED_EXIT_CODE = 143

/** One program on a PTY, from its start until nothing of it is left. */
export class HeldProgram {
  readonly ended: Promise<Ending>
  private readonly pty: IPty
  private readonly log: OutputLog
  private readonly meter: Meter | null
  private readonly since = new Date().toISOString()
  private verdict: Pick<Ending, 'cause' | 'exitCode'> | null = null
  private clearing: Promise<void> | null = null
  private alert: WorkerAlert | null = null
  // Counted in looks and not read off the clock, so that a machine which sleeps finds no stall and no time spent.
  private ageMs = 0
  private quietMs = 0
  private answeredMs = 0
  private haltedMs = 0
  private lastScreen = ''
  private delivery: { state: 'waiting' | 'typed' | 'refused' | 'done'; at: number }

  constructor(
    readonly order: Order,
    private readonly screen: Screen,
    private readonly emit: (event: EngineEvent) => void,
  ) {
    const {
      program: { env, typed, journal, ...program },
      folder,
      cwd,
      budget,
    } = order
    requireStartable(cwd)
    const runnerOrder: RunnerOrder = { ...program, budget, marker: markerOf(folder), nonce: randomUUID() }
    const orderFile = join(folder, ORDER_FILE)
    writeText(orderFile, JSON.stringify(runnerOrder))
    this.delivery = { state: typed ? 'waiting' : 'done', at: 0 }
    this.log = new OutputLog(folder)
    this.meter =
      journal && order.answerFile
        ? new Meter(JOURNALS[journal.name], { ...journal, cwd, folder, env: env ?? {}, since: Date.now() })
        : null
    // What earlier jobs printed moves out of view, where it cannot be taken for a question of this one's.
    if (order.answerFile) screen.write(`${'\r\n'.repeat(screen.terminal.rows)}\x1b[H`)
    const start = { orderFile, cwd, env: { ...env, [runnerOrder.marker]: '1' } }
    this.pty = screen.pty = startRunner(start, screen.terminal, program.interactive)
    this.ended = this.seeOut(runnerOrder.nonce)
  }

  describe(): Worker {
    const { work, label, folder } = this.order
    return { work, label, folder, pid: this.pty.pid, since: this.since, alert: this.alert }
  }

  /** Nothing is typed into a headless worker unless it seems to be waiting for that. */
  type(data: string): void {
    if (!this.order.program.interactive && !this.alert) return
    if (this.delivery.state === 'refused') this.delivery.state = 'waiting'
    this.quietMs = 0
    this.screen.terminal.input(data)
  }

  end(cause: Ending['cause'], exitCode = STOPPED_EXIT_CODE): void {
    this.verdict ??= { cause, exitCode }
    this.clearing ??= this.clearTree().then(() => this.pty.kill(process.platform === 'win32' ? undefined : 'SIGKILL'))
  }

  private async clearTree(): Promise<void> {
    // An editor or a tmux server that a person started from their shell is theirs to keep.
    const marker = this.order.isPersonal ? undefined : markerOf(this.order.folder)
    // If the processes cannot be listed, closing the terminal still hangs up on them.
    await endProcessTree({ root: this.pty.pid, marker }).catch(() => undefined)
  }

  private async seeOut(nonce: string): Promise<Ending> {
    const { screen, order } = this
    const messages = screen.terminal.parser.registerOscHandler(RUNNER_OSC, (payload) => {
      this.hear(decodeMessage(nonce, payload) ?? {})
      return true
    })
    this.pty.onData((data) => {
      if (!order.program.interactive) this.quietMs = 0
      if (!order.isPersonal) this.log.add(data)
      screen.write(data)
    })
    const timer = setInterval(() => this.look(), LOOK_MS)
    await new Promise((resolve) => this.pty.onExit(resolve))
    screen.pty = null
    clearInterval(timer)
    await new Promise<void>((resolve) => screen.terminal.write('', resolve))
    messages.dispose()

    // With no verdict, the runner itself was killed, and nobody saw how the program ended.
    const verdict = (this.verdict ??= { cause: 'orphaned', exitCode: STOPPED_EXIT_CODE })
    await (this.clearing ??= this.clearTree())
    const output = order.program.interactive && !order.isPersonal ? screen.text() : this.log.tail()
    this.log.flush()
    screen.write(
      (order.program.interactive ? PLAIN_MODES : '') + (screen.terminal.buffer.active.cursorX > 0 ? '\r\n' : ''),
    )
    const ending = { ...verdict, output, seconds: Math.ceil(this.ageMs / 1000), told: await this.meter?.total() }
    saveEnding(order.folder, ending)
    return ending
  }

  private hear({ activity, exitCode, isOverBudget }: RunnerMessage): void {
    if (activity) this.emit({ type: 'worker', folder: this.order.folder, activity })
    if (isOverBudget) this.end('budget')
    if (exitCode !== undefined) this.end('exit', exitCode)
  }

  private look(): void {
    const { minutes, stallMinutes, program, answerFile } = this.order
    this.ageMs += LOOK_MS
    this.quietMs += LOOK_MS
    this.log.flush()
    if (minutes !== null && this.ageMs >= minutes * 60_000) this.end('time')
    if (stallMinutes === null || this.verdict) return

    // A headless agent never asks, so its screen is needed only to show a stall.
    if (program.stream && this.quietMs < stallMinutes * 60_000) return this.raise(null, '')

    const screen = this.screen.text()
    // A full-screen program can redraw the same picture for ever, so there it is the picture that must change.
    if (screen !== this.lastScreen && program.interactive) this.quietMs = 0
    this.lastScreen = screen
    const kind = program.interactive ? 'pane' : program.stream ? 'events' : 'plain'
    const seen: Observation = { screen, quietMs: this.quietMs, stallMinutes, kind }
    if (program.typed) this.deliver(program.typed, seen)
    if (answerFile) this.lookAtJob(answerFile, screen)
    this.raise(
      this.delivery.state === 'refused'
        ? 'It did not take its prompt, and may be asking something.'
        : concernAbout(seen),
      screen,
    )
  }

  /** An agent's own screen never exits, so it is ended once it has answered, cannot go on, or has spent its budget. */
  private lookAtJob(answerFile: string, screen: string): void {
    const { tokens = Infinity, usd = Infinity } = this.order.budget
    const { meter } = this
    meter?.look(screen)
    if (this.answeredMs > 0 || hasAnswer(answerFile)) this.answeredMs += LOOK_MS
    this.haltedMs = meter?.halt ? this.haltedMs + LOOK_MS : 0
    if (this.answeredMs >= SETTLE_MS) this.end('exit', 0)
    else if (this.answeredMs > 0) return
    else if (this.haltedMs >= SETTLE_MS) this.end('exit', 1)
    else if (meter && (meter.told.tokens > tokens || meter.told.costUsd > usd)) this.end('budget')
  }

  /** Types the line, and presses Enter only once the program has shown it back. */
  private deliver(line: string, seen: Observation): void {
    const { state, at } = this.delivery
    const { terminal } = this.screen
    const squeezed = (text: string): string => text.replace(/[^\w./-]/g, '')
    if (state === 'waiting' && this.log.tail() !== '' && isReadyForPrompt(seen)) {
      terminal.input(terminal.modes.bracketedPasteMode ? `\x1b[200~${line}\x1b[201~` : line)
      this.delivery = { state: 'typed', at: this.ageMs }
    } else if (state === 'typed' && squeezed(seen.screen).includes(squeezed(line).slice(-ECHO_CHARS))) {
      terminal.input('\r')
      this.delivery.state = 'done'
    } else if (state === 'typed' && this.ageMs - at > ECHO_WAIT_MS) this.delivery.state = 'refused'
  }

  private raise(message: string | null, screen: string): void {
    if (message === (this.alert?.message ?? null)) return
    this.alert = message === null ? null : { message, screen }
    this.emit({ type: 'worker', folder: this.order.folder, alert: this.alert })
  }
}

/** node-pty reports either as a silent exit, which would pass for a terminal that was lost. */
function requireStartable(cwd: string): void {
  if (!existsSync(cwd)) throw new Error(`Nothing can run in ${cwd}, since that folder has gone. Try again.`)
  if (![process.execPath, builtProgram('runner')].every((file) => existsSync(file)))
    throw new Error('Slipway was moved or removed while it was running. Quit it, and start it again.')
}
