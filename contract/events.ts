import { z } from 'zod'
import { Card } from './change'

export const EngineEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('card'), card: Card }),
  /** Changes came or went, or the settings or the owner changed: read everything again. */
  z.object({ type: z.literal('stale') }),
  z.object({ type: z.literal('progress'), work: z.string(), text: z.string() }),
  z.object({ type: z.literal('terminal'), work: z.string(), data: z.string(), sequence: z.int() }),
])
export type EngineEvent = z.infer<typeof EngineEvent>
