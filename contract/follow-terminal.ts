import { call, type Transport } from './transport'
import type { TerminalPiece } from './workers'

export interface Viewer {
  /** Resolves once the data is drawn, which is what paces the reading. */
  draw(data: string): Promise<void>
  /** Resolves when it is worth asking again, after a failure. */
  pause(): Promise<void>
  isClosed(): boolean
}

const RESET = '\x1bc'

/** Keeps a viewer up to date with a work's terminal. */
export async function followTerminal(transport: Pick<Transport, 'send'>, work: string, viewer: Viewer): Promise<void> {
  let cursor: string | null = null
  let lacksScrollback = false
  while (!viewer.isClosed()) {
    try {
      const piece: TerminalPiece = await call(transport, 'terminal.read', { work, cursor, lacksScrollback })
      if (viewer.isClosed()) return
      cursor = piece.cursor
      if (piece.kind !== 'output') lacksScrollback = piece.kind === 'frame'
      await viewer.draw(piece.kind === 'output' ? piece.data : RESET + piece.data)
    } catch {
      await viewer.pause()
    }
  }
}
