import type { Shaped } from './shape'
import { narrateOutput, narrateTool, type StreamFormat, type ToolTable } from './stream'

const EVENT = {
  type: 'string',
  session_id: 'string',
  role: 'string',
  content: 'string',
  tool_name: 'string',
  tool_id: 'string',
  parameters: 'record',
  status: 'string',
  output: 'string',
  error: { type: 'string', message: 'string' },
  stats: { total_tokens: 'number', cached: 'number' },
} as const
export type GeminiEvent = Shaped<typeof EVENT>

const TOOLS: ToolTable = {
  read_file: ['Read', 'file_path'],
  write_file: ['Write', 'file_path'],
  replace: ['Edit', 'file_path'],
  run_shell_command: ['Run', 'command'],
  grep_search: ['Grep', 'pattern'],
  glob: ['Find', 'pattern'],
  list_directory: ['Find', 'dir_path'],
}

export const geminiStream: StreamFormat<GeminiEvent> = {
  shape: EVENT,
  refusesLogin: ({ type, error }) =>
    type === 'result' && /API key (not valid|expired)|UNAUTHENTICATED/.test(error?.message ?? ''),
  // Its words come in fragments, with the answer among them, so only its actions are told.
  narrate({ type, tool_name = 'Tool', tool_id, parameters = {}, output, error }, cwd) {
    if (type === 'tool_use') return [narrateTool(TOOLS, tool_name, parameters, cwd)]
    if (error) return narrateOutput(error.message, true)
    return tool_id?.startsWith('run_shell_command') ? narrateOutput(output) : []
  },
}
