import { type CopySyncOptions, cpSync, readFileSync } from 'node:fs'
import { writeText } from './files'
import { unlessGone } from './gone'

const TRIES = 5

/** Byte for byte, atomic and flushed. False if there is no such file, and nothing was written. */
export function copyIfThere(from: string, to: string): boolean {
  const bytes = unlessGone(() => readFileSync(from))
  if (bytes) writeText(to, bytes)
  return bytes !== undefined
}

/** An editor's temporary file can go between the listing of its folder and its copy. The next try does not list it. */
export function copyTree(from: string, to: string, options: CopySyncOptions = {}): void {
  const copy = (): true => {
    cpSync(from, to, { recursive: true, ...options })
    return true
  }
  for (let tries = 1; tries < TRIES; tries++) if (unlessGone(copy)) return
  copy()
}
