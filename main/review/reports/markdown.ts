import { codeSpan, fenced } from '../../store/fences'
import type { Block, Line, ReportDocument, Span } from './blocks'

export function toMarkdown({ title, isDraft, status, tallies, lead, sections }: ReportDocument): string {
  const parts = [
    `# ${isDraft ? 'Draft review' : 'Review'} of ${inline(title)}`,
    block({ kind: 'quote', line: status }),
    `Findings: ${tallies.map(({ amount, label }) => `${amount} ${label}`).join(', ')}.`,
    ...lead.map(block),
    ...sections.flatMap((section) => [`## ${section.title}`, ...section.blocks.map(block)]),
  ]
  return `${parts.join('\n\n')}\n`
}

function block(each: Block): string {
  switch (each.kind) {
    case 'text':
      return inline(each.line)
    case 'quote':
      return `> ${inline(each.line, '> ')}`
    case 'list':
      return each.items.map((item) => `- ${inline(item, '  ')}`).join('\n')
    case 'facts':
      return each.rows.map(([label, value]) => `- **${label}:** ${inline(value, '  ')}`).join('\n')
    case 'code':
      return fenced(each.text)
    case 'entry':
      return [`### ${each.tag}: ${inline(each.title)}`, ...each.blocks.map(block)].join('\n\n')
  }
}

// GitHub makes a link of an address, and calls up whoever is mentioned, even through backslashes. In code it does not.
const LIVE = /:\/\/|www\.|@\w|#\d/i

function inline(line: Line, indent = ''): string {
  const spans: Span[] = []
  const words = line.flatMap((span): Span[] =>
    typeof span === 'string' ? span.split(/(\s+)/).map((word) => (LIVE.test(word) ? { code: word } : word)) : [span],
  )
  // Two code spans that touch would read as one with a longer run of backticks.
  for (const span of words) {
    const last = spans.at(-1)
    if (typeof span === 'string') {
      if (span) spans.push(span)
    } else if (typeof last === 'object') spans[spans.length - 1] = { code: last.code + span.code }
    else if (span.code) spans.push(span)
  }
  const lines = spans
    .map((span) => (typeof span === 'string' ? escaped(span) : codeSpan(span.code)))
    .join('')
    .split('\n')
  return lines.map((each) => unopened(each.trim())).join(`\\\n${indent}`)
}

const escaped = (text: string): string => text.replace(/[\\`*[\]<>&~|#$]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')

/** Keeps a line from opening a list, a table or an underlined heading. */
const unopened = (line: string): string => line.replace(/^[-+=:]/, '\\$&').replace(/^(\d+)([.)])(?=\s|$)/, '$1\\$2')
