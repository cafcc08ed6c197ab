// Answers under the limit on size that hold very long lists, with Slipway under caps on memory and CPU time.
import { basename, dirname, join } from 'node:path'
import { readText } from '../../main/store/files'
import { startCapped } from '../support/capped'
import { filesUnder } from '../support/folder'
import { repositoryOf } from '../support/linked'
import { test } from '../support/pipeline'
import { CLI } from '../support/project'

const MOST_LINES = 10_000
const MOST_CHARS = 20_000

const slipway = ({ root, env }, ...args) => startCapped([CLI, ...args, '--trust'], { cwd: root, env }).ended

/** The records, packets and logs that have grown with an answer. A checkpoint is the answer itself, written once. */
const overgrown = ({ root, env }) =>
  [join(root, '.git/slipway'), env.SLIPWAY_HOME]
    .flatMap(filesUnder)
    .filter((path) => basename(dirname(path)) !== 'checkpoints')
    .filter((path) => (readText(path, Infinity) ?? '').split('\n').length > MOST_LINES)

function expectNothingLong(expect, project, { stdout, stderr }) {
  expect(overgrown(project)).toEqual([])
  for (const text of [stdout, stderr, ...project.jobs().map(({ prompt }) => prompt)])
    expect(text.length).toBeLessThan(MOST_CHARS)
}

async function reviewedChange(open, review) {
  const project = await open({ remote: 'none', script: { review } })
  const change = project.writeChange({ a: 'one\n' })
  return { project, change, ended: await slipway(project, 'continue', change.name, '--until', 'review') }
}

async function reviewedDeeply(open, script) {
  const project = await open({ remote: 'none', files: { 'wait.js': "import { limit } from 'core'\n" }, script })
  const [before, after] = [1, 2].map((value) => ({ 'a.js': `export const limit = ${value}\n` }))
  repositoryOf(join(project.base, 'core'), project.env, before, after)
  await project.slipway('links', 'add', '../core', '--package', 'core')
  return { project, ended: await slipway(project, 'review', 'main', '--deep', '--link', 'core:main..topic') }
}

for (const [name, review, words] of [
  [
    'clears 150,000 files that are not in the diff',
    (a) => {
      const cleared = Array.from({ length: 150_000 }, (_, at) => ({ path: `${at}`, reason: '' }))
      return a.turn > 1 ? a.review() : { ...a.review(), cleared }
    },
    /which is not in the diff[^]*And 149991 more\./,
  ],
  [
    'has a million entries of the wrong shape',
    (a) => (a.turn > 1 ? a.review() : { ...a.review(), cleared: Array(1_000_000).fill({}) }),
    /cleared\.0\.path: Invalid input/,
  ],
]) {
  test(`a review that ${name} gets a short correction`, async ({ open, expect }) => {
    const { project, ended } = await reviewedChange(open, review)
    expect(ended.code, ended.stderr.slice(-2000)).toBe(0)
    expect(ended.stdout + ended.stderr).toMatch(words)
    expect(project.jobs('review')).toHaveLength(2)
    expectNothingLong(expect, project, ended)
  })
}

for (const [list, review] of [
  [
    'cleared',
    (a) => ({ ...a.review(), cleared: a.review().cleared.concat(Array(200_000).fill({ path: 'a', reason: '' })) }),
  ],
  [
    'acceptance',
    (a) => {
      const { acceptance, ...rest } = a.review()
      return { ...rest, acceptance: acceptance.concat(Array(100_000).fill({ ...acceptance[0], evidence: 'a' })) }
    },
  ],
]) {
  test(`a review that repeats itself in ${list} passes, and its record stays short`, async ({ open, expect }) => {
    const { project, change, ended } = await reviewedChange(open, review)
    expect(ended.code, ended.stderr.slice(-2000)).toBe(0)
    expect(project.jobs('review')).toHaveLength(1)
    expect(JSON.stringify(project.record(change)).length).toBeLessThan(MOST_CHARS)
    expectNothingLong(expect, project, ended)
  })
}

test('a deep review names 200,000 consumers, outside the repository and then inside it @slow', async ({
  open,
  expect,
}) => {
  const { project, ended } = await reviewedDeeply(open, {
    review: (a) => {
      const many = Array.from({ length: 200_000 }, (_, at) => `${a.turn === 1 ? '../' : ''}${at}.js`)
      const answer = a.review()
      return { ...answer, symbols: [{ ...answer.symbols[0], consumersChecked: ['wait.js', ...many] }] }
    },
  })
  expect(ended.code, ended.stderr.slice(-2000)).toBe(0)
  expect(project.jobs('review')[1].prompt).toContain('../0.js is outside the repository.')
  expect(ended.stdout + ended.stderr).toMatch(/not counted \(200,?000 files\)/)
  expectNothingLong(expect, project, ended)
})

test('a deep review clears 150,000 files and judges 130,000 items that do not exist', async ({ open, expect }) => {
  const { project, ended } = await reviewedDeeply(open, {
    review: (a) => {
      const many = (length, entryOf) => Array.from({ length }, (_, at) => entryOf(at.toString(36)))
      return a.turn === 1
        ? { ...a.review(), cleared: many(150_000, (path) => ({ path, reason: '' })) }
        : { ...a.review(), acceptance: many(130_000, (id) => ({ id, met: true, evidence: '' })) }
    },
  })
  expect(ended.code).toBe(1)
  expect(ended.stderr).toMatch(
    /And 149990 more[^]*even after a correction:\n- There is no acceptance item 0[^]*And 129990 more/,
  )
  expectNothingLong(expect, project, ended)
})

test('a first reading raises 200,000 questions, in 60,000 entries on one file @slow', async ({ open, expect }) => {
  const { project, ended } = await reviewedDeeply(open, {
    'review-comprehension': (a) => {
      const entry = (uncertainties) => ({ path: a.packet.changedFiles[0].path, summary: 'a', uncertainties })
      return {
        files: [entry(Array(140_000).fill('a')), ...Array.from({ length: 60_000 }, (_, at) => entry([`${at}`]))],
      }
    },
  })
  expect(ended.code, ended.stderr.slice(-2000)).toBe(0)
  expect(ended.stdout + ended.stderr).toMatch(/never settled \(60,?001 questions\)/)
  expectNothingLong(expect, project, ended)
})
