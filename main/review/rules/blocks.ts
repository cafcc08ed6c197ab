import type { RuleWarning } from '../../../contract/rulesets'
import { fenceAfter } from '../../store/fences'

export interface Line {
  /** Counted from 1. */
  number: number
  text: string
  isFenced: boolean
}

/** A heading, and every line before the next one of any level. Text above the first heading has level 0. */
export interface Block {
  level: number
  heading: string
  line: number
  body: Line[]
  markdown: string
}

export type Warn = (line: number, message: string) => void

const HEADING = /^(#{1,6})\s+(\S.*)/s

export function splitBlocks(document: string): { blocks: Block[]; unclosedFence: RuleWarning | null } {
  const texts = document.split('\n')
  let block: Block = { level: 0, heading: '', line: 1, body: [], markdown: '' }
  const blocks = [block]
  let fence: string | null = null
  let openedAt = 0
  for (const [index, text] of texts.entries()) {
    const number = index + 1
    const [, marks, heading] = (fence === null && HEADING.exec(text)) || []
    if (marks && heading) {
      block = { level: marks.length, heading: heading.trimEnd(), line: number, body: [], markdown: '' }
      blocks.push(block)
      continue
    }
    const before: string | null = fence
    fence = fenceAfter(text, before)
    if (before === null && fence !== null) openedAt = number
    block.body.push({ number, text, isFenced: before !== null || fence !== null })
  }
  for (const each of blocks) {
    const end = each.body.at(-1)?.number ?? (each.level > 0 ? each.line : 0)
    each.markdown = texts
      .slice(each.line - 1, end)
      .join('\n')
      .trimEnd()
  }
  const message = 'This code fence is never closed, so no heading below it is a rule. Close it.'
  return { blocks, unclosedFence: fence === null ? null : { line: openedAt, message } }
}
