import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import which from 'which'
import { readText } from '../../store/files'
import { type Agent, crashMessage, type ModelChoice, type Turn, type TurnResult } from './agent'
import { type ClaudeEvent, parseEvent, refusesLogin } from './claude-events'
import type { Ending } from '../terminal'

export const CLAUDE_LABEL = 'Claude Code'
export const HOW_TO_LOG_IN = 'Run "claude" in a terminal, and log in with /login.'

// Never `--bare`, and never another config folder: either would lose a subscription login.
const HEADLESS = ['-p', '--output-format', 'stream-json', '--verbose']
const WRITER = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash', '--permission-prompts', 'none']
const READER = [
  '--restricted',
  '--safe-mode',
  '--strict-mcp-config',
  '--tools',
  'Read,Grep,Glob',
  '--permission-mode',
  'dontAsk',
]

export function findClaude(env: NodeJS.ProcessEnv): string {
  const path = env.PATH ?? env.Path ?? ''
  const found = path && which.sync('claude', { path, nothrow: true })
  if (found) return found
  throw new Error(
    'No agent is installed: "claude" is not on PATH. Install Claude Code, or name a command of your own under ' +
      `"providers" in fab/project/config.yaml. "slipway demo" works without one.\nLooked in: ${path}`,
  )
}

export function claudeAgent(choice: ModelChoice, env: NodeJS.ProcessEnv): Agent {
  const executable = findClaude(env)
  return {
    provider: 'claude',
    label: CLAUDE_LABEL,
    confinesReaders: true,
    howToAnswer: () => 'Hand in your answer with the StructuredOutput tool.',
    program: (turn) => ({
      command: executable,
      args: claudeArguments(turn, choice, env),
      stdinFile: turn.promptFile,
      eventsFile: eventsFileOf(turn),
      env: turn.access === 'read' ? { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' } : undefined,
    }),
    read: (turn, ending) => readOutcome(readText(eventsFileOf(turn), Infinity) ?? '', ending, turn.resume !== null),
  }
}

const eventsFileOf = (turn: Turn): string => join(turn.folder, 'events.jsonl')

export function claudeArguments(turn: Turn, { model, effort }: ModelChoice, env: NodeJS.ProcessEnv): string[] {
  // `--restricted` drops the user's own settings too, and with them their gateway, key helper and default model.
  const userSettings = join(env.CLAUDE_CONFIG_DIR ?? join(env.HOME ?? homedir(), '.claude'), 'settings.json')
  const option = (flag: string, value: string | undefined): string[] => (value ? [flag, value] : [])
  return [
    ...HEADLESS,
    ...(turn.access === 'write' ? WRITER : READER),
    ...option('--settings', turn.access === 'read' && existsSync(userSettings) ? userSettings : undefined),
    ...option('--add-dir', turn.folder),
    ...option('--json-schema', JSON.stringify(turn.schema)),
    ...option('--model', model),
    ...option('--effort', effort),
    ...option('--resume', turn.resume?.id),
  ]
}

export function readOutcome(stream: string, ending: Ending, resumed: boolean): TurnResult {
  const events = stream.split('\n').flatMap((line) => parseEvent(line) ?? [])
  const result = events.findLast((event) => event.type === 'result')
  const id = result?.session_id
  const conversation = id ? { provider: 'claude', id, costUsd: result.total_cost_usd ?? 0 } : null
  const failed = (failure: string): TurnResult => ({ answer: null, failure, conversation })

  if (events.some(refusesLogin))
    return failed(`${CLAUDE_LABEL} is not logged in, or its key was refused. ${HOW_TO_LOG_IN}`)
  // A failed run still has the subtype `success`, so only `is_error` tells.
  if (result && !result.is_error && ending.exitCode === 0) {
    const answer = result.structured_output === undefined ? null : JSON.stringify(result.structured_output)
    return { answer, failure: null, conversation }
  }
  if (result?.subtype === 'error_max_structured_output_retries') return { answer: null, failure: null, conversation }

  const conversationLost =
    resumed && !events.some(({ type, subtype }) => type === 'assistant' || subtype === 'api_retry')
  return { ...failed(result?.is_error ? explain(result) : crashMessage(CLAUDE_LABEL, ending)), conversationLost }
}

function explain(result: ClaudeEvent): string {
  const said = result.result ?? result.errors?.join(' ') ?? result.subtype
  if (result.api_error === 'usage_limit_reached') return `${CLAUDE_LABEL} has reached its usage limit: ${said}`
  const busy = result.api_error_status === 429 || result.api_error_status === 529
  return busy
    ? `The model is too busy to answer. Give it a few minutes. It said: ${said}`
    : `${CLAUDE_LABEL} failed: ${said}`
}
