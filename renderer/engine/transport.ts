import type { CallName, Input, Output } from '../../contract/calls'
import { speakOver } from '../../contract/socket'
import { call, Listeners, type Reply, type Transport } from '../../contract/transport'

declare global {
  interface Window {
    /** The preload bridge, which exists in the desktop app alone. */
    slipway?: Transport
  }
}

const RECONNECT_MS = 2000
const UNREACHABLE: Reply = {
  ok: false,
  failure: {
    kind: 'failed',
    message: 'Slipway does not answer here. If it is running, open the whole address that "slipway serve" printed.',
  },
}

function overWebSocket(): Transport {
  const listeners = new Listeners()
  const token = new URLSearchParams(location.hash.slice(1)).get('token') ?? ''
  const connect = async (): Promise<Transport | null> => {
    const socket = await speakOver(new WebSocket(`ws://${location.host}/socket?token=${encodeURIComponent(token)}`))
    socket?.listen(listeners.emit)
    void Promise.resolve(socket?.closed).then(() =>
      setTimeout(() => {
        current = connect()
        void current.then(() => listeners.emit({ type: 'stale' }))
      }, RECONNECT_MS),
    )
    return socket
  }
  let current = connect()
  // A restarted server has a new token, and pasting its address changes nothing but the fragment.
  addEventListener('hashchange', () => location.reload())
  return {
    send: async (name, input) => (await current)?.send(name, input).catch(() => UNREACHABLE) ?? UNREACHABLE,
    listen: listeners.listen,
  }
}

export const engine: Transport = window.slipway ?? overWebSocket()

export const ask = <Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>> =>
  call(engine, name, input)
