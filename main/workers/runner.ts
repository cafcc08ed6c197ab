// The first process in every PTY. It gives a program its prompt on stdin, turns an agent's events into lines that a
// person can read, and ends the program if Slipway goes away.
import { spawn } from 'node:child_process'
import { appendFileSync, openSync, readFileSync } from 'node:fs'
import { constants } from 'node:os'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import { narrate, parseEvent, refusesLogin } from './agents/claude-events'
import { encodeMessage, KILL_GRACE_MS, type RunnerMessage, type RunnerOrder } from './runner-protocol'

const COMMAND_NOT_FOUND = 127
// A process that the program left behind can hold its pipe open for ever.
const PIPE_DRAIN_MS = 1000

const order = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')) as RunnerOrder
const send = (message: RunnerMessage): boolean => process.stdout.write(encodeMessage(order.nonce, message))

const child = spawn(order.command, order.args ?? [], {
  shell: order.args === null,
  // That variable is for the runner alone. It would break any project whose tests start Electron.
  env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  stdio: [
    order.stdinFile ? openSync(order.stdinFile, 'r') : 'ignore',
    order.eventsFile ? 'pipe' : 'inherit',
    'inherit',
  ],
})

function relayEvents(events: Readable, eventsFile: string): void {
  createInterface({ input: events }).on('line', (line) => {
    appendFileSync(eventsFile, `${line}\n`)
    const event = parseEvent(line)
    if (!event) return
    for (const { text, activity } of narrate(event, process.cwd())) {
      process.stdout.write(`${text}\n`)
      if (activity) send({ activity })
    }
    // Left alone, the CLI retries a refused login for three minutes.
    if (refusesLogin(event)) child.kill()
  })
}

let finished = false
function finish(exitCode: number): void {
  if (finished) return
  finished = true
  send({ exitCode })
  // Exiting now could drop the last of the output. Slipway ends this process once it has read the message.
  setTimeout(() => process.exit(exitCode), KILL_GRACE_MS * 2)
}

if (child.stdout && order.eventsFile) relayEvents(child.stdout, order.eventsFile)
child.on('error', (error) => {
  process.stdout.write(`Could not start ${order.command}: ${error.message}\n`)
  finish(COMMAND_NOT_FOUND)
})
child.on('exit', (code, signal) => {
  const exitCode = code ?? 128 + (signal ? constants.signals[signal] : 0)
  child.on('close', () => finish(exitCode))
  setTimeout(() => finish(exitCode), PIPE_DRAIN_MS)
})

// A stop signals the whole group. The runner stays, to report how the program ended.
process.on('SIGTERM', () => undefined)
process.stdout.on('error', () => undefined)
process.on('SIGHUP', () => {
  process.kill(0, 'SIGTERM')
  setTimeout(() => process.kill(0, 'SIGKILL'), KILL_GRACE_MS)
})
