// Claude Code's `stream-json` events. The runner loads this for every job, so it does without zod.
import { isAbsolute, relative } from 'node:path'
import { oneLine } from '../../../contract/words'
import { paint } from '../paint'

interface Block {
  type?: string
  text?: string
  name?: string
  input?: Record<string, unknown>
  content?: unknown
  is_error?: boolean
}

export interface ClaudeEvent {
  type?: string
  subtype?: string
  session_id?: string
  message?: { content?: Block[] | string }
  tool_use_result?: { stdout?: unknown }
  error_status?: number
  is_error?: boolean
  result?: string
  errors?: string[]
  structured_output?: unknown
  total_cost_usd?: number
  api_error?: string
  api_error_status?: number
}

export interface Narration {
  text: string
  /** A few words for the card. */
  activity?: string
}

const LINE_CHARS = 160
const OUTPUT_LINES = 4
const VERB_WIDTH = 6

const TOOLS: Record<string, [verb: string, doing: string, subject: string]> = {
  Read: ['Read', 'Reading', 'file_path'],
  Write: ['Write', 'Writing', 'file_path'],
  Edit: ['Edit', 'Editing', 'file_path'],
  Bash: ['Run', 'Running', 'command'],
  Grep: ['Grep', 'Searching for', 'pattern'],
  Glob: ['Find', 'Looking for', 'pattern'],
  WebFetch: ['Fetch', 'Fetching', 'url'],
  Task: ['Task', 'Delegating', 'description'],
}

export function parseEvent(line: string): ClaudeEvent | null {
  try {
    return JSON.parse(line) as ClaudeEvent | null
  } catch {
    return null
  }
}

export const refusesLogin = (event: ClaudeEvent): boolean =>
  event.error_status === 401 || event.api_error_status === 401 || event.api_error === 'no_credential'

export function narrate(event: ClaudeEvent, cwd: string): Narration[] {
  if (event.subtype === 'api_retry') {
    const answer = event.error_status ? `answered ${event.error_status}` : 'did not answer'
    return [{ text: paint.yellow(`The model's server ${answer}.`), activity: 'Waiting for the model' }]
  }
  const blocks = Array.isArray(event.message?.content) ? event.message.content : []
  return blocks.flatMap((block) => {
    if (block.type === 'tool_use') return narrateTool(block, cwd)
    if (block.type === 'tool_result') return narrateResult(block, event.tool_use_result?.stdout)
    return event.type === 'assistant' && block.text ? [{ text: paint.dim(block.text.trim()) }] : []
  })
}

function narrateTool({ name = 'Tool', input = {} }: Block, cwd: string): Narration[] {
  if (name === 'StructuredOutput') return []
  const [verb, doing, key] = TOOLS[name] ?? [name, `Using ${name}`, 'description']
  const value = typeof input[key] === 'string' ? input[key] : ''
  const subject = oneLine(key === 'file_path' ? shortPath(value, cwd) : value, LINE_CHARS)
  const lines = (text: unknown): number => (typeof text === 'string' && text ? text.trimEnd().split('\n').length : 0)
  const size =
    name === 'Edit' ? ` ${paint.green(`+${lines(input.new_string)}`)} ${paint.red(`-${lines(input.old_string)}`)}` : ''
  return [{ text: `${paint.blue(`${verb} `.padEnd(VERB_WIDTH))}${subject}${size}`, activity: `${doing} ${subject}` }]
}

function narrateResult({ is_error, content }: Block, stdout: unknown): Narration[] {
  const output = is_error ? content : stdout
  if (typeof output !== 'string') return []
  const lines = output.split('\n').filter((line) => line.trim())
  const colour = is_error ? paint.red : paint.dim
  return lines
    .slice(-OUTPUT_LINES)
    .map((line) => ({ text: ' '.repeat(VERB_WIDTH) + colour(oneLine(line, LINE_CHARS)) }))
}

function shortPath(path: string, cwd: string): string {
  const inside = isAbsolute(path) ? relative(cwd, path) : path
  return inside.startsWith('..') ? `…/${path.split(/[\\/]/).at(-1)}` : inside
}
