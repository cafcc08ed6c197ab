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
