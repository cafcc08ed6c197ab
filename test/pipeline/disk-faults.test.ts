import { chmodSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach } from 'vitest'
import { expectShipped, expectTold } from '../support/faults'
import { hasMounts, NO_MOUNTS, smallDisk, withMounts } from '../support/mounts'
import { test } from '../support/pipeline'

beforeEach(({ skip }) => skip(!hasMounts, NO_MOUNTS))

const FULL = /the disk is full\. Free some space/
const TO_THE_END = ['--until', 'review-pr', '--trust']

/** Puts a folder, with what it holds, on a disk of 2 MB. */
async function onSmallDisk(project, folder, onTestFinished) {
  mkdirSync(folder, { recursive: true })
  renameSync(folder, `${project.base}/was`)
  mkdirSync(folder)
  const inside = withMounts(project, smallDisk(folder), onTestFinished)
  await inside.sh('cp -a "$1/." "$2"', `${project.base}/was`, folder)
  const filler = join(folder, 'filler')
  return {
    ...inside,
    fill: (freeKb) => inside.sh('head -c 3M /dev/zero > "$1"; truncate -s "-$2K" "$1"', filler, String(freeKb)),
    empty: () => inside.sh('rm "$1"', filler),
  }
}

test('a write that only partly fits leaves the record whole, and the finished job is not paid for again', async ({
  open,
  expect,
  onTestFinished,
}) => {
  const project = await open({
    script: {
      // A page is left: room for the start of the record, which this summary makes longer than that.
      apply: (agent) => ({ ...agent.honestly(), summary: 'Friendlier. '.repeat(400) }),
      review: (agent) => {
        const filler = `${agent.sh('git rev-parse --git-common-dir').trim()}/slipway/filler`
        if (agent.turn === 1) agent.sh(`head -c 3M /dev/zero > "${filler}" || true`)
        if (agent.turn === 1) agent.fs.truncateSync(filler, agent.fs.statSync(filler).size - 4096)
        return agent.honestly()
      },
    },
  })
  const disk = await onSmallDisk(project, join(project.root, '.git/slipway'), onTestFinished)
  const { name } = project.planChange()
  expectTold(await disk.slipway('continue', name, ...TO_THE_END), /changes\/.+\.json: the disk is full\. Free some/)
  expect(JSON.parse((await disk.sh('cat .git/slipway/changes/*.json')).stdout)).toMatchObject({ name })
  await disk.empty()
  expectShipped(project, await disk.slipway('continue', name, ...TO_THE_END))
  expect(project.jobNames()).toEqual(['apply', 'review', 'hydrate'])
})

for (const [what, stepKb] of [
  ['data', 8],
  ['widgets/.git', 4],
]) {
  test(`wherever the disk of ${what} runs out, a run says so and the next gets further @slow`, async ({
    open,
    expect,
    onTestFinished,
  }) => {
    const project = await open()
    const disk = await onSmallDisk(project, join(project.base, what), onTestFinished)
    const { name } = project.planChange()
    let freeKb = 0
    let ended
    for (; ; freeKb += stepKb) {
      await disk.fill(freeKb)
      ended = await disk.slipway('continue', name, ...TO_THE_END)
      if (ended.code === 0) break
      expectTold(ended, FULL)
    }
    expect(freeKb).toBeGreaterThan(3 * stepKb)
    expectShipped(project, ended, project.jobs('apply').length)
  })
}

test('a read-only data folder, store, git folder or worktree can be listed, and stops a run with its cause @slow', async ({
  open,
  expect,
  onTestFinished,
}) => {
  const project = await open()
  const { json: change } = await project.runPlanned('--until', 'apply')
  const store = join(project.root, '.git/slipway')
  for (const folder of [project.env.SLIPWAY_HOME, store, join(project.root, '.git/objects'), change.worktree]) {
    const inside = withMounts(project, ['--ro-bind', folder, folder], onTestFinished)
    if (folder === store) expect((await inside.slipway('list')).json).toMatchObject([{ problem: null }])
    expectTold(await inside.slipway('continue', change.name, ...TO_THE_END), /the disk is read-only\. Make it writable/)
  }
  const asUser = withMounts(project, [], onTestFinished)
  await asUser.sh('chmod -R a-w "$1"', store)
  const refused = await asUser.slipway('continue', change.name, ...TO_THE_END)
  await asUser.sh('chmod -R u+w "$1"', store)
  expectTold(refused, /no permission there\. Check the owner/)
  expectShipped(project, await project.finish(change))
  expect(project.jobs('apply')).toHaveLength(1)
})

test('a read-only file is replaced, and stays read-only', async ({ open, expect, onTestFinished }) => {
  const project = await open()
  const settings = join(project.root, 'fab/project/config.yaml')
  chmodSync(settings, 0o444)
  const saved = await withMounts(project, [], onTestFinished).slipway('settings', 'slipway.verify', 'npm test')
  expect(saved.code, saved.stderr).toBe(0)
  expect(readFileSync(settings, 'utf8')).toContain('npm test')
  expect(statSync(settings).mode & 0o777).toBe(0o444)
})
