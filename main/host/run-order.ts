import spawn from 'cross-spawn'
import { openSync, readFileSync } from 'node:fs'
import { constants } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { inMegabytes, LIMITS } from '../../contract/limits'
import { appendThroughNoLink } from '../store/links'
import { endProcessTree } from '../system/process-tree'
import { encodeMessage, type RunnerMessage, type RunnerOrder, SUCCESS_FILE } from '../workers/host/runner-protocol'
import { STREAM_FORMATS } from '../workers/streams/formats'
import { eventsIn, type StreamFormat } from '../workers/streams/stream'

const FAILED = 1
const COMMAND_NOT_FOUND = 127
// A process that the program left behind can hold its pipe open for ever.
const PIPE_DRAIN_MS = 1000
const WAIT_FOR_HOST_MS = 30_000

/** Runs the program that the file describes, and tells the host how it went. */
export function runOrder(orderFile: string, env: NodeJS.ProcessEnv): void {
  const order = JSON.parse(readFileSync(orderFile, 'utf8')) as RunnerOrder
  const send = (message: RunnerMessage): boolean => process.stdout.write(encodeMessage(order.nonce, message))

  // `cross-spawn` is what starts a `.cmd` wrapper on Windows with its arguments intact.
  const child = spawn(order.command, order.args ?? [], {
    shell: order.args === null,
    // That variable is for the runner alone. It would break any project whose tests start Electron.
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: [
      order.stdinFile ? openSync(order.stdinFile, 'r') : order.interactive ? 'inherit' : 'ignore',
      order.stream ? 'pipe' : 'inherit',
      'inherit',
    ],
  })

  function giveUp(events: Readable, reason: string, advice: string): void {
    if (!finished) process.stdout.write(`Slipway stopped it: ${reason}.\n${advice}\n`)
    // Closing the pipe would make the program print a failure of its own, below this one.
    events.removeAllListeners('data').pause()
    finish(FAILED)
  }

  /** An event is held in memory until its line ends, and the owner reads them all, so a flood must be stopped here. */
  function stopAtFlood(events: Readable): void {
    let [allBytes, lineBytes] = [0, 0]
    events.on('data', (chunk: Buffer) => {
      const lineEnd = chunk.lastIndexOf('\n')
      allBytes += chunk.length
      lineBytes = lineEnd < 0 ? lineBytes + chunk.length : chunk.length - lineEnd - 1
      if (allBytes <= LIMITS.eventLogBytes && lineBytes <= LIMITS.eventBytes) return
      const limits = `${inMegabytes(LIMITS.eventBytes)} for one event, or ${inMegabytes(LIMITS.eventLogBytes)} for a job`
      const advice = 'Look for a command that prints without end, or split the change.'
      giveUp(events, `what it printed is over the limit of ${limits}`, advice)
    })
  }

  function relayEvents(events: Readable, format: StreamFormat, file: string): void {
    const { tokens: mostTokens = Infinity, usd: mostUsd = Infinity } = order.budget
    const spent = { tokens: 0, costUsd: 0, lastKey: '' }
    stopAtFlood(events)
    createInterface({ input: events }).on('line', (line) => {
      try {
        appendThroughNoLink(file, `${line}\n`)
      } catch (error) {
        // The answer is among the events. To end on the error would look like a lost terminal, and run the job again.
        const advice = 'Look for a full disk, or a link in place of that file.'
        return giveUp(events, `its events could not be saved (${String(error)})`, advice)
      }
      const [event] = eventsIn(format, line)
      if (!event) return
      const told = format.narrate(event, process.cwd())
      for (const { text } of told) process.stdout.write(`${text}\n`)
      // Sent for every event, told or not, since it is also the sign that the agent is alive.
      send({ activity: told.findLast(({ activity }) => activity)?.activity })
      // The host ends the program. On Windows, ending the tree from here would end the runner too, as if it were lost.
      if (format.refusesLogin(event)) finish(FAILED)

      const step = format.spent?.(event)
      if (!step || step.key === spent.lastKey) return
      Object.assign(spent, {
        tokens: spent.tokens + step.tokens,
        costUsd: spent.costUsd + step.costUsd,
        lastKey: step.key ?? '',
      })
      if (spent.tokens > mostTokens || spent.costUsd > mostUsd) send({ isOverBudget: true })
    })
  }

  let finished = false
  // A program may exit with 0 when it is told to end.
  let wasHungUp = false
  function finish(exitCode: number): void {
    if (finished) return
    finished = true
    try {
      if (exitCode === 0 && !wasHungUp) appendThroughNoLink(join(dirname(orderFile), SUCCESS_FILE), '')
    } catch {
      // A file that cannot be written matters only if the host dies too.
    }
    send({ exitCode })
    // Exiting now could drop the last of the output. The host ends this process once it has read the message.
    setTimeout(() => process.exit(exitCode), WAIT_FOR_HOST_MS)
  }

  if (child.stdout && order.stream) relayEvents(child.stdout, STREAM_FORMATS[order.stream.format], order.stream.file)
  child.on('error', (error) => {
    process.stdout.write(`Could not start ${order.command}: ${error.message}\n`)
    finish(COMMAND_NOT_FOUND)
  })
  child.on('exit', (code, signal) => {
    const exitCode = code ?? 128 + (signal ? constants.signals[signal] : 0)
    child.on('close', () => finish(exitCode))
    setTimeout(() => finish(exitCode), PIPE_DRAIN_MS)
  })

  // These reach everything in the terminal. The runner stays, to report how the program took them.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGQUIT']) process.on(signal, () => undefined)
  process.stdout.on('error', () => undefined)
  process.on('SIGHUP', () => {
    wasHungUp = true
    void endProcessTree({ root: process.pid, marker: order.marker }).then(() => process.kill(process.pid, 'SIGKILL'))
  })
}
