// What a review must account for at either depth: the units of the diff, and the acceptance items.
import { z } from 'zod'
import { groupBy } from '../../contract/group-by'
import { LIMITS } from '../../contract/limits'
import { ClaimedDeletion, ClaimedFinding, type JudgedItem } from '../../contract/review'
import { type ChangedFile, type Unit, unitKey } from './inventory'

export const MOST_FINDINGS = 500

/** An accepted answer stays in a record that is written again at every step, so what only repeats is dropped. */
const firstOfEach = <Entry>(entries: Entry[], keyOf: (entry: Entry) => unknown[]): Entry[] =>
  [...groupBy(entries, (entry) => JSON.stringify(keyOf(entry))).values()].flatMap((alike) => alike.slice(0, 1))

export const ReviewAnswer = z.object({
  findings: z.array(ClaimedFinding).max(MOST_FINDINGS),
  cleared: z
    .array(
      z.object({
        path: z.string(),
        hunk: z
          .int()
          .nullish()
          .describe("The hunk's index within its file. Leave it out to clear the rest of the file"),
        reason: z.string().describe('What you checked'),
      }),
    )
    .overwrite((entries) => firstOfEach(entries, ({ path, hunk, reason }) => [path, hunk, isBlank(reason)])),
  acceptance: z
    .array(z.object({ id: z.string(), met: z.boolean(), evidence: z.string() }))
    .overwrite((claims) => firstOfEach(claims, ({ id, met, evidence }) => [id, met, isBlank(evidence)]))
    .default([]),
  deletionCandidates: z
    .array(ClaimedDeletion)
    .max(LIMITS.deletionCandidates)
    .optional()
    .describe('Only where the packet asks for them. An empty list says that there are none'),
  blocked: z
    .string()
    .trim()
    .optional()
    .describe('Only if your input is unreadable or contradicts itself, so that no review is possible: what is wrong'),
})
export type ReviewAnswer = z.infer<typeof ReviewAnswer>

export interface AcceptanceItem {
  id: string
  text: string
}

export const nameOf = ({ path, hunk }: Unit): string => (hunk === null ? path : `hunk ${hunk} of ${path}`)

export const isBlank = (text: string | null | undefined): boolean => !text?.trim()

/** `settled` are the units that findings account for. An entry of `cleared` with no hunk clears the rest of its file. */
export function reconcileUnits(
  files: Map<string, ChangedFile>,
  owed: Unit[],
  { cleared, settled }: Record<'cleared' | 'settled', Unit[]>,
): { missing: Unit[]; invented: string[] } {
  const isInDiff = ({ path, hunk }: Unit): boolean =>
    hunk === null ? files.has(path) : files.get(path)?.hunks[hunk] !== undefined
  const answered = new Set([...settled, ...cleared].map(unitKey))
  return {
    missing: owed.filter((unit) => !answered.has(unitKey(unit)) && !answered.has(unitKey({ ...unit, hunk: null }))),
    invented: cleared
      .filter((unit) => !isInDiff(unit))
      .map((unit) => `The answer clears ${nameOf(unit)}, which is not in the diff.`),
  }
}

/** `all` tells an invented item from one that another request owes. One that is met with no evidence is still missing. */
export function reconcileAcceptance(
  all: AcceptanceItem[],
  owed: AcceptanceItem[],
  claims: ReviewAnswer['acceptance'],
): { judged: JudgedItem[]; missing: AcceptanceItem[]; invented: string[]; flaws: string[] } {
  const known = new Set(all.map(({ id }) => id))
  const invented = claims.flatMap(({ id }) => (known.has(id) ? [] : [`There is no acceptance item ${id}.`]))
  const [judged, missing, flaws]: [JudgedItem[], AcceptanceItem[], string[]] = [[], [], []]
  for (const item of owed) {
    const { id, text } = item
    const about = claims.filter((claim) => claim.id === id)
    // An item that is called both met and unmet is unmet.
    const claim = about.find(({ met }) => !met) ?? about.find(({ evidence }) => !isBlank(evidence))
    if (claim) judged.push({ id, text, met: claim.met, evidence: claim.evidence })
    else missing.push(item)
    if (!claim && about.length > 0) flaws.push(`${id} is called met, with no evidence.`)
  }
  return { judged, missing, invented, flaws }
}
