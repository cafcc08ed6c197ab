import { expect } from '@playwright/test'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { IPC_CHANNELS } from '../../contract/transport'
import { aboutServer, DEV_SERVER } from '../support/dev-server'
import { isRunning } from '../support/process'
import { writeFiles } from '../support/project'
import { column, photograph, press, test } from '../support/ui'

test('a change is previewed in a frame that cannot reach Slipway, and its server ends with the app', async ({
  open,
  launch,
}) => {
  const project = await open({ remote: 'none', files: { 'serve.js': DEV_SERVER } })
  const { json: change } = await project.run('--until', 'review')
  const { app, page } = await launch(project)
  await page.locator(`[data-change="${change.name}"]`).click()
  await press(page, 'Set one in Settings')
  await page.getByLabel('Dev server').fill('node serve.js {port}')
  await page.keyboard.press('Enter')
  await expect(page.getByText('Saved to fab/project/config.yaml')).toBeVisible()
  await press(page, 'Dismiss')
  for (const key of ['1', 'o']) await page.keyboard.press(key)
  await page.getByRole('navigation', { name: 'Parts of the change' }).getByText('Preview').click()

  writeFiles(change.worktree, { broken: '' })
  await press(page, 'Start the dev server')
  await expect(page.getByText('The dev server ended with exit code 3')).toBeVisible()
  await expect(page.locator('.preview .output')).toContainText('Cannot find module "left-pad"')
  await photograph(page, 'preview-ended')
  rmSync(join(change.worktree, 'broken'))
  await press(page, 'Start it again')
  const shop = page.frameLocator('iframe').getByRole('heading')
  await expect(shop).toHaveText('Load 1')
  await expect(page.getByText('1 dev server running')).toBeVisible()
  await press(page, 'Reload')
  await expect(shop).toHaveText('Load 2')
  await expect(page.getByText('routes.gen.js changed')).toBeVisible()
  await page.getByRole('button', { name: 'Terminal', exact: true }).click()
  await expect(column(page, 'Terminal of Dev server')).toContainText('Serving the shop')
  await photograph(page, 'preview')

  // Even with the owner's token, which it has no way to learn.
  const { socketUrl: socket } = JSON.parse(readFileSync(join(project.root, '.git/slipway/owner.json'), 'utf8'))
  const reach = await shop.evaluate(async (_heading, socket) => {
    const tried = (act) => {
      try {
        return String(act())
      } catch (error) {
        return error.name
      }
    }
    return {
      bridge: typeof window.slipway,
      node: typeof window.require,
      notifications: Notification.permission,
      clipboard: await navigator.clipboard.writeText('marker').catch(({ name }) => name),
      parent: tried(() => window.parent.slipway),
      popup: tried(() => window.open(location.href)),
      top: tried(() => (window.top.location = location.href)),
      socket: await new Promise((resolve) =>
        Object.assign(new WebSocket(socket), { onopen: () => resolve('open'), onerror: () => resolve('refused') }),
      ),
    }
  }, socket)
  expect(reach).toEqual({
    bridge: 'undefined',
    node: 'undefined',
    notifications: 'denied',
    clipboard: 'NotAllowedError',
    parent: 'SecurityError',
    popup: 'null',
    top: 'SecurityError',
    socket: 'refused',
  })

  // Only a frame that had broken out of its sandbox could send this, so it is handed in at Electron's own table.
  const answers = await app.evaluate(({ BrowserWindow }, channel) => {
    const { ipc, mainFrame } = BrowserWindow.getAllWindows()[0].webContents
    const askFrom = (senderFrame) => ipc._invokeHandlers.get(channel)({ senderFrame }, 'repository.get', {})
    return Promise.all([mainFrame, ...mainFrame.frames].map((frame) => askFrom(frame).then(({ ok }) => ok, String)))
  }, IPC_CHANNELS.call)
  expect(answers).toEqual([true, 'Error: Only the app itself may call the engine.'])

  const { pids } = await aboutServer(await page.getByRole('link', { name: 'Open in the browser' }).getAttribute('href'))
  await app.close()
  await expect.poll(() => pids.map(isRunning)).toEqual([false, false])
})
