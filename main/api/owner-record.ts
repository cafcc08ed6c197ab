import { z } from 'zod'
import type { Repository } from '../git/repository'
import { RecordFile } from '../store/record-file'

const OwnerRecord = z.object({
  version: z.literal(1),
  pid: z.int().positive(),
  socketUrl: z.string().startsWith('ws://127.0.0.1:'),
})
type OwnerRecord = z.infer<typeof OwnerRecord>

export function livingOwner({ places }: Repository): OwnerRecord | null {
  try {
    const owner = RecordFile.open(places.owner, OwnerRecord)?.data
    return owner && process.kill(owner.pid, 0) ? owner : null
  } catch {
    // The process is gone, or the file is damaged. It holds nothing of the user's, and the next owner replaces it.
    return null
  }
}

/** What to tell a person whose token or PATH will not be the ones used. */
export function ownedElsewhere(repository: Repository): string | null {
  const pid = livingOwner(repository)?.pid
  if (!pid || pid === process.pid) return null
  return `Another Slipway (process ${pid}) has this repository, so work runs there, with its GitHub token and its PATH. Restart it to change those.`
}
