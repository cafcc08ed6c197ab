import type { GitHub } from './client'
import { isRateLimit } from './failures'

/** The token is the person's, and their other tools need it too. */
const SHARE_TO_SPARE = 0.05
/** What GitHub asks for after a secondary limit that names no time. */
const LEAST_WAIT_MS = 60_000
const LONGEST_WAIT_MS = 60 * 60_000

type Headers = Record<string, string | number | undefined>

/** The time before which a poll should ask nothing more, going by one reply's headers. */
export function quietUntil(headers: Headers, now: number): number {
  const [retryAfter, remaining, limit, reset] = [
    'retry-after',
    'x-ratelimit-remaining',
    'x-ratelimit-limit',
    'x-ratelimit-reset',
  ].map((name) => Number(headers[name]))
  const isLow = Number(remaining) <= (limit || 0) * SHARE_TO_SPARE
  const until = retryAfter ? now + retryAfter * 1000 : isLow && reset ? reset * 1000 : 0
  return Math.min(until, now + LONGEST_WAIT_MS)
}

/** What GitHub has said of the token's rate limit, for a poll to keep to. */
export class Allowance {
  /** By both clocks, and the sooner counts: the wall clock can be put back, and the other stops while the machine sleeps. */
  private until = { wall: 0, steady: 0 }

  follow({ octokit }: GitHub): void {
    const note = (headers: Headers = {}, leastMs = 0): void => {
      const now = Date.now()
      const waitMs = Math.max(this.waitMs(), (quietUntil(headers, now) || now + leastMs) - now)
      this.until = { wall: now + waitMs, steady: performance.now() + waitMs }
    }
    octokit.hook.after('request', ({ headers }) => note(headers))
    octokit.hook.error('request', (error) => {
      if ('response' in error)
        note(error.response?.headers, isRateLimit(error.status, error.message) ? LEAST_WAIT_MS : 0)
      throw error
    })
  }

  waitMs(): number {
    return Math.max(0, Math.min(this.until.wall - Date.now(), this.until.steady - performance.now()))
  }
}
