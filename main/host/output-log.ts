import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { inMegabytes, LIMITS } from '../../contract/limits'
import { printable } from '../../contract/words'
import { appendThroughNoLink } from '../store/links'
import { RUNNER_OSC } from '../workers/host/runner-protocol'

const TAIL_CHARS = 16_000
const FLUSH_CHARS = 256_000
const RUNNER_MESSAGES = new RegExp(`\x1b\\]${RUNNER_OSC};[^\x07]*\x07`, 'g')
const CUT_OFF = `\r\n[The log ends here, at its limit of ${inMegabytes(LIMITS.logBytes)}. The job printed more.]\r\n`

export const transcriptOf = (jobFolder: string): string => join(jobFolder, 'output.log')

/** What a program printed: the start of it on disk, and the end of it in memory. */
export class OutputLog {
  private unwritten = ''
  private written = ''
  private bytes = 0

  constructor(private readonly folder: string) {}

  add(data: string): void {
    this.unwritten += data
    if (this.unwritten.length > FLUSH_CHARS) this.flush()
  }

  flush(): void {
    const data = this.unwritten
    this.unwritten = ''
    this.written = data.length > TAIL_CHARS ? data : (this.written + data).slice(-TAIL_CHARS)
    if (data === '' || this.bytes > LIMITS.logBytes) return
    const bytes = Buffer.from(data.replace(RUNNER_MESSAGES, ''))
    const room = LIMITS.logBytes - this.bytes
    this.bytes += bytes.length
    try {
      appendThroughNoLink(transcriptOf(this.folder), bytes.subarray(0, room))
      if (bytes.length > room) appendThroughNoLink(transcriptOf(this.folder), CUT_OFF)
    } catch {
      // The log is a convenience. Losing it must not take down every worker.
      this.bytes = Infinity
    }
  }

  tail(): string {
    this.flush()
    return printable(stripVTControlCharacters(this.written.slice(-TAIL_CHARS).replace(RUNNER_MESSAGES, ''))).trim()
  }
}
