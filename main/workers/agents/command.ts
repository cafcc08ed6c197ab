import { LIMITS } from '../../../contract/limits'
import { readText } from '../../store/files'
import { type Agent, crashMessage, type ModelChoice } from './agent'

const SHELL_COULD_NOT_RUN = [126, 127]

/** Any command as an agent: the prompt comes on stdin, and the answer goes to the file in `SLIPWAY_RESULT`. */
export function commandAgent(provider: string, template: string, choice: ModelChoice): Agent {
  const label = `The agent "${provider}"`
  return {
    provider,
    label: provider,
    confinesReaders: false,
    howToAnswer: (resultFile, schemaFile) =>
      `Write your answer, as JSON that fits the schema in ${schemaFile}, to the file ${resultFile}`,
    program: (turn) => ({ command: fillCommand(template, choice), args: null, stdinFile: turn.promptFile }),
    read(turn, ending) {
      if (ending.exitCode === 0)
        return { answer: readText(turn.resultFile, LIMITS.answerBytes), failure: null, conversation: null }
      const advice = SHELL_COULD_NOT_RUN.includes(ending.exitCode)
        ? `\nCheck providers.${provider}.headless_command. It runs in the worktree, so a script must be committed or have an absolute path.`
        : ''
      return { answer: null, failure: crashMessage(label, ending) + advice, conversation: null }
    },
  }
}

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
      : command.replace(new RegExp(`( +-\\S+)? +\\S*\\{${key}\\}\\S*`, 'g'), '')
  }, template)
}
