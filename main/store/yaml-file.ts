import { type Document, isMap, isScalar, LineCounter, visit } from 'yaml'
import { z } from 'zod'
import { messageOf } from '../../contract/errors'
import { readText } from './files'
import { documentIn } from './yaml-document'

const NO_BREAK_SPACE = '\u00A0'
const NUMBER_CHARS = 100

export interface YamlFile<Data> {
  /** Keeps comments, key order and unknown keys, for writing back. */
  document: Document
  data: Data
}

// A file is read every time. Parsing it is what costs, at each step of a run and for each card of a large board.
const lastParsed = new Map<string, { text: string; data: unknown }>()
// Above the largest board. Paths that are gone, such as those of archived worktrees, must not pile up for ever.
const MOST_KEPT = 10_000
// A status is read after each write, and then once more for the next write.
let latest: { saved: string; schema: unknown; file: YamlFile<unknown> } | undefined

/** Null when there is no such file. One path always has one schema, and nobody changes the data. */
export function readYaml<Data>(path: string, schema: z.ZodType<Data>): Data | null {
  const text = readText(path)
  if (text === null) return null
  const last = lastParsed.get(path)
  const read = last?.text === text ? last : { text, data: parseOnce(path, text, schema).data }
  lastParsed.delete(path)
  lastParsed.set(path, read)
  if (lastParsed.size > MOST_KEPT) lastParsed.delete(lastParsed.keys().next().value ?? '')
  return read.data as Data
}

/** The caller may edit the document. */
export function parseYaml<Data>(path: string, saved: string, schema: z.ZodType<Data>): YamlFile<Data> {
  const { document, data } = parseOnce(path, saved, schema)
  const copy = document.clone()
  // The library's copy forgets a closing "...".
  if (copy.directives) copy.directives.docEnd = document.directives?.docEnd ?? false
  return { document: copy, data }
}

/** Spares the next reader of this very text its parsing. The caller must leave the document as it is. */
export function noteSaved(saved: string, document: Document, schema: z.ZodType): void {
  const { data } = schema.safeParse(document.toJS())
  if (data) latest = { saved, schema, file: { document, data } }
}

function parseOnce<Data>(path: string, saved: string, schema: z.ZodType<Data>): YamlFile<Data> {
  if (latest?.saved !== saved || latest.schema !== schema) latest = { saved, schema, file: parse(path, saved, schema) }
  return latest.file as YamlFile<Data>
}

function parse<Data>(path: string, saved: string, schema: z.ZodType<Data>): YamlFile<Data> {
  const text = saved.replace(/\r\n?/g, '\n')
  try {
    const lineCounter = new LineCounter()
    const document = documentIn(text, lineCounter)
    refuseAccidentalKeys(document, text, lineCounter)
    const [error] = document.errors
    if (error) {
      const { line, col } = lineCounter.linePos(error.pos[0])
      throw new Error(`${error.message} at line ${line}, column ${col}`)
    }
    if (document.contents && !isMap(document.contents))
      throw new Error('it must hold "key: value" lines, saved as UTF-8')
    return { document, data: schema.parse(document.toJS() ?? {}) }
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? describeIssues(cause).join('; ') : messageOf(cause)
    throw new Error(`${path} cannot be read: ${reason}. ${adviceFor(text)}`, { cause })
  }
}

/** These are valid YAML, and would silently mean something other than what was typed. */
function refuseAccidentalKeys(document: Document, text: string, lines: LineCounter): void {
  visit(document, {
    Pair(_index, { key, value }) {
      if (!isScalar(key) || !key.range) return
      const [start, end] = key.range
      const { line } = lines.linePos(start)
      if (key.type === 'PLAIN' && text[start] === NO_BREAK_SPACE) throw new Error(`line ${line} is wrongly indented`)
      if (value === null && typeof key.value === 'number') {
        const number = /(?<![\d,]),*(\d[\d,]*,\d+)$/.exec(
          text.slice(lines.lineStarts[line - 1], end).slice(-NUMBER_CHARS),
        )?.[1]
        if (number)
          throw new Error(`the comma in ${number} at line ${line} ends the value. Write numbers as 1000 or 2.5`)
      }
    },
  })
}

/** Text that was copied from a web page has no-break spaces, and nobody can see them. */
function adviceFor(text: string): string {
  const line = text.split('\n').findIndex((each) => each.includes(NO_BREAK_SPACE)) + 1
  const hint = line > 0 ? `Line ${line} has a no-break space, which does not count as a space. ` : ''
  return `${hint}Correct the file, then try again.`
}

export function describeIssues(error: z.ZodError): string[] {
  return error.issues.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
}
