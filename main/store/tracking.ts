import { z } from 'zod'
import { TrackedIssue } from '../../contract/plan-issue'

/** What a change's record holds about the issue that tracks it. */
export const Tracking = TrackedIssue.extend({
  /** As `owner/repo`, under the name that GitHub gave at the start. Nothing is written to any other. */
  repository: z.string(),
  /** Someone's own words in an issue's body are never replaced, so the plan for such an issue goes in a comment. */
  home: z.enum(['body', 'comment']),
  /** The plan as GitHub had it when the two last agreed, which is the base for merging edits. */
  agreed: z.string().nullable().default(null),
  /** The plan's comment, once it is known. */
  commentId: z.number().nullable().default(null),
  /** What the first attempt to open the issue sent, until the issue's number is known. */
  opening: z.object({ id: z.string(), at: z.string(), text: z.string() }).nullable().default(null),
  /** The digest of a text that may have reached GitHub, which tells it from a person's edit. */
  sending: z.string().nullable().default(null),
  /** The reasons of the Blocked lines that may have reached GitHub since the two agreed, which are no person's block. */
  sentBlocks: z.array(z.string()).default([]),
  /** `agreed`, as it was before an undo took it back. It has the statuses that the issue shows. */
  beforeUndo: z.string().nullable().default(null),
  editsTaken: z.int().default(0),
  /**
   * Code reviews that could give no verdict, each of which is posted as `Code-review: blocked`. `at` is an ISO time, and
   * `reviewCount` is how many reviews there had been by then.
   */
  blockedReviews: z.array(z.object({ at: z.string(), reason: z.string(), reviewCount: z.int() })).default([]),
  /** The ids of the review records that are known to be on the issue. */
  posted: z.array(z.string()).default([]),
})
export type Tracking = z.infer<typeof Tracking>

/** For a change whose issue is opened once it has a plan. */
export const unpublished = (repository: string, mode: Tracking['mode']): Tracking =>
  Tracking.parse({
    repository,
    mode,
    number: null,
    url: null,
    phase: null,
    blocked: null,
    linkedBranch: null,
    home: 'body',
  })

interface Trackable {
  readonly data: { tracked: Tracking | null }
  set(fields: { tracked: Tracking }): void
}

/** Does nothing for a change that no issue tracks. */
export function track({ record }: { record: Trackable | null }, fields: Partial<Tracking>): void {
  if (record?.data.tracked) record.set({ tracked: { ...record.data.tracked, ...fields } })
}

/** An undo takes the plan's file back past any edit from GitHub. With the base of that time, the edit is taken in again. */
export const trackingAfterUndo = (now: Tracking | null, then: Tracking | null): Tracking | null =>
  now && now.editsTaken !== (then?.editsTaken ?? 0)
    ? { ...now, agreed: then?.agreed ?? null, sending: null, beforeUndo: now.beforeUndo ?? now.agreed }
    : now
