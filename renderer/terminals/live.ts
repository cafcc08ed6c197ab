import type { Terminal } from '@xterm/xterm'
import { followTerminal } from '../../contract/follow-terminal'
import { engine } from '../engine/transport'

const HIDDEN_POLL_MS = 100
const RETRY_MS = 1000

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))

/** Joins a terminal to a work's screen in the terminal host. Returns the way to part them. */
export function joinWork(terminal: Terminal, work: string): () => void {
  let isClosed = false
  let hasOutput = false
  const isHidden = (): boolean => document.hidden || terminal.element?.checkVisibility() === false
  // A pane too small for the engine's limits keeps the last size that fitted.
  const resize = (): Promise<unknown> =>
    engine.send('terminal.resize', { work, columns: terminal.cols, rows: terminal.rows })
  terminal.onResize(() => void resize())
  terminal.onData((data) => void engine.send('terminal.type', { work, data }))

  async function draw(data: string): Promise<void> {
    // There may have been no host yet to hear the first size.
    if (data && !hasOutput) void resize()
    hasOutput ||= data !== ''
    await new Promise<void>((resolve) => terminal.write(data, resolve))
    // A pane that nobody can see reads nothing. When it shows again, it gets the screen as it is by then.
    if (!isHidden()) return
    while (!isClosed && isHidden()) await sleep(HIDDEN_POLL_MS)
    // Another viewer may have given the screen its own size meanwhile.
    if (!isClosed) await resize()
  }
  void resize().then(() =>
    followTerminal(engine, work, { draw, pause: () => sleep(RETRY_MS), isClosed: () => isClosed }),
  )
  return () => (isClosed = true)
}
