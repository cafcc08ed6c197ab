/** The marks of the code fence that is open after this line, given those of the one that was open before it. */
export function fenceAfter(line: string, open: string | null): string | null {
  // Backticks with more of them further on are a code span.
  const marks = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1] ?? null
  if (open === null) return marks
  return marks === line.trim() && marks.startsWith(open) ? null : open
}
