// A file for each request that has been paid for, so that writing one costs the same however many there are.
import { join } from 'node:path'
import { z } from 'zod'
import { digestOf } from '../../store/files'
import { SentBack } from '../../store/job-record'
import type { Places } from '../../store/places'
import { RecordFile } from '../../store/record-file'
import { reviewFolder } from '../kept/store'
import type { StageRequest } from './inquiry'

const Checkpoint = z.object({
  version: z.literal(1),
  accepted: z
    .object({ answer: z.unknown(), reads: z.array(z.string()).nullable(), corrects: z.string().nullish() })
    .optional(),
  /** An answer that waits for its correction. It is only read here: the review's jobs now keep it. */
  sentBack: SentBack.omit({ key: true }).optional(),
})
type Checkpoint = Omit<z.infer<typeof Checkpoint>, 'version'>

export interface CheckpointFile extends Checkpoint {
  /** The same for the same request, in any run. */
  key: string
  write(checkpoint: Checkpoint): void
}

export function checkpointOf(
  places: Places,
  id: string,
  { stage, packet, attachments }: StageRequest<unknown>,
): CheckpointFile {
  const key = digestOf([id, stage, packet, attachments])
  const path = join(reviewFolder(places, id), 'checkpoints', `${stage}-${key}.json`)
  return {
    ...RecordFile.open(path, Checkpoint)?.data,
    key,
    write: (checkpoint) => void RecordFile.create(path, { version: 1, ...checkpoint }),
  }
}
