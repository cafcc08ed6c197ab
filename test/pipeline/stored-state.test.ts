import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Repository } from '../../main/git/repository'
import { latestSnapshot } from '../../main/git/worktree'
import { test } from '../support/pipeline'
import { SENTENCE, writeFiles } from '../support/project'
import { installAgent, loadState, saveState } from '../support/stored-state'

const FIXTURES = join(__dirname, '../fixtures')
const STATES = readdirSync(FIXTURES).filter((name) => name.startsWith('state-'))
const UNSAVED = { 'notes.txt': 'Not committed anywhere.\n' }

/** One change is killed after hydrate's answer was accepted and before its stage ends. Another is abandoned. */
async function stopMidway(open, expect) {
  const project = await open({
    settings: {
      providers: { mine: { headless_command: 'agent' } },
      slipway: { verify: ['test -f src/greet.js'], dev: 'echo Serving on {port}' },
    },
  })
  installAgent(project)
  const { ask, child, ended } = await project.serve()
  await ask('proposal.decline')
  const { json: other } = await project.slipway('run', 'Say goodbye too', '--trust', '--until', 'apply')
  const change = other.name
  await ask('change.setDeep', { change, deep: true })
  await ask('plan.setReviewed', { change, reviewed: true })
  await ask('pull.setWatch', { change, on: false })
  await ask('dev.start', { change })
  await expect.poll(async () => (await ask('dev.get', { change })).state).toBe('ended')
  writeFiles(other.worktree, UNSAVED)
  expect(await project.slipway('abandon', change, '--force')).toMatchObject({ code: 0 })
  child.kill()
  await ended

  // Slipway is killed at its first use of git once the eighth answer is on record.
  const { base, root, bin } = project
  const accepted = `$(cat "${root}"/.git/slipway/changes/*.json | grep -c '"question"')`
  const owner = `$(node -p 'require(process.argv[1]).pid' "${root}/.git/slipway/owner.json")`
  writeFiles(base, {
    'trap/git': `#!/bin/sh\n[ ${accepted} = 8 ] && kill -9 ${owner} && exit\nexec "${bin}/git" "$@"\n`,
  })
  await project.start(['run', SENTENCE], { env: { PATH: `${base}/trap:${bin}` } }).ended
  expect(project.jobNames().slice(3)).toEqual(['intake', 'plan', 'apply', 'review', 'hydrate'])
  return project
}

async function expectToGoOn(open, expect, state) {
  const project = await open()
  installAgent(project)
  loadState(project, state)
  const snapshots = () => project.git('for-each-ref', 'refs/slipway').split('\n')
  const stored = snapshots()

  const { json: changes } = await project.slipway('list', '--all')
  const [stopped, abandoned] = [false, true].map((wanted) => changes.find(({ archived }) => archived === wanted))
  expect(stopped).toMatchObject({ stage: 'hydrate', tasks: { done: 2, total: 2 }, problem: null })
  const { git } = await Repository.open(project.root, project.env)
  const latest = await latestSnapshot(git, stopped.name)
  expect(project.git('show', `${latest}:docs/memory/greetings/tone.md`)).toContain('# Tone')
  const { jobs } = project.record(stopped)

  // With no --trust: the stored trust still holds.
  expect(await project.finish(stopped)).toMatchObject({ code: 0, json: { prs: [expect.any(String)] } })
  expect(project.jobNames()).toEqual([])
  expect(project.record(stopped).jobs.slice(0, jobs.length)).toMatchObject(jobs)
  expect(project.remoteGit('show', `${stopped.branch}:src/greet.js`)).toContain('hello, take 2')
  expect(snapshots()).toEqual(expect.arrayContaining(stored))

  const { json: restored } = await project.slipway('restore', abandoned.name)
  expect(readFileSync(join(restored.worktree, 'notes.txt'), 'utf8')).toBe(UNSAVED['notes.txt'])
  expect(readFileSync(join(restored.worktree, 'src/greet.js'), 'utf8')).toContain('hello, take 1')
}

test.for(STATES)('%s ships with no job run again, and its abandoned work comes back', (name, { open, expect }) =>
  expectToGoOn(open, expect, join(FIXTURES, name)),
)

// For a new fixture: CAPTURE_TO=FOLDER npm test -- stored-state -t "of today", and move FOLDER/state to test/fixtures.
test('a state of today can be kept as text, and goes on from there @slow', async ({ open, expect }) => {
  const project = await stopMidway(open, expect)
  const state = join(process.env.CAPTURE_TO ?? project.base, 'state')
  saveState(project, state)
  await expectToGoOn(open, expect, state)
})
