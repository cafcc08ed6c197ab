import { type CopySyncOptions, cpSync, lstatSync, readFileSync } from 'node:fs'
import { writeText } from './files'
import { unlessGone } from './gone'

/** Byte for byte, atomic and flushed. False if there is no such file, and nothing was written. */
export function copyIfThere(from: string, to: string): boolean {
  const bytes = unlessGone(() => readFileSync(from))
  if (bytes) writeText(to, bytes)
  return bytes !== undefined
}

/** An editor's temporary file can go between the listing of its folder and its turn, and is then left out. */
export function copyTree(from: string, to: string, { filter, ...options }: CopySyncOptions = {}): void {
  // A name that is not UTF-8 only seems to have gone. To leave it out in silence could lose its file.
  const hasGone = (path: string): boolean =>
    path !== from && !path.includes('\uFFFD') && !unlessGone(() => lstatSync(path))
  cpSync(from, to, {
    ...options,
    recursive: true,
    filter: (path, copy) => (filter?.(path, copy) ?? true) && !hasGone(path),
  })
}
