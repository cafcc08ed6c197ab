import { isAbsolute, resolve } from 'node:path'
import type { Git } from './git'
import { listWorktrees } from './repository'
import { NO_SUCH_REMOTE, pushUrlsOf } from './settings'

/** To git, an address is a path unless it has a colon before its first slash. */
const isRelativePath = (address: string): boolean => !isAbsolute(address) && !/^(~|[^/]*:)/.test(address)

/**
 * Git reads an address such as `../remote.git` from the worktree that it runs in. These settings have it lead where it
 * does from the main checkout, where the person wrote it.
 */
export async function anchorsOf(git: Git, remote: string): Promise<string[]> {
  // A remote that is gone is for the push to report.
  const addresses = await pushUrlsOf(git, remote, [NO_SUCH_REMOTE])
  const relative = addresses.split('\n').filter((address) => address && isRelativePath(address))
  if (relative.length === 0) return []
  const root = (await listWorktrees(git))[0]?.path ?? git.folder
  return relative.map((address) => `url.${resolve(root, address)}.insteadOf=${address}`)
}
