import type { Repository } from '../git/repository'
import { type Address, livingAddress } from '../store/address'
import type { ChangeRecord } from '../store/change-record'
import { hasEnded } from './host/ending-file'

const livingOwner = ({ places }: Repository): Address | null => livingAddress(places.owner)

/** What to tell a person whose token or PATH will not be the ones used. */
export function ownedElsewhere(repository: Repository): string | null {
  const pid = livingOwner(repository)?.pid
  if (!pid || pid === process.pid) return null
  return `Another Slipway (process ${pid}) has this repository, so work runs there, with its GitHub token and its PATH. Restart it to change those.`
}

/** A worker goes on in the terminal host after its Slipway has died. */
export function isRunning(repository: Repository, { runningIn, openJob }: ChangeRecord): boolean {
  if (runningIn !== null && runningIn === livingOwner(repository)?.pid) return true
  return openJob !== null && livingAddress(repository.places.host) !== null && !hasEnded(openJob.folder)
}
