import { existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { Repository } from '../../main/git/repository'
import { treeChanges } from '../../main/git/trees'
import { addWorktree, Worktree } from '../../main/git/worktree'
import { test } from '../support/pipeline'
import { writeFiles } from '../support/project'

async function worktreeOf({ root, env, git }) {
  return Worktree.open(await Repository.open(root, env), {
    work: 'w',
    path: root,
    base: git('rev-parse', 'HEAD'),
    branch: 'main',
  })
}

test('a snapshot holds what is not ignored, touches neither index nor branch, and can be restored and undone', async ({
  open,
  expect,
}) => {
  const project = await open({ files: { '.gitignore': 'ignored\n' } })
  const worktree = await worktreeOf(project)
  project.write({ 'staged.txt': '1' })
  project.git('add', 'staged.txt')
  project.write({ 'staged.txt': '2', 'new.txt': 'n', ignored: 'i' })
  rmSync(join(project.root, 'README.md'))
  const index = readFileSync(join(project.root, '.git/index'))

  const snapshot = await worktree.snapshot('test')
  expect(snapshot.changes.map(({ path }) => path)).toEqual(['README.md', 'new.txt', 'staged.txt'])
  expect(project.git('show', `${snapshot.commit}:staged.txt`)).toBe('2')

  await worktree.restore(worktree.base)
  expect(['README.md', 'new.txt', 'ignored'].map((name) => existsSync(join(project.root, name)))).toEqual([
    true,
    false,
    true,
  ])
  await worktree.restore(snapshot.commit)
  expect((await worktree.snapshot('again')).tree).toBe(snapshot.tree)
  expect([readFileSync(join(project.root, '.git/index')), project.git('rev-parse', 'HEAD')]).toEqual([
    index,
    worktree.base,
  ])
})

test('an edit of the same size, in the instant that the index was written, is seen', async ({ open, expect }) => {
  const project = await open()
  project.git('config', 'core.trustCtime', 'false')
  const [file, index] = ['README.md', '.git/index'].map((name) => join(project.root, name))
  const instant = Math.floor(statSync(file).mtimeMs / 1000) - 100
  utimesSync(file, instant, instant)
  project.git('add', 'README.md')
  project.write({ 'README.md': '# Gadgets\n' })
  for (const path of [file, index]) utimesSync(path, instant, instant)
  expect((await (await worktreeOf(project)).snapshot('test')).changes).toMatchObject([{ path: 'README.md' }])
})

test.for(['--assume-unchanged', '--skip-worktree'])(
  'each edit to a file marked %s between two snapshots is seen',
  async (mark, { open, expect }) => {
    const project = await open()
    const worktree = await worktreeOf(project)
    const readme = async () => project.git('show', `${(await worktree.snapshot('test')).commit}:README.md`)
    expect(await readme()).toBe('# Widgets')
    project.git('update-index', mark, 'README.md')
    // This hides a skip-worktree mark for one snapshot, and leaves the index as it is.
    project.git('config', 'core.sparseCheckout', 'true')
    expect(await readme()).toBe('# Widgets')
    project.git('config', 'core.sparseCheckout', 'false')
    for (const text of ['# Gadgets', '# Gidgets']) {
      project.write({ 'README.md': text })
      expect(await readme()).toBe(text)
    }
  },
)

test.for(['--sparse-index', '--no-sparse-index'])(
  'a sparse worktree with %s keeps a new file outside its cone, and loses none that it leaves out',
  async (kind, { open, expect }) => {
    const project = await open({ files: { 'left/out.txt': 'old\n' }, remote: 'none' })
    project.git('sparse-checkout', 'set', '--cone', kind, 'src', 'fab')
    project.write({ 'elsewhere/new.txt': 'new\n' })
    const { changes } = await (await worktreeOf(project)).snapshot('test')
    expect(changes.map(({ path }) => path)).toEqual(['elsewhere/new.txt'])
  },
)

test('a snapshot keeps the newest commits, wherever HEAD is and however refs are stored', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const { git } = project
  const worktree = await worktreeOf(project)
  const parents = async () =>
    git('rev-parse', `${(await worktree.snapshot('test')).commit}^@`)
      .split('\n')
      .sort()
  expect(await parents()).toEqual([worktree.base])
  for (const before of [['status'], ['pack-refs', '--all'], ['switch', '--create', 'other'], ['switch', '--detach']]) {
    git(...before)
    git('commit', '--allow-empty', '--message=More')
    if (before[0] === 'pack-refs') git(...before)
    expect(await parents()).toEqual([...new Set(git('rev-parse', 'HEAD', 'main').split('\n'))].sort())
  }
})

test('what differs from a name is asked again once the name has moved', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const { git, base } = await worktreeOf(project)
  expect(await treeChanges(git, base, 'main')).toEqual([])
  project.write({ 'README.md': '# Gadgets\n' })
  project.git('commit', '--all', '--message=More')
  expect(await treeChanges(git, base, 'main')).toMatchObject([{ path: 'README.md' }])
})

test('the index of a large new worktree is settled once, and that hides no edit', async ({ open, expect }) => {
  const files = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`src/file${n}.txt`, 'old']))
  const project = await open({ remote: 'none', files })
  project.git('config', 'core.trustCtime', 'false')
  const repository = await Repository.open(project.root, project.env)
  const place = { work: 'w', path: join(project.base, 'new'), base: project.git('rev-parse', 'HEAD'), branch: 'new' }
  await addWorktree(repository, place.path, place.branch, place.base)
  const worktree = await Worktree.open(repository, place)
  const [file, index] = [join(place.path, 'src/file7.txt'), join(worktree.gitDir, 'index')]
  // The edit has the size of the file, and the instant in which both it and the index were written.
  const instant = Math.floor(statSync(file).mtimeMs / 1000) - 100
  utimesSync(file, instant, instant)
  project.gitIn(place.path, 'add', file)
  writeFiles(place.path, { 'src/file7.txt': 'new' })
  for (const path of [file, index]) utimesSync(path, instant, instant)

  expect((await worktree.snapshot('test')).changes).toMatchObject([{ path: 'src/file7.txt' }])
  const settled = statSync(index)
  expect(settled.mtimeMs).toBeGreaterThan(instant * 1000)
  expect((await worktree.snapshot('again')).changes).toMatchObject([{ path: 'src/file7.txt' }])
  expect(statSync(index).mtimeMs).toBe(settled.mtimeMs)
})
