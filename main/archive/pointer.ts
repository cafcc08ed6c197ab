// fab-kit's link to the change that is active in a checkout.
import { randomUUID } from 'node:crypto'
import { lstatSync, readlinkSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { CHANGES_FOLDER } from '../changes/names'
import { STATUS_FILE } from '../changes/status'
import { unlessGone } from '../store/gone'

export const POINTER_FILE = '.fab-status.yaml'

const pointerIn = (root: string): string => join(root, POINTER_FILE)
const targetFor = (name: string): string => `${CHANGES_FOLDER}/${name}/${STATUS_FILE}`

export function setPointer(root: string, name: string): void {
  const fresh = `${pointerIn(root)}.${randomUUID()}`
  symlinkSync(targetFor(name), fresh)
  renameSync(fresh, pointerIn(root))
}

/** The change that it names, which need not exist. A plain file, or a link to anything else, names none. */
export function readPointer(root: string): string | null {
  const path = pointerIn(root)
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return null
  const target = unlessGone(() => readlinkSync(path))?.replaceAll('\\', '/') ?? ''
  const name = target.split('/').at(-2) ?? ''
  return target === targetFor(name) ? name : null
}

/** Leaves one that names another change. */
export function clearPointer(root: string, name: string): void {
  if (readPointer(root) === name) rmSync(pointerIn(root))
}
