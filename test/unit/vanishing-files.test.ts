// Another process may remove a file at any moment, as the terminal host does with its address when it ends.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, rmSync } from 'node:fs'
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
  const mover = spawn(process.execPath, ['-e', COMES_AND_GOES], { cwd: home, stdio: 'ignore' })
  const ended = once(mover, 'exit')

  const seen = new Set()
  try {
    while (mover.exitCode === null && mover.signalCode === null) {
      for (let look = 0; look < 100; look++) seen.add(read(join(home, 'here')))
      await new Promise(setImmediate)
    }
  } finally {
    await ended
  }
  expect(results).toEqual(expect.arrayContaining([...seen]))
  expect(mover.exitCode).toBe(0)
})

test('a folder is copied though a file goes after it was listed, and one that is missing is still an error', () => {
  const home = tempFolder({ 'from/.plan.md.swp': '', 'from/plan.md': TEXT })
  const [from, to] = [join(home, 'from'), join(home, 'to')]
  const removingTheSwapFile = (path) => {
    if (path.endsWith('.swp')) rmSync(path)
    return true
  }
  copyTree(from, to, { filter: removingTheSwapFile })
  expect(readdirSync(to)).toEqual(['plan.md'])
  expect(() => copyTree(join(home, 'absent'), to)).toThrow('ENOENT')
})
