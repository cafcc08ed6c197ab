// What git lists is read back under its true name, however odd that is.
import fc from 'fast-check'
import { execFileSync } from 'node:child_process'
import { realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import which from 'which'
import { Git } from '../../main/git/git'
import { remoteBranches, remoteDefault, remoteRefs } from '../../main/git/remote'
import { listWorktrees } from '../../main/git/repository'
import { treeChanges } from '../../main/git/trees'
import { branchChoices } from '../../main/review/deep/choices'
import { tempFolder } from '../support/folder'
import { writeFiles } from '../support/project'
import { seeded } from '../support/seeded'

const WITHIN_A_LINE = [...' \t"\'\\*:-#aé語😀\u00A0\uFEFF', ':100644 100644 a b M', 'bare', 'worktree ']
const LINE_ENDS = ['\n', '\r', '\u2028', '\n\n', '\nbare\n']

const namesOf = (pieces, minLength) =>
  fc.uniqueArray(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 5 }), {
    minLength,
    maxLength: 5,
  })
const byPath = (entries) => Object.fromEntries(entries.map(({ path, ...rest }) => [path, rest]))

function newRepository() {
  const base = realpathSync(tempFolder())
  const root = join(base, 'main')
  const env = { PATH: process.env.PATH, HOME: base, GIT_CONFIG_NOSYSTEM: '1' }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid']
  const run = (...args) =>
    execFileSync('git', [...identity, ...args], { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim()
  const commit = (files) => {
    writeFiles(root, files)
    run('add', '--all')
    run('commit', '--message=Work')
    return run('rev-parse', 'HEAD')
  }
  writeFiles(root, { kept: '' })
  run('init', '--initial-branch=main')
  return { base, root, run, commit, git: new Git(root, env) }
}

test('the changes between two trees', () =>
  fc.assert(
    fc.asyncProperty(namesOf([...WITHIN_A_LINE, ...LINE_ENDS], 3), async ([edited, removed, ...added]) => {
      const { run, commit, git } = newRepository()
      const nested = added.map((name) => `${name}/${name}`)
      const from = commit({ [edited]: 'old\n', [removed]: 'old\n' })
      run('--literal-pathspecs', 'rm', '--', removed)
      const to = commit(Object.fromEntries([edited, ...nested].map((path) => [path, 'new\n'])))
      const [old, now] = [from, to].map((side) => run('rev-parse', `${side}:${edited}`))
      const none = '0'.repeat(old.length)
      expect(byPath(await treeChanges(git, from, to))).toEqual({
        [edited]: { mode: '100644', baseBlob: old, blob: now, added: false },
        [removed]: { mode: '000000', baseBlob: old, blob: none, added: false },
        ...byPath(nested.map((path) => ({ path, mode: '100644', baseBlob: none, blob: now, added: true }))),
      })
    }),
    seeded(15),
  ))

async function expectWorktreesListed(names) {
  const { base, root, run, commit, git } = newRepository()
  commit({})
  const made = names.map((name, at) => ({ path: join(base, `w${name}`), branch: at ? `é"${at}` : null, isBare: false }))
  for (const { path, branch } of made) run('worktree', 'add', ...(branch ? ['-b', branch] : ['--detach']), path)
  const [main, ...linked] = await listWorktrees(git)
  expect(main).toEqual({ path: root, branch: 'main', isBare: false })
  expect(byPath(linked)).toEqual(byPath(made))
}

test('worktrees', () => fc.assert(fc.asyncProperty(namesOf(WITHIN_A_LINE, 1), expectWorktreesListed), seeded(15)))

test('worktrees with a line end in their paths', () => expectWorktreesListed(LINE_ENDS.map((end) => `a${end}b`)))

test('the worktrees, from a git that is too old for -z', async () => {
  const { base, root, run, commit } = newRepository()
  commit({})
  run('worktree', 'add', '-b', 'side', '../a "side"')
  const refusal = 'case "$*" in *" -z") echo "error: unknown switch" >&2; exit 129;; esac'
  writeFileSync(join(base, 'git'), `#!/bin/sh\n${refusal}\nexec '${which.sync('git')}' "$@"\n`, { mode: 0o755 })
  expect(await listWorktrees(new Git(root, { PATH: base, HOME: base }))).toEqual([
    { path: root, branch: 'main', isBare: false },
    { path: join(base, 'a "side"'), branch: 'side', isBare: false },
  ])
})

test('branches, here and on a remote, and its default', () =>
  fc.assert(
    fc.asyncProperty(namesOf([...'"\'#aé語😀\u00A0\uFEFF\u2028', 'HEAD'], 1), async (ends) => {
      const { root, run, commit, git } = newRepository()
      const first = commit({})
      const second = commit({ kept: 'more' })
      run('update-ref', 'refs/heads/main', first)
      // Each begins as another branch's name does, and must not be taken for that one.
      const names = ends.map((end) => `main${end}`)
      for (const name of names) run('branch', name, second)
      run('symbolic-ref', 'HEAD', `refs/heads/${names[0]}`)
      expect((await remoteBranches(git, root)).sort()).toEqual(['main', ...names].sort())
      expect(Object.fromEntries(await remoteRefs(git, root, 'refs/heads/*'))).toEqual({
        'refs/heads/main': first,
        ...Object.fromEntries(names.map((name) => [`refs/heads/${name}`, second])),
      })
      expect(await remoteDefault({ git }, root)).toBe(names[0])
      const { branches } = await branchChoices({ git })
      expect(branches.map(({ name }) => name).sort()).toEqual(['main', ...names].sort())
    }),
    seeded(15),
  ))
