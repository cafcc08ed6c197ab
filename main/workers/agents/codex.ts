import { join } from 'node:path'
import { writeText } from '../../store/files'
import type { Told } from '../journals/journal'
import { type CodexEvent, codexStream, codexTokens } from '../streams/codex'
import { eventsIn } from '../streams/stream'
import { type Adapter, homeOf, jsonIn, option, type Reading } from './adapter'
import type { Turn } from './agent'
import { resetTimeIn } from './reset-time'

// Its sandbox forbids listening on loopback unless the network is allowed, which breaks many test suites.
const WRITER = ['-s', 'workspace-write', '-c', 'sandbox_workspace_write.network_access=true']
const READER = ['-s', 'read-only', '--ignore-rules']

export const codexHome = (env: NodeJS.ProcessEnv): string => env.CODEX_HOME ?? join(homeOf(env), '.codex')

const common = ({ model, effort }: Turn): string[] => [
  ...option('-c', 'approval_policy=never'),
  ...option('-m', model),
  ...option('-c', effort && `model_reasoning_effort=${effort}`),
]

export const codex: Adapter = {
  provider: 'codex',
  label: 'Codex',
  howToLogIn: 'Run "codex login" in a terminal.',
  readsBy: 'copy',
  statePaths: (env) => [codexHome(env)],
  howToAnswer: () =>
    'Your last message is your answer, in the JSON form that is asked of it. Use null for a field that does not apply.',

  headless(turn) {
    const schemaFile = join(turn.folder, 'strict-schema.json')
    writeText(schemaFile, JSON.stringify(strict(turn.schema)))
    // The sandbox mode stands before `resume`, which would otherwise forget it and turn read-only.
    const options = [...(turn.access === 'read' ? READER : WRITER), ...common(turn), '--output-schema', schemaFile]
    return { args: ['exec', '--json', '--skip-git-repo-check', ...options, ...option('resume', turn.resume?.id), '-'] }
  },

  interactive: (turn, firstPrompt) => ({
    // Without `--no-daemon` it starts a daemon that would outlive the job.
    args: [
      ...option('resume', turn.resume?.id),
      '--no-daemon',
      ...WRITER,
      ...common(turn),
      '--add-dir',
      turn.folder,
      ...option('--', firstPrompt),
    ],
  }),

  read(stream) {
    const events = eventsIn(codexStream, stream)
    const usage = events.findLast(({ type }) => type === 'turn.completed')?.usage
    const message = events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text
    return {
      id: events.find(({ thread_id }) => thread_id)?.thread_id,
      succeeded: usage !== undefined,
      answer: jsonIn(message),
      // Its `error` events are not final, and a run can recover from them.
      failure: usage ? undefined : failureIn(events),
      wholeConversation: { tokens: usage && codexTokens(usage) },
      reachedModel: events.some(({ type }) => type === 'turn.started'),
    }
  },

  async isLoggedIn(ask) {
    // A provider of the user's own takes its key from a variable, so "not logged in" does not mean unusable.
    return /^Logged in/m.test(await ask(['login', 'status'])) || null
  },
}

function failureIn(events: CodexEvent[]): Reading['failure'] {
  if (events.some((event) => codexStream.refusesLogin(event))) return { kind: 'login' }
  const said = events.findLast(({ type }) => type === 'turn.failed')?.error?.message
  return said === undefined ? undefined : (haltOf(said) ?? { kind: 'crash', said })
}

export function haltOf(said: string): Told['halt'] {
  if (/usage limit/i.test(said)) return { kind: 'limit', said, resetsAt: resetTimeIn(said) }
  return /at capacity|high demand|status:? (429|5\d\d)/i.test(said) ? { kind: 'overload', said } : undefined
}

interface Schema {
  properties?: Record<string, Schema>
  required?: string[]
  items?: Schema
  anyOf?: Schema[]
  [keyword: string]: unknown
}

const NOT_IN_STRICT_MODE = ['$schema', 'default', 'minLength', 'maxLength']

const orNull = (schema: Schema): Schema =>
  schema.anyOf?.some(({ type }) => type === 'null') ? schema : { anyOf: [schema, { type: 'null' }] }

/** OpenAI's strict mode wants every field required and no others allowed, so an optional one becomes nullable. */
export function strict(schema: object): Schema {
  const { properties, required = [], items, anyOf, ...rest } = schema as Schema
  const kept = Object.fromEntries(Object.entries(rest).filter(([keyword]) => !NOT_IN_STRICT_MODE.includes(keyword)))
  if (anyOf) return { ...kept, anyOf: anyOf.map(strict) }
  if (items) return { ...kept, items: strict(items) }
  if (!properties) return kept
  const fields = Object.entries(properties).map(([name, field]): [string, Schema] => [
    name,
    required.includes(name) ? strict(field) : orNull(strict(field)),
  ])
  return {
    ...kept,
    properties: Object.fromEntries(fields),
    required: Object.keys(properties),
    additionalProperties: false,
  }
}
