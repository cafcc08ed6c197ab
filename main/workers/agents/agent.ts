import type { Conversation } from '../../store/job-record'
import type { Ending, Program } from '../terminal'

/** One question to one agent. Every file that it names is in `folder`. */
export interface Turn {
  access: 'read' | 'write'
  folder: string
  promptFile: string
  resultFile: string
  schema: object
  resume: Conversation | null
}

export interface TurnResult {
  /** The answer as JSON text, or null if the agent ended well and gave none. */
  answer: string | null
  /** Why the agent itself failed, with what to do about it. */
  failure: string | null
  conversation: Conversation | null
  /** The conversation to continue is gone, and nothing was asked of the model. */
  conversationLost?: boolean
}

export interface Agent {
  provider: string
  label: string
  /** Whether a read-only turn is unable to write, and not just told not to. */
  confinesReaders: boolean
  /** The sentence of the prompt that says how to hand in the answer. */
  howToAnswer(resultFile: string, schemaFile: string): string
  program(turn: Turn): Program
  read(turn: Turn, ending: Ending): TurnResult
}

export interface ModelChoice {
  model?: string
  effort?: string
}

const LAST_LINES = 16
const LINE_CHARS = 300

export function crashMessage(label: string, { exitCode, output }: Ending): string {
  const lastWords = output
    .split('\n')
    .slice(-LAST_LINES)
    .map((line) => line.slice(0, LINE_CHARS))
    .join('\n')
  return `${label} exited with code ${exitCode}${lastWords ? `:\n${lastWords}` : ', and printed nothing.'}`
}
