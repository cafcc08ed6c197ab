import type { Range } from './inventory'

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim()

/**
 * Where a quote stands in a file, or null if it does not. Spacing is forgiven. So are wrong line numbers when the
 * quote is in the file exactly once, since a real fault should not be lost to a miscount.
 */
export function locateQuote(lines: string[], quote: string, claimed: Range): Range | null {
  const wanted = squeeze(quote)
  if (wanted === '') return null
  const end = Math.min(claimed.end, lines.length)
  if (squeeze(lines.slice(claimed.start - 1, end).join('\n')).includes(wanted)) return { start: claimed.start, end }

  const filled = lines.map((line, index) => ({ text: squeeze(line), number: index + 1 })).filter(({ text }) => text)
  const whole = filled.map(({ text }) => text).join(' ')
  const at = whole.indexOf(wanted)
  if (at < 0 || whole.includes(wanted, at + 1)) return null
  const lineAt = (offset: number): number => {
    let passed = 0
    return filled.find(({ text }) => (passed += text.length + 1) > offset)?.number ?? 1
  }
  return { start: lineAt(at), end: lineAt(at + wanted.length - 1) }
}
