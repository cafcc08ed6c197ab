export interface Line {
  index: number
  text: string
}

const openingOf = (heading: string): RegExp => new RegExp(`^##[^\\S\\n]+${heading}(\\s|:|$)`, 'im')

export const opensSection = (line: string): boolean => /^##\s/.test(line)

export const hasSection = (markdown: string, heading: string): boolean => openingOf(heading).test(markdown)

/**
 * The lines under a `## Heading`, up to the next one. It goes line by line and knows nothing of code fences, because
 * fab-kit does the same, and both tools must count the same items in one file.
 */
export function sectionLines(markdown: string, heading: string): Line[] {
  const lines = markdown.split('\n').map((text, index) => ({ index, text: text.trimEnd() }))
  const opening = openingOf(heading)
  const start = lines.findIndex(({ text }) => opening.test(text))
  if (start < 0) return []
  const below = lines.slice(start + 1)
  const end = below.findIndex(({ text }) => opensSection(text))
  return end < 0 ? below : below.slice(0, end)
}

// An unclosed comment runs to the end, as it does in HTML. That also keeps the search linear.
const COMMENT = /<!--[^]*?(-->|$)/g

export const withoutComments = (markdown: string): string => markdown.replace(COMMENT, '')

/** The lines keep their numbers. */
export const withBlankedComments = (markdown: string): string =>
  markdown.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ''))

export function sectionText(markdown: string, heading: string): string {
  const lines = sectionLines(markdown, heading).map(({ text }) => text)
  return withoutComments(lines.join('\n')).trim()
}
