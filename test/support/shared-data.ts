import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'

/** A file of the reference data that lies beside the checkout. Tests that need it skip without it, and say so. */
export function sharedData(name) {
  const path = resolve(__dirname, '../../../shared/data', name)
  if (existsSync(path)) return path
  console.warn(`Skipping the tests that read ../shared/data/${name}, which is not there.`)
  return null
}

export const unpack = (archive, folder) => execFileSync('tar', ['-xzf', archive, '--no-same-owner', '-C', folder])
