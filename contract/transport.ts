import type { CallName, Input, Output } from './calls'
import { type Failure, fromFailure } from './errors'
import type { EngineEvent } from './events'
import { inMegabytes, LIMITS } from './limits'

export type Reply = { ok: true; value: unknown } | { ok: false; failure: Failure }
export type Listener = (event: EngineEvent) => void

/** What every route to the engine offers: the preload bridge, a WebSocket, or the engine itself. */
export interface Transport {
  send(name: string, input: unknown): Promise<Reply>
  /** Returns the way to stop listening. */
  listen(listener: Listener): () => void
}

export const IPC_CHANNELS = { call: 'slipway:call', event: 'slipway:event' } as const

const ENVELOPE_BYTES = 100

/** The same on every route. A sender asks first, since a socket's only answer to such a request is to close. */
export function refusalOfOversized(name: string, input: unknown): Reply | null {
  const json = JSON.stringify([name, input])
  const room = LIMITS.requestBytes - ENVELOPE_BYTES
  // An escape stands for one byte of UTF-8.
  if (json.length <= room && encodeURI(json).replace(/%../g, ' ').length <= room) return null
  const message = `That request is over the limit of ${inMegabytes(LIMITS.requestBytes)}. Shorten its text, or send it in parts.`
  return { ok: false, failure: { kind: 'usage', message } }
}

export async function call<Name extends CallName>(
  transport: Pick<Transport, 'send'>,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const reply = await transport.send(name, input)
  if (!reply.ok) throw fromFailure(reply.failure)
  return reply.value as Output<Name>
}

export class Listeners {
  private readonly all = new Set<Listener>()

  readonly listen = (listener: Listener): (() => void) => {
    this.all.add(listener)
    return () => this.all.delete(listener)
  }

  readonly emit = (event: EngineEvent): void => {
    for (const listener of this.all) listener(event)
  }
}
