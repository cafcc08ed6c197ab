import { mkdirSync, rmSync } from 'node:fs'
import { lock } from 'proper-lockfile'
import WebSocket from 'ws'
import { type SocketTransport, speakOver } from '../../contract/socket'
import type { Transport } from '../../contract/transport'
import type { Repository } from '../git/repository'
import { RecordFile } from '../store/record-file'
import { startServer } from '../web/server'
import { Engine } from './engine'
import { livingOwner } from './owner-record'

const HANDSHAKE_MS = 10_000

/** The way to a repository's engine, which is in this process or in another. */
export interface Link extends Transport {
  /** Null when another process is the owner. */
  engine: Engine | null
  /** Resolves if the other process goes away. */
  lost: Promise<unknown>
  /** An owner first waits for all of its work, other processes' included. */
  close(): Promise<void>
}

/** Talks to the repository's owner, or becomes the owner if there is none alive. */
export async function linkTo(repository: Repository, isDemo: boolean): Promise<Link> {
  const { store } = repository.places
  mkdirSync(store, { recursive: true })
  // Held only while deciding. Ownership itself needs no heartbeat, so a machine that sleeps does not lose it.
  const unlock = await lock(repository.places.owner, {
    realpath: false,
    stale: 15_000,
    retries: { retries: 200, minTimeout: 20, maxTimeout: 200 },
    onCompromised: () => undefined,
  })
  try {
    return (await joinOwner(repository)) ?? (await becomeOwner(repository, isDemo))
  } finally {
    await unlock()
  }
}

async function joinOwner(repository: Repository): Promise<Link | null> {
  const owner = livingOwner(repository)
  if (!owner) return null
  const socket = new WebSocket(owner.socketUrl, { handshakeTimeout: HANDSHAKE_MS })
  let isSilent = false
  socket.on('error', ({ message }) => (isSilent = message.includes('timed out')))
  const transport: SocketTransport | null = await speakOver(socket)
  if (isSilent)
    throw new Error(
      `Another Slipway (process ${owner.pid}) owns this repository, and does not answer. Resume it or end it, then try again.`,
    )
  // A refusal means that the process id now belongs to some other program.
  if (!transport) return null
  return { ...transport, engine: null, lost: transport.closed, close: () => Promise.resolve(socket.close()) }
}

async function becomeOwner(repository: Repository, isDemo: boolean): Promise<Link> {
  const engine = new Engine(repository, isDemo)
  const server = await startServer(engine, { port: 0, servesPages: false })
  RecordFile.create(repository.places.owner, { version: 1, pid: process.pid, socketUrl: server.socketUrl })
  return {
    engine,
    send: (name, input) => engine.send(name, input),
    listen: engine.listen,
    lost: new Promise(() => undefined),
    async close() {
      while (!engine.isIdle) await engine.settle()
      // No wait between the last look and these, or a call could begin that nobody would see through.
      rmSync(repository.places.owner, { force: true })
      await Promise.all([server.handOver(), engine.close()])
    },
  }
}
