// Another process may remove a file at any moment, as the terminal host does with its address when it ends.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, test } from 'vitest'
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

test('a file or folder that goes while it is read counts as missing', async () => {
  const home = tempFolder({ 'away/note': 'whole' })
  const [folder, file] = [join(home, 'here'), join(home, 'here/note')]
  const mover = spawn(process.execPath, ['-e', COMES_AND_GOES], { cwd: home, stdio: 'ignore' })
  const ended = once(mover, 'exit')

  const seen = new Set()
  try {
    while (mover.exitCode === null && mover.signalCode === null) {
      for (let look = 0; look < 100; look++) {
        refuseStrayLinks(file)
        seen.add(readText(file)).add(listFolder(folder)[0]?.name).add(isSavedAsUtf8(file))
      }
      await new Promise(setImmediate)
    }
  } finally {
    await ended
  }
  expect([null, 'whole', undefined, 'note', true]).toEqual(expect.arrayContaining([...seen]))
  expect(mover.exitCode).toBe(0)
})
