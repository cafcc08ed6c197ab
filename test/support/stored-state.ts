// All that Slipway keeps of a project, as two text files, and the way back from them.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { filesUnder } from './folder'
import { CHECKOUT, writeFiles } from './project'

/** Found on PATH, so that no commit names a folder of this machine. */
export const installAgent = ({ bin, base }) =>
  writeFiles(bin, { agent: `#!/bin/sh\nexec node "${join(__dirname, 'agent.mjs')}" "${base}"\n` })

// Worked out here and not by the product, since a release that named this folder otherwise would lose what is in it.
const homeName = ({ root }) =>
  `widgets-${createHash('sha256')
    .update(JSON.stringify(join(root, '.git')))
    .digest('hex')
    .slice(0, 8)}`

const NEUTRAL_HOME = 'widgets-00000000'

/** A resume reads neither what a job was asked nor what it printed, and those are most of the bytes. */
const LEFT_OUT = /\/(\.git|prompt\.md|schema\.json|packet\.json|order\.json|owner\.json|host\.json|output\.log)$/

export function saveState(project, folder) {
  const { base, root, git } = project
  const neutral = (text) =>
    text.replaceAll(base, '/base').replaceAll(CHECKOUT, '/slipway').replaceAll(homeName(project), NEUTRAL_HOME)
  const files = [join(root, '.git/slipway'), join(base, 'data')]
    .flatMap(filesUnder)
    .filter((path) => !LEFT_OUT.test(path))
    .sort()
    .map((path) => [neutral(relative(base, path)), neutral(readFileSync(path, 'utf8'))])
  const listed = git('worktree', 'list', '--porcelain').matchAll(/^worktree (.*)\n.*\nbranch refs\/heads\/(.*)/gm)
  const worktrees = [...listed].slice(1).map(([, path, branch]) => ({ path: neutral(path), branch }))
  writeFiles(folder, {
    'repository.fast-export': `${git('fast-export', '--all')}\n`,
    'files.json': `${JSON.stringify({ worktrees, files: Object.fromEntries(files) }, null, 2)}\n`,
  })
}

export function loadState(project, folder) {
  const { base, root, env, git } = project
  const input = readFileSync(join(folder, 'repository.fast-export'))
  execFileSync('git', ['fast-import', '--force', '--quiet'], { cwd: root, env, input })
  git('reset', '--hard')
  git('push', '--force', 'origin', 'main')
  const text = readFileSync(join(folder, 'files.json'), 'utf8')
  const { worktrees, files } = JSON.parse(
    text.replaceAll('/base/', `${base}/`).replaceAll(NEUTRAL_HOME, homeName(project)),
  )
  for (const { path, branch } of worktrees) git('worktree', 'add', path, branch)
  writeFiles(base, files)
}
