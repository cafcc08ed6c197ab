import { expect } from '@playwright/test'
import { photograph, test } from '../support/ui'

const change = (name, type, progress) => ({
  [`fab/changes/${name}/.status.yaml`]: `change_type: ${type}\nprogress: { ${progress} }\n`,
  [`fab/changes/${name}/intake.md`]: '## Why\n\nIt fails.\n',
  [`fab/changes/${name}/plan.md`]: '## Tasks\n\n- [ ] T001 Mend it\n',
})
const FILES = {
  ...change('260101-aaaa-retry-uploads', 'feat', 'intake: active'),
  ...change('260102-bbbb-escape-names', 'fix', 'intake: done, apply: active'),
  ...change('260103-cccc-retry-downloads', 'fix', 'intake: done, apply: done, review: failed'),
}

test('the board is searched, filtered and worked through without a mouse', async ({ page, open }) => {
  const project = await open({ files: FILES, remote: 'none' })
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key)
  }
  const cards = page.locator('.card strong')
  const panel = page.getByRole('complementary')
  await page.goto((await project.serve()).url)
  await expect(cards).toHaveCount(3)

  await keys('Escape', '/')
  await page.keyboard.type('RETRY load')
  await expect(cards).toHaveText([/retry uploads/i, /retry downloads/i])
  await keys('Tab', 'Space')
  await expect(cards).toHaveText([/retry downloads/i])
  await photograph(page, 'filtered')
  await page.getByRole('button', { name: 'Show all', exact: true }).press('Enter')

  await keys('j', 'l')
  await expect(panel).toContainText('escape-names')
  await keys('m')
  await expect(page.getByRole('menuitem', { name: 'Continue' })).toBeVisible()
  await photograph(page, 'menu')
  await keys('End', 'ArrowDown', 'Enter')
  await expect(page.getByRole('navigation', { name: 'Parts of the change' })).toBeVisible()

  await keys('?')
  await expect(page.getByRole('dialog')).toContainText('Next tab')
  await photograph(page, 'shortcuts')
  await keys('Escape')
  await expect(page.getByRole('dialog')).toBeHidden()

  await keys('Control+k')
  await expect(page.getByRole('option', { name: 'New change' })).toBeVisible()
  await photograph(page, 'palette')
  await page.keyboard.type('aaaa')
  await page
    .getByRole('combobox', { name: 'Find a command' })
    .dispatchEvent('keydown', { key: 'Enter', isComposing: true })
  await expect(page.getByRole('dialog'), 'the Enter of an input method chooses nothing').toBeVisible()
  await keys('Enter')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/retry uploads/i)
  await keys('n')
  await expect(page.getByLabel('Describe a change')).toBeFocused()

  const listed = await project.slipway('list', '--search', 'retry', '--type', 'fix', '--only', 'needs-you')
  expect(listed.json.map(({ id }) => id)).toEqual(['cccc'])
})
