// The real page in Chromium, behind a real engine that has just started and so has read nothing yet.
import { expect } from '@playwright/test'
import { countGitRuns } from '../support/git-runs'
import { test } from '../support/ui'
import { changeFiles } from './changes'
import { median, report } from './measure'

const ROUNDS = 3
const IDLE_MS = 70_000

async function msToBoard(page, project, howMany) {
  const server = await project.serve()
  const started = performance.now()
  await page.goto(server.url)
  await page.locator('.card').first().waitFor()
  await page.getByLabel('Search the board').fill(`change-${howMany - 1}`)
  await page.getByText(`1 of ${howMany}`, { exact: true }).waitFor()
  const ms = performance.now() - started
  await page.goto('about:blank')
  server.child.kill()
  await server.ended
  return ms
}

test('a board of 5,000 changes against 500', async ({ page, open }) => {
  const sizes = [500, 5000]
  const projects = []
  for (const size of sizes) {
    projects.push(await open({ remote: 'none' }))
    projects.at(-1).write(changeFiles(size))
  }
  const times = sizes.map(() => [])
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, size] of sizes.entries()) times[index].push(await msToBoard(page, projects[index], size))
  const [small, large] = times.map(median)
  const detail = `${Math.round(large)} ms against ${Math.round(small)} ms, median of ${ROUNDS}`
  report('A board of 5,000 changes against 500, opened and searched', large / small, 'at most 10', detail)
})

test('an idle window', async ({ page, open }) => {
  const project = await open()
  await project.run()
  const gitRuns = countGitRuns(project)
  await page.goto((await project.serve()).url)
  await page.locator('.card').click()
  await expect(page.getByText('GitHub: acme/widgets')).toBeVisible()
  await page.waitForTimeout(3000)
  const before = gitRuns()
  await page.waitForTimeout(IDLE_MS)
  report(
    'Git processes that an idle window starts',
    gitRuns() - before,
    '0',
    `${IDLE_MS / 1000} s, with a pull request open`,
  )
  expect(before).toBeGreaterThan(0)
})
