import { join } from 'node:path'
import { readText, writeText } from '../store/files'

export const HISTORY_FILE = '.history.jsonl'

export interface HistoryLine {
  event: 'stage-transition' | 'review' | 'confidence' | 'command'
  [member: string]: string | number | undefined
}

/** RFC 3339 in whole seconds, as fab-kit writes times. */
export const timestamp = (): string => new Date().toISOString().replace(/\.\d+Z$/, 'Z')

export function appendHistory(folder: string, lines: HistoryLine[]): void {
  if (lines.length === 0) return
  const path = join(folder, HISTORY_FILE)
  const earlier = readText(path) ?? ''
  const added = lines.map((line) => {
    const stamped = { ...line, ts: timestamp() }
    return `${JSON.stringify(stamped, Object.keys(stamped).sort())}\n`
  })
  const separator = earlier === '' || earlier.endsWith('\n') ? '' : '\n'
  writeText(path, earlier + separator + added.join(''))
}
