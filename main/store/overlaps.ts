import { join } from 'node:path'
import { z } from 'zod'
import type { Places } from './places'
import { RecordFile } from './record-file'

export interface Overlap {
  changes: [string, string]
  files: string[]
}

// A file of its own, since a change's record has one writer: the task that runs the change.
const OverlapRecord = z.object({
  version: z.literal(1),
  overlaps: z.array(z.object({ changes: z.tuple([z.string(), z.string()]), files: z.array(z.string()) })),
})

const pathOf = (places: Places): string => join(places.store, 'overlaps.json')

export function savedOverlaps(places: Places): Overlap[] {
  try {
    return RecordFile.open(pathOf(places), OverlapRecord)?.data.overlaps ?? []
  } catch {
    // It holds nothing that the next look will not find again, so it must not cost every card.
    return []
  }
}

export function saveOverlaps(places: Places, overlaps: Overlap[]): void {
  RecordFile.create(pathOf(places), { version: 1, overlaps })
}
