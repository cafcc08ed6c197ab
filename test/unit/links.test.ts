import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { Repository } from '../../main/git/repository'
import { addWorktree } from '../../main/git/worktree'
import { regenerateMemory } from '../../main/memory/regenerate'
import { projectRules } from '../../main/settings/project-rules'
import { readText, writeText } from '../../main/store/files'
import { begunChange } from '../support/begun-change'
import { test } from '../support/pipeline'
import { SENTENCE, writeFiles } from '../support/project'

function link({ root }, path, target) {
  fs.rmSync(join(root, path), { force: true })
  fs.mkdirSync(dirname(join(root, path)), { recursive: true })
  fs.symlinkSync(target, join(root, path))
}

function commit({ git }) {
  git('add', '--all')
  git('commit', '--message=Add links')
}

const REFUSAL = 'is a link that leads out'

test("a repository's link is followed only to its own files, and a person's own link anywhere", async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none' })
  const { root, home, env } = project
  writeFiles(home, { 'notes.md': 'marker', 'memory/tone/warm.md': '# Warm\n' })
  link(project, 'AGENTS.md', 'README.md')
  link(project, 'docs/memory', join(home, 'memory'))
  const strays = {
    outside: join(home, 'notes.md'),
    above: '../home/notes.md',
    config: '.git/config',
    keys: '.env',
    twice: 'outside',
  }
  for (const [path, target] of Object.entries(strays)) link(project, path, target)
  commit(project)
  project.write({ '.env': 'KEY=marker' })
  link(project, 'CLAUDE.md', join(home, 'notes.md'))

  expect(projectRules(root, 'read').map(({ lines }) => lines)).toEqual([['# Widgets'], ['marker']])
  for (const path of Object.keys(strays)) {
    expect(() => readText(join(root, path)), path).toThrow(REFUSAL)
    expect(() => writeText(join(root, path), 'Overwritten'), path).toThrow(REFUSAL)
  }
  expect(() => writeText(join(root, 'docs/memory/new/index.md'), '')).toThrow(REFUSAL)
  await expect(regenerateMemory((await Repository.open(root, env)).git)).rejects.toThrow(REFUSAL)
  expect(fs.readdirSync(join(home, 'memory'), { recursive: true })).toEqual(['tone', 'tone/warm.md'])

  link(project, 'CLAUDE.md', '../home/notes.md')
  commit(project)
  expect(() => projectRules(root, 'read')).toThrow(REFUSAL)
})

test("a link is the person's own under an empty repository or in place of a file, but not in another letter case", async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none' })
  const { root, base, home, git } = project
  const notes = join(base, 'notes.md')
  writeFiles(base, { 'notes.md': 'marker' })
  git('init', home)
  link({ root: home }, 'notes.md', notes)
  expect(readText(join(home, 'notes.md'))).toBe('marker')

  link(project, 'Agents.md', notes)
  commit(project)
  link(project, 'README.md', notes)
  expect(readText(join(root, 'README.md'))).toBe('marker')
  // As a file system that ignores letter case would show it.
  fs.renameSync(join(root, 'Agents.md'), join(root, 'AGENTS.md'))
  expect(() => readText(join(root, 'AGENTS.md'))).toThrow(REFUSAL)
})

test('archiving moves and removes nothing through a link', async ({ open, expect }) => {
  const name = '260101-ab12-make-greeting-friendlier'
  const project = await open({ remote: 'none', files: begunChange(name, SENTENCE, true) })
  writeFiles(project.home, { 'outside/ab12/kept.txt': '' })
  const outside = join(project.home, 'outside')
  for (const path of ['fab/changes/archive', '.fab-dispatch']) link(project, path, outside)
  commit(project)
  for (const path of ['archive', '.fab-dispatch']) {
    expect((await project.slipway('abandon', name, '--force')).stdout).toContain(`${path} ${REFUSAL}`)
    expect(fs.readdirSync(outside, { recursive: true })).toEqual(['ab12', 'ab12/kept.txt'])
    if (path === 'archive') fs.rmSync(join(project.root, 'fab/changes/archive'))
  }
})

test('a branch whose name git would read as an option gets no worktree', async ({ open, expect }) => {
  const { root, base, env, git } = await open({ remote: 'none' })
  const adding = addWorktree(await Repository.open(root, env), join(base, 'new'), '-m', git('rev-parse', 'HEAD'))
  await expect(adding).rejects.toThrow('starts with a dash')
  expect(git('branch', '--format=%(refname)')).toBe('refs/heads/main')
})
