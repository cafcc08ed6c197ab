interface Parser {
  registerCsiHandler(id: { final: string }, handle: (params: (number | number[])[]) => boolean): unknown
}

// Scroll, insert, delete, repeat and tab: xterm does each of these one step at a time, up to two billion times.
const REPEATING = 'STLMbIZ'
const MOST_REPEATS = 1000

/** Makes a terminal ignore the few bytes with which a program could keep it busy for minutes. */
export function refuseEndlessRepeats(parser: Parser): void {
  for (const final of REPEATING) parser.registerCsiHandler({ final }, ([times]) => Number(times) > MOST_REPEATS)
}

const ESCAPE = '\x1b'
// A terminal carries out other control characters in the middle of a sequence, and goes on with it.
const BEGUN = `${ESCAPE}[\\0-\\x17\\x19\\x1c-\\x1f\\x7f]*`
const OPENS_STRING = `(?:${BEGUN}[\\]PX^_k]|[\\x90\\x98\\x9d-\\x9f])`
const WHOLE_STRING = new RegExp(
  `${OPENS_STRING}[^\\x07\\x18\\x1a${ESCAPE}\\x9c]*(?:[\\x07\\x18\\x1a\\x9c]|(?=${ESCAPE})|($))`,
  'g',
)
const UNFINISHED = new RegExp(`${BEGUN}$`)
// It does nothing, and keeps what stood on either side of a string from joining into a new one.
const STRING_END = `${ESCAPE}\\`

/**
 * For output that is passed on, piece by piece, to a person's own terminal. Drawing gets through. The control strings
 * that set the clipboard or the title, or send a file, do not.
 */
export function controlStringFilter(): (piece: string) => string {
  let held = ''
  return (piece) => {
    const data = held + piece
    held = ''
    const drawing = data.replace(WHOLE_STRING, (_string, cutShort: string | undefined) => {
      if (cutShort !== undefined) held = `${ESCAPE}]`
      return STRING_END
    })
    if (UNFINISHED.test(drawing)) held = ESCAPE
    return drawing.replace(UNFINISHED, '')
  }
}
