// Loads next to nothing, so that the engine's thread and the first page are both on their way at once.
import { app, Menu, session } from 'electron'
import { join } from 'node:path'
import { windowFolder } from '../store/home'
import { confine } from './confine'
import { EngineThread } from './engine-thread'
import { Frame } from './frame'
import { planStorageMove } from './old-storage'
import { type Opening, openingOf } from './opening'
import { declarePageScheme, servePages } from './pages'

function start(opening: Opening): void {
  const thread = new EngineThread(join(app.getPath('userData'), 'compiled'))
  // macOS names the folder that was dropped on the icon before the app is ready, and not on its command line.
  const first = { ...opening }
  let open = (next: Opening): void => void Object.assign(first, next)
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open({ path, isGuess: false })
  })
  app.on('second-instance', (_event, _argv, _folder, data) => open((data as Opening | null) ?? {}))
  // Electron would quit. The desktop decides that, by whether anything is left to watch.
  app.on('window-all-closed', () => undefined)
  // Spares Electron from building its default menu.
  Menu.setApplicationMenu(null)
  declarePageScheme()
  const moveStorage = planStorageMove()

  void app.whenReady().then(async () => {
    confine(session.defaultSession)
    servePages()
    await moveStorage()
    const frame = new Frame()
    const [{ Desktop }, remembered] = await Promise.all([import('./desktop'), thread.calls.readMemory()])
    const desktop = new Desktop(process.env, thread, remembered, frame)
    const started = desktop.start(first)
    open = (next) => void started.then(() => desktop.answer(next))
  })
}

// Windows shows an app's notifications only under the `appId` that its installer registered.
if (process.platform === 'win32' && app.isPackaged) app.setAppUserModelId('app.slipway.desktop')
// The lock is kept under `userData`, so there is one app for each SLIPWAY_HOME.
app.setPath('userData', windowFolder(process.env))
const opening = openingOf(process.argv.slice(1), process.defaultApp === true)
if (app.requestSingleInstanceLock(opening)) start(opening)
else {
  console.error('Slipway is open already, and shows it there. Work runs with the GitHub token and PATH of that app.')
  app.exit(0)
}
