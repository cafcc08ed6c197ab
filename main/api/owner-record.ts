import type { Repository } from '../git/repository'
import { type Address, livingAddress } from '../store/address'

export const livingOwner = ({ places }: Repository): Address | null => livingAddress(places.owner)

/** What to tell a person whose token or PATH will not be the ones used. */
export function ownedElsewhere(repository: Repository): string | null {
  const pid = livingOwner(repository)?.pid
  if (!pid || pid === process.pid) return null
  return `Another Slipway (process ${pid}) has this repository, so work runs there, with its GitHub token and its PATH. Restart it to change those.`
}
