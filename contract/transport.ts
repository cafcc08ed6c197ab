import type { CallName, Input, Output } from './calls'
import { type Failure, fromFailure } from './errors'
import type { EngineEvent } from './events'

export type Reply = { ok: true; value: unknown } | { ok: false; failure: Failure }
export type Listener = (event: EngineEvent) => void

/** What every route to the engine offers: the preload bridge, a WebSocket, or the engine itself. */
export interface Transport {
  send(name: string, input: unknown): Promise<Reply>
  /** Returns the way to stop listening. */
  listen(listener: Listener): () => void
}

export const IPC_CHANNELS = { call: 'slipway:call', event: 'slipway:event' } as const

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
