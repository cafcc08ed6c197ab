import { BrowserWindow, nativeTheme, shell } from 'electron'
import { join } from 'node:path'
import type { EngineEvent } from '../../contract/events'
import { IPC_CHANNELS, type Transport } from '../../contract/transport'
import { pageUrl } from './pages'

/** A native window and its sandboxed page. It loads at once, and the page's calls wait until it is connected. */
export class Frame {
  readonly window = new BrowserWindow({
    show: false,
    width: 1440,
    height: 900,
    minWidth: 360,
    minHeight: 480,
    title: 'Slipway',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e1114' : '#f5f6f8',
    webPreferences: {
      preload: join(__dirname, '..', 'preload', 'index.js'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    },
  })
  private provide: (transport: Transport) => void = () => undefined
  private readonly transport = new Promise<Transport>((resolve) => (this.provide = resolve))

  constructor() {
    const { webContents } = this.window
    // On this page's own channel, so that one window can never speak for another.
    webContents.ipc.handle(IPC_CHANNELS.call, async ({ senderFrame }, name: unknown, input: unknown) => {
      if (senderFrame !== webContents.mainFrame) throw new Error('Only the app itself may call the engine.')
      return (await this.transport).send(String(name), input)
    })
    webContents.on('will-navigate', (event) => event.preventDefault())
    webContents.setWindowOpenHandler(({ url }) => {
      if (/^https?:\/\//.test(url)) void shell.openExternal(url)
      return { action: 'deny' }
    })
    // It fails only when the window is closed meanwhile.
    this.window.loadURL(pageUrl('index.html')).catch(() => undefined)
  }

  connect(transport: Transport): void {
    this.provide(transport)
    this.window.on('closed', transport.listen(this.tell))
  }

  readonly tell = (event: EngineEvent): void => {
    if (!this.window.isDestroyed()) this.window.webContents.send(IPC_CHANNELS.event, event)
  }

  raise(): void {
    if (this.window.isMinimized()) this.window.restore()
    this.window.show()
    this.window.focus()
  }
}
