import { expect } from '@playwright/test'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { SENTENCE } from '../support/project'
import { sharedData, unpack } from '../support/shared-data'
import { column, describeChange, photograph, press, test } from '../support/ui'

async function visit(page, project, ...flags) {
  await page.goto((await project.serve(...flags)).url)
}

test('several changes run at once, with live counts and terminals, and one can be stopped and continued', async ({
  page,
  open,
}) => {
  const project = await open({
    script: {
      apply: async (a) => {
        console.log(`Working on ${a.packet.sentence}`)
        a.tick('T001')
        await a.waitFor('go')
        return a.honestly()
      },
    },
    settings: { slipway: { verify: ['test -e src/greet.js'] } },
  })
  await visit(page, project)
  await expect(page.getByText('No changes yet')).toBeVisible()
  await photograph(page, 'empty')

  await page.getByLabel('Describe a change').press('Enter')
  await expect(page.getByRole('alert')).toContainText('The sentence is empty')
  await describeChange(page, 'Greet in `French`')
  await expect(page.getByRole('dialog')).toContainText('test -e src/greet.js')
  await photograph(page, 'trust')
  expect(project.jobs()).toEqual([])
  await press(page, 'Trust and start')
  await describeChange(page, 'Greet in Welsh')

  await expect(column(page, 'Apply').getByText('1 of 2 tasks')).toHaveCount(2)
  const pane = column(page, 'Terminal of Greet in Welsh')
  await expect(pane).toContainText('Working on Greet in Welsh')
  await page.reload()
  await expect(pane).toContainText('Working on Greet in Welsh')
  await expect(pane).not.toContainText('French')
  await expect(page.getByText('2 of 4 workers busy')).toBeVisible()

  await pane.getByRole('button', { name: 'Stop' }).click()
  await column(page, 'Apply').getByText('Paused').click()
  project.signal('go')
  await press(page, 'Continue')
  await expect(column(page, 'Review PR').getByText('is a draft to mark ready')).toHaveCount(2)
  await expect(page.getByRole('link', { name: /Pull request #\d/ })).toBeVisible()
  await expect(page.locator('.card code')).toHaveText('French')
  await expect(page.locator('.job', { hasText: 'stopped' }).locator('.marked > .soft')).toHaveText('–')
  await photograph(page, 'finished')

  await page.keyboard.press('d')
  await expect(column(page, 'Diff')).toContainText(/src\/greet\.js.*docs\/memory/)
  await page.keyboard.press('Escape')
  await page.keyboard.press('Escape')
  await page.setViewportSize({ width: 720, height: 480 })
  await expect(page.getByRole('button', { name: 'Start' })).toBeInViewport({ ratio: 1 })

  await page.setViewportSize({ width: 1000, height: 480 })
  await column(page, 'Review PR').locator('.card').last().scrollIntoViewIfNeeded()
  const scrolled = (selector) =>
    page
      .locator(selector)
      .last()
      .evaluate(({ scrollTop }) => scrollTop > 0)
  expect([await scrolled('.column'), await scrolled('.board')]).toEqual([true, false])
})

test('Needs you takes an answer and the rework menu, and hostile text stays text', async ({ page, open }) => {
  const project = await open({
    files: { 'fab/project/code-review.md': '## Rework Budget\n- Max cycles: 1\n' },
    settings: { slipway: { verify: ['test -e src/greet.js'] } },
    script: {
      intake: (a) =>
        a.packet.sentence.includes('tenant') && a.packet.guidance.length === 0
          ? a.intake(10, ['Is <img src=x> a limit per key, or per tenant?', 'What does a caller see at the limit?'])
          : a.honestly(),
      review: (a) =>
        a.packet.guidance.length > 0
          ? a.review()
          : a.review(
              a.finding(
                'Every caller gets the same greeting. The module exports a string, so <b>the name</b> that the plan asks for cannot reach it.',
              ),
              a.finding('The text is repeated in the README', 'should-fix'),
              { ...a.finding('An unused import'), quote: 'import fs' },
            ),
    },
  })
  const [, { json: asking }] = [await project.run(), await project.slipway('run', 'Limit greetings per tenant')]
  await visit(page, project)
  await expect(column(page, 'Intake')).toContainText('2 questions for you')
  await column(page, 'Review').getByText('Review still fails after 1 repair').click()
  await photograph(page, 'waiting')
  await press(page, 'See what it needs')

  await expect(page.getByRole('heading', { name: 'Every caller gets the same greeting' })).toBeVisible()
  await expect(page.getByRole('main').getByText('<b>the name</b>')).toBeVisible()
  await expect(page.getByText('1 finding discarded')).toBeVisible()
  await photograph(page, 'rework')
  await page.keyboard.press('j')
  await expect(page.getByRole('heading', { name: 'The text is repeated' })).toBeVisible()
  await page.getByLabel('A note for the worker').fill('Export a function')
  await press(page, 'Revise the plan')

  await expect(page.getByText('Is <img src=x> a limit')).toBeVisible()
  await photograph(page, 'questions')
  await page.getByLabel('Your answer').fill('Per tenant')
  await page.keyboard.press('Escape')
  await page.keyboard.press('1')
  await expect(column(page, 'Intake')).toBeVisible()
  await page.keyboard.press('2')
  await expect(page.getByLabel('Your answer')).toHaveValue('Per tenant')
  await press(page, 'Answer and continue')
  await expect(page.getByLabel('Your answer')).toBeHidden()

  await press(page, 'Board')
  await expect(column(page, 'Review PR').getByText('is a draft to mark ready')).toHaveCount(2)
  expect(project.jobs('plan').some(({ packet }) => packet.rework?.action === 'revise-plan')).toBe(true)
  expect(project.jobs('intake').at(-1).packet).toMatchObject({
    change: asking.name,
    guidance: [{ said: 'Per tenant' }],
  })
})

test('an error says what to do and can be retried, and a change with no remote is merged from its card', async ({
  page,
  open,
}) => {
  const project = await open({
    remote: 'none',
    script: { plan: (a) => (a.turn > 1 ? a.honestly() : (console.error('Segmentation fault'), process.exit(139))) },
  })
  await visit(page, project, '--trust')
  await describeChange(page, SENTENCE)
  await expect(page.getByRole('button', { name: 'Needs you 1' })).toBeVisible()
  await press(page, 'Needs you')
  await expect(page.locator('pre')).toContainText('Segmentation fault')
  await photograph(page, 'error')
  await press(page, 'Try again')
  await press(page, 'Board')
  await column(page, 'Review PR').getByText('Ready to merge into main').click()
  await press(page, /^Merge into main/)
  await expect(() => expect(readFileSync(join(project.root, 'src/greet.js'), 'utf8')).toContain('hello')).toPass()
})

test('a local merge asks about unsent comments, and its conflict is repaired from the queue @slow', async ({
  page,
  open,
}) => {
  const project = await open({ remote: 'none' })
  const { json: change } = await project.runPlanned()
  await project.slipway('comment', change.id, 'src/greet.js:1', 'Shorter')
  project.write({ 'src/greet.js': "module.exports = 'howdy'\n" })
  project.git('commit', '--all', '--message=Say howdy')
  await visit(page, project)
  await column(page, 'Review PR').getByText('Ready to merge into main').click()
  await press(page, /^Merge into main/)
  await expect(page.getByRole('dialog')).toContainText('1 draft line comment that no worker has seen')
  await photograph(page, 'unsent-comments')
  await press(page, 'Merge anyway')
  await expect(column(page, 'Review PR')).toContainText('Conflicts with main in src/greet.js')
  await photograph(page, 'local-conflict')
  await press(page, 'Needs you')
  await photograph(page, 'local-conflict-queue')
  await press(page, /Repair it/)
  await expect(page.getByRole('heading', { name: 'Ready to merge into main' })).toBeVisible()
})

test('a change that has lost its worktree stays in its column @slow', async ({ page, open }) => {
  const project = await open({ remote: 'none' })
  const { json: change } = await project.run('--until', 'review')
  rmSync(change.worktree, { recursive: true })
  await visit(page, project)
  await column(page, 'Hydrate').getByText('Its worktree is missing').click()
  await photograph(page, 'lost-worktree')
  await press(page, 'See what it needs')
  await press(page, 'Try again')
  await expect(page.getByRole('heading', { name: 'Ready to merge into main' })).toBeVisible()
})

test('edits by hand show at once, a damaged file and broken settings included', async ({ page, open }) => {
  const project = await open()
  await visit(page, project)
  await expect(page.getByText('No changes yet')).toBeVisible()
  const status = 'fab/changes/260101-ab12-by-hand/.status.yaml'
  project.write({ [status]: 'progress: {intake: done, apply: active}\n' })
  await expect(column(page, 'Apply')).toContainText('by hand')
  project.write({ [status]: 'progress: {' })
  await expect(column(page, 'Intake')).toContainText('Its files cannot be read')
  project.write({ 'fab/project/config.yaml': 'slipway: [' })
  await expect(page.getByRole('alert')).toContainText('config.yaml cannot be read')
})

test('a branch is reviewed from the window', async ({ page, open }) => {
  const project = await open({
    script: { review: (a) => a.waitFor('go').then(() => a.review(a.finding('It shouts'))) },
  })
  project.git('switch', '-c', 'loud')
  project.write({ 'src/greet.js': "module.exports = 'HI'\n" })
  project.git('commit', '-am', 'Shout')
  await visit(page, project, '--trust')
  await press(page, 'Reviews')
  await page.getByLabel('Branch to review').fill('loud')
  await page.keyboard.press('Enter')
  await expect(page.getByText('1 review running')).toBeVisible()
  await page.reload()
  await press(page, 'Reviews')
  await expect(column(page, 'Terminal of loud')).toContainText('Reviewing 1 hunk')
  project.signal('go')
  await expect(page.getByRole('heading', { name: 'It shouts' })).toBeVisible()
  await photograph(page, 'reviews')
})

test("all 454 of fab-kit's own changes show", async ({ page, open }) => {
  const corpus = sharedData('fab-corpus.tar.gz')
  test.skip(!corpus, 'The reference data is not beside the checkout.')
  const project = await open()
  unpack(corpus, project.root)
  project.git('add', '--all')
  await visit(page, project)
  const showAll = async (total) => {
    await expect(async () => {
      const more = page.getByRole('button', { name: 'Show more' })
      while ((await more.count()) > 0) await more.first().click()
      expect(await page.locator('[data-change]:visible').count()).toBe(total)
    }).toPass({ intervals: [100] })
  }
  await showAll(75)
  await photograph(page, 'corpus')
  await press(page, 'Archive')
  await page.locator('[data-change]:visible').first().click()
  await photograph(page, 'archive')
  await showAll(379)
  expect(project.git('diff', '--stat') + project.git('ls-files', '--others')).toBe('')
})

test('a folder that is no repository gets a welcome, and a wrong address gets an explanation', async ({
  page,
  open,
}) => {
  const project = await open()
  const { output } = project.start(['serve'], { cwd: project.home })
  await expect.poll(() => output.stdout).toContain('http')
  const url = output.stdout.split(' ')[1].trim()
  await page.goto(url.replace(/#.*/, ''))
  await expect(page.getByRole('alert')).toContainText('open the whole address')
  await page.goto(url)
  await expect(page.getByRole('alert')).toContainText('not a git repository')
  await photograph(page, 'welcome')
  await page.getByLabel('Path of a repository').fill(project.root)
  await page.keyboard.press('Enter')
  await expect(page.getByText('No changes yet')).toBeVisible()
  expect(existsSync(join(project.root, '.git/slipway/owner.json'))).toBe(true)
})
