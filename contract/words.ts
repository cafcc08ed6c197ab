export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`

/** Names the first few of a list that can be long. */
export function listSome(items: readonly string[], most = 5): string {
  const rest = items.length - most
  return items.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}

export function oneLine(text: string, mostChars = Infinity): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
  return line.length > mostChars ? `${line.slice(0, mostChars - 1).replace(/\p{Cs}$/u, '')}…` : line
}

/** Drops the control characters with which text could drive a terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '')
