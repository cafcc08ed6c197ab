// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
// It runs before any dependency exists, and so uses Node's own modules only.
import { spawnSync } from 'node:child_process'
import { chmodSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'

const SOURCES = ['contract', 'main', 'preload', 'renderer', 'skills']
const PROGRAM = 'out/main/cli.js'
const LAST_BUILT = 'out/renderer/index.html'

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0

function npm(command) {
  // Everything goes to stderr, which leaves stdout to the command that was asked for.
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ['ignore', 2, 2] })
  if (status !== 0) process.exit(status ?? 1)
}

function buildIsStale() {
  const files = SOURCES.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  const builtAt = modifiedAt(LAST_BUILT)
  return [...files, 'electron.vite.config.ts', 'package-lock.json'].some((file) => modifiedAt(file) > builtAt)
}

const installIsStale = modifiedAt('node_modules/.package-lock.json') < modifiedAt('package-lock.json')
if (installIsStale && !process.argv.includes('--build-only')) npm('ci --include=dev')
if (buildIsStale()) npm('run --silent build')
chmodSync(PROGRAM, 0o755)
