import { expect } from '@playwright/test'
import { existsSync, mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { chooseFromMenu, closeWindow, dragIn, drop, menuItem, windowFrom, windowOf } from '../support/desktop'
import { SENTENCE } from '../support/project'
import { column, photograph, press, test } from '../support/ui'

const titles = (app) =>
  app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .map((window) => window.getTitle())
      .sort(),
  )
const focused = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getFocusedWindow()?.getTitle())
const currentScreen = (page) => page.getByRole('navigation', { name: 'Screens' }).locator('[aria-current="true"]')

function cloneOf(project, name) {
  project.git('clone', project.root, join(project.base, name))
  return join(project.base, name)
}

test('two repositories have a window each, however they are opened, and both come back', async ({ open, launch }) => {
  const project = await open({ remote: 'none' })
  const gadgets = cloneOf(project, 'gadgets & co')
  const worktree = join(project.base, 'elsewhere')
  project.git('worktree', 'add', worktree)
  const { app, page: first } = await launch(project)
  await expect(first.getByText('No changes yet')).toBeVisible()

  const { DISPLAY, XAUTHORITY, ELECTRON_OVERRIDE_DIST_PATH } = process.env
  const again = async (path) => {
    const { ended } = project.start([path, '--json'], { env: { DISPLAY, XAUTHORITY, ELECTRON_OVERRIDE_DIST_PATH } })
    expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('open already'), json: { url: null } })
  }
  const second = await windowFrom(app, () => again(gadgets))
  await expect.poll(() => focused(app)).toBe('gadgets & co · Slipway')
  await again(join(project.root, 'src'))
  await expect.poll(() => focused(app)).toBe('widgets · Slipway')
  await app.evaluate(({ app }, path) => app.emit('open-file', { preventDefault() {} }, path), gadgets)
  await expect.poll(() => focused(app)).toBe('gadgets & co · Slipway')

  // The menus act on the front window alone, and offer only what its page can do.
  await expect.poll(() => menuItem(app, ['View', 'Reviews'])).toMatchObject({ enabled: true })
  const key = { type: 'keyDown', keyCode: '3', modifiers: ['control', 'shift'] }
  await (await app.browserWindow(second)).evaluate(({ webContents }, key) => webContents.sendInputEvent(key), key)
  await expect(currentScreen(second)).toHaveText('Reviews')
  await expect(currentScreen(first)).toHaveText('Board')
  expect(await menuItem(app, ['Change', 'Stop'])).toMatchObject({ enabled: false })
  await expect
    .poll(async () => (await menuItem(app, ['File', 'Open Recent'])).labels)
    .toEqual([gadgets.replace('&', '&&'), project.root, '', 'Clear the List'])

  await drop(second, worktree)
  await expect.poll(() => focused(app)).toBe('widgets · Slipway')
  expect(await titles(app)).toEqual(['gadgets & co · Slipway', 'widgets · Slipway'])

  const bounds = { x: 60, y: 50, width: 900, height: 600 }
  await (await app.browserWindow(second)).evaluate((window, to) => window.setBounds(to), bounds)
  await expect.poll(() => second.evaluate(() => innerWidth)).toBe(bounds.width)
  await app.close()

  const next = await launch(project, [])
  await expect.poll(() => titles(next.app)).toEqual(['gadgets & co · Slipway', 'widgets · Slipway'])
  await expect.poll(() => focused(next.app)).toBe('widgets · Slipway')
  const [front, restored] = [await windowOf(next.app, 'widgets'), await windowOf(next.app, 'gadgets & co')]
  await expect(currentScreen(restored)).toHaveText('Reviews')
  expect(await (await next.app.browserWindow(restored)).evaluate((window) => window.getBounds())).toEqual(bounds)

  // With nothing to watch, the last window takes the app with it, and is the one that comes back.
  await closeWindow(next.app, front)
  await expect.poll(() => titles(next.app)).toHaveLength(1)
  await Promise.all([next.app.waitForEvent('close'), closeWindow(next.app, restored)])
  const last = await launch(project, [`--repo=${project.home}`, '--guess'])
  await expect.poll(() => menuItem(last.app, ['Window'])).toMatchObject({ labels: ['Minimize', '', 'gadgets && co'] })
})

test('the welcome answers every drop, and keeps a list of recent repositories', async ({ open, launch }) => {
  const project = await open({ remote: 'local' })
  const gone = cloneOf(project, 'gone')
  const before = await launch(project, [gone])
  await expect(before.page.getByText('No changes yet')).toBeVisible()
  await before.app.close()
  renameSync(gone, `${gone} away`)

  const { app, page } = await launch(project, [])
  await expect(page.getByRole('region', { name: 'Recent repositories' })).toContainText(/gone\s*Not found/)
  const plain = join(project.base, 'plain')
  mkdirSync(plain)
  const answers = [
    [[join(project.root, 'README.md')], 'README.md is not a folder'],
    [[plain], 'plain is not a git repository'],
    [[project.bare], 'a repository with no checkout'],
    [[project.root, plain], 'Drop one folder at a time'],
  ]
  for (const [paths, answer] of answers) {
    await drop(page, ...paths)
    await expect(page.getByRole('alert')).toContainText(answer)
  }
  await press(page, 'Dismiss')
  await photograph(page, 'welcome-recent')
  await press(page, 'Remove gone from the list')
  await expect.poll(() => menuItem(app, ['File', 'Open Recent'])).toMatchObject({ enabled: false })

  const letGo = await dragIn(page, join(project.root, 'src'))
  await expect(page.getByText('Drop a folder to open its repository')).toBeVisible()
  await photograph(page, 'drop')
  await letGo()
  await expect(page.getByLabel('Describe a change')).toBeFocused()
  expect(await titles(app)).toEqual(['widgets · Slipway'])
  expect((await project.slipway('recent')).json).toEqual([{ root: project.root, name: 'widgets', isMissing: false }])
})

test('the Change menu archives a finished change, and restores it', async ({ open, launch }) => {
  const project = await open()
  const { worktree } = (await project.run()).json
  const { app, page } = await launch(project)
  const card = column(page, 'Review PR').getByText(SENTENCE)
  await card.click()
  await expect.poll(() => menuItem(app, ['Change', 'Archive'])).toMatchObject({ enabled: true })
  expect(await menuItem(app, ['Change', 'Restore'])).toMatchObject({ enabled: false })
  await chooseFromMenu(app, 'Change', 'Archive')
  await expect(card).toBeHidden()
  expect(existsSync(worktree)).toBe(false)

  await chooseFromMenu(app, 'View', 'Archive')
  await page.getByRole('main').getByText(SENTENCE).first().click()
  await chooseFromMenu(app, 'Change', 'Restore')
  await expect(card).toBeVisible()
  expect(existsSync(worktree)).toBe(true)
})
