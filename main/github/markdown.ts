/**
 * Text for a GitHub body that stays text. Code spans are kept; outside them nothing can become markup, mention a
 * person, or close an issue. GitHub looks for `@` and `#` after it has undone backslashes, so they get a word joiner.
 */
export function asText(text: string): string {
  return text.replace(/(`[^`\n]+`)(?!`)|[\\`*_[\]<>|~&!$]|[@#]|:(?=\/\/)/g, (match, code: string | undefined) => {
    if (code) return code
    return '@#:'.includes(match) ? `${match}\u2060` : `\\${match}`
  })
}
