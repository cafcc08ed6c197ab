import { _electron, expect, test as base } from '@playwright/test'
import { createRequire } from 'node:module'
import { CHECKOUT, makeProject } from './project'

export const test = base.extend({
  // Run in reverse after the test, so that an app closes before its project is removed.
  cleanUps: [[], { option: true }],
  open: async ({ cleanUps }, provide) => {
    await provide(async (options) => {
      const project = await makeProject(options)
      cleanUps.push(() => project.dispose())
      return project
    })
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp()
  },
  /** Opens a project in the real desktop app. */
  launch: ({ cleanUps }, provide) =>
    provide(async (project, args = [`--repo=${project.root}`]) => {
      const { DISPLAY, XAUTHORITY } = process.env
      const app = await _electron.launch({
        executablePath: createRequire(__filename)('electron'),
        args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), CHECKOUT, ...args],
        env: { ...project.env, ...(DISPLAY && { DISPLAY }), ...(XAUTHORITY && { XAUTHORITY }) },
      })
      cleanUps.push(() => app.close())
      return { app, page: await app.firstWindow() }
    }),
})

export const column = (page, name) => page.getByRole('region', { name, exact: true })
export const press = (page, name) => page.getByRole('button', { name }).click()

export async function describeChange(page, sentence) {
  const field = page.getByLabel('Describe a change')
  await expect(field).toHaveValue('')
  await field.fill(sentence)
  await field.press('Enter')
}

/** Leaves pictures in `test-results` for a person to look at. */
export async function photograph(page, name) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme)
    await page.screenshot({ path: `${CHECKOUT}/test-results/screens/${name}-${colorScheme}.png` })
  }
}
