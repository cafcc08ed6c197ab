import type { EngineEvent } from './events'
import { Listeners, refusalOfOversized, type Reply, type Transport } from './transport'

export type ServerMessage = { id: number; reply: Reply } | { event: EngineEvent }

/** The close code of a server that had nothing left to do. A call that it left unanswered was never begun. */
export const HANDED_OVER = 4000

export class SocketClosed extends Error {
  override readonly name = 'SocketClosed'
  constructor(readonly code: number) {
    super('The connection to Slipway closed.')
  }
}

/** The part of a WebSocket that a browser's and the `ws` package's have in common. */
interface Socket {
  send(data: string): void
  addEventListener(type: 'open' | 'error', listener: () => void): void
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void
  addEventListener(type: 'close', listener: (event: { code: number }) => void): void
}

export interface SocketTransport extends Transport {
  closed: Promise<SocketClosed>
  isOpen(): boolean
}

/** Resolves once the socket is open, or to null if it never opens. */
export function speakOver(socket: Socket): Promise<SocketTransport | null> {
  const listeners = new Listeners()
  const waiting = new Map<number, { resolve: (reply: Reply) => void; reject: (error: Error) => void }>()
  let lastId = 0
  let ending: SocketClosed | null = null

  socket.addEventListener('message', ({ data }) => {
    const message = JSON.parse(String(data)) as ServerMessage
    if ('event' in message) return listeners.emit(message.event)
    waiting.get(message.id)?.resolve(message.reply)
    waiting.delete(message.id)
  })

  const closed = new Promise<SocketClosed>((resolve) => {
    socket.addEventListener('close', ({ code }) => {
      ending = new SocketClosed(code)
      for (const { reject } of waiting.values()) reject(ending)
      resolve(ending)
    })
  })

  const send = (name: string, input: unknown): Promise<Reply> =>
    new Promise((resolve, reject) => {
      if (ending) return reject(ending)
      const refusal = refusalOfOversized(name, input)
      if (refusal) return resolve(refusal)
      waiting.set(++lastId, { resolve, reject })
      socket.send(JSON.stringify({ id: lastId, name, input }))
    })

  return new Promise((resolve) => {
    socket.addEventListener('open', () => resolve({ send, listen: listeners.listen, closed, isOpen: () => !ending }))
    socket.addEventListener('error', () => resolve(null))
  })
}
