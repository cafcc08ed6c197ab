// A change is micro when it edits one spot, alters no behaviour that anything relies on, and teaches the memory nothing.
import { resolve, sep } from 'node:path'
import { z } from 'zod'
import { oneLine } from '../../contract/words'
import { scoreIntake } from '../changes/confidence'
import { affectedMemory, intakeQuestions } from '../changes/intake'
import { leadsToFile } from '../store/files'

const EDIT_CHARS = 400
export const MICRO_ADVICE = 'This looks quicker to fix by hand than to run through the pipeline.'

export const MicroClaim = z.object({
  path: z.string().describe('The one file to edit, from the root of the repository'),
  edit: z.string().describe('The whole edit, in one sentence'),
})
type MicroClaim = z.infer<typeof MicroClaim>

/** The edit to make by hand. Null unless the intake and the files bear the claim out, since doubt means the pipeline. */
export function microEdit(claim: MicroClaim | null | undefined, intake: string, worktree: string): string | null {
  if (!claim?.edit.trim()) return null
  const path = resolve(worktree, claim.path)
  const isSure = scoreIntake(intake).assumptions.every(({ grade }) => grade === 'certain' || grade === 'confident')
  const isPlain = isSure && intakeQuestions(intake).length === 0 && affectedMemory(intake).length === 0
  return isPlain && path.startsWith(worktree + sep) && leadsToFile(path)
    ? oneLine(`${claim.path}: ${claim.edit}`, EDIT_CHARS)
    : null
}
