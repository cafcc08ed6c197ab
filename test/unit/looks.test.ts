// The short cuts that a run takes in a repository of many files must give the tree that plain git does.
import fc from 'fast-check'
import { execFileSync } from 'node:child_process'
import {
  chmodSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished, TestRunner, vi } from 'vitest'
import { commitChanges } from '../../main/git/commit'
import { Repository } from '../../main/git/repository'
import { addWorktree, Worktree } from '../../main/git/worktree'
import { test, testAlone } from '../support/pipeline'
import { writeFiles } from '../support/project'

const OWN = ['fab/changes/w', 'docs/memory']
const MANY = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`src/file${n}.txt`, 'old']))
const FILES = { ...MANY, 'docs/memory/index.md': 'old', '.gitignore': '*.log\n' }

async function checkedOut(project, work = 'w') {
  const repository = await Repository.open(project.root, project.env)
  const place = { work, path: repository.places.worktree(work), base: project.git('rev-parse', 'HEAD'), branch: work }
  await addWorktree(repository, place.path, place.branch, place.base)
  const worktree = await Worktree.open(repository, place)
  worktree.looks.noteCheckout()
  worktree.looks.expectWritesOnlyIn(OWN)
  return worktree
}

/** From an index that knows no file's time, so that git reads them all. */
function plainTree({ env, base }, { path }) {
  const options = { cwd: path, encoding: 'utf8', env: { ...env, GIT_INDEX_FILE: join(base, 'plain-index') } }
  const script = 'rm -f "$GIT_INDEX_FILE"; git read-tree HEAD && git add --all && git write-tree'
  return execFileSync('sh', ['-c', script], options).trim()
}

function setClock(clock, now) {
  if (TestRunner.getCurrentTest().concurrent) throw new Error('The whole process has the one clock. Use testAlone.')
  const reading = vi.spyOn(clock, 'now').mockImplementation(now)
  onTestFinished(() => reading.mockRestore())
  return reading
}

/** A look then holds however slow the machine is. */
const stopTheClock = () => setClock(performance, () => 0)

const pathsOf = ({ changes }) => changes.map(({ path }) => path)

testAlone(
  'after any edits of a job and of Slipway, a look and a glance are what plain git sees',
  async ({ open, expect }) => {
    stopTheClock()
    const project = await open({ remote: 'none', files: FILES })
    const worktree = await checkedOut(project)
    const own = ['fab/changes/w/.status.yaml', 'docs/memory/index.md', 'docs/memory/a/b.md', 'docs/memory/x.log']
    const any = [...own, 'src/file1.txt', 'src/file499.txt', 'src/*', 'new/:odd name', 'a.log']
    const edits = (paths, ...texts) =>
      fc.array(fc.tuple(fc.constantFrom(...paths), fc.constantFrom(...texts)), { maxLength: 3 })
    const apply = (list) => {
      for (const [path, text] of list) {
        if (text === null) rmSync(join(worktree.path, path), { force: true })
        else writeFiles(worktree.path, { [path]: text })
      }
    }
    const rounds = fc.tuple(edits(any, 'old', 'new', null), edits(own, 'old', 'one', 'two'))
    for (const [jobs, slipways] of fc.sample(rounds, { seed: 1, numRuns: 12 })) {
      apply(jobs)
      expect((await worktree.snapshot('after')).tree).toBe(plainTree(project, worktree))
      apply(slipways)
      const { tree, changes } = await worktree.glance('before')
      expect(tree).toBe(plainTree(project, worktree))
      expect(await worktree.treeWith(changes)).toBe(tree)
    }
    rmSync(join(worktree.path, 'docs'), { recursive: true })
    await worktree.snapshot('after')
    expect(pathsOf(await worktree.glance('before'))).toContain('docs/memory/index.md')
    // Tools that are built on libgit2 cannot read a split index.
    expect(project.gitIn(worktree.path, 'rev-parse', '--shared-index-path')).toBe('')
  },
)

testAlone(
  'a glance looks at every file once time has passed, git has run, or Slipway may have written elsewhere',
  async ({ open, expect }) => {
    const clock = stopTheClock()
    const project = await open({ remote: 'none', files: FILES })
    const worktree = await checkedOut(project)
    const reasons = [
      () => clock.mockReturnValue(1001),
      () => [null, OWN].forEach((folders) => worktree.looks.expectWritesOnlyIn(folders)),
      () => project.gitIn(worktree.path, 'rm', '--quiet', 'src/file0.txt'),
    ]
    for (const [n, reason] of reasons.entries()) {
      await worktree.snapshot('after')
      writeFiles(worktree.path, { [`elsewhere${n}`]: '' })
      expect(pathsOf(await worktree.glance('at once'))).not.toContain(`elsewhere${n}`)
      reason()
      expect(pathsOf(await worktree.glance('later'))).toContain(`elsewhere${n}`)
    }
  },
)

testAlone.for(
  [0, 1050].flatMap((wait) => [
    [wait, 'glance', 'docs/memory/index.md'],
    [wait, 'snapshot', 'src/file3.txt'],
  ]),
)(
  "after Slipway's own commit, %d ms after the checkout, a %s sees an edit of %s as plain git does",
  async ([wait, look, path], { open, expect }) => {
    stopTheClock()
    const project = await open({ remote: 'none', files: FILES })
    const worktree = await checkedOut(project)
    await sleep(wait)
    writeFiles(worktree.path, { 'src/file1.txt': 'new', 'src/added.txt': 'new' })
    rmSync(join(worktree.path, 'src/file2.txt'))
    const seen = await worktree.snapshot('after')
    const order = { branch: 'w', parent: worktree.base, changes: seen.changes, seen, message: 'Ship' }
    await commitChanges(worktree, order, new AbortController().signal)
    writeFileSync(join(worktree.path, path), 'new')
    expect((await worktree[look]('at rest')).tree).toBe(plainTree(project, worktree))

    writeFiles(worktree.path, { 'kept.log': 'Ignored, but added by hand' })
    project.gitIn(worktree.path, 'add', '--force', 'kept.log')
    expect(pathsOf(await worktree.glance('later'))).toContain('kept.log')
  },
)

test('an edit in the very second of a checkout is seen, though it keeps the size', async ({ open, expect }) => {
  const project = await open({ remote: 'none', files: FILES })
  await sleep(1010 - (Date.now() % 1000))
  const worktree = await checkedOut(project)
  await worktree.glance('before')
  writeFileSync(join(worktree.path, 'docs/memory/index.md'), 'new')
  expect(pathsOf(await worktree.glance('before'))).toEqual(['docs/memory/index.md'])
  writeFileSync(join(worktree.path, 'src/file499.txt'), 'new')
  for (const wait of [0, 1050, 0]) {
    await sleep(wait)
    expect(pathsOf(await worktree.snapshot('after'))).toEqual(['docs/memory/index.md', 'src/file499.txt'])
  }
})

test.for([
  ['grows', (path) => writeFileSync(path, 'longer')],
  ['goes', (path) => rmSync(path)],
])(
  'a file that %s in the second of a checkout, and then has its old size, is seen',
  async ([, edit], { open, expect }) => {
    const project = await open({ remote: 'none', files: FILES })
    await sleep(1010 - (Date.now() % 1000))
    const worktree = await checkedOut(project)
    const file = join(worktree.path, 'src/file499.txt')
    edit(file)
    expect((await worktree.snapshot('edited')).tree).toBe(plainTree(project, worktree))
    writeFileSync(file, 'new')
    for (const wait of [0, 1050]) {
      await sleep(wait)
      expect((await worktree.snapshot('edited again')).tree).toBe(plainTree(project, worktree))
    }
  },
)

test.for([
  ['core.trustctime', 'false', 'mode', (path) => chmodSync(path, 0o755), (path) => chmodSync(path, 0o644)],
  ['core.checkStat', 'minimal', 'name', (path) => renameSync(path, `${path}~`), (path) => renameSync(`${path}~`, path)],
])(
  'with %s=%s, a %s that changes and changes back hides no edit',
  async ([setting, value, , change, changeBack], { open, expect }) => {
    const project = await open({ remote: 'none', files: FILES })
    project.git('config', setting, value)
    await sleep(1010 - (Date.now() % 1000))
    const worktree = await checkedOut(project)
    const file = join(worktree.path, 'src/file99.txt')
    const { mtime } = statSync(file)
    writeFileSync(file, 'new')
    // The edit bears the second of the checkout however slow the machine is.
    utimesSync(file, mtime, mtime)
    change(file)
    await sleep(1050)
    await worktree.snapshot('changed')
    changeBack(file)
    expect(pathsOf(await worktree.snapshot('changed back'))).toEqual(['src/file99.txt'])
  },
)

test("a checkout that nobody edits leaves git's doubt without a new index", async ({ open, expect }) => {
  const project = await open({ remote: 'none', files: FILES })
  const worktree = await checkedOut(project)
  const index = join(worktree.gitDir, 'index')
  const first = statSync(index)
  await sleep(1050)
  expect((await worktree.snapshot('after')).changes).toEqual([])
  const second = (path) => Math.floor(statSync(path).mtimeMs / 1000)
  expect(second(index)).toBeGreaterThan(second(join(worktree.path, 'src/file99.txt')))
  writeFileSync(join(worktree.path, 'src/file99.txt'), 'new')
  expect(pathsOf(await worktree.snapshot('later'))).toEqual(['src/file99.txt'])
  expect(statSync(index).size).toBe(first.size)
})

testAlone('the recent code is that of the last whole look only while that holds', async ({ open, expect }) => {
  const clock = stopTheClock()
  const worktree = await checkedOut(await open({ remote: 'none', files: FILES }))
  const recent = async () => pathsOf({ changes: await worktree.recentChanges() })
  writeFiles(worktree.path, { 'src/file1.txt': 'by a job' })
  await worktree.snapshot('after')
  writeFiles(worktree.path, { 'src/file2.txt': 'by a person' })
  expect(await recent()).toEqual(['src/file1.txt'])
  clock.mockReturnValue(1001)
  expect(await recent()).toEqual(['src/file1.txt', 'src/file2.txt'])
})

testAlone('what a post-checkout hook writes is in the first glance', async ({ open, expect }) => {
  stopTheClock()
  const project = await open({ remote: 'none', files: FILES })
  project.write({ '.git/hooks/post-checkout': '#!/bin/sh\nprintf new > src/file499.txt\ntouch made\n' })
  expect(pathsOf(await (await checkedOut(project)).glance('before'))).toEqual(['made', 'src/file499.txt'])
})

test('a look copes with conflicts, an ignored folder of its own, and an index that is split already', async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none', files: { ...FILES, '.gitignore': 'fab\n' } })
  project.git('config', 'core.splitIndex', 'true')
  const worktree = await checkedOut(project)
  const git = (...args) => project.gitIn(worktree.path, ...args)
  writeFiles(worktree.path, { 'fab/changes/w/.status.yaml': '' })
  expect((await worktree.glance('before')).changes).toEqual([])

  writeFiles(worktree.path, { 'src/file1.txt': 'ours' })
  git('stash')
  writeFiles(worktree.path, { 'src/file1.txt': 'theirs' })
  git('commit', '--all', '--message=Theirs')
  expect(() => git('stash', 'pop')).toThrow()
  for (const look of ['snapshot', 'glance'])
    expect((await worktree[look]('it')).tree).toBe(plainTree(project, worktree))
  expect(git('status', '--short')).toBe('UU src/file1.txt')
})

test('a file that git overlooks is seen to go, or to become a link to nothing', async ({ open, expect }) => {
  const project = await open({ remote: 'none', files: FILES })
  const worktree = await checkedOut(project)
  const [gone, linked, skippedLink, sparse] = [1, 2, 3, 4].map((n) => `src/file${n}.txt`)
  project.gitIn(worktree.path, 'update-index', '--assume-unchanged', gone, linked, sparse)
  project.gitIn(worktree.path, 'update-index', '--skip-worktree', skippedLink, sparse)
  for (const path of [gone, linked, skippedLink, sparse]) rmSync(join(worktree.path, path))
  for (const path of [linked, skippedLink]) symlinkSync('nothing', join(worktree.path, path))
  expect(pathsOf(await worktree.snapshot('after'))).toEqual([gone, linked, skippedLink])
})

test("nothing is left in the git folder of a person's worktree", async ({ open, expect }) => {
  const project = await open({ remote: 'none', files: FILES })
  const repository = await Repository.open(project.root, project.env)
  const place = { work: 'w', path: project.root, base: project.git('rev-parse', 'HEAD'), branch: 'main' }
  const worktree = await Worktree.open(repository, place)
  worktree.looks.expectWritesOnlyIn(OWN)
  await worktree.glance('before')
  expect(readdirSync(worktree.gitDir).filter((name) => name.includes('index'))).toEqual(['index'])
})

test('a whole run on many files ships what its jobs wrote', async ({ open, expect }) => {
  const project = await open({ files: MANY })
  const { code, json } = await project.run()
  expect(code).toBe(0)
  expect(project.jobNames()).toEqual(['intake', 'plan', 'apply', 'review', 'hydrate'])
  expect(project.remoteGit('show', `${json.branch}:src/greet.js`)).toContain('hello')
  expect(project.remoteGit('show', `${json.branch}:docs/memory/index.md`)).not.toBe('')
  expect(json.notices).toEqual([])
  const atRest = project.git('for-each-ref', '--format=%(tree)', `refs/slipway/${json.name}`).split('\n').at(-1)
  expect(atRest).toBe(plainTree(project, { path: json.worktree }))
})

test("an edit in a run's last moments is in its last snapshot", async ({ open, expect }) => {
  const project = await open({ files: MANY })
  const change = project.planChange()
  project.github.before(/^POST .*requested_reviewers$/, () =>
    writeFiles(project.record(change).worktree, { 'src/file1.txt': 'mine' }),
  )
  await project.finish(change, '--trust')
  const atRest = project.git('for-each-ref', '--format=%(objectname)', `refs/slipway/${change.name}`).split('\n').at(-1)
  expect(project.git('show', `${atRest}:src/file1.txt`)).toBe('mine')
})

// Git has this setting from 2.40, and `feature.manyFiles` turns it on.
test('an index with no checksum loses no file to a split @newer-git', async ({ open, expect }) => {
  const project = await open({ remote: 'none', files: { ...MANY, 'src/kept.log': 'Tracked, though ignored' } })
  project.write({ '.git/info/exclude': '*.log\n' })
  project.git('config', 'index.skipHash', 'true')
  const worktree = await checkedOut(project)
  await sleep(1050)
  const { tree, changes } = await worktree.snapshot('before')
  expect(changes).toEqual([])

  // So many new entries make git split the index again.
  const blob = project.git('rev-parse', 'HEAD:README.md')
  const added = Array.from({ length: 200 }, (_, n) => ({ path: `new/${n}`, mode: '100644', blob }))
  const grown = await worktree.treeWith(added)
  expect(project.git('diff-tree', '-r', '--name-only', tree, grown).split('\n')).toHaveLength(added.length)
})

test('a whole run with no checksum in the index ships only what its jobs wrote @newer-git', async ({
  open,
  expect,
}) => {
  const project = await open({ files: { ...MANY, 'src/kept.log': 'Tracked, though ignored' } })
  project.write({ '.git/info/exclude': '*.log\n' })
  project.git('config', 'feature.manyFiles', 'true')
  const { code, json, stderr } = await project.run()
  expect(code, stderr).toBe(0)
  expect(project.remoteGit('diff', '--name-status', 'main', json.branch, '--', 'src')).toBe('M\tsrc/greet.js')
})

testAlone("an edit is seen where the file system's clock is behind", async ({ open, expect }) => {
  const project = await open({ remote: 'none', files: FILES })
  await sleep(1010 - (Date.now() % 1000))
  const worktree = await checkedOut(project)
  const { now } = Date
  setClock(Date, () => now() + 2000)
  // Git writes the index in the tick of the last files, or later.
  project.gitIn(worktree.path, 'update-index', '--force-write-index')
  await worktree.snapshot('before')
  writeFileSync(join(worktree.path, 'src/file99.txt'), 'new')
  await sleep(1050)
  expect(pathsOf(await worktree.snapshot('after'))).toEqual(['src/file99.txt'])
})

test('a hook that writes outside the records is seen by the looks after it', async ({ open, expect }) => {
  const project = await open({ files: MANY })
  const hook = '#!/bin/sh\n[ -e "$HOME/ran" ] && printf lost > src/file1.txt || printf kept > src/file1.txt\n'
  project.write({ '.git/hooks/pre-commit': `${hook}touch "$HOME/ran"\n` })
  const { json } = await project.run()
  const snapshots = project.git('for-each-ref', '--format=%(objectname)', `refs/slipway/${json.name}`).split('\n')
  expect(snapshots.map((commit) => project.git('show', `${commit}:src/file1.txt`))).toContain('kept')
  expect(project.remoteGit('show', `${json.branch}:src/file1.txt`)).toBe('old')
})

test('an edit just before the commit of the records is kept, though a hook overwrites it', async ({ open, expect }) => {
  const project = await open({ files: MANY, remote: 'local' })
  // Stands for a person, who saves between the glance at the records and their commit.
  const git = `#!/bin/sh
case "$*" in *"remote get-url"*) [ -e "$HOME/pushed" ] && [ ! -e "$HOME/saved" ] && printf mine > src/file1.txt && touch "$HOME/saved" ;; esac
exec "${readlinkSync(join(project.bin, 'git'))}" "$@"\n`
  rmSync(join(project.bin, 'git'))
  writeFiles(project.bin, { git })
  project.write({
    '.git/hooks/pre-commit': '#!/bin/sh\nprintf old > src/file1.txt\n',
    '.git/hooks/pre-push': '#!/bin/sh\ntouch "$HOME/pushed"\n',
  })
  const { json } = await project.runPlanned()
  expect(project.remoteGit('log', '-1', '--format=%s', json.branch)).toContain('record the status')
  const snapshots = project.git('for-each-ref', '--format=%(objectname)', `refs/slipway/${json.name}`).split('\n')
  expect(snapshots.map((commit) => project.git('show', `${commit}:src/file1.txt`))).toContain('mine')
})

testAlone('a copy of the index that a kill has left goes a day later', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const worktree = await checkedOut(project)
  await worktree.snapshot('before')
  const left = ['slipway-index-killed', 'slipway-index-killed.lock']
  for (const name of left) {
    writeFileSync(join(worktree.gitDir, name), '')
    // A copy bears the time of the index, which says nothing of its age.
    utimesSync(join(worktree.gitDir, name), 0, 0)
  }
  const afterLook = async () => {
    await worktree.snapshot('later')
    return readdirSync(worktree.gitDir).filter((name) => name.includes('index'))
  }
  expect(await afterLook()).toEqual(['index', ...left])
  const tomorrow = Date.now() + 25 * 3_600_000
  setClock(Date, () => tomorrow)
  expect(await afterLook()).toEqual(['index'])
})
