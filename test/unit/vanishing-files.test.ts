// Another process may remove a file at any moment, as the terminal host does with its address when it ends.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { keepChangeFiles } from '../../main/changes/guard'
import { readPlain } from '../../main/rounds/handoff/disk'
import { readHandoff } from '../../main/rounds/handoff/read'
import { copyTree } from '../../main/store/copy'
import { listFolder, readText } from '../../main/store/files'
import { refuseStrayLinks } from '../../main/store/links'
import { isSavedAsUtf8 } from '../../main/store/text-form'
import { tempFolder } from '../support/folder'

const COMES_AND_GOES = `
const fs = require('node:fs')
for (let turn = 0; turn < 10_000; turn++) {
  fs.renameSync('away', 'here')
  fs.renameSync('here', 'away')
}`
const HANDOFF = 'docs/handoffs/active.md'
const TEXT = 'GOAL: Whole\nNEXT: Go on\n'

test.each([
  ['a text', (here) => readText(join(here, 'plan.md')), [null, TEXT]],
  ['a listing', (here) => listFolder(here).at(-1)?.name, [undefined, 'plan.md']],
  ['a check of links', (here) => refuseStrayLinks(join(here, 'plan.md')), [undefined]],
  ['a check of the encoding', (here) => isSavedAsUtf8(join(here, 'plan.md')), [true]],
  ["the copy of a change's files", (here) => keepChangeFiles(here, `${here}-kept`), [undefined]],
  ["a handoff's bytes", (here) => readPlain(here, HANDOFF)?.toString(), [undefined, TEXT]],
  ['a handoff', (here) => readHandoff(here)?.goal, [undefined, 'Whole']],
])('%s counts a file that goes meanwhile as missing', async (_, read, results) => {
  const home = tempFolder({ 'away/plan.md': TEXT, [`away/${HANDOFF}`]: TEXT })
  const seen = new Set([read(join(home, 'away')), read(join(home, 'here'))])
  const mover = spawn(process.execPath, ['-e', COMES_AND_GOES], { cwd: home, stdio: 'ignore' })
  const ended = once(mover, 'exit')

  try {
    while (mover.exitCode === null && mover.signalCode === null) {
      for (let look = 0; look < 100; look++) seen.add(read(join(home, 'here')))
      await new Promise(setImmediate)
    }
  } finally {
    await ended
  }
  expect(seen).toEqual(new Set(results))
  expect(mover.exitCode).toBe(0)
})

test('a folder is copied, with its mode and its links, though a file goes after it was listed', () => {
  const home = tempFolder({ 'from/key': TEXT, 'from/sub/.swp': '' })
  const [from, to] = [join(home, 'from'), join(home, 'to')]
  chmodSync(from, 0o700)
  for (const name of ['a', 'z']) symlinkSync('key', join(from, name))
  const removingTheSwapFile = (path) => {
    if (path.endsWith('.swp')) rmSync(path)
    return true
  }
  copyTree(from, to, { force: false, filter: removingTheSwapFile })
  expect(readdirSync(to, { recursive: true }).sort()).toEqual(['a', 'key', 'sub', 'z'])
  expect(statSync(to).mode & 0o777).toBe(0o700)
})

test('a copy fails for a folder that is missing, and for a name that is not UTF-8', () => {
  const home = tempFolder({ 'from/key': TEXT })
  expect(() => copyTree(join(home, 'absent'), join(home, 'to'))).toThrow('ENOENT')
  const odd = Buffer.concat([Buffer.from(join(home, 'from/caf')), Buffer.of(0xe9)])
  writeFileSync(odd, TEXT)
  expect(() => copyTree(join(home, 'from'), join(home, 'to'))).toThrow('caf')
})
