import { existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { listFolder } from '../../main/store/files'
import { writeFiles } from './project'

const MEMORY = '/dev/shm'
const ROOM_BYTES = 2 ** 30

function hasRoomInMemory() {
  if (process.platform !== 'linux' || !existsSync(MEMORY)) return false
  const { bavail, bsize } = statfsSync(MEMORY)
  return bavail * bsize > ROOM_BYTES && !/ \/dev\/shm .*noexec/.test(readFileSync('/proc/mounts', 'utf8'))
}

/** Slipway flushes each file that it writes, which costs nothing in memory. */
export const SCRATCH = hasRoomInMemory() ? MEMORY : tmpdir()

/** Not Node's recursive listing, which fails if a process that is still ending removes a folder meanwhile. */
export const filesUnder = (folder) =>
  listFolder(folder).flatMap((entry) => {
    const path = join(folder, entry.name)
    return entry.isDirectory() ? filesUnder(path) : entry.isFile() ? [path] : []
  })

export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(SCRATCH, 'slipway-unit-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFiles(folder, files)
  return folder
}
