import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'
import { type WebSocket, WebSocketServer } from 'ws'
import { z } from 'zod'
import { LIMITS } from '../../contract/limits'
import { HANDED_OVER, type ServerMessage } from '../../contract/socket'
import type { Transport } from '../../contract/transport'
import { rendererFolder } from '../store/places'

const Request = z.object({ id: z.int(), name: z.string(), input: z.unknown() })
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/
const MALFORMED = 1007
const TOO_SLOW = 1013
const MOST_UNSENT_BYTES = 64 * 2 ** 20
const FAREWELL_MS = 1000

export interface Server {
  /** The token is in the fragment, which a browser keeps out of requests and referrers. */
  pageUrl: string
  socketUrl: string
  clients(): number
  /** Takes no more calls, and tells each client to find the next owner. */
  handOver(): Promise<void>
}

/** Offers a transport on loopback, to whoever has the token. */
export async function startServer(
  transport: Transport,
  options: { port: number; servesPages: boolean; onClientLeft?: () => void },
): Promise<Server> {
  const token = randomBytes(24).toString('hex')
  const pages = options.servesPages ? sirv(rendererFolder(), { dev: true }) : null
  const http = createServer((request, response) => {
    response.setHeader('X-Frame-Options', 'DENY')
    if (pages && isOwnHost(request)) pages(request, response)
    else response.writeHead(403).end('Forbidden')
  })
  http.listen(options.port, '127.0.0.1')
  await once(http, 'listening').catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'EADDRINUSE'
      ? new Error(`Port ${options.port} is in use. Choose another with --port.`, { cause })
      : cause
  })

  const sockets = new WebSocketServer({
    server: http,
    maxPayload: LIMITS.requestBytes,
    verifyClient: ({ req }: { req: IncomingMessage }) => isAdmitted(req, token),
  })
  sockets.on('connection', (socket) => {
    converse(socket, transport)
    socket.on('close', () => options.onClientLeft?.())
  })

  const address = `127.0.0.1:${(http.address() as AddressInfo).port}`
  return {
    pageUrl: `http://${address}/#token=${token}`,
    socketUrl: `ws://${address}/socket?token=${token}`,
    clients: () => sockets.clients.size,
    async handOver() {
      http.close()
      sockets.close()
      for (const socket of sockets.clients) socket.removeAllListeners('message')
      // Replies that are ready go out before the goodbye.
      await new Promise(setImmediate)
      const goodbyes = [...sockets.clients].map((socket) => {
        socket.close(HANDED_OVER)
        return once(socket, 'close', { signal: AbortSignal.timeout(FAREWELL_MS) })
      })
      await Promise.allSettled(goodbyes)
    },
  }
}

// Any port is allowed, for the sake of SSH tunnels. The name is what a DNS rebinding page cannot forge.
const isOwnHost = ({ headers }: IncomingMessage): boolean => LOOPBACK_HOST.test(headers.host ?? '')

function isAdmitted(request: IncomingMessage, token: string): boolean {
  const { origin, host } = request.headers
  const given = /[?&]token=([0-9a-f]+)/.exec(request.url ?? '')?.[1] ?? ''
  const hasToken = given.length === token.length && timingSafeEqual(Buffer.from(given), Buffer.from(token))
  return hasToken && isOwnHost(request) && (origin === undefined || origin === `http://${host}`)
}

function converse(socket: WebSocket, transport: Transport): void {
  const send = (message: ServerMessage): void => {
    if (socket.bufferedAmount > MOST_UNSENT_BYTES) socket.close(TOO_SLOW)
    else socket.send(JSON.stringify(message))
  }
  socket.on(
    'close',
    transport.listen((event) => send({ event })),
  )
  // `ws` closes the socket itself after an error, such as a message that is too large.
  socket.on('error', () => undefined)
  socket.on('message', (data: Buffer) => {
    try {
      const { id, name, input } = Request.parse(JSON.parse(data.toString()))
      void transport.send(name, input).then((reply) => send({ id, reply }))
    } catch {
      socket.close(MALFORMED, 'Expected JSON with an id, a name and an input')
    }
  })
}
