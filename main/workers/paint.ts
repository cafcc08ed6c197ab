import { printable } from '../../contract/words'

const painter =
  (code: number) =>
  (text: string): string =>
    `\x1b[${code}m${printable(text)}\x1b[0m`

/** Colours for panes. Whatever passes through one stays text, whoever wrote it. */
export const paint = {
  plain: painter(0),
  bold: painter(1),
  red: painter(31),
  green: painter(32),
  yellow: painter(33),
  blue: painter(34),
  dim: painter(90),
}
