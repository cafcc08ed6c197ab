import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { commitBranch } from '../support/deep-review'
import { TOKEN } from '../support/github'
import { test } from '../support/pipeline'
import { isRunning } from '../support/process'
import { makeFork } from '../support/remotes'

const RULES = '# House\n\n### 7. Greet kindly\n\n**Rule:** A greeting is kind.\n\n**Severity:** CRITICAL\n'
const DEEP = ['review', 'feature', '--deep', '--trust']
const SOON = { timeout: 60_000 }

test('the same command, after a kill, rejoins the worker and asks nothing twice', async ({ open, expect }) => {
  const project = await open({
    files: { 'rules.md': RULES, 'twice.md': `${RULES}\n### 7. Again\n` },
    script: { review: (a) => a.waitFor('go').then(() => a.review(a.finding('It is curt.'))) },
  })
  const pin = commitBranch(project)
  const args = [...DEEP, '--rules', 'rules.md', '--json']

  const refused = await project.slipway(...DEEP, '--rules', 'twice.md')
  expect([refused.code, refused.stderr, project.jobs()]).toEqual([1, expect.stringMatching(/twice\.md.*ine 9/), []])

  const first = project.start(args)
  await expect.poll(() => project.jobs('review'), SOON).toHaveLength(1)
  first.child.kill('SIGKILL')
  await first.ended

  const second = project.start(args)
  await expect.poll(() => second.output.stderr, SOON).toContain('Rejoined the worker')
  project.signal('go')
  const { code, json, stderr } = await second.ended

  expect(stderr).toMatch(/^Resuming the unfinished review \w{8} of feature into main/m)
  expect(stderr).toContain('S1 risk · 1 request · 1 from checkpoints')
  expect([code, json]).toMatchObject([
    1,
    {
      verdict: 'fail',
      findings: [{ severity: 'must-fix', path: 'src/greet.js', issue: 'It is curt.' }],
      discarded: [],
      openQuestions: [],
      coverage: { accounted: 1, total: 1 },
      pins: [pin],
    },
  ])
  expect(project.jobNames()).toEqual([
    'review-risk',
    'review-comprehension',
    'review',
    'review-deletions',
    'review-verification',
  ])
  expect([project.git('worktree', 'list').split('\n').length, project.git('status', '--porcelain')]).toEqual([1, ''])
})

test('what the pre-flight showed goes on through a cancel, a spent budget and a force-push, to an open question @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    script: {
      review: async (a) => (a.turn === 1 && (await a.waitFor('never')), a.review(a.finding('It is curt.'))),
      'review-verification': (a) => ({
        verdicts: a.honestly().verdicts.map((each) => ({ ...each, verdict: 'open-question' })),
      }),
    },
  })
  const pin = commitBranch(project)
  const { ask } = await project.serve('--trust')
  const request = { branch: 'feature', description: 'It greets.' }

  const { shown, ...preflight } = await ask('review.preflight', request)
  expect([preflight, project.jobs()]).toMatchObject([{ pins: [pin], counts: { hunks: 1 }, unfinished: null }, []])
  project.git('branch', '--force', 'feature', 'main')
  const { id: review } = await ask('review.start', { ...request, shown })
  await expect.poll(() => project.jobs('review'), SOON).toHaveLength(1)
  // A job's time is counted in quarters of a second, and the budget below needs some to have been spent.
  await sleep(600)
  expect((await ask('review.cancel', { review })).state).toBe('cancelled')
  expect(isRunning(project.jobs('review')[0].pid)).toBe(false)

  await ask('review.resume', { review, budget: { minutes: 0.0001 } })
  expect((await ask('review.wait', { review })).state).toBe('over-budget')
  const unraised = await project.slipway('reviews', 'resume', review.slice(0, 8))
  expect([unraised.code, unraised.json.verdict, unraised.json.needs]).toEqual([
    3,
    undefined,
    expect.stringContaining('Raise the budget'),
  ])
  expect(project.jobs()).toHaveLength(3)

  const { code, json } = await project.slipway('reviews', 'resume', review, '--budget-minutes', '30')
  expect([code, json]).toMatchObject([
    3,
    { verdict: 'fail', findings: [], openQuestions: [{ issue: 'It is curt.' }], pins: [pin] },
  ])
  expect(project.jobNames().slice(3)).toEqual(['review', 'review-deletions', 'review-verification'])
  await expect(ask('review.resume', { review })).rejects.toThrow('has come to its end')
})

test("nothing of a fork's pull request runs until the person trusts it @slow", async ({ open, expect }) => {
  const hook = '#!/bin/sh\ntouch "$HOME/hook-ran"\n'
  const project = await open({
    files: { '.gitignore': '.env\n', 'rules.md': RULES },
    settings: { slipway: { copy: ['.env'], setup: ['touch "$HOME/set-up"'], verify: ['test -f .env'] } },
    script: {
      review: (a) => (a.fs.existsSync('.env') ? a.review(a.finding('It can see .env.', 'should-fix')) : a.review()),
    },
  })
  const fork = makeFork(project, 'another')
  const theirs = { 'src/greet.js': "module.exports = 'yo'\n", 'agent.sh': hook }
  const hooks = { 'hooks/reference-transaction': hook, 'hooks/post-index-change': hook }
  const { head } = commitBranch(project, { ...theirs, ...hooks }, 'theirs')
  project.git('push', fork, 'theirs')
  project.git('push', 'origin', 'theirs:refs/pull/1/head')
  project.git('branch', '-D', 'theirs')
  project.git('config', 'core.hooksPath', 'hooks')
  project.write({ '.env': 'KEY=made-up\n' })
  await fetch(`${project.github.url}/repos/acme/widgets/pulls`, {
    method: 'POST',
    headers: { authorization: `token ${TOKEN}`, 'content-type': 'application/json' },
    body: JSON.stringify({ head: 'another:theirs', base: 'main', title: 'Say yo', body: 'It is $(shorter).' }),
  })
  const ran = () => ['hook-ran', 'set-up'].filter((name) => existsSync(join(project.home, name)))

  const deep = await project.slipway(
    'review',
    '--pr',
    'https://github.com/acme/widgets/pull/1/files',
    '--deep',
    '--trust',
  )
  expect([deep.code, deep.json]).toMatchObject([
    0,
    { verdict: 'pass', findings: [], verify: [], origin: { number: 1 }, pins: [{ branch: 'another:theirs', head }] },
  ])
  expect(deep.json.notes).toContainEqual({
    kind: 'unchecked',
    text: expect.stringContaining('slipway.copy, slipway.setup, slipway.verify'),
  })
  const standard = await project.slipway('review', '--pr', '1', '--rules', 'rules.md')
  expect(standard.json).toMatchObject({
    verdict: 'pass',
    findings: [],
    notes: [expect.stringContaining('Not run on it')],
  })
  const { files } = project.jobs().at(-1).packet
  expect(readFileSync(files['description.md'], 'utf8')).toBe('Say yo\n\nIt is $(shorter).')
  expect(readFileSync(files['rules.md'], 'utf8')).toContain('7. Greet kindly')
  expect(ran()).toEqual([])

  const trusted = await project.slipway('review', '--pr', '1', '--reproduce')
  expect(trusted.json).toMatchObject({ verify: [{ passed: true }], findings: [{ issue: 'It can see .env.' }] })
  expect(ran()).toEqual(['hook-ran', 'set-up'])

  project.configure({ providers: { mine: { headless_command: 'sh ./agent.sh' } } })
  const swapped = await project.slipway('review', '--pr', '1', '--deep', '--manual')
  expect([swapped.code, swapped.stderr]).toEqual([
    2,
    expect.stringContaining('names agent.sh, which this pull request changes'),
  ])
})
