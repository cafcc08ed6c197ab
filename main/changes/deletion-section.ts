// `## Deletion Candidates` in plan.md. It is a review's output, so it is no part of what a plan asks for.
import type { Deletions } from '../../contract/review'
import { candidatePlace, noCandidates } from '../../contract/review-words'
import { hasSection, opensSection } from '../store/sections'
import { commentlessLine } from './compose'

const HEADING = /^##\s+Deletion\s+Candidates(\s|:|$)/i

export function withoutDeletionSection(markdown: string): string {
  let isInside = false
  const kept = markdown.split('\n').filter((line) => {
    if (opensSection(line)) isInside = HEADING.test(line)
    return !isInside
  })
  return kept.join('\n')
}

/** Replaces the section or, given nothing, removes it. It goes below `## Notes`, or else at the end. */
export function withDeletionSection(markdown: string, deletions: Deletions | undefined): string {
  const rest = withoutDeletionSection(markdown)
  const newline = markdown.includes('\r\n') ? '\r\n' : '\n'
  if (!deletions) return rest === markdown ? markdown : rest.trimEnd() + newline

  const section = ['## Deletion Candidates', '', ...linesOf(deletions), ''].join(newline)
  const lines = rest.split('\n')
  const notes = lines.findIndex((line) => hasSection(line, 'Notes'))
  const next = notes < 0 ? -1 : lines.findIndex((line, index) => index > notes && opensSection(line))
  if (next < 0) return rest.trimEnd() + newline + newline + section
  return `${lines.slice(0, next).join('\n')}\n${section}${newline}${lines.slice(next).join('\n')}`
}

function linesOf(deletions: Deletions): string[] {
  if (deletions.candidates.length === 0) return [noCandidates(deletions)]
  return deletions.candidates.map((candidate) => {
    const names = [candidatePlace(candidate), candidate.symbol].flatMap((name) => (name ? [`\`${name}\``] : []))
    return commentlessLine(`- ${names.join(' ')} — ${candidate.reason}`)
  })
}
