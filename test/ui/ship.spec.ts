import { expect } from '@playwright/test'
import { column, photograph, press, test } from '../support/ui'

test("a change shows its impact, and a closed pull request gets a successor with the owner's template", async ({
  page,
  open,
}) => {
  const project = await open({ settings: { true_impact_exclude: ['fab/', 'docs/'], test_paths: ['test/**'] } })
  const { json: change } = await project.runWritten()
  const { pulls, fail } = project.github
  pulls[0].fields.state = 'closed'
  await project.slipway('pr', change.id)
  const answer = (route, body) => fail(route, { status: 200, body })
  answer(/git\/trees/, { tree: [{ path: 'docs/pull_request_template.md', mode: '100644', type: 'blob', sha: 'abc' }] })
  answer(/git\/blobs/, { content: Buffer.from('- [ ] Signed off').toString('base64'), encoding: 'base64' })

  await page.goto((await project.serve()).url)
  await column(page, 'Review PR').getByText(change.title).click()
  await page.keyboard.press('o')
  await expect(page.getByText('+1 / −1 lines')).toBeVisible()
  await photograph(page, 'ship-closed')
  await press(page, 'Open a new pull request')

  await expect(page.getByRole('main').getByText('#1 was closed, so #2 takes its place.')).toBeVisible()
  expect(pulls[1].fields).toMatchObject({
    state: 'open',
    draft: true,
    body: expect.stringContaining('- [ ] Signed off'),
  })
  await expect(page.getByRole('button', { name: 'Open a new pull request' })).toBeHidden()
})
