// A log, as text. Lines are only ever added, so whatever a log holds stays as it is.
export interface LogEntry {
  date: string
  /** Its line, and any lines that continue it. */
  lines: string[]
  name: string
  /** The change's id, or empty. */
  id: string
}

export interface Day {
  date: string
  /** From its heading on. */
  lines: string[]
}

export interface Log {
  head: string[]
  days: Day[]
}

const DAY = /^##\s+(\d{4}-\d\d-\d\d)\b/
const ENTRY = /^[-*+]\s+(?:\*\*\w+\*\*\s+)?\[([^\]]*)\]\(/

export function parseLog(lines: string[]): Log {
  const log: Log = { head: [], days: [] }
  for (const line of lines) {
    const date = DAY.exec(line)?.[1]
    if (date) log.days.push({ date, lines: [] })
    ;(log.days.at(-1)?.lines ?? log.head).push(line)
  }
  return log
}

export const logLines = ({ head, days }: Log): string[] => [...head, ...days.flatMap(({ lines }) => lines)]

/** A day in pieces: entries, and the other lines one by one. */
export function piecesOf({ date, lines }: Day): (LogEntry | string)[] {
  const pieces: (LogEntry | string)[] = []
  for (const line of lines) {
    const name = ENTRY.exec(line)?.[1]
    const last = pieces.at(-1)
    if (typeof last === 'object' && /^\s+\S/.test(line)) last.lines.push(line)
    else pieces.push(name === undefined ? line : { date, lines: [line], name, id: '' })
  }
  return pieces.map((piece) =>
    typeof piece === 'string' ? piece : { ...piece, id: /\(([a-z\d]{4})\)$/i.exec(wordsOf(piece))?.[1] ?? '' },
  )
}

const wordsOf = ({ lines }: LogEntry): string => lines.map((line) => line.trim()).join(' ')

export const entriesOf = ({ days }: Log): LogEntry[] =>
  days.flatMap(piecesOf).filter((piece) => typeof piece !== 'string')

const orderOf = ({ name, id }: LogEntry): string => `${name}\0${id}`
const identityOf = (entry: LogEntry): string => `${entry.date} ${wordsOf(entry).slice(1).trim()}`

/** Days go newest first, and a day's entries by name and then id. An exact duplicate is dropped. */
export function withEntries(log: Log, entries: LogEntry[]): Log {
  const known = new Set(entriesOf(log).map(identityOf))
  const added = new Map<string, LogEntry[]>()
  for (const entry of entries) {
    if (known.has(identityOf(entry))) continue
    known.add(identityOf(entry))
    if (!added.get(entry.date)?.push(entry)) added.set(entry.date, [entry])
  }

  const head = [...log.head]
  const days = log.days.map(({ date, lines }) => ({ date, lines: [...lines] }))
  for (const [date, ofDay] of added) {
    const next = days.findIndex((day) => day.date <= date)
    const place = next < 0 ? days.length : next
    const existing = days.find((day) => day.date === date)
    const lines = dayWith(existing ?? { date, lines: [`## ${date}`, ''] }, ofDay)
    if (existing) existing.lines = lines
    else {
      const above = days[place - 1]?.lines ?? head
      if (above.at(-1)?.trim()) above.push('')
      days.splice(place, 0, { date, lines })
    }
  }
  return { head, days }
}

function dayWith(day: Day, entries: LogEntry[]): string[] {
  // Last first, so that the next one to go in is at the end.
  const waiting = [...entries].sort((a, b) => +(orderOf(a) > orderOf(b)) - +(orderOf(a) < orderOf(b))).reverse()
  const takeBefore = (limit?: LogEntry): string[] => {
    const taken: string[][] = []
    for (let next = waiting.at(-1); next && (!limit || orderOf(next) < orderOf(limit)); next = waiting.at(-1))
      taken.push(waiting.pop()?.lines ?? [])
    return taken.flat()
  }
  const pieces = piecesOf(day)
  const last = Math.max(
    pieces.findLastIndex((piece) => typeof piece !== 'string'),
    0,
  )
  return pieces.flatMap((piece, index) => [
    ...(typeof piece === 'string' ? [piece] : [...takeBefore(piece), ...piece.lines]),
    ...(index === last ? takeBefore() : []),
  ])
}
