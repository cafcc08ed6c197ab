// How the CLI and the window speak of a manual review. The window imports this, so there is no zod here.
import type { ManualRequest } from './manual'
import { oneLine } from './words'

const SHOWN_PROBLEMS = 10
const PROBLEM_CHARS = 400

export const NEW_CONVERSATION =
  'Verification needs a new conversation: one that has seen none of the earlier prompts or answers.'
export const HOW_TO_CORRECT =
  'Correct the file and save it, or run the command again: the prompt now lists these problems.'

/** The first of them, and a count of the rest. The count stays true when a list is cut a second time. */
export function firstProblems(problems: string[], most: number): string[] {
  if (problems.length <= most) return problems
  const inLastLine = Number(/^And (\d+) more\.$/.exec(problems.at(-1) ?? '')?.[1] ?? 1)
  return [...problems.slice(0, most), `And ${problems.length - 1 - most + inLastLine} more.`]
}

export const shownProblems = ({ problems }: Pick<ManualRequest, 'problems'>): string[] =>
  firstProblems(problems, SHOWN_PROBLEMS).map((problem) => oneLine(problem, PROBLEM_CHARS))

export function describeManual(request: ManualRequest): string {
  const problems = shownProblems(request).map((problem) => `  - ${problem}`)
  return [
    `${request.doing}: waits for your answer.`,
    `  Prompt  ${request.promptFile}`,
    `  Answer  ${request.answerFile}`,
    `  Run     ${request.command}`,
    ...(request.isVerification ? [NEW_CONVERSATION] : []),
    ...(problems.length > 0 ? ['The answer was not accepted:', ...problems, HOW_TO_CORRECT] : []),
  ].join('\n')
}
