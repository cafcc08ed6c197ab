import { chromium, expect } from '@playwright/test'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import which from 'which'
import { CHECKOUT } from '../support/project'
import { column, press, test } from '../support/ui'

const run = promisify(execFile)
let output, installed

test.skip(process.platform !== 'linux', 'Only the Linux app is tested.')

test.beforeAll(async () => {
  // Outside the checkout, where nothing that was left out can be found in a parent folder.
  output = mkdtempSync(join(tmpdir(), 'slipway app '))
  const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH
  const flags = [`--config.directories.output=${output}`, ...(runtime ? [`--config.electronDist=${runtime}`] : [])]
  await run('npm', ['run', 'package', '--', '--linux', 'dir', ...flags], { cwd: CHECKOUT })
  installed = join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`)
})

test.afterAll(() => rmSync(output, { recursive: true, force: true }))

/** Through the debugging port alone, so that the main process runs just as it does for a user. */
async function pageOf(app) {
  let said = ''
  app.stderr.on('data', (text) => (said += text))
  await expect.poll(() => said).toMatch(/ws:\S+\n/)
  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(said)[0], { noDefaults: true })
  const [context] = browser.contexts()
  return context.pages()[0] ?? context.waitForEvent('page')
}

test('the app holds one native module, for its own system, and no source @slow', () => {
  const list = (folder) => readdirSync(join(installed, 'resources/app', folder)).sort()
  expect(list('node_modules')).toEqual(['node-pty'])
  expect(list('node_modules/node-pty')).toEqual(['LICENSE', 'lib', 'package.json', 'prebuilds'])
  expect(list('node_modules/node-pty/prebuilds')).toEqual([`linux-${process.arch}`])
  // A stand-in runtime may bring an index.js of its own.
  expect(list('.').filter((name) => name !== 'index.js')).toEqual(['LICENSE', 'node_modules', 'out', 'package.json'])
  for (const bundles of ['out/main', 'out/renderer']) expect(list(bundles)).toContain('LICENSES.md')
  expect(list('out/main')).not.toContain('compiled')
})

/** A machine with no Node, and a link to the app's command on its PATH. */
async function newMachine(open) {
  const project = await open({ remote: 'none' })
  rmSync(join(project.bin, 'node'))
  symlinkSync(which.sync('readlink'), join(project.bin, 'readlink'))
  symlinkSync(join(installed, 'resources/bin/slipway'), join(project.bin, 'slipway'))
  const { DISPLAY, XAUTHORITY } = process.env
  const options = { cwd: project.home, env: { ...project.env, DISPLAY, XAUTHORITY } }
  return { root: project.root, options, slipway: (...args) => run('slipway', args, options) }
}

test('the app opens no debugger on its main process when it is asked to @slow', async ({ open, cleanUps }) => {
  const { options } = await newMachine(open)
  const flags = ['--inspect=127.0.0.1:0', '--remote-debugging-port=0', '--no-sandbox']
  const app = spawn(join(installed, 'slipway-desktop'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] })
  const exited = once(app, 'exit')
  cleanUps.push(() => (app.kill(), exited))
  let said = ''
  app.stderr.on('data', (text) => (said += text))
  await expect((await pageOf(app)).getByText('Watch the demo')).toBeVisible()
  expect(said).not.toContain('Debugger listening')
})

test('the app runs the demo, and its command opens a repository in it @slow', async ({ open, cleanUps }) => {
  const { root, options, slipway } = await newMachine(open)
  const flags = ['--remote-debugging-port=0', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])]
  const app = spawn(join(installed, 'slipway-desktop'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] })
  const exited = once(app, 'exit')
  cleanUps.push(() => (app.kill(), exited))

  const page = await pageOf(app)
  await press(page, 'Watch the demo')
  await expect(column(page, 'Review PR')).toContainText('is a draft to mark ready', { timeout: 150_000 })
  await expect(column(page, 'Terminal of Retry failed uploads')).toContainText('Draft pull request #1')

  const [second] = await Promise.all([page.context().waitForEvent('page'), slipway(root)])
  await expect(second.getByText('No changes yet')).toBeVisible()
})

test("the app's command runs the demo, and passes on its exit code @slow", async ({ open }) => {
  const { slipway } = await newMachine(open)
  const { stdout } = await slipway('demo', '--json')
  expect(JSON.parse(stdout)).toMatchObject({ progress: { review: 'done' }, prs: [expect.stringMatching(/pull\/1$/)] })
  await expect(slipway('run')).rejects.toMatchObject({ code: 2 })
})
