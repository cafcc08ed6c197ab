import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base } from 'vitest'
import { makeProject } from './project'

export const test = base.extend({
  open: async ({ onTestFinished }, provide) => {
    await provide(async (options) => {
      const project = await makeProject(options)
      onTestFinished(() => project.dispose())
      return project
    })
  },
}).concurrent

export const folderOf = ({ worktree, name }) => join(worktree, 'fab/changes', name)

export const fileOf = (change, name) => readFileSync(join(folderOf(change), name), 'utf8')
