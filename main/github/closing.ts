import { proseLines } from './markdown'

export const CLOSING_KEYWORD = String.raw`\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?`
const CLOSES = new RegExp(String.raw`${CLOSING_KEYWORD} +#(\d+)\b`, 'gi')
const CODE_OR_COMMENT = /`[^`]*`|<!--.*?(?:-->|$)|^(?: {4}|\t).*/gs

/** Whether a pull request with this body closes the issue. GitHub sees no keyword in code or in a comment. */
export function closesIssue(body: string, issue: number): boolean {
  const prose = proseLines(body).lines.map((line) => line.replace(CODE_OR_COMMENT, '.'))
  return [...prose.join('\n').matchAll(CLOSES)].some(([, number]) => Number(number) === issue)
}

/** The line goes first, where no fence that was left open can hide it. */
export const withClosing = (body: string, issue?: number | null): string =>
  !issue || closesIssue(body, issue) ? body : `Closes #${issue}\n\n${body}`
