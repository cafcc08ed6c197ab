import fc from 'fast-check'
import { join } from 'node:path'
import { commitChanges } from '../../main/git/commit'
import { plainCommit } from '../../main/git/plain-commit'
import { Repository } from '../../main/git/repository'
import { addWorktree, Worktree } from '../../main/git/worktree'
import { test } from '../support/pipeline'
import { writeFiles } from '../support/project'
import { seeded } from '../support/seeded'

const DATES = { GIT_AUTHOR_DATE: '1800000000 +0100', GIT_COMMITTER_DATE: '1800000001 +0200' }
const { signal } = new AbortController()

async function openEdited(project, env = {}) {
  const repository = await Repository.open(project.root, { ...project.env, ...DATES, ...env })
  const base = project.git('rev-parse', 'HEAD')
  const place = { work: 'mine', path: join(project.base, 'mine'), base, branch: 'mine' }
  await addWorktree(repository, place.path, place.branch, base)
  const worktree = await Worktree.open(repository, place)
  writeFiles(worktree.path, { 'src/greet.js': 'Edited\n', 'src/new.js': 'New\n', 'left.txt': 'Stays behind\n' })
  const changes = (await worktree.snapshot('test')).changes.filter(({ path }) => path !== 'left.txt')
  return { worktree, order: { branch: 'mine', parent: base, changes, message: 'Edit' } }
}

test('with no hook, the commit and the index are those that git commit makes', async ({ open, expect }) => {
  const project = await open()
  const { worktree, order } = await openEdited(project)
  expect(await plainCommit(worktree, order)).not.toBeNull()
  const commitWith = async (message, hooks) => {
    project.git('config', 'core.hooksPath', join(project.base, hooks))
    const commit = await commitChanges(worktree, { ...order, message }, signal)
    return [commit, project.gitIn(worktree.path, 'status', '--porcelain=v2', '--branch')]
  }
  writeFiles(project.base, { 'hooks/commit-msg': '#!/bin/sh\n' })
  const pieces = fc.array(fc.constantFrom('a', 'é', '#', ' ', '\t', '\r', '\n', '\n\n', '\u00A0'), { maxLength: 5 })
  await fc.assert(
    fc.asyncProperty(pieces, fc.integer({ min: 0, max: 5 }), async (all, at) => {
      const message = all.toSpliced(at, 0, 'Edit').join('')
      expect(await commitWith(message, 'none')).toEqual(await commitWith(message, 'hooks'))
    }),
    seeded(20),
  )
})

test('a signature, an identity and something to commit are still required', async ({ open, expect }) => {
  const project = await open()
  const { worktree, order } = await openEdited(project)
  await expect(commitChanges(worktree, { ...order, changes: [] }, signal)).rejects.toThrow('git commit failed')
  project.git('config', 'user.name', '')
  await expect(commitChanges(worktree, order, signal)).rejects.toThrow(/git commit failed.*ident/s)
  project.git('config', '--unset', 'user.name')
  project.git('config', 'commit.gpgSign', 'true')
  project.git('config', 'gpg.program', join(project.base, 'no-such-signer'))
  await expect(commitChanges(worktree, order, signal)).rejects.toThrow('failed to sign')
})

test('GIT_CONFIG, which only git config obeys, does not hide that a signature is due', async ({ open, expect }) => {
  const project = await open()
  writeFiles(project.base, { settings: '' })
  const { worktree, order } = await openEdited(project, { GIT_CONFIG: join(project.base, 'settings') })
  project.git('config', 'commit.gpgSign', 'true')
  project.git('config', 'gpg.program', join(project.base, 'no-such-signer'))
  await expect(commitChanges(worktree, order, signal)).rejects.toThrow('failed to sign')
})

test('an empty file that was marked with git add -N is not left staged for deletion', async ({ open, expect }) => {
  const project = await open()
  const { worktree, order } = await openEdited(project)
  writeFiles(worktree.path, { 'src/empty.js': '' })
  project.gitIn(worktree.path, 'add', '-N', 'src/empty.js')
  const { changes } = await worktree.snapshot('test')
  await commitChanges(worktree, { ...order, changes }, signal)
  expect(project.gitIn(worktree.path, 'status', '--porcelain')).toBe('')
})

test('nothing is committed after a stop', async ({ open, expect }) => {
  const project = await open()
  const { worktree, order } = await openEdited(project)
  await expect(commitChanges(worktree, order, AbortSignal.abort())).rejects.toThrow('aborted')
  expect(project.git('rev-parse', 'mine')).toBe(order.parent)
})
