import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ensureIssue, hiddenId } from '../../main/github/issues'
import { Allowance } from '../../main/github/rate-limit'
import { copilotStep } from '../../main/pipeline/copilot-review'
import { withLock } from '../../main/store/lock'
import { currentPauses, pauseProvider } from '../../main/workers/pauses'
import { tempFolder } from '../support/folder'
import { withStandIn } from '../support/stand-in'

const HOUR_MS = 60 * 60_000
const YEAR_MS = 365 * 24 * HOUR_MS

function jump(ms) {
  vi.setSystemTime(Date.now() + ms)
  onTestFinished(() => void vi.useRealTimers())
}

test('a lock that looks a year old is not taken from a holder that lives', async () => {
  const path = join(tempFolder(), 'owner.json')
  const order = []
  let second
  await withLock(path, async () => {
    jump(YEAR_MS)
    second = withLock(path, () => order.push('second'))
    await sleep(200)
    order.push('first')
  })
  await second
  expect(order).toEqual(['first', 'second'])
})

test('a pause ends when the clock passes it, and when it was set by a clock that ran ahead', () => {
  const env = { SLIPWAY_HOME: tempFolder() }
  pauseProvider(env, { provider: 'mine', until: new Date(Date.now() + HOUR_MS).toISOString(), message: 'Spent' })
  const pausesAfter = (ms) => (jump(ms), currentPauses(env).length)
  expect([0, 2 * HOUR_MS, -2 * HOUR_MS, -YEAR_MS].map(pausesAfter)).toEqual([1, 0, 1, 0])
})

test('a clock that is put back lengthens neither the wait for a rate limit nor that for Copilot', async () => {
  const { server, github } = await withStandIn()
  const allowance = new Allowance()
  allowance.follow(github)
  server.fail(/./, { status: 200, body: [], headers: { 'retry-after': '600' } })
  await github.octokit.pulls.list(github.names)
  const request = { state: 'asked', at: Date.now(), earlierReviews: 0 }
  jump(-YEAR_MS)
  expect(allowance.waitMs()).toBeGreaterThan(0)
  expect(allowance.waitMs()).toBeLessThanOrEqual(600_000)
  expect(copilotStep({ request, isListed: false, reviews: 0, now: Date.now(), limitMs: HOUR_MS })).toBe('withdrawn')
})

test("a clock that is ahead of GitHub's does not open an issue twice", async () => {
  const { server, github } = await withStandIn()
  const since = new Date(Date.now() + YEAR_MS).toISOString()
  const plan = { title: 'Plan', body: 'The plan', mark: hiddenId('one'), labels: [], since }
  await ensureIssue(github, plan)
  await ensureIssue(github, plan)
  expect(server.issues).toHaveLength(1)
})
