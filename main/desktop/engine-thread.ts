import { app, dialog, powerSaveBlocker, session } from 'electron'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { MessageChannel, SHARE_ENV, Worker } from 'node:worker_threads'
import type { BirpcReturn } from 'birpc'
import { builtProgram, cleanEndFile } from '../store/home'
import { type AppCalls, type SessionCalls, speak, type ThreadCalls, type WorkspaceCalls } from './thread-calls'

const TEARDOWN_MS = 2000

/**
 * The engines run on a thread of their own. They load while Electron starts, and a flushed write or a scan of thousands
 * of changes holds up no window.
 */
export class EngineThread {
  readonly calls: BirpcReturn<ThreadCalls, AppCalls>
  private readonly worker: Worker

  constructor(codeCache: string) {
    const { port1, port2: port } = new MessageChannel()
    this.worker = new Worker(builtProgram('engines'), {
      env: SHARE_ENV,
      workerData: { port, codeCache },
      transferList: [port],
    })
    this.worker.on('error', (error) => {
      const advice = 'Nothing is lost. Workers go on, and starting Slipway again rejoins them.'
      dialog.showErrorBox('Slipway has to close', `${error.message}\n\n${advice}`)
      app.exit(1)
    })
    this.calls = speak<ThreadCalls, AppCalls>(port1, {
      blockSleep: () => powerSaveBlocker.start('prevent-app-suspension'),
      allowSleep: (blocker) => void powerSaveBlocker.stop(blocker),
    })
  }

  newSession(workspace: WorkspaceCalls): BirpcReturn<SessionCalls, WorkspaceCalls> {
    const { port1, port2 } = new MessageChannel()
    this.worker.postMessage(port2, [port2])
    return speak<SessionCalls, WorkspaceCalls>(port1, workspace)
  }

  /**
   * In Electron 25, a thread that ends soon after a request can spin for ever in Node's own teardown, and an orderly
   * exit waits for every thread. Its work is saved by then, so the app closes as usual and is then cut short.
   */
  async end(): Promise<void> {
    const exited = once(this.worker, 'exit').then(() => true)
    const stuck = once(this.worker, 'message').then(() => sleep(TEARDOWN_MS, false))
    await this.calls.end.asEvent()
    if (await Promise.race([exited, stuck])) return
    session.defaultSession.flushStorageData()
    app.once('quit', cutShort)
  }
}

function cutShort(): void {
  try {
    writeFileSync(cleanEndFile(process.env), String(process.pid))
  } finally {
    process.kill(process.pid, 'SIGKILL')
  }
}
