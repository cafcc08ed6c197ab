import WebSocket from 'ws'
import { type SocketTransport, speakOver } from '../../contract/socket'
import { livingAddress } from '../store/address'
import { refuseNewer } from '../store/record-file'

const HANDSHAKE_MS = 10_000

export interface Line extends SocketTransport {
  hangUp(): void
}

/** Connects to the process that an address file names. Null if there is no such process any more. */
export async function dial(addressFile: string, who: string): Promise<Line | null> {
  // An address that cannot be read would pass for no process at all, and a second one would start beside it.
  refuseNewer(addressFile, 1)
  const address = livingAddress(addressFile)
  if (!address) return null
  const socket = new WebSocket(address.socketUrl, { handshakeTimeout: HANDSHAKE_MS })
  let isSilent = false
  socket.on('error', ({ message }) => (isSilent = message.includes('timed out')))
  const transport = await speakOver(socket)
  if (isSilent) throw new Error(`${who} (process ${address.pid}) does not answer. Resume it or end it, then try again.`)
  // A refusal means that the process id now belongs to some other program.
  return transport && { ...transport, hangUp: () => socket.close() }
}
