// Starting a runner takes as long as starting Node. One job or command soon follows another, so one is started ahead.
import { type IPty, spawn } from 'node-pty'
import { builtProgram } from '../store/places'
import { type LateStart, STANDING_BY } from '../workers/host/runner-protocol'
import { writeToPty } from './pty-input'

const TERM = 'xterm-256color'
const SPARE_KEPT_MS = 5000

interface Size {
  cols: number
  rows: number
}

let spare: { pty: IPty; isReady: boolean; release(): void } | null = null

const spawnRunner = (args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } & Partial<Size>): IPty =>
  spawn(process.execPath, [builtProgram('runner'), ...args], {
    ...options,
    name: TERM,
    env: { ...options.env, ELECTRON_RUN_AS_NODE: '1' },
  })

/** Windows turns what is written to a terminal into key presses, and so has none. */
export function prepareRunner(): void {
  if (spare || process.platform === 'win32') return
  const pty = spawnRunner([], {})
  const timer = setTimeout(() => {
    own.release()
    pty.kill()
  }, SPARE_KEPT_MS)
  const listeners = [pty.onData((data) => (own.isReady = data === STANDING_BY)), pty.onExit(() => own.release())]
  const own = {
    pty,
    isReady: false,
    release() {
      clearTimeout(timer)
      for (const listener of listeners) listener.dispose()
      spare = null
    },
  }
  spare = own
}

/** A program that reads the terminal gets one that nothing else has read. Node takes its options only as it starts. */
export function startRunner({ orderFile, cwd, env }: LateStart, { cols, rows }: Size, isInteractive = false): IPty {
  // Beside the program, a core is more often free than after it, when git looks at every file.
  setImmediate(prepareRunner)
  if (isInteractive || env.NODE_OPTIONS || !spare?.isReady) return spawnRunner([orderFile], { cwd, env, cols, rows })
  const { pty } = spare
  spare.release()
  pty.resize(cols, rows)
  // Through the terminal, since the environment may hold keys that no file should.
  writeToPty(pty, `${JSON.stringify({ orderFile, cwd, env: { ...env, TERM, PWD: cwd } } satisfies LateStart)}\n`)
  return pty
}
