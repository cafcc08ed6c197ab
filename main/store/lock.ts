import { rmSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { lock } from 'proper-lockfile'
import { makeFolder } from './files'

const HEARTBEAT_MS = 1000
const SILENCE_MS = 15_000
/** For a lock that the wall clock calls old, which a jump of that clock can do to a live one. */
const SHORT_SILENCE_MS = 3 * HEARTBEAT_MS
const GIVE_UP_MS = 40_000
const POLL_MS = 25

/** Runs a short task that no other process may run on this path at the same time. */
export async function withLock<Result>(path: string, task: () => Promise<Result> | Result): Promise<Result> {
  makeFolder(dirname(path))
  const release = await acquire(path)
  try {
    return await task()
  } finally {
    await release()
  }
}

/** The library would judge a holder dead by the wall clock alone, so here its heartbeat is watched instead. */
async function acquire(path: string): Promise<() => Promise<void>> {
  const folder = `${path}.lock`
  const started = performance.now()
  let last: { beat?: number; seenAt: number } = { seenAt: started }
  while (performance.now() - started < GIVE_UP_MS) {
    try {
      return await lock(path, {
        realpath: false,
        stale: Infinity,
        update: HEARTBEAT_MS,
        onCompromised: () => undefined,
      })
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error
    }
    await sleep(POLL_MS)
    const beat = statSync(folder, { throwIfNoEntry: false })?.mtimeMs
    if (beat !== last.beat) last = { beat, seenAt: performance.now() }
    if (beat === undefined) continue
    const patience = Math.abs(Date.now() - beat) > SILENCE_MS ? SHORT_SILENCE_MS : SILENCE_MS
    if (performance.now() - last.seenAt > patience) rmSync(folder, { recursive: true, force: true })
  }
  throw new Error(`Another Slipway keeps holding ${folder}. End that one, then try again.`)
}
