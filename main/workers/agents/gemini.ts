import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { writeText } from '../../store/files'
import { type GeminiEvent, geminiStream } from '../streams/gemini'
import { eventsIn } from '../streams/stream'
import { type Adapter, answerInMessage, homeOf, jsonIn, option, type Reading } from './adapter'
import type { Turn } from './agent'
import { resetTimeIn } from './reset-time'

const NO_KEY_EXIT_CODE = 41
// It exits with the HTTP status, modulo 256.
const BUSY_EXIT_CODES = [429, 500, 502, 503, 504].map((status) => status % 256)
const WRITER = ['--approval-mode', 'yolo']

// Its plan mode is not read-only: a headless model can approve its own plan, and then run anything.
const READ_ONLY_POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900

[[rule]]
toolName = ["read_file", "grep_search", "glob", "list_directory"]
decision = "allow"
priority = 901
`

export const geminiHome = (env: NodeJS.ProcessEnv): string => join(env.GEMINI_CLI_HOME ?? homeOf(env), '.gemini')

const common = ({ folder, alsoReads = [], model, resume }: Turn): string[] => [
  ...[folder, ...alsoReads].flatMap((each) => option('--include-directories', each)),
  ...option('-m', model),
  ...option('--resume', resume?.id),
]

export const gemini: Adapter = {
  provider: 'gemini',
  label: 'Gemini CLI',
  howToLogIn: 'Run "gemini" in a terminal and log in, or set GEMINI_API_KEY.',
  readsBy: 'copy',
  statePaths: (env) => [geminiHome(env)],
  howToAnswer: (schemaFile) =>
    'Your file tools refuse build files such as package.json, and files that git ignores; ' +
    `use the shell for those, if you have it. ${answerInMessage(schemaFile)}`,

  headless(turn) {
    const policy = join(turn.folder, 'read-only.toml')
    if (turn.access === 'read') writeText(policy, READ_ONLY_POLICY)
    const access = turn.access === 'read' ? ['-e', 'none', '--policy', policy] : WRITER
    // Unlike `--skip-trust`, this variable would turn on the folder's hooks and MCP servers.
    const env = turn.access === 'read' ? { GEMINI_CLI_TRUST_WORKSPACE: undefined } : undefined
    return { args: ['-o', 'stream-json', '--skip-trust', ...access, ...common(turn)], env }
  },

  // With `--resume`, it sends the prompt before the old conversation has loaded, and then forgets the prompt.
  startsAfreshInPane: true,
  interactive(turn, firstPrompt) {
    // On its own screen, it would otherwise ask the person to trust the folder of every job.
    const trusted = join(turn.folder, 'trusted-folders.json')
    writeText(trusted, JSON.stringify({ [turn.folder]: 'TRUST_FOLDER' }))
    return {
      args: ['--skip-trust', ...WRITER, ...common(turn), ...option('-i', firstPrompt)],
      env: { GEMINI_CLI_TRUSTED_FOLDERS_PATH: trusted },
    }
  },

  read(stream, { exitCode }) {
    const events = eventsIn(geminiStream, stream)
    const result = events.findLast(({ type }) => type === 'result')
    const closing = events.slice(events.findLastIndex(({ type }) => type === 'tool_result') + 1)
    const { total_tokens = 0, cached = 0 } = result?.stats ?? {}
    return {
      id: events.find(({ session_id }) => session_id)?.session_id,
      succeeded: result?.status === 'success',
      answer: jsonIn(closing.map(({ role, content }) => (role === 'assistant' ? content : '')).join('')),
      failure: failureIn(result, exitCode),
      thisRun: { tokens: total_tokens - cached },
      reachedModel: events.length > 0,
    }
  },

  isLoggedIn(_ask, env) {
    const hasKey = Boolean(env.GEMINI_API_KEY ?? env.GOOGLE_API_KEY)
    // A login can also be in the system's keychain, which only the CLI can read.
    return hasKey || existsSync(join(geminiHome(env), 'oauth_creds.json')) || null
  },
}

function failureIn(result: GeminiEvent | undefined, exitCode: number): Reading['failure'] {
  if (result ? geminiStream.refusesLogin(result) : exitCode === NO_KEY_EXIT_CODE) return { kind: 'login' }
  const said = result?.error?.message
  if (said === undefined) return undefined
  if (/exhausted your .*(quota|capacity)/i.test(said)) return { kind: 'limit', said, resetsAt: resetTimeIn(said) }
  const isBusy = BUSY_EXIT_CODES.includes(exitCode) || /overloaded|rate limit|try again later|unavailable/i.test(said)
  return { kind: isBusy ? 'overload' : 'crash', said }
}
