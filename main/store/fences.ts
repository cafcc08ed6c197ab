/** The marks of the code fence that is open after this line, given those of the one that was open before it. */
export function fenceAfter(line: string, open: string | null): string | null {
  // Backticks with more of them further on are a code span.
  const marks = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1] ?? null
  if (open === null) return marks
  return marks === line.trim() && marks.startsWith(open) ? null : open
}

/** A run of backticks that is longer than any in the text. */
export const ticksAround = (text: string, fewest = 1): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest))

/** A code span that holds exactly this text. */
export function codeSpan(text: string): string {
  const ticks = ticksAround(text)
  return ticks.length > 1 || /^ | $/.test(text) ? `${ticks} ${text} ${ticks}` : ticks + text + ticks
}

/** A code block that no line of the text can end. */
export function fenced(text: string): string {
  const fence = ticksAround(text, 3)
  return `${fence}\n${text}\n${fence}`
}
