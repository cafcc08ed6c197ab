// Each limit, far past it and just under it, with Slipway under caps on memory and CPU time.
import { once } from 'node:events'
import { readFileSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import WebSocket from 'ws'
import { LIMITS } from '../../contract/limits'
import { speakOver } from '../../contract/socket'
import { call } from '../../contract/transport'
import { Session } from '../../main/api/session'
import { Repository } from '../../main/git/repository'
import { startCapped } from '../support/capped'
import { commitBranch } from '../support/deep-review'
import { repositoryOf } from '../support/linked'
import { test } from '../support/pipeline'
import { CLI, SENTENCE, socketUrl, writeFiles } from '../support/project'
import { beginGoal } from '../support/rounds'

const MEGABYTE = 2 ** 20
const TOO_BIG = 1009

const start = ({ root, env }, ...args) => startCapped([CLI, ...args], { cwd: root, env })
const slipway = (project, ...args) =>
  start(project, ...args).ended.then((ended) => ({ ...ended, said: ended.stdout + ended.stderr }))
const intake = (project, sentence = SENTENCE) => slipway(project, 'run', sentence, '--trust', '--until', 'intake')
const refusal = (expect, code, words) => ({ code, said: expect.stringMatching(words) })

/** It takes no room on the disk. */
function hugeFile({ base }) {
  writeFiles(base, { huge: '' })
  truncateSync(join(base, 'huge'), 4 * 2 ** 30)
  return join(base, 'huge')
}

test('a sentence and an answer: refused past their limits, and taken just under them', async ({ open, expect }) => {
  const project = await open({
    script: {
      intake: (a) => {
        if (a.turn === 1) return JSON.stringify(a.honestly()).padEnd(5 * 2 ** 20)
        a.write(process.env.SLIPWAY_RESULT, '{')
        a.fs.truncateSync(process.env.SLIPWAY_RESULT, 4 * 2 ** 30)
      },
    },
  })
  const sentence = 'Greet them. '.repeat(10_000)
  expect(await intake(project, sentence)).toMatchObject(refusal(expect, 2, /under 100000 characters/))
  expect(await slipway(project, 'batch', hugeFile(project))).toMatchObject(refusal(expect, 2, /over 1 MB/))
  expect(await intake(project, sentence.slice(0, LIMITS.textChars))).toMatchObject({ code: 0 })
  expect(await intake(project)).toMatchObject(refusal(expect, 1, /over the limit of 5 MB/))
})

test('a ruleset', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const imported = (file) => slipway(project, 'rules', 'import', file, '--name', 'Ours')
  expect(await imported(hugeFile(project))).toMatchObject(refusal(expect, 1, /limit of 300000 characters/))
  project.write({ 'rules.md': '\uFEFF### 1. Be brief\n\n'.padEnd(LIMITS.rulesetChars + 1, '語') })
  expect(await imported('rules.md')).toMatchObject({ code: 0 })
})

test('an intake, a plan or a status file, which costs only its own card', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const files = ['intake.md', 'plan.md', '.status.yaml']
  for (const file of files) {
    const { name, worktree } = project.writeChange()
    truncateSync(join(worktree, 'fab/changes', name, file), 4 * 2 ** 30)
  }
  project.writeChange()
  const { code, stdout } = await slipway(project, 'list', '--json')
  const problems = JSON.parse(stdout).map(({ problem }) => problem)
  const refusals = files.map((file) => expect.stringContaining(`${file} is over the limit of 2 MB`))
  expect([code, problems]).toEqual([0, expect.arrayContaining([...refusals, null])])
})

test('a diff @slow', async ({ open, expect }) => {
  const project = await open()
  const { name, worktree } = project.writeChange()
  const diffWith = (text) => (writeFiles(worktree, { 'big.txt': text }), slipway(project, 'diff', name))
  const tooLarge = refusal(expect, 1, /over the limit of 100000 lines or 20 MB/)
  expect(await diffWith('a\n'.repeat(3_000_000))).toMatchObject(tooLarge)
  expect(await diffWith('a'.repeat(200 * MEGABYTE))).toMatchObject(tooLarge)
  const under = await diffWith(`${'a'.repeat(200)}\n`.repeat(99_900))
  expect({ code: under.code, stderr: under.stderr }).toMatchObject({ code: 0 })
  expect(under.stdout).toContain('big.txt')
})

test('a log is cut at its limit, says so, and the job goes on @slow', async ({ open, expect }) => {
  const project = await open({
    script: {
      intake: (a) => {
        const megabyte = `${'a'.repeat(1023)}\r`.repeat(1024)
        for (let sent = 0; sent < (a.turn === 1 ? 19 : 100); sent++) process.stdout.write(megabyte)
        console.log('The end')
        return a.honestly()
      },
    },
  })
  for (const ending of [/The end\s+$/, /\[The log ends here, at its limit of 20 MB\. .*\]\s+$/]) {
    const { code, stdout } = await slipway(project, 'run', SENTENCE, '--trust', '--until', 'intake', '--json')
    expect(code).toBe(0)
    const log = join(project.record(JSON.parse(stdout)).jobs[0].folder, 'output.log')
    expect(statSync(log).size).toBeLessThan(LIMITS.logBytes + 100)
    expect(readFileSync(log, 'utf8').slice(-100)).toMatch(ending)
  }
})

test('an edit, a comment, a batch of comments, a search, a slug and a reason', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const { name: change } = project.writeChange()
  const { ask } = await project.serve()
  const over = (most) => 'a'.repeat(most + 1)
  const comment = (text) => ask('comments.add', { change, path: 'src/greet.js', side: 'new', line: 1, quote: '', text })

  const edit = { change, document: 'plan', version: '', text: over(LIMITS.editChars) }
  await expect(ask('change.edit', edit)).rejects.toThrow('over the limit of 200000 characters')
  await expect(ask('memory.search', { search: over(LIMITS.searchChars) })).rejects.toThrow('500 characters at most')
  await expect(ask('change.rename', { change, slug: over(100) })).rejects.toThrow('under 100 characters')
  await expect(ask('change.skip', { change, stage: 'review', unreviewed: over(300) })).rejects.toThrow('under 300')
  await expect(comment(over(LIMITS.commentChars))).rejects.toThrow('under 10000 characters')
  for (let count = 1; count < LIMITS.draftComments; count++) await comment('Why?')
  expect(await comment('a'.repeat(LIMITS.commentChars))).toHaveLength(LIMITS.draftComments)
  await expect(comment('Why?')).rejects.toThrow('at most 200 comments')
})

for (const [job, ...flags] of [['review'], ['review', '--deep'], ['review-deletions', '--deep']]) {
  test(`the findings of the job ${[job, ...flags].join(' ')}`, async ({ open, expect }) => {
    const oneTooMany = (a) => ({
      ...a.honestly(),
      findings: Array(a.turn === 1 ? 501 : 500).fill(a.finding('It is curt.', 'should-fix')),
    })
    const project = await open({ remote: 'none', script: { [job]: oneTooMany } })
    commitBranch(project)
    const { code, said } = await slipway(project, 'review', 'feature', '--trust', ...flags)
    expect(code, said).toBe(0)
    expect(said).toContain('It is curt.')
    expect(project.jobs(job).map(({ packet }) => packet.corrections)).toEqual([
      undefined,
      [expect.stringMatching(/^findings: Too big.*500 items/)],
    ])
  })
}

test("a goal's pending requests", async ({ open, expect }) => {
  const project = await open({ remote: 'none', script: { implement: (a) => a.waitFor('never') } })
  const { name: change } = beginGoal(project)
  project.start(['continue', change, '--trust'])
  await expect.poll(() => project.jobNames()).toContain('implement')
  const { ask } = await project.serve()
  const explore = (number) => ask('rounds.explore', { change, question: `Why ${number}?` })
  for (let number = 0; number < 100; number++) await explore(number)
  await expect(explore(100)).rejects.toThrow('100 requests are already pending. Wait for the round to end')
  expect((await ask('rounds.get', { change })).pending).toHaveLength(100)
})

/** Reviews an edit of `limit.js` in a linked repository that has the other files too. */
async function reviewLinked(open, others, edited = {}) {
  const project = await open({ remote: 'none', files: { 'wait.js': "import { limit } from 'core'\n" } })
  const limit = (value) => ({ 'limit.js': `export const limit = ${value}\n` })
  repositoryOf(join(project.base, 'core'), project.env, { ...limit(1), ...others }, { ...limit(2), ...edited })
  await project.slipway('links', 'add', '../core', '--package', 'core')
  return { project, ...(await slipway(project, 'review', 'main', '--deep', '--link', 'core:main..topic', '--trust')) }
}

/** Most of it is comments, in lines short enough that a diff of its first line leaves them out. */
const scriptOf = (chars, first) => `${first}\n`.padEnd(chars, `${'/'.repeat(99)}\n`).replace(/\n\/$/, '\n\n')

test("a linked repository's scripts @slow", async ({ open, expect }) => {
  const scripts = (megabytes) =>
    Object.fromEntries(
      Array.from({ length: megabytes }, (_, at) => [`${at}.js`, scriptOf(MEGABYTE, 'export const a = 1')]),
    )
  const over = await reviewLinked(open, scripts(51))
  expect(over).toMatchObject(refusal(expect, 1, /over the limit of 50 MB for tracing exports/))
  expect(over.project.jobs()).toEqual([])
  const under = await reviewLinked(open, scripts(49))
  expect(under.code, under.said).toBe(0)
  expect(under.project.jobs('review')[0].packet.symbols).toMatchObject([{ name: 'limit', consumers: ['wait.js'] }])
})

test('a script that is too long to parse is named, and the review goes on', async ({ open, expect }) => {
  const scripts = (value) => ({
    'fits.js': scriptOf(LIMITS.parsedScriptChars, `export const fits = ${value}`),
    'long.js': scriptOf(LIMITS.parsedScriptChars + 1, `export const long = ${value}`),
  })
  const { project, code, said } = await reviewLinked(open, scripts(1), scripts(2))
  expect(code, said).toBe(0)
  expect(said).toContain('could not be parsed, so their exports were not traced: long.js.')
  const [{ packet }] = project.jobs('review')
  expect(packet.symbols.map(({ name }) => name)).toEqual(['fits', 'limit'])
  expect(packet.hunks).toContainEqual({ path: 'core:long.js', hunk: 0 })
})

const event = (fields) => `console.log(JSON.stringify(${fields}))`
const STOP = event(`{ type: 'step_finish', part: { reason: 'stop' } }`)

for (const [name, prints, words] of [
  ['an event with no end', 'cat /dev/zero', /limit of 20 MB for one event/],
  [
    'events with no end @slow',
    `node -e "for (;;) require('fs').writeSync(1, 'a'.repeat(60000) + '\\n')"`,
    /200 MB for a job/,
  ],
  [
    'a long answer among the events @slow',
    `node -e "${event(`{ type: 'text', part: { text: 'a'.repeat(19 * 2 ** 20) } }`)}; ${STOP}"`,
    /answer is over the limit of 5 MB/,
  ],
]) {
  test(`an agent CLI that prints ${name}`, async ({ open, expect }) => {
    const project = await open({ settings: { agent: { workers: 'opencode' } } })
    writeFiles(project.bin, { opencode: `#!/bin/sh\n[ "$1" = run ] || exit 0\n${prints}\n` })
    expect(await intake(project)).toMatchObject(refusal(expect, 1, words))
  })
}

test("a request, from a page and on the owner's socket", async ({ open, expect, onTestFinished }) => {
  const project = await open({ remote: 'none' })
  const server = start(project, 'serve', '--json')
  onTestFinished(() => server.child.kill('SIGKILL'))
  await Promise.race([once(server.child.stdout, 'data'), server.ended])
  const address = socketUrl(JSON.parse(server.output.stdout).url)

  // A client that does not ask first is turned away at the header, though it would send a gigabyte.
  const rude = new WebSocket(address)
  const [[{ socket }]] = await Promise.all([once(rude, 'upgrade'), once(rude, 'open')])
  socket.write(Buffer.from([0x81, 0xff, 0, 0, 0, 0, 0x40, 0, 0, 0, 0, 0, 0, 0]))
  expect((await once(rude, 'close'))[0]).toBe(TOO_BIG)

  const page = await speakOver(new WebSocket(address))
  await call(page, 'changes.list', {})
  const guest = new Session(await Repository.open(project.root, project.env))
  for (const route of [page, guest]) {
    const list = (padding) => call(route, 'changes.list', { padding })
    await expect(list('a'.repeat(50 * MEGABYTE))).rejects.toThrow('over the limit of 1 MB')
    await expect(list('語'.repeat(MEGABYTE / 2))).rejects.toThrow('over the limit of 1 MB')
    expect(await list('a'.repeat(LIMITS.requestBytes - 200))).toEqual([])
  }
  await guest.close()
})
