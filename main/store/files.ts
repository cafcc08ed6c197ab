import { writeFileSync as replaceFile } from 'atomically'
import { createHash } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  statSync,
  writeFileSync,
  type Dirent,
  type Stats,
} from 'node:fs'
import { dirname } from 'node:path'
import { LIMITS } from '../../contract/limits'
import { unlessGone } from './gone'
import { refuseStrayLinks } from './links'

const OWNER_MAY_WRITE = 0o200

/** Null when there is no such file. A bare CR ends a line, but the parsers know only LF and CRLF. */
export const readText = (path: string, mostBytes: number = LIMITS.documentBytes): string | null =>
  readVerbatim(path, mostBytes)?.replace(/\r(?!\n)/g, '\n') ?? null

/** For a terminal's output, in which a bare CR draws the same line again. */
export function readVerbatim(path: string, mostBytes: number): string | null {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) return null
  refuseStrayLinks(path)
  if (!stats.isFile()) throw new Error(`${path} is not a regular file. Move it out of the way.`)
  if (stats.size > mostBytes) throw new Error(`${path} is over the limit of ${mostBytes / 2 ** 20} MB. Shorten it.`)
  return unlessGone(() => new TextDecoder().decode(readFileSync(path))) ?? null
}

/** None for a file that is missing. */
export const bytesOf = (path: string): Buffer => unlessGone(() => readFileSync(path)) ?? Buffer.alloc(0)

/** Node's recursive `mkdir` reports a full or read-only disk as a missing file. */
export function makeFolder(path: string): void {
  if (existsSync(path) || path === dirname(path)) return
  makeFolder(dirname(path))
  try {
    mkdirSync(path)
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!existsSync(path)) throw error
  }
}

/** Atomic and flushed, and makes the folder if need be. */
export function writeText(path: string, text: string | Buffer, mode?: number): void {
  refuseStrayLinks(path)
  makeFolder(dirname(path))
  try {
    // The library's own write takes a part for the whole, so on a nearly full disk it would put half a file in place.
    const tmpCreated = (temporary: string): void => {
      // It has the mode of the file that it replaces, which may be read-only, and is given that again afterwards.
      chmodSync(temporary, statSync(temporary).mode | OWNER_MAY_WRITE)
      writeFileSync(temporary, text, { flag: 'r+' })
    }
    replaceFile(path, undefined, { tmpCreated, ...(mode !== undefined && { mode }) })
  } catch (error) {
    // It names the temporary file, or none.
    throw Object.assign(error as Error, { path, dest: undefined })
  }
}

/** Of the path itself, even if it is a link. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path)
  } catch {
    // It has gone, a file stands where its folder was, or its name is not UTF-8.
    return undefined
  }
}

export function leadsToFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    // A path from an agent or a command line can be wrong in more ways than being absent.
    return false
  }
}

export function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false })
  return stats ? `${stats.ino}-${stats.size}-${stats.mtimeMs}` : ''
}

export function listFolder(path: string): Dirent[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return []
  const entries = unlessGone(() => readdirSync(path, { withFileTypes: true })) ?? []
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1))
}

export const subfolders = (path: string): string[] =>
  listFolder(path).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []))

export const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex')
