// `slipway batch` from its start to its exit, in a new repository each time. Every change ends in a pull request.
// The stand-in for GitHub shares the cores. Writes to the real GitHub are paced at one a second, and these are not.
import { expect } from '@playwright/test'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from '../support/ui'
import { sentences, useShellAgent } from './changes'
import { report } from './measure'

const WAIT_SECONDS = 5
const JOBS = ['intake', 'plan', 'apply', 'review', 'hydrate']

async function secondsFor(project, howMany) {
  useShellAgent(project, WAIT_SECONDS)
  const list = join(project.base, 'list.txt')
  writeFileSync(list, sentences(howMany).join('\n'))
  const started = performance.now()
  const { code, stderr, json } = await project.slipway('batch', list, '--trust')
  const seconds = (performance.now() - started) / 1000
  expect(code, stderr).toBe(0)
  expect(new Set(json.flatMap(({ prs }) => prs)).size).toBe(howMany)
  for (const change of json) expect(project.record(change).jobs.map(({ name }) => name)).toEqual(JOBS)
  return seconds
}

test('20 changes at once against one', async ({ open }) => {
  const one = await secondsFor(await open(), 1)
  const twenty = await secondsFor(await open(), 20)
  const detail = `${twenty.toFixed(1)} s against ${one.toFixed(1)} s`
  report(`20 changes at once against one, with ${WAIT_SECONDS} s for each job`, twenty / one, 'at most 2', detail)
})
