import { stripVTControlCharacters } from 'node:util'
import { printable } from '../../contract/words'

/** With LF line ends, and no colour or control character. One of those inside a secret would keep it from being found. */
export const plainLines = (text: string): string =>
  printable(stripVTControlCharacters(text).replace(/\r\n?|[\u2028\u2029]/g, '\n'))
