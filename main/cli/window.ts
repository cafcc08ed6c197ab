import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { EXIT_CODES } from '../../contract/errors'
import { WindowSession } from '../api/window-session'
import { Repository } from '../git/repository'
import { readText } from '../store/files'
import { cleanEndFile } from '../store/home'
import { keepHeapSmall } from '../system/small-heap'
import { startServer } from '../web/server'
import { findPrograms, onStopSignal, trustOnly } from './attend'
import { type GlobalOptions, note, print } from './output'

interface Opening {
  path?: string
  /** No folder was named, and the path is the current one. */
  isGuess?: boolean
  demo?: boolean
}

const APP_FOLDER = join(__dirname, '..', '..')
// Only the packaged app's own command runs this file with Electron.
const IS_PACKAGED = 'electron' in process.versions
const DOWNLOAD_MS = 5 * 60_000
// A failure this early means that the window never opened.
const START_UP_MS = 10_000

export async function openWindow(path: string, options: GlobalOptions): Promise<number> {
  const repo = path || options.repo
  return showWindow(await openingFor({ ...options, repo }), options)
}

export async function serve(_argument: string, options: GlobalOptions & { port?: number }): Promise<number> {
  return serveToBrowser(await openingFor(options), options, options.port)
}

/** A folder that was named must open. The current one may be anything, and the window then offers a choice. */
async function openingFor(options: GlobalOptions): Promise<Opening> {
  await findPrograms()
  if (options.repo) await Repository.open(options.repo, process.env)
  await trustOnly(options)
  return { path: resolve(options.repo ?? '.'), isGuess: !options.repo }
}

export async function showWindow(opening: Opening, options: GlobalOptions): Promise<number> {
  const obstacle = await runDesktopApp(opening)
  if (obstacle === null) {
    // The same key as for a browser. The desktop app has no address.
    if (options.json) print(true, { url: null }, () => '')
    return EXIT_CODES.done
  }
  note(`${obstacle}, so Slipway serves the same interface to a browser.`)
  return serveToBrowser(opening, options)
}

/** Null once the app has run and closed, or has handed over to one that is open; otherwise what kept it from opening. */
async function runDesktopApp({ path, isGuess, demo }: Opening): Promise<string | null> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return 'There is no display'
  if (!IS_PACKAGED && !existsSync(join(APP_FOLDER, 'node_modules', 'electron')))
    return 'An npm install does not include the desktop app'
  const executable = IS_PACKAGED ? process.execPath : findElectron()
  if (!executable) return 'Electron has no runtime here, and could not download one'

  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  if (!IS_PACKAGED) flags.push(APP_FOLDER)
  if (isGuess) flags.push('--guess')
  const started = performance.now()
  const app = spawn(executable, [...flags, demo ? '--demo' : `--repo=${path}`], {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  })
  let wasStopped = false
  onStopSignal(() => (wasStopped = app.kill('SIGTERM')))
  const [exitCode] = (await once(app, 'exit').catch(() => [null])) as [number | null]
  if (exitCode === 0 || wasStopped || readText(cleanEndFile(process.env)) === String(app.pid)) return null
  if (performance.now() - started < START_UP_MS) return 'Electron could not start'
  throw new Error(
    'The app ended unexpectedly. No work is lost: open it again, and continue the changes that were running.',
  )
}

/** The `electron` package downloads its runtime when first asked for it, and talks on stdout as it does. */
function findElectron(): string | null {
  const script = "process.stdout.write('\\n' + require('electron'))"
  note('Starting Electron. The first time, it downloads its runtime.')
  const { stdout } = spawnSync(process.execPath, ['-e', script], {
    cwd: APP_FOLDER,
    encoding: 'utf8',
    timeout: DOWNLOAD_MS,
  })
  const path = stdout.split('\n').at(-1)
  return path && existsSync(path) ? path : null
}

async function serveToBrowser(opening: Opening, { json }: GlobalOptions, port = 0): Promise<number> {
  const stopped = new Promise<void>((resolve) => onStopSignal(resolve))
  const session = new WindowSession(process.env)
  const server = await startServer(session, { port, servesPages: true })
  await session.begin(opening)
  keepHeapSmall()
  print(json, { url: server.pageUrl }, () => `Open ${server.pageUrl}`)
  note('The address holds the key to this session, so keep it to yourself. Ctrl-C stops Slipway and its workers.')
  await stopped
  await session.quit()
  await server.handOver()
  return EXIT_CODES.done
}
