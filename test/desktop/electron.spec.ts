import { expect } from '@playwright/test'
import { readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { windowOf } from '../support/desktop'
import { isRunning } from '../support/process'
import { CHECKOUT, SENTENCE, writeFiles } from '../support/project'
import { column, describeChange, photograph, press, test } from '../support/ui'

test('a newcomer with no agent watches the demo fail a review, get repaired and open a pull request', async ({
  open,
  launch,
}) => {
  const { page } = await launch(await open(), [])
  await expect(page.getByText('Describe a change')).toBeVisible()
  await press(page, 'Watch the demo')
  await expect(page.getByText('Scripted demo', { exact: true })).toBeVisible()
  await expect(column(page, 'Review PR')).toContainText('is a draft to mark ready')

  const panel = page.getByRole('complementary')
  await expect(panel).toContainText(/Review 2: passed.*Review 1: failed.*The last error is swallowed/)
  await expect(column(page, 'Terminal of Retry failed uploads')).toContainText('Draft pull request #1')
  const address = await panel.getByRole('link', { name: /Pull request #1/ }).getAttribute('href')
  expect(await (await fetch(address)).text()).toContain('✓ 2 cycles')
  await photograph(page, 'demo')

  await press(page, /^Mark ready/)
  await press(page, 'Merge #1')
  await page.getByRole('dialog').getByRole('button', { name: 'Merge' }).click()
  await expect(column(page, 'Review PR')).toContainText('#1 is merged')
})

test('the page is sandboxed, and cannot run an inline script or send a request past the limit', async ({
  open,
  launch,
}) => {
  const project = await open()
  const { app, page } = await launch(project)
  await expect(page.getByText('No changes yet')).toBeVisible()
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  const reach = await page.evaluate(() => {
    globalThis.document.head.append(
      Object.assign(globalThis.document.createElement('script'), { text: 'window.ran = true' }),
    )
    return [typeof globalThis.require, globalThis.ran, Object.keys(globalThis.slipway)]
  })
  expect(reach).toEqual(['undefined', undefined, ['send', 'listen']])

  const send = (bytes) =>
    page.evaluate((most) => globalThis.slipway.send('changes.list', { a: 'a'.repeat(most) }), bytes)
  expect((await send(100 * 2 ** 20)).failure.message).toContain('over the limit of 1 MB')
  expect(await send(2 ** 20 - 200)).toEqual({ ok: true, value: [] })
  expect(preferences).toMatchObject({
    nodeIntegrationInSubFrames: false,
    webSecurity: true,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    webviewTag: false,
  })
  expect(preferences.enableBlinkFeatures).toBeFalsy()

  await test.step('it reads no file but its own, and has no permission', async () => {
    project.write({ 'planted.js': 'window.ran = true' })
    const had = await page.evaluate(
      async (url) => {
        const script = Object.assign(document.createElement('script'), { src: url })
        await new Promise((done) => document.head.append(Object.assign(script, { onload: done, onerror: done })))
        const outcome = (attempt) =>
          attempt.then(
            () => 'allowed',
            () => 'refused',
          )
        const stateOf = async (name) => (await navigator.permissions.query({ name })).state
        return {
          ran: window.ran,
          file: await outcome(fetch(url)),
          clipboard: await outcome(navigator.clipboard.readText()),
          asked: await Notification.requestPermission(),
          states: await Promise.all(['camera', 'geolocation', 'notifications'].map(stateOf)),
        }
      },
      pathToFileURL(join(project.root, 'planted.js')).href,
    )
    expect(had).toEqual({ file: 'refused', clipboard: 'refused', asked: 'denied', states: Array(3).fill('denied') })
  })

  await test.step('it has an origin of its own, which serves nothing outside its folder', async () => {
    expect(await page.evaluate(() => [location.origin, isSecureContext])).toEqual(['slipway://app', true])
    const outside = ['../', '%2e%2e/', '..%2f', '..%5c', '/../'].map((up) => `${up}main/cli.js`)
    const statuses = await app.evaluate(
      ({ net }, paths) => Promise.all(paths.map(async (path) => (await net.fetch(`slipway://app/${path}`)).status)),
      ['index.html', 'missing.js', ...outside],
    )
    expect(statuses).toEqual([200, ...Array(6).fill(404)])
  })

  await test.step('it opens no window, goes nowhere, and hands the system only web addresses', async () => {
    await app.evaluate(({ shell, BrowserWindow }) => {
      const seen = (globalThis.seen = [])
      shell.openExternal = async (url) => void seen.push(url)
      const { webContents } = BrowserWindow.getAllWindows()[0]
      webContents.on('will-navigate', (event) => seen.push(event.defaultPrevented ? 'stayed' : 'left'))
    })
    const web = `${project.github.url}/`
    await page.evaluate((web) => {
      for (const url of ['about:blank', 'made-up://marker', location.href, web]) window.open(url)
      location.href = web
    }, web)
    await expect.poll(() => app.evaluate(() => globalThis.seen)).toEqual([web, 'stayed'])
    expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1)
  })

  await test.step('another page gets no answer, even with the bridge', async () => {
    const answer = await app.evaluate(
      async ({ BrowserWindow }, preload) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } })
        await other.loadURL('data:text/html,')
        return other.webContents
          .executeJavaScript("slipway.send('changes.list', {}).catch(String)")
          .finally(() => other.destroy())
      },
      join(CHECKOUT, 'out/preload/index.js'),
    )
    expect(answer).toContain('No handler registered')
  })
})

test('what an earlier release stored under file: is brought over, and only once @slow', async ({ open, launch }) => {
  const project = await open({ remote: 'none' })
  const stored = { 'slipway.theme': 'dark', 'slipway.draft.note': 'Half a "thought"\n`${é}`' }
  const first = await launch(project)
  await first.app.evaluate(
    async ({ BrowserWindow }, [page, stored]) => {
      const earlier = new BrowserWindow({ show: false })
      await earlier.loadFile(page)
      await earlier.webContents.executeJavaScript(`void Object.assign(localStorage, ${JSON.stringify(stored)})`)
    },
    [join(CHECKOUT, 'out/renderer/blank.html'), stored],
  )
  await first.app.close()
  rmSync(join(project.env.SLIPWAY_HOME, 'window/storage-moved'))

  const second = await launch(project)
  const page = await windowOf(second.app, basename(project.root))
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(stored)
  await page.evaluate(() => localStorage.removeItem('slipway.draft.note'))
  await second.app.close()

  const third = await launch(project)
  await expect(third.page.getByText('No changes yet')).toBeVisible()
  expect(await third.page.evaluate(() => ({ ...localStorage }))).toEqual({ 'slipway.theme': 'dark' })
})

// Once the engines' thread has said that all is saved, it waits in native code, where nothing can end it.
const STUCK_THREAD = `const { parentPort } = require('node:worker_threads')
const post = parentPort?.postMessage.bind(parentPort)
if (post) parentPort.postMessage = (message) => {
  post(message)
  require('node:child_process').spawnSync('/bin/sh', ['-c', 'while kill -0 $PPID; do /bin/sleep 0.1; done'])
}`

test("a quit is clean for the command line, even if the engines' thread cannot be ended", async ({ open }) => {
  const project = await open({ remote: 'none' })
  writeFiles(project.base, { 'stuck.cjs': STUCK_THREAD })
  const { DISPLAY, XAUTHORITY, ELECTRON_OVERRIDE_DIST_PATH } = process.env
  const NODE_OPTIONS = `--require "${join(project.base, 'stuck.cjs')}"`
  const cli = project.start(['--json'], { env: { DISPLAY, XAUTHORITY, ELECTRON_OVERRIDE_DIST_PATH, NODE_OPTIONS } })
  const owner = () => JSON.parse(readFileSync(join(project.root, '.git/slipway/owner.json'), 'utf8'))
  await expect(owner).toPass()
  const { pid } = owner()
  process.kill(pid, 'SIGTERM')
  expect(await cli.ended).toMatchObject({ code: 0, json: { url: null } })
  expect(readFileSync(join(project.env.SLIPWAY_HOME, 'window/ended-cleanly'), 'utf8')).toBe(String(pid))
})

test('the CLI works through an open window, and quitting ends its workers', async ({ open, launch }) => {
  const project = await open({ script: { apply: (a) => (console.log('At work'), a.waitFor('never')) } })
  const { app, page } = await launch(project)
  await expect(page.getByText('No changes yet')).toBeVisible()
  const running = project.start(['run', SENTENCE, '--trust', '--json'])
  await expect(column(page, `Terminal of ${SENTENCE}`)).toContainText('At work')

  await app.close()
  expect(await running.ended).toMatchObject({
    code: 1,
    json: { stage: 'apply', error: expect.stringContaining('stopped') },
  })
  await expect.poll(() => isRunning(project.jobs('apply')[0].pid)).toBe(false)
})

test('after the app is killed in mid-job, the next one shows the same worker and goes on', async ({ open, launch }) => {
  const project = await open({ script: { apply: (a) => (console.log('At work'), a.waitFor('go').then(a.honestly)) } })
  await project.slipway('doctor', '--trust')
  const first = await launch(project)
  await describeChange(first.page, SENTENCE)
  await expect(column(first.page, `Terminal of ${SENTENCE}`)).toContainText('At work')
  const [pid, isAwake] = await first.app.evaluate(({ powerSaveBlocker }) => [
    process.pid,
    [0, 1].some((id) => powerSaveBlocker.isStarted(id)),
  ])
  expect(isAwake).toBe(true)
  process.kill(pid, 'SIGKILL')
  await expect.poll(() => isRunning(pid)).toBe(false)

  const { page } = await launch(project)
  await expect(column(page, `Terminal of ${SENTENCE}`)).toContainText(/Writing the intake.*At work/)
  project.signal('go')
  await expect(column(page, 'Review PR')).toContainText('is a draft to mark ready')
  expect(project.jobs('apply')).toHaveLength(1)
})
