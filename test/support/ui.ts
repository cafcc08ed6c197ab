import { _electron, expect, test as base } from '@playwright/test'
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { CHECKOUT, makeProject } from './project'

/**
 * What a killed app leaves behind still holds its pipes, and Playwright waits for those to close before its worker may
 * end. It starts each app as the leader of a process group.
 */
function endLeftovers(app) {
  const pipes = app.stdio.filter((pipe) => pipe && !pipe.destroyed)
  if (pipes.length === 0) return
  spawnSync('kill', ['-KILL', '--', `-${app.pid}`])
  for (const pipe of pipes) pipe.destroy()
}

/**
 * A terminal repeats much of what the page says, at a moment of its own, and even while it is hidden. So `getByText` on
 * a whole page looks past terminals. On a pane, it still reads them.
 */
function pastTerminals(page) {
  const anywhere = page.getByText.bind(page)
  page.getByText = (...wanted) => anywhere(...wanted).and(page.locator(':not(.xterm *)'))
  return page
}

export const test = base.extend({
  page: ({ page }, provide) => provide(pastTerminals(page)),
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
    provide(async (project, args) => {
      const { DISPLAY, XAUTHORITY } = process.env
      const app = await _electron.launch({
        executablePath: createRequire(__filename)('electron'),
        args: [
          ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
          CHECKOUT,
          ...(args ?? [`--repo=${project.root}`]),
        ],
        env: { ...project.env, ...(DISPLAY && { DISPLAY }), ...(XAUTHORITY && { XAUTHORITY }) },
      })
      const child = app.process()
      cleanUps.push(() => app.close().then(() => endLeftovers(child)))
      const page = pastTerminals(await app.firstWindow())
      // The board is drawn before the engine loads, and a command that came sooner would become the owner itself.
      if (!args) await expect.poll(() => existsSync(join(project.root, '.git/slipway/owner.json'))).toBe(true)
      return { app, page }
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

const WCAG_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa']
const NARROW = { width: 360, height: 740 }

const AXE = readFileSync(createRequire(__filename).resolve('axe-core/axe.min.js'), 'utf8')
// A theme changes nothing but colours.
const AXE_RULES = { light: WCAG_AA, dark: ['color-contrast', 'link-in-text-block'] }

/**
 * Holds the screen to WCAG AA in both themes, and to a width of 360 px. Outside CI, it leaves pictures of all three in
 * `test-results` for a person to look at.
 */
export async function photograph(page, name) {
  const shoot = (variant) =>
    process.env.CI || page.screenshot({ path: `${CHECKOUT}/test-results/screens/${name}-${variant}.png` })
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE)
  for (const [colorScheme, runOnly] of Object.entries(AXE_RULES)) {
    await page.emulateMedia({ colorScheme })
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme)
    await shoot(colorScheme)
    const violations = await page.evaluate(
      async (runOnly) => (await window.axe.run({ runOnly, iframes: false, resultTypes: ['violations'] })).violations,
      runOnly,
    )
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    )
    expect.soft(faults, `${name}, ${colorScheme}`).toEqual([])
  }
  const usual = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }))
  await page.setViewportSize(NARROW)
  await shoot('narrow')
  expect.soft(await page.evaluate(cutOff), `${name}, narrow`).toEqual([])
  await page.setViewportSize(usual)
}

/** Whatever reaches past the window's edge, outside a terminal or whatever else is made to scroll sideways. */
function cutOff() {
  return [...document.querySelectorAll('button, a, input, select, textarea, h1, h2, p')]
    .filter((element) => !element.closest('.dock, [data-scrolls-sideways]'))
    .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
    .map((element) => element.outerHTML.slice(0, 160))
}
