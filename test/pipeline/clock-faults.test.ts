import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expectShipped } from '../support/faults'
import { fileOf, test } from '../support/pipeline'

const YEAR_MS = 365 * 24 * 60 * 60_000

async function withClock(open, options) {
  const project = await open({ ...options, nodeFlags: ['--require', join(__dirname, '../support/shifted-clock.cjs')] })
  project.env.CLOCK_SHIFT_FILE = join(project.base, 'shift')
  const shift = (ms) => writeFileSync(project.env.CLOCK_SHIFT_FILE, String(ms))
  shift(0)
  return { project, shift }
}

test('after the clock is put back, the last snapshot is still the last, and a dead lock still gives way', async ({
  open,
  expect,
}) => {
  const { project, shift } = await withClock(open, {
    script: {
      apply: (agent) => {
        agent.write(process.env.CLOCK_SHIFT_FILE, '0')
        return agent.honestly()
      },
    },
  })
  shift(YEAR_MS)
  const { json: change } = await project.runPlanned('--until', 'apply')
  shift(-YEAR_MS)
  writeFileSync(join(change.worktree, 'src/later.js'), 'later\n')
  // As a Slipway leaves it that is killed while it starts.
  mkdirSync(join(project.root, '.git/slipway/owner.json.lock'))
  const reviewed = await project.finish(change, '--until', 'review')
  expect(reviewed.code, reviewed.stderr).toBe(0)

  rmSync(change.worktree, { recursive: true })
  shift(2 * YEAR_MS)
  expectShipped(project, await project.finish(change))
  expect(project.remoteGit('show', `${change.name}:src/later.js`)).toBe('later')
  expect(project.jobNames()).toEqual(['apply', 'review', 'hydrate'])
  const stages = [...fileOf(change, '.history.jsonl').matchAll(/"stage":"([\w-]+)"/g)].map(([, stage]) => stage)
  expect(stages.slice(-4)).toEqual(['review', 'hydrate', 'ship', 'review-pr'])
})
