// One `slipway serve` and one terminal host take every change to a pull request, ten at a time. Nothing is merged or
// archived, so each change is still on the board, with its worktree, and its pull request is still followed.
// Both figures are the two processes together, after a forced garbage collection. The window's page is left out.
import { expect } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CHECKOUT, hostOf } from '../support/project'
import { test } from '../support/ui'
import { sentences, useShellAgent } from './changes'
import { report } from './measure'

const AT_ONCE = 10
const REST_MS = 2000
const MEASURES = [
  ['resident', 'Resident memory', 'at most 1.2'],
  ['live', 'Live heap and buffers', 'at most 1.2'],
  ['uncollected', 'Resident memory with its garbage', 'none'],
]
const PROBED = ['--expose-gc', '--require', join(__dirname, 'memory-probe.cjs')]

/** An owner would start it with no probe, and uses one that it finds. */
async function startHost({ root }) {
  const address = join(root, '.git/slipway/host.json')
  const host = spawn(process.execPath, [...PROBED, join(CHECKOUT, 'out/main/host.js'), address], {
    env: {},
  })
  await expect.poll(() => existsSync(address)).toBe(true)
  return host
}

async function megabytesOf(child) {
  child.kill('SIGURG')
  const { rss, heapUsed, external, uncollected } = JSON.parse(String(await once(child.stdout, 'data')))
  return { resident: rss / 2 ** 20, live: (heapUsed + external) / 2 ** 20, uncollected: uncollected / 2 ** 20 }
}

test('memory after 200 changes against after 20', async ({ open }) => {
  test.setTimeout(900_000)
  // Flushing 200 changes to a disk would only take longer.
  const project = await open({ parent: '/dev/shm', nodeFlags: PROBED })
  useShellAgent(project, 0)
  const host = await startHost(project)
  const { ask, child: owner } = await project.serve('--trust')
  let made = 0

  async function memoryAfter(howMany) {
    for (; made < howMany; made += AT_ONCE) {
      const started = await ask('changes.start', { sentences: sentences(AT_ONCE, made) })
      const ended = await Promise.all(started.map(({ card }) => ask('change.wait', { change: card.name })))
      for (const card of ended) expect(card).toMatchObject({ error: null, needs: null, prs: [expect.any(String)] })
    }
    expect(await ask('changes.list')).toHaveLength(howMany)
    expect(hostOf(project.root)).toBe(host.pid)
    await sleep(REST_MS)
    return [await megabytesOf(owner), await megabytesOf(host)]
  }

  const [before, after] = [await memoryAfter(20), await memoryAfter(200)]
  for (const [kind, name, target] of MEASURES) {
    const sum = (both) => both[0][kind] + both[1][kind]
    const each = (both) => both.map((one) => one[kind].toFixed(1)).join(' + ')
    const detail = `owner + host: ${each(after)} MB against ${each(before)} MB`
    report(`${name} after 200 changes against after 20`, sum(after) / sum(before), target, detail)
  }
})
