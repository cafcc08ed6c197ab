// Repositories that are not a plain, full clone with a main branch on origin.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Repository } from '../../main/git/repository'
import { test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const GITHUB = 'https://github.com/acme/widgets.git'
const checkOf = async (project, name, ...flags) =>
  (await project.slipway('doctor', ...flags)).json.checks.find((check) => check.name === name)
const reviewedPaths = (project) =>
  project
    .jobs('review')
    .at(-1)
    .packet.hunks.map(({ path }) => path)

/** Over file://, since git copies everything from a plain path whatever the flags say. */
function clone(project, name, ...flags) {
  const [folder, url] = [join(project.base, name), pathToFileURL(project.bare).href]
  project.remoteGit('config', 'uploadpack.allowFilter', 'true')
  project.gitIn(project.base, 'clone', ...flags, url, folder)
  return { folder, url, git: (...args) => project.gitIn(folder, ...args) }
}

function commit(project, files) {
  project.write(files)
  project.git('add', '--all')
  project.git('commit', '-m', 'More')
}

test('G1: a sparse, partial, shallow clone of master ships, though its remote and default branch are renamed @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    branch: 'master',
    files: { 'lib/far.js': 'far\n' },
    settings: { slipway: { verify: ['cat lib/far.js'] } },
  })
  const { folder, url, git } = clone(
    project,
    'thin',
    '--origin=upstream',
    '--depth=1',
    '--filter=blob:none',
    '--sparse',
  )
  git('remote', 'set-head', 'upstream', '--delete')
  git('remote', 'set-url', 'upstream', GITHUB)
  git('config', `url.${url}.insteadOf`, GITHUB)
  const repo = ['--repo', folder]
  expect((await project.run(...repo)).json.error).toContain('git sparse-checkout add fab')
  git('sparse-checkout', 'add', 'fab/project')
  expect((await checkOf(project, 'Clone', ...repo)).detail).toMatch(/shallow.*partial.*sparse/)

  const { json: change } = await project.run(...repo, '--until', 'hydrate')
  expect(reviewedPaths(project)).toEqual(['src/greet.js'])
  project.remoteGit('branch', '--move', 'master', 'stable')
  git('remote', 'rename', 'upstream', 'company')
  const { code, json: shipped } = await project.finish(change, ...repo, '--type', 'ci')

  expect([code, project.github.pulls[0].fields.base.ref]).toEqual([0, 'stable'])
  expect(project.github.pulls[0].fields.title).toMatch(/^ci: /)
  expect(shipped.notices).toEqual([
    expect.stringContaining('now called company'),
    expect.stringContaining('no longer has master'),
  ])
  const pushed = project.remoteGit('diff', '--name-status', 'stable', change.name)
  expect(pushed).toMatch(/^A\tfab\/changes\/.*plan\.md$[^]*^M\tsrc\/greet\.js$/m)
  expect(pushed).not.toMatch(/^D/m)
  expect(existsSync(join(folder, 'src'))).toBe(false)
  expect((await checkOf(project, 'Remote', ...repo)).detail).toMatch(/^company .* stable$/)
})

test('G1 and G2: with no remote the base is trunk, whatever is checked out; an empty GitHub is refused before any job', async ({
  open,
  expect,
}) => {
  const project = await open({ branch: 'trunk', remote: 'none' })
  project.git('switch', '-c', 'aside')
  commit(project, { 'aside.txt': 'x' })
  expect(await project.slipway('review', 'aside', '--trust')).toMatchObject({ code: 0 })
  expect(reviewedPaths(project)).toEqual(['aside.txt'])
  expect((await checkOf(project, 'Remote')).detail).toContain('start from trunk')

  project.gitIn(project.base, 'init', '--bare', project.bare)
  project.git('remote', 'add', 'origin', GITHUB)
  project.git('config', `url.${project.bare}.insteadOf`, GITHUB)
  expect((await project.run()).json.error).toContain('git push origin trunk')
  expect(project.jobNames()).toEqual(['review'])
})

test('G4: a bare clone is refused with advice and forgotten, and works once it has a worktree @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'local' })
  const { folder: bare, git } = clone(project, 'mirror.git', '--mirror')
  const window = await project.serve()
  await expect(window.ask('window.open', { path: bare })).rejects.toThrow(/no checkout.*git worktree add/)
  expect((await window.ask('window.recent')).map(({ root }) => root)).not.toContain(bare)
  expect(await checkOf(project, 'Repository', '--repo', bare)).toMatchObject({ status: 'failed' })

  const [aside, checkout] = ['aside', 'checkout'].map((name) => join(project.base, name))
  git('worktree', 'add', '-b', 'aside', aside)
  const { places } = await Repository.open(aside, project.env)
  git('worktree', 'add', checkout, 'main')
  commit(project, { 'upstream.txt': 'x' })
  project.git('push', 'origin', 'main')
  const { code, json: change } = await project.run('--repo', aside)

  expect([code, project.pushedBranches(), change.worktree]).toEqual([0, [change.name], places.worktree(change.name)])
  expect(project.gitIn(checkout, 'status', '--porcelain')).toBe('')
  for (const path of [bare, aside, change.worktree])
    expect((await window.ask('window.open', { path })).repository.root).toBe(checkout)
  expect(await window.ask('changes.list')).toMatchObject([{ name: change.name, problem: null }])
})

test('G5: a shallow, single-branch clone is deepened for a review, or the review stops and says why @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'local' })
  project.git('switch', '-c', 'topic')
  for (const name of ['one', 'two']) commit(project, { [`${name}.txt`]: name })
  project.git('switch', 'main')
  for (const take of ['1', '2']) commit(project, { 'main.txt': take })
  project.git('push', 'origin', 'main', 'topic')

  for (const [name, ...flags] of [
    ['of-main'],
    ['of-topic', '--branch=topic'],
    ['of-both', '--no-single-branch', '--filter=tree:0'],
  ]) {
    const { folder } = clone(project, name, '--depth=1', ...flags)
    const { code, json } = await project.slipway('review', 'topic', '--repo', folder, '--trust')
    expect([name, code, json.coverage.total, reviewedPaths(project)]).toEqual([name, 0, 2, ['one.txt', 'two.txt']])
  }

  const { folder } = clone(project, 'offline', '--depth=1', '--no-single-branch')
  rmSync(project.bare, { recursive: true })
  const stopped = await project.slipway('review', 'topic', '--into', 'main', '--repo', folder, '--trust')
  expect([stopped.code, project.jobs().length]).toEqual([1, 3])
  expect(stopped.json.error).toMatch(/shallow[^]*git fetch --unshallow/)
})

test("G6: a filter's program is found on the login shell's PATH; a missing one, or a hook's, is named and leaves nothing", async ({
  open,
  expect,
}) => {
  const project = await open({ files: { '.gitattributes': '*.big filter=big\n', 'model.big': 'pointer\n' } })
  project.git('branch', 'topic', project.git('commit-tree', '-p', 'main', '-m', 'Topic', 'main^{tree}'))
  project.git('config', 'filter.big.smudge', 'big-files s/pointer/contents/')
  project.git('config', 'filter.big.clean', 'big-files s/contents/pointer/')
  project.git('config', 'filter.big.required', 'true')
  project.git('config', 'filter.unused.smudge', 'never-needed')
  const isRefused = async (program) => {
    for (const { code, json } of [await project.run(), await project.slipway('review', 'topic')])
      expect([code, json.error]).toEqual([1, expect.stringContaining(`Git needs ${program} here`)])
    const { status, detail } = await checkOf(project, 'Clone')
    expect([status, detail]).toEqual([
      'failed',
      expect.stringMatching(`^${program}, which [^,]+, was not found. Install`),
    ])
    expect(project.git('worktree', 'list').split('\n')).toHaveLength(1)
    expect(project.git('branch', '--format=%(refname:short)')).toBe('main\ntopic')
    expect(
      readdirSync(project.env.SLIPWAY_HOME, { recursive: true }).filter((path) => /worktrees./.test(path)),
    ).toEqual([])
    expect((await project.slipway('list')).json).toEqual([])
  }
  await isRefused('big-files')

  writeFiles(project.home, {
    'tools/big-files': '#!/bin/sh\nexec sed "$1"\n',
    'login-shell': '#!/bin/sh\nPATH="$HOME/tools:$PATH" exec sh -c "$2"\n',
  })
  project.env.SHELL = join(project.home, 'login-shell')
  project.write({ '.git/hooks/post-checkout': '#!/usr/bin/env hook-runner\n' })
  await isRefused('hook-runner')

  rmSync(join(project.root, '.git/hooks/post-checkout'))
  const { code, json: change } = await project.run('--until', 'review')
  expect([code, readFileSync(join(change.worktree, 'model.big'), 'utf8')]).toEqual([0, 'contents\n'])
  expect(reviewedPaths(project)).toEqual(['src/greet.js'])
})

test("doctor names the missing program of a hook in git's settings, if git would run it @newer-git", async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none' })
  const configure = (name, event, command) => {
    project.git('config', `hook.${name}.event`, event)
    project.git('config', `hook.${name}.command`, command)
  }
  configure('present', 'pre-commit', 'touch ran')
  configure('elsewhere', 'post-merge', 'never-needed')
  configure('off', 'pre-commit', 'never-needed')
  project.git('config', 'hook.off.enabled', 'false')
  configure('lint', 'pre-push', 'hook-runner --all')
  const hasSuchHooks = project.git('help', '--config').includes('hook.<friendly-name>.command')
  expect(await checkOf(project, 'Clone')).toMatchObject(
    hasSuchHooks
      ? {
          status: 'failed',
          detail: expect.stringMatching(/^hook-runner, which the configured lint hook runs, [^,]+ Install/),
        }
      : { status: 'ok' },
  )
  expect(project.git('status', '--short')).toBe('')
})
