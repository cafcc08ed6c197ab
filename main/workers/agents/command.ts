import { LIMITS } from '../../../contract/limits'
import { oneLine } from '../../../contract/words'
import { readText } from '../../store/files'
import type { Told } from '../journals/journal'
import type { Ending } from '../program'
import { type Agent, type AgentFailure, answerInFile, crashOf, type ModelChoice } from './agent'
import { resetTimeIn } from './reset-time'

export const SHELL_COULD_NOT_RUN = [126, 127]
export const OUT_OF_ALLOWANCE =
  /(usage|spending|session|weekly|daily|hour) limit|(allowance|quota) (is |has been )?(spent|exhausted|exceeded|used up)/i
const CLOSING_LINES = 3

export interface Commands {
  headless: string
  interactive?: string
}

/** Any command as an agent: the prompt comes on stdin, and the answer goes to the file in `SLIPWAY_RESULT`. */
export function commandAgent(
  provider: string,
  { headless, interactive }: Commands,
  choice: ModelChoice & { why: string },
): Agent {
  return {
    ...choice,
    provider,
    label: provider,
    readsBy: 'told',
    statePaths: [],
    howToAnswer: answerInFile,
    headless: (turn) => ({ command: fillCommand(headless, turn), args: null, stdinFile: turn.promptFile }),
    interactive: interactive
      ? (turn, firstPrompt) => ({
          command: fillCommand(interactive, turn),
          args: null,
          interactive: true,
          journal: { name: 'command', command: interactive, resumes: null },
          typed: firstPrompt ?? undefined,
        })
      : null,
    read(turn, ending) {
      const answer = ending.exitCode === 0 ? readText(turn.resultFile, LIMITS.answerBytes) : null
      return { answer, failure: answer === null ? failureOf(provider, ending) : null, conversation: null }
    },
  }
}

/** Only its last words count, since a project's own output can speak of limits too. */
export function limitIn(output: string): Told['halt'] {
  const said = oneLine(output.split('\n').slice(-CLOSING_LINES).join(' '))
  const resetsAt = OUT_OF_ALLOWANCE.test(said) ? resetTimeIn(said) : undefined
  return resetsAt ? { kind: 'limit', said, resetsAt } : undefined
}

function failureOf(provider: string, ending: Ending): AgentFailure | null {
  const label = `The agent "${provider}"`
  const limit = limitIn(ending.output)
  if (limit) return { ...limit, message: `${label} has reached its usage limit: ${oneLine(limit.said, 300)}` }
  if (ending.exitCode === 0) return null
  const { kind, message } = crashOf(label, ending)
  const advice =
    `Check providers.${provider}.headless_command, and slipway.launcher if you have one. ` +
    'It runs in the worktree, so give a script its absolute path unless it was committed before the change began.'
  return { kind, message: SHELL_COULD_NOT_RUN.includes(ending.exitCode) ? `${message}\n${advice}` : message }
}

/** As one word of a POSIX shell. */
export const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`

/** fab-kit's rule: an empty value takes its word and the flag before it away; with no placeholder, flags are added. */
export function fillCommand(template: string, choice: ModelChoice): string {
  const keys = ['model', 'effort'] as const
  if (!keys.some((key) => template.includes(`{${key}}`))) {
    return [template.trimEnd(), ...keys.flatMap((key) => (choice[key] ? [`--${key} "${choice[key]}"`] : []))].join(' ')
  }
  return keys.reduce((command, key) => {
    const value = choice[key]
    return value
      ? command.replaceAll(`{${key}}`, value)
      : command.replace(new RegExp(`(?<! )( +-\\S+)? +\\S*\\{${key}\\}\\S*`, 'g'), '')
  }, template)
}
