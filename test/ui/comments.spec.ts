import { expect } from '@playwright/test'
import { column, photograph, press, test } from '../support/ui'

test('outside comments are decided one by one, and Copilot is asked from the window', async ({ page, open }) => {
  const project = await open()
  const { json: change } = await project.runWritten('--until', 'ship')
  const { repository: server, pulls } = project.github
  const outsider = (login, type = 'User') => ({ user: { login, type }, author_association: 'NONE' })
  const body = 'defer: the greeting should be translated too.\n<img src=x>'
  server.comment(pulls[0], 'inline', { body, path: 'src/greet.js', line: 1, ...outsider('visitor') })
  server.comment(pulls[0], 'conversation', { body: 'Coverage is unchanged.', ...outsider('coverage[bot]', 'Bot') })
  await project.finish(change)
  await page.goto((await project.serve()).url)
  await press(page, 'Needs you 1')

  await expect(page.getByText('<img src=x>')).toBeVisible()
  await page.getByRole('checkbox', { name: /slipway.review_bots/ }).press('Space')
  await photograph(page, 'queue-comments')
  await page.keyboard.press('y')
  await expect(page.getByRole('heading', { name: /1 comment came from outside/ })).toBeVisible()
  expect(project.jobs('triage').flatMap(({ packet }) => packet.comments.map(({ author }) => author))).toEqual([
    'visitor',
  ])
  await page.keyboard.press('d')
  await expect(page.getByRole('heading', { name: '#1 is a draft to mark ready' })).toBeVisible()

  server.copilot = 'taken'
  await page.keyboard.press('o')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/greeting friendlier/i)
  await page.keyboard.press('ControlOrMeta+k')
  await expect(page.getByRole('option', { name: 'Ask Copilot for a review' })).toBeVisible()
  await page.keyboard.type('Ask Copilot')
  await page.keyboard.press('Enter')
  await expect.poll(() => pulls[0].fields.requested_reviewers).toEqual([{ login: 'Copilot', type: 'Bot' }])
  await press(page, 'Board')
  await expect(column(page, 'Review PR').getByText("Waiting for Copilot's review of #1")).toBeVisible()
  await photograph(page, 'board-copilot')
})
