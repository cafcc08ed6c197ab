// A person's own git settings, language and variables change nothing that Slipway reads.
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { commitChanges } from '../../main/git/commit'
import { fetchBranch } from '../../main/git/remote'
import { Repository } from '../../main/git/repository'
import { addWorktree, Worktree } from '../../main/git/worktree'
import { SAVED_BY, savedMessage } from '../../main/plans/branch/saved-commit'
import { evidenceIn } from '../../main/review/evidence'
import { takeInventory } from '../../main/review/inventory'
import { test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const SETTINGS = `[color]\nui = always\n[core]\nautocrlf = true\nsafecrlf = true
[diff]\nnoprefix = true\nsuppressBlankEmpty = true\n[i18n]\ncommitEncoding = ISO-8859-1
[log]\nshowSignature = true\nfollow = true\n[status]\nshowUntrackedFiles = no\n[submodule]\nrecurse = true
[fetch]\nprune = true\npruneTags = true\n[trailer]\nseparators = "#"\n`
const VARIABLES = { LC_ALL: 'C.UTF-8', LANGUAGE: 'de', GIT_LITERAL_PATHSPECS: '1', GIT_DIFF_OPTS: '--unified=0' }

async function openOdd(project) {
  writeFileSync(join(project.home, '.gitconfig'), SETTINGS, { flag: 'a' })
  const repository = await Repository.open(project.root, { ...project.env, ...VARIABLES })
  const place = { work: 'odd', path: join(project.base, 'odd'), base: project.git('rev-parse', 'HEAD'), branch: 'odd' }
  await addWorktree(repository, place.path, place.branch, place.base)
  return { repository, worktree: await Worktree.open(repository, place) }
}

test('odd settings change no snapshot, diff, search, commit, log or advice', async ({ open, expect }) => {
  const project = await open({ files: { 'src/list.js': 'one\n\ntwo\n' } })
  const { repository, worktree } = await openOdd(project)
  const { git, base } = worktree
  writeFiles(worktree.path, { 'src/new.js': 'needle\n', 'notes.md': 'needle\n', 'src/list.js': 'one\n\nthree\n' })
  expect.soft(await git.text(['status', '--porcelain'])).toContain('?? notes.md')

  const { tree, changes } = await worktree.snapshot('test')
  const list = (await takeInventory(repository.git, base, tree)).find(({ path }) => path === 'src/list.js')
  expect.soft(list.hunks[0].lines.map(({ mark }) => mark).join('')).toBe('  -+')
  const evidence = evidenceIn({ repository, worktree }, tree, { documents: new Map() })
  expect.soft(await evidence.filesNaming('needle')).toEqual(['src/new.js'])

  const order = { branch: 'odd', parent: base, changes, message: 'Grüße' }
  const commit = await commitChanges(worktree, order, new AbortController().signal)
  expect.soft(project.git('log', '-1', '--encoding=UTF-8', '--format=%s', commit)).toBe('Grüße')
  // Git reports on a signature whether or not it can check it.
  const signed = project
    .git('cat-file', 'commit', commit)
    .replace('\n\n', '\ngpgsig -----BEGIN SSH SIGNATURE-----\n x\n\n')
  const id = await git.text(['hash-object', '-t', 'commit', '-w', '--stdin'], { input: signed })
  expect.soft(await git.text(['log', '-1', '--format=%s', id])).toBe('Grüße')

  const saved = project.git('commit-tree', '-m', savedMessage('260101-ab12-odd', 1), tree)
  expect
    .soft(await git.text(['log', `--format=%(trailers:key=${SAVED_BY},valueonly)`, saved]))
    .toContain('260101-ab12-odd')

  writeFiles(worktree.gitDir, { 'index.lock': '' })
  await expect.soft(git.run(['add', '--all'])).rejects.toThrow('Another git holds')

  project.git('tag', 'mine')
  writeFiles(project.root, { '.git/FETCH_HEAD': 'theirs' })
  await fetchBranch(repository.git, 'origin', 'main')
  expect([readFileSync(join(project.root, '.git/FETCH_HEAD'), 'utf8'), project.git('tag')]).toEqual(['theirs', 'mine'])
})

test('restoring a snapshot leaves the edits inside a submodule', async ({ open, expect }) => {
  const project = await open()
  const local = ['-c', 'protocol.file.allow=always', 'submodule']
  project.git(...local, 'add', project.bare, 'lib')
  project.git('commit', '--message=Add a library')
  const { worktree } = await openOdd(project)
  project.gitIn(worktree.path, ...local, 'update', '--init')
  writeFiles(worktree.path, { 'lib/README.md': 'Mine', 'src/greet.js': 'Undone' })
  await worktree.restore(worktree.base)
  expect(readFileSync(join(worktree.path, 'src/greet.js'), 'utf8')).toContain('hi')
  expect(readFileSync(join(worktree.path, 'lib/README.md'), 'utf8')).toBe('Mine')
})

// From 2.54, `git add` passes over such a submodule.
test('a moved submodule is reviewed and shipped, though .gitmodules ignores it @newer-git', async ({
  open,
  expect,
}) => {
  const project = await open({
    script: {
      apply: (a) => {
        a.sh('git -c protocol.file.allow=always submodule update --init lib && git -C lib commit --allow-empty -m Next')
        return a.honestly()
      },
    },
  })
  for (const path of ['lib', 'unused']) {
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', project.bare, path)
    project.git('config', '--file=.gitmodules', `submodule.${path}.ignore`, 'all')
  }
  project.git('commit', '--all', '--message=Add two libraries')
  project.git('push', 'origin', 'main')
  const { code, json, stderr } = await project.runPlanned()
  expect(code, stderr).toBe(0)
  expect(project.jobs('review')[0].packet.hunks.map(({ path }) => path)).toEqual(['lib', 'src/greet.js'])
  expect(project.remoteGit('rev-parse', `${json.branch}:lib`)).toBe(
    project.gitIn(join(json.worktree, 'lib'), 'rev-parse', 'HEAD'),
  )
})

test('attributes from another tree do not pass code off as binary @newer-git', async ({ open, expect }) => {
  const project = await open()
  const { worktree } = await openOdd(project)
  writeFiles(worktree.path, { '.gitattributes': '*.js -diff\n', 'src/greet.js': 'Hidden\n' })
  const { tree } = await worktree.snapshot('test')
  const hunksWith = async (variables) => {
    const { git } = await Repository.open(project.root, { ...project.env, ...variables })
    return (await takeInventory(git, worktree.base, tree)).find(({ path }) => path === 'src/greet.js').hunks
  }
  expect.soft(await hunksWith({ GIT_ATTR_SOURCE: tree })).toHaveLength(1)
  project.git('config', 'attr.tree', tree)
  expect.soft(await hunksWith({})).toHaveLength(1)
  project.write({ '.gitattributes': 'greet.js -diff\n' })
  expect(await hunksWith({}), "the checkout's own attributes").toEqual([])
})

test.for([
  ['.git/info/attributes', (project) => project.write({ '.git/info/attributes': '*.js -diff\n' })],
  ['attributes in the home', (project) => writeFiles(project.home, { '.config/git/attributes': '*.js binary\n' })],
  ['a low core.bigFileThreshold', (project) => project.git('config', 'core.bigFileThreshold', '1')],
  ['diff.default.binary', (project) => project.git('config', '--global', 'diff.default.binary', 'true')],
])('code is not passed off as binary by %s', async ([, hide], { open, expect }) => {
  const project = await open({ files: { '.gitattributes': '*.lock -diff\n' } })
  project.write({ 'src/greet.js': 'Hidden\n', 'a.lock': 'Generated\n', 'b.png': '\0' })
  project.git('add', '--all')
  project.git('commit', '--message=More')
  hide(project)
  expect(project.git('show', '--', 'src')).toContain('Binary files')
  const { git } = await Repository.open(project.root, project.env)
  const files = await takeInventory(git, 'HEAD~', 'main')
  expect(files.map(({ path, hunks }) => `${path} ${hunks.length}`)).toEqual(['a.lock 0', 'b.png 0', 'src/greet.js 1'])
})

test('a partial clone shows a diff with a binary in it', async ({ open, expect }) => {
  const project = await open({ remote: 'plain', files: { '.gitattributes': '*.lock -diff\n' } })
  project.git('switch', '--create', 'more')
  project.write({ 'src/greet.js': 'New\n', 'a.lock': 'Generated\n', 'b.png': '\0' })
  project.git('add', '--all')
  project.git('commit', '--message=More')
  project.git('push', 'origin', 'more')
  project.remoteGit('config', 'uploadpack.allowFilter', 'true')
  project.gitIn(project.base, 'clone', '--filter=blob:none', `file://${project.bare}`, 'partial')
  const { git } = await Repository.open(join(project.base, 'partial'), project.env)
  expect((await takeInventory(git, 'main', 'origin/more')).map(({ hunks }) => hunks.length)).toEqual([0, 0, 1])
})

test("a bare clone's worktree opens where git must be told of a bare repository", async ({ open, expect }) => {
  const project = await open()
  const [aside, checkout] = ['aside', 'checkout'].map((name) => join(project.base, name))
  project.remoteGit('worktree', 'add', '-b', 'aside', aside)
  project.remoteGit('worktree', 'add', checkout, 'main')
  project.git('config', '--global', 'safe.bareRepository', 'explicit')
  expect((await Repository.open(aside, project.env)).root).toBe(checkout)
})

test('a lock that is left on a reftable is explained @newer-git', async ({ open, expect, skip }) => {
  const project = await open({ remote: 'none' })
  skip(!project.git('help', '--config').includes('reftable.'), 'This git has no reftable.')
  project.git('refs', 'migrate', '--ref-format=reftable')
  project.write({ '.git/reftable/tables.list.lock': '' })
  const { code, stdout, stderr } = await project.run()
  expect(code).toBe(1)
  expect(stdout + stderr).toContain('Another git holds reftable/tables.list.lock')
})

// Git has this setting from 2.48.
test('a copy leaves a worktree with relative paths to the original, behind a link too @newer-git', async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none' })
  project.git('config', 'worktree.useRelativePaths', 'true')
  const [far, near, copy] = ['a/disk/far/away', 'near', 'copy'].map((name) => join(project.base, name))
  mkdirSync(far, { recursive: true })
  symlinkSync(far, near)
  const place = { work: 'w', path: join(near, 'w'), base: project.git('rev-parse', 'HEAD'), branch: 'w' }
  await addWorktree(await Repository.open(project.root, project.env), place.path, place.branch, place.base)
  cpSync(project.root, copy, { recursive: true })
  await expect(Worktree.open(await Repository.open(copy, project.env), place)).rejects.toThrow('is a copy')
})

// From 2.42, git's upkeep runs this program, and a fetch comes before any trust.
test("Slipway's fetch starts no upkeep, which could run a program of the repository @newer-git", async ({
  open,
  expect,
}) => {
  const project = await open({ files: { trap: '#!/bin/sh\ntouch "$HOME/ran"\n' } })
  const due = { 'maintenance.gc.enabled': 'true', 'gc.autoPackLimit': '1', 'gc.autoDetach': 'false' }
  for (const setting of Object.entries({ ...due, 'gc.recentObjectsHook': './trap' })) project.git('config', ...setting)
  for (const name of ['one', 'two']) {
    project.git('update-ref', `refs/heads/${name}`, project.git('commit-tree', '-m', name, 'HEAD^{tree}'))
    project.git('repack')
  }
  const old = project.git('commit-tree', '-m', 'Unreachable', 'HEAD^{tree}')
  utimesSync(join(project.root, '.git/objects', old.slice(0, 2), old.slice(2)), 1, 1)
  await fetchBranch((await Repository.open(project.root, project.env)).git, 'origin', 'main')
  expect(existsSync(join(project.home, 'ran'))).toBe(false)
})
