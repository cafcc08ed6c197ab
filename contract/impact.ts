import { z } from 'zod'

export const LineCounts = z.object({ added: z.int(), deleted: z.int() })
export type LineCounts = z.infer<typeof LineCounts>

/** `true_impact` in the status: every line, those left after the excludes, and the tests among those. */
export const TrueImpact = LineCounts.extend({ excluding: LineCounts.optional(), tests: LineCounts.optional() })
export type TrueImpact = z.infer<typeof TrueImpact>

export interface Impact {
  raw: LineCounts
  /** Null where the setting that it needs is not there. */
  excluding: LineCounts | null
  tests: LineCounts | null
  excludes: string[]
}
