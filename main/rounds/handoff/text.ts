// What an agent or a person wrote, made fit to stand in a file that ships.
import { oneLine, printable } from '../../../contract/words'
import { plainLines } from '../../privacy/plain-lines'
import { codeSpan } from '../../store/fences'

/** Takes secrets and a machine's paths out. */
export type Hider = (text: string) => string

export interface Pen {
  /** For the middle of a line. It opens no tag, comment, link or image. */
  line(text: string, mostChars?: number): string
  /** A command, which a backslash would spoil. */
  code(text: string): string
  /** All of a text, indented, so that no line of it is a heading, a box or a marker. */
  block(text: string): string
}

export const commandLine = (command: string): string => printable(command.trim().replace(/\r\n?|\n/g, ' ⏎ '))

export function penFor(hide: Hider): Pen {
  // Secrets go before the text is cut, since half of one would not be recognised.
  const clean = (text: string): string => hide(plainLines(text)).replaceAll('<!--', '<! --')
  return {
    line: (text, mostChars) => oneLine(clean(text), mostChars).replace(/[\\<`]|\](?=[([])/g, '\\$&'),
    code: (text) => codeSpan(commandLine(clean(text))),
    block: (text) =>
      clean(text)
        .trim()
        .split('\n')
        .map((line) => `    ${line}`.trimEnd())
        .join('\n'),
  }
}

/** One line of at most so many bytes, cut between two characters. */
export function withinBytes(text: string, mostBytes: number): string {
  const line = oneLine(text)
  if (Buffer.byteLength(line) <= mostBytes) return line
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(Math.max(mostBytes - Buffer.byteLength('…'), 0)))
  return `${line.slice(0, read)}…`
}
