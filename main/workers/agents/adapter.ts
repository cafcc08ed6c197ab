import { homedir } from 'node:os'
import { join } from 'node:path'
import which from 'which'
import { inMegabytes, LIMITS } from '../../../contract/limits'
import { oneLine } from '../../../contract/words'
import type { BuiltIn } from '../../settings/providers'
import { readText } from '../../store/files'
import type { Ending } from '../program'
import type { Usage } from '../streams/stream'
import { type Agent, type AgentFailure, crashOf, type ModelChoice, type Turn, type TurnResult } from './agent'

/** What a run's events say, before the parts that all CLIs share are worked out. */
export interface Reading {
  id: string | undefined
  /** Whether the CLI itself reports success. The exit code must agree. */
  succeeded: boolean
  /** For a success that the CLI is known to end with another code than 0. */
  successCode?: number
  answer: string | null
  /** In the CLI's own words. With none, a run that did not succeed is a crash. */
  failure?: { kind: AgentFailure['kind']; said?: string; resetsAt?: number }
  /** Each CLI reports some figures for this run, and others for the whole conversation. */
  thisRun?: Partial<Usage>
  wholeConversation?: Partial<Usage>
  /** Whether it got as far as asking the model. */
  reachedModel: boolean
}

interface Invocation {
  args: string[]
  env?: NodeJS.ProcessEnv
}

/** All that is particular to one agent CLI. */
export interface Adapter extends Pick<Agent, 'startsAfreshInPane'> {
  provider: BuiltIn
  label: string
  howToLogIn: string
  readsBy: 'flags' | 'copy'
  statePaths(env: NodeJS.ProcessEnv): string[]
  howToAnswer(schemaFile: string): string
  headless(turn: Turn): Invocation
  interactive(turn: Turn, firstPrompt: string | null): Invocation
  read(stream: string, ending: Ending, turn: Turn): Reading
  /** Without asking a model. Null when it cannot be told. `ask` runs the CLI, and gives all that it printed. */
  isLoggedIn(ask: (args: string[]) => Promise<string>, env: NodeJS.ProcessEnv): Promise<boolean | null> | boolean | null
}

const SAID_CHARS = 600
/** How the CLIs say that the network failed them, as it does when a laptop sleeps. A wait may cure it. */
const NO_CONNECTION = [
  /(unable to|cannot) connect to API|connection (error|failed)|fetch failed|request timed out/i,
  /error while reading the server response/i,
  // Codex opens with the same words when the server refuses a model, or a prompt's length, in mid-stream.
  /stream disconnected(?!.*\b(model|context window)\b)/i,
]

export const homeOf = (env: NodeJS.ProcessEnv): string => env.HOME ?? env.USERPROFILE ?? homedir()

export const option = (flag: string, value: string | number | null | undefined): string[] =>
  value ? [flag, String(value)] : []

export const answerInMessage = (schemaFile: string): string =>
  `End with a message that holds your answer and nothing else: one JSON object that fits the schema in ${schemaFile}`

/** The JSON in a model's last message, without the fence or the sentence that models like to put around it. */
export function jsonIn(message: string | undefined): string | null {
  const [start, end] = [message?.search(/\{\s*"/) ?? -1, message?.lastIndexOf('}') ?? -1]
  return start >= 0 && end > start ? (message?.slice(start, end + 1) ?? null) : message?.trim() || null
}

export const searchPathOf = (env: NodeJS.ProcessEnv): string => env.PATH ?? env.Path ?? ''

/** The one look-up, for `doctor` and for a launch alike. On Windows it finds `.cmd` wrappers too. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | null {
  const path = searchPathOf(env)
  return path ? which.sync(name, { path, pathExt: env.PATHEXT, nothrow: true }) : null
}

export function builtInAgent(
  adapter: Adapter,
  command: string,
  choice: ModelChoice & { why: string },
  env: NodeJS.ProcessEnv,
): Agent {
  const { provider, label, readsBy, startsAfreshInPane } = adapter
  const eventsFile = (turn: Turn): string => join(turn.folder, 'events.jsonl')
  return {
    ...choice,
    provider,
    label,
    readsBy,
    startsAfreshInPane,
    statePaths: adapter.statePaths(env),
    howToAnswer: (_resultFile, schemaFile) => adapter.howToAnswer(schemaFile),
    headless: (turn) => ({
      command,
      ...adapter.headless(turn),
      stdinFile: turn.promptFile,
      stream: { format: provider, file: eventsFile(turn) },
    }),
    interactive: (turn, firstPrompt) => ({
      command,
      ...adapter.interactive(turn, firstPrompt),
      interactive: true,
      journal: { name: provider, command, resumes: turn.resume?.id ?? null },
    }),
    read: (turn, ending) =>
      turn.inPane
        ? resultOf(adapter, readPane(turn, ending), ending, turn)
        : readTurn(adapter, readText(eventsFile(turn), Infinity) ?? '', ending, turn),
  }
}

export const readTurn = (adapter: Adapter, stream: string, ending: Ending, turn: Turn): TurnResult =>
  resultOf(adapter, adapter.read(stream, ending, turn), ending, turn)

function readPane({ resultFile, resume }: Turn, { told, exitCode }: Ending): Reading {
  const answer = exitCode === 0 ? readText(resultFile, LIMITS.answerBytes) : null
  return {
    id: told?.conversation ?? resume?.id,
    succeeded: true,
    answer,
    failure: answer === null ? told?.halt : undefined,
    thisRun: told,
    wholeConversation: { costUsd: told?.totalUsd },
    reachedModel: told?.conversation !== undefined,
  }
}

function resultOf(adapter: Adapter, reading: Reading, ending: Ending, turn: Turn): TurnResult {
  const { id, thisRun, wholeConversation } = reading
  const total = (key: keyof Usage): number =>
    wholeConversation?.[key] ?? (turn.resume?.[key] ?? 0) + (thisRun?.[key] ?? 0)
  const conversation = id
    ? { provider: adapter.provider, id, tokens: total('tokens'), costUsd: total('costUsd') }
    : null
  if (Buffer.byteLength(reading.answer ?? '') > LIMITS.answerBytes) {
    const message = `${adapter.label}'s answer is over the limit of ${inMegabytes(LIMITS.answerBytes)}. Try again, or split the change.`
    return { answer: null, failure: { kind: 'crash', message }, conversation }
  }
  const hasSucceeded = reading.succeeded && !reading.failure && [0, reading.successCode].includes(ending.exitCode)
  const failure = hasSucceeded ? null : failureOf(adapter, reading, ending, turn)
  return {
    answer: failure ? null : reading.answer,
    failure,
    conversation: failure?.kind === 'lost' ? null : conversation,
  }
}

function failureOf(
  { label, howToLogIn }: Adapter,
  { failure, reachedModel }: Reading,
  ending: Ending,
  turn: Turn,
): AgentFailure {
  const { kind = 'crash', resetsAt } = failure ?? {}
  const said = oneLine(failure?.said ?? '', SAID_CHARS)
  if (kind === 'login') return { kind, message: `${label} is not logged in, or its key was refused. ${howToLogIn}` }
  if (kind === 'limit') return { kind, resetsAt, message: `${label} has reached its usage limit: ${said}` }
  if (kind === 'overload') return { kind, message: `${label}'s model is too busy to answer: ${said}` }
  if (kind === 'crash' && NO_CONNECTION.some((words) => words.test(said)))
    return { kind: 'overload', message: `${label} could not reach its model: ${said}` }
  const { message } = said ? { message: `${label} failed: ${said}` } : crashOf(label, ending)
  return { kind: kind === 'crash' && turn.resume && !reachedModel && ending.cause === 'exit' ? 'lost' : kind, message }
}
