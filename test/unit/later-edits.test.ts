import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { isLaterEdit } from '../../main/workers/later-edits'
import { tempFolder } from '../support/folder'

test("with no ending on file, an edit is a person's only if the machine has started since the job did", () => {
  const job = tempFolder({ 'order.json': '{}' })
  const worktree = { path: tempFolder({ 'mine.js': '' }) }
  expect(isLaterEdit(worktree, job, 'mine.js')).toBe(false)
  utimesSync(join(job, 'order.json'), 1, 1)
  expect(isLaterEdit(worktree, job, 'mine.js')).toBe(true)
})
