import {
  app,
  BrowserWindow,
  dialog,
  ipcMain,
  nativeTheme,
  powerSaveBlocker,
  session as browserSession,
  shell,
} from 'electron'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { IPC_CHANNELS } from '../../contract/transport'
import { count } from '../../contract/words'
import { WindowSession } from '../api/window-session'
import { rendererFolder, slipwayHome } from '../store/places'
import { useSleepBlocker } from '../workers/awake'
import { adoptLoginPath } from '../workers/login-path'

const { values: flags } = parseArgs({
  args: process.argv.slice(1),
  strict: false,
  options: { repo: { type: 'string' }, demo: { type: 'boolean' } },
})

let isQuitting = false
let hasStoppedWorkers = false

const session = new WindowSession(process.env, async () => {
  const { filePaths } = await dialog.showOpenDialog({ title: 'Open a repository', properties: ['openDirectory'] })
  return filePaths[0]
})

function createWindow(ready: Promise<void>): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 720,
    minHeight: 480,
    title: 'Slipway',
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e1114' : '#f5f6f8',
    webPreferences: {
      preload: join(__dirname, '..', 'preload', 'index.js'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    },
  })
  const { webContents } = window

  ipcMain.handle(IPC_CHANNELS.call, async ({ senderFrame }, name: unknown, input: unknown) => {
    if (senderFrame !== webContents.mainFrame) throw new Error('Only the app itself may call the engine.')
    await ready
    return session.send(String(name), input)
  })
  window.on(
    'closed',
    session.listen((event) => webContents.send(IPC_CHANNELS.event, event)),
  )

  webContents.on('will-navigate', (event) => event.preventDefault())
  webContents.setWindowOpenHandler(({ url }) => {
    if (/^https?:\/\//.test(url)) void shell.openExternal(url)
    return { action: 'deny' }
  })
  window.on('close', (event) => {
    if (!isQuitting && !mayStopWork(window)) event.preventDefault()
  })
  return window
}

function mayStopWork(window: BrowserWindow): boolean {
  const running = session.runningHere.length
  if (running === 0) return true
  const choice = dialog.showMessageBoxSync(window, {
    message: `Closing stops ${count(running, 'running change')}.`,
    detail: 'The work so far is kept, and each one can be continued later.',
    buttons: ['Keep working', 'Stop and close'],
  })
  return choice === 1
}

useSleepBlocker(() => {
  const id = powerSaveBlocker.start('prevent-app-suspension')
  return () => void powerSaveBlocker.stop(id)
})
app.setPath('userData', join(slipwayHome(process.env), 'window'))
app.on('window-all-closed', () => app.quit())
app.on('before-quit', (event) => {
  isQuitting = true
  if (hasStoppedWorkers) return
  event.preventDefault()
  void session.quit().finally(() => {
    hasStoppedWorkers = true
    app.quit()
  })
})

void app.whenReady().then(async () => {
  browserSession.defaultSession.setPermissionRequestHandler((_contents, permission, respond) =>
    respond(permission === 'clipboard-sanitized-write'),
  )
  const ready = adoptLoginPath(process.env).then(() =>
    session.begin({
      path: typeof flags.repo === 'string' ? flags.repo : undefined,
      demo: flags.demo === true,
    }),
  )
  await createWindow(ready).loadFile(join(rendererFolder(), 'index.html'))
})
