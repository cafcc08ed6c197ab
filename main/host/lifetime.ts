import { rmSync } from 'node:fs'
import { announceAddress } from '../store/address'
import { keepHeapSmall } from '../system/small-heap'
import { startServer } from '../web/server'
import { Host } from './host'
import { prepareRunner } from './runners'

const WAIT_FOR_OWNER_MS = 30_000

export async function serveUntilIdle(addressFile: string): Promise<void> {
  const leaveIfIdle = (): void => {
    if (!host.isEmpty || server.clients() > 0) return
    rmSync(addressFile, { force: true })
    process.exit(0)
  }
  const afterProgram = (): void => {
    leaveIfIdle()
    prepareRunner()
  }
  // Later, so that an owner who is waiting hears of the end first.
  const host = new Host(() => setImmediate(afterProgram))
  const server = await startServer(host, { port: 0, servesPages: false, onClientLeft: leaveIfIdle })
  announceAddress(addressFile, server.socketUrl)
  setTimeout(leaveIfIdle, WAIT_FOR_OWNER_MS)
  // One program's trouble must not cost every other worker its terminal. Nobody reads this process's output.
  process.on('uncaughtException', () => undefined)
  process.on('SIGTERM', () => void host.calls.stop({}).then(() => process.exit(0)))
  setImmediate(prepareRunner)
  keepHeapSmall()
}
