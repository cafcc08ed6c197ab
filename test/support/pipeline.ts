import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base } from 'vitest'
import { SCRATCH } from './folder'
import { makeProject } from './project'

// Hundreds of short runs would spend much of their time on flushing, optimising and collecting. The other suites run
// Slipway on a disk, and with no flags.
const THRIFTY = {
  parent: SCRATCH,
  nodeFlags: ['--no-opt', '--min-semi-space-size=16'],
}

/** For a test that changes what the whole process shares. Vitest ignores `.sequential` after `.concurrent`. */
export const testAlone = base.extend({
  open: async ({ onTestFinished }, provide) => {
    await provide(async (options) => {
      const project = await makeProject({ ...THRIFTY, ...options })
      onTestFinished(() => project.dispose())
      return project
    })
  },
})

export const test = testAlone.concurrent

export const folderOf = ({ worktree, name }) => join(worktree, 'fab/changes', name)

export const fileOf = (change, name) => readFileSync(join(folderOf(change), name), 'utf8')
