import { spawn } from 'node:child_process'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fromFailure } from '../../../contract/errors'
import { Listeners } from '../../../contract/transport'
import { writeText } from '../../store/files'
import { builtProgram } from '../../store/places'
import { dial, type Line } from '../../web/dial'
import type { HostCalls } from './calls'

type Input<Name extends keyof HostCalls> = Parameters<HostCalls[Name]>[0]
type Output<Name extends keyof HostCalls> = Awaited<ReturnType<HostCalls[Name]>>

const HOST = "Slipway's terminal host"
const START_POLL_MS = 15

/** The owner's way to the terminal host, which it starts when there is none. */
export class HostLink {
  private readonly listeners = new Listeners()
  /** Each call waits its turn here, so that calls reach the host in the order in which they were made. */
  private line: Promise<Line | null> = Promise.resolve(null)
  private isClosed = false
  readonly listen = this.listeners.listen

  constructor(private readonly addressFile: string) {}

  async call<Name extends keyof HostCalls>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const line = await this.connect(true)
    if (!line) throw new Error(`${HOST} could not start. Install Slipway again, or run "npm ci" in its checkout.`)
    return send(line, name, input)
  }

  /** Null when there is no host, for calls that would give a new one nothing to do. */
  async callIfThere<Name extends keyof HostCalls>(name: Name, input: Input<Name>): Promise<Output<Name> | null> {
    const line = await this.connect(false)
    return line && send(line, name, input)
  }

  async close(): Promise<void> {
    this.isClosed = true
    const line = await this.line.catch(() => null)
    line?.hangUp()
  }

  private connect(mayStart: boolean): Promise<Line | null> {
    const reach = async (known: Line | null): Promise<Line | null> => {
      if (known?.isOpen() || this.isClosed) return known
      const line = (await dial(this.addressFile, HOST)) ?? (mayStart ? await this.startHost() : null)
      line?.listen(this.listeners.emit)
      return line
    }
    return (this.line = this.line.then(reach, () => reach(null)))
  }

  private async startHost(): Promise<Line | null> {
    const { SystemRoot } = process.env
    const host = spawn(process.execPath, [builtProgram('host'), this.addressFile], {
      cwd: dirname(process.execPath),
      // Each program brings its own environment, so the host holds no token.
      env: { ELECTRON_RUN_AS_NODE: '1', SystemRoot },
      detached: true,
      stdio: 'ignore',
      windowsHide: true,
    })
    host.on('error', () => undefined).unref()
    while (host.pid && host.exitCode === null && host.signalCode === null) {
      const line = await dial(this.addressFile, HOST)
      if (line) return line
      await sleep(START_POLL_MS)
    }
    // Nobody hears the host's own complaint. If it could not write its address, this fails for the same reason.
    writeText(this.addressFile, '')
    return null
  }
}

async function send<Name extends keyof HostCalls>(line: Line, name: Name, input: Input<Name>): Promise<Output<Name>> {
  const reply = await line.send(name, input)
  if (!reply.ok) throw fromFailure(reply.failure)
  return reply.value as Output<Name>
}
