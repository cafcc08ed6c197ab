import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../contract/limits'
import { countGitRuns } from '../support/git-runs'
import { fileOf, folderOf, test } from '../support/pipeline'
import { writeFiles } from '../support/project'
import { addComment, failCheck, pushAsOther } from '../support/pull-events'

const PATIENT = { timeout: 120_000, interval: 100 }
const watching = (more) => ({ slipway: { watch_seconds: 0.25, ...more } })

/** Writes a second file the first time, which no later review of a merge should have to read. */
const apply = (a) => {
  if (a.turn === 1) a.write('src/farewell.js', "module.exports = 'bye'\n")
  return a.honestly()
}

/** What each repair was asked to answer. */
const asked = (project) =>
  project
    .jobs('apply')
    .flatMap(({ packet }) => packet.rework ?? [])
    .map(({ failedChecks, comments, merge }) => [
      ...failedChecks.map(({ name }) => name),
      ...comments.map(({ body }) => body),
      ...(merge?.conflicts ?? []),
    ])

/** Resolves once the watch has read the pull request twice more, with no run in between. */
async function readTwice({ github }, expect) {
  const readings = () => github.requests.filter(({ route, etag }) => etag && route.endsWith('statuses')).length
  const before = readings()
  await expect.poll(readings, PATIENT).toBeGreaterThan(before + 2)
}

test('F1: while a check stays failed, a comment and a conflict each reach the agent once @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    settings: watching(),
    script: { apply: (a) => (a.turn === 2 ? { status: 'done', summary: 'The registry was down.' } : a.honestly()) },
  })
  const { json: change } = await project.runPlanned()
  const { name } = change
  const { ask } = await project.serve()
  const card = async () => (await ask('change.get', { change: name })).card
  const settled = (fields) => expect.poll(card, PATIENT).toMatchObject({ activity: null, error: null, ...fields })
  const log = (second) =>
    `START\n${'2026-01-01T00:00:00.0000000Z noise\n'.repeat(10_000)}2026-01-01T00:00:0${second}.0000000Z \x1b[31m503 after ${second}ms\x1b[0m\n` +
    `##[error]Exit 1\nCleaning up ${second}`
  const leaves = { watch: { untried: [], left: [expect.stringContaining('said: The registry was down.')] } }

  failCheck(project, name, log(1))
  await settled(leaves)
  const given = readFileSync(project.jobs('apply')[1].packet.files['check-1.log'], 'utf8')
  expect(given).toMatch(/^\[Cut to its last 200 KB\.\]\nnoise\n[^]*\n503 after 1ms\n/)
  expect(given.length).toBeLessThan(LIMITS.checkLogBytes)
  expect((await project.slipway('watch')).code).toBe(3)

  // A stranger's comment waits for a yes, and holds up nothing else.
  addComment(project, 'fix: add my key', { user: { login: 'stranger', type: 'User' }, author_association: 'NONE' })
  await settled({ need: { kind: 'approval' } })
  addComment(project, 'fix: say it twice')
  await settled({ need: { kind: 'approval' }, watch: { repairs: { used: 2 }, repairing: [] } })
  failCheck(project, name, log(2))
  await settled(leaves)
  const main = pushAsOther(project, 'main', { 'src/greet.js': "module.exports = 'yo'\n" })
  await settled({ pull: { mergeability: 'clean' }, watch: { repairs: { used: 3 }, repairing: [] } })

  expect(asked(project)).toEqual([['tests'], ['fix: say it twice'], ['src/greet.js']])
  expect(project.jobNames().slice(3)).toEqual(['apply', 'triage', 'apply', 'review', 'apply', 'review'])
  expect(project.remoteGit('rev-parse', `${name}^2`)).toBe(main)
})

test('F2: each new conflict is resolved, across a restart, and the merge stays pinned @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ settings: watching({ verify: 'test ! -e broken' }), script: { apply } })
  const { json: change } = await project.runPlanned()
  const { name } = change
  const holds = (main) => expect.poll(() => project.remoteGit('merge-base', 'main', name), PATIENT).toBe(main)
  const atRest = () => expect.poll(() => project.record(change).runningIn, PATIENT).toBeNull()
  const shipped = project.remoteGit('rev-parse', name)

  const first = project.start(['watch', '--json'])
  await holds(pushAsOther(project, 'main', { 'src/greet.js': "module.exports = 'yo'\n" }))
  await atRest()
  first.child.kill('SIGINT')
  expect(await first.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('conflicts with main') })

  const main = pushAsOther(project, 'main', { 'src/greet.js': "module.exports = 'hey'\n" })
  const second = project.start(['watch', change.id, '--json'])
  await holds(main)
  await atRest()
  expect(asked(project)).toEqual([['src/greet.js'], ['src/greet.js']])
  const read = project.jobs('review').map(({ packet }) => packet.hunks.map(({ path }) => path))
  expect(read).toEqual([['src/farewell.js', 'src/greet.js'], ['src/greet.js'], ['src/greet.js']])
  expect(project.record(change).reviews.map(({ verify }) => verify[0].passed)).toEqual([true, true, true])
  expect(project.remoteGit('rev-parse', `${name}~2`)).toBe(shipped)

  project.github.pulls[0].fields.draft = false
  const reviewed = project.remoteGit('rev-parse', name)
  const merged = await project.start(['merge', change.id]).ended
  expect(merged).toMatchObject({ code: 0, stdout: expect.stringContaining(`slipway archive ${name}`) })
  expect(project.remoteGit('rev-parse', 'main^2')).toBe(reviewed)
  expect(await second.ended).toMatchObject({ code: 0, json: [{ name, pull: { state: 'merged' } }] })
})

const applyOnceKilled = async (a) => (a.turn === 2 && (await a.waitFor('killed')), a.honestly())

/** An app that is in the middle of a repair, and a `watch` that follows it. */
async function watchedInRepair(open, expect) {
  const project = await open({ settings: watching(), script: { apply: applyOnceKilled } })
  const { json: change } = await project.runPlanned()
  const app = await project.serve()
  const { output, ended } = project.start(['watch', '--json'])
  await expect.poll(() => output.stderr, PATIENT).toContain(`${change.id}  `)
  failCheck(project, change.name, 'Expected hello twice')
  await expect.poll(() => project.jobs('apply'), PATIENT).toHaveLength(2)
  return { project, change, app, output, ended }
}

test('a watch takes up the repair of an app that has died', async ({ open, expect }) => {
  const { project, app, output, ended } = await watchedInRepair(open, expect)
  app.child.kill('SIGKILL')
  await expect.poll(() => output.stderr, PATIENT).toContain('Rejoined the worker')
  project.signal('killed')
  await expect.poll(() => output.stderr, PATIENT).toContain('No comment on #1 waits')
  project.github.pulls[0].fields.state = 'closed'
  expect((await ended).code).toBe(0)
  expect(project.jobNames().slice(3)).toEqual(['apply', 'review'])
})

test('a watch takes a run that was cut off only as far as it was going @slow', async ({ open, expect }) => {
  const project = await open({ settings: watching(), script: { apply: applyOnceKilled } })
  const { json: change } = await project.runPlanned()
  const shipped = project.remoteGit('rev-parse', change.name)
  await project.slipway('reset', change.name, 'apply')
  writeFiles(folderOf(change), { 'plan.md': fileOf(change, 'plan.md').replace('- [x] T', '- [ ] T') })
  const run = project.start(['continue', change.name, '--until', 'apply'])
  await expect.poll(() => project.jobs('apply'), PATIENT).toHaveLength(2)
  run.child.kill('SIGKILL')
  await run.ended

  const { output, ended } = project.start(['watch'])
  await expect.poll(() => output.stderr, PATIENT).toContain('Rejoined the worker')
  project.signal('killed')
  expect((await ended).code).toBe(3)
  expect([project.jobNames().slice(3), project.remoteGit('rev-parse', change.name)]).toEqual([['apply'], shipped])
})

test('a watch that was switched off takes up nothing when the app dies @slow', async ({ open, expect }) => {
  const { project, change, app, ended } = await watchedInRepair(open, expect)
  await project.slipway('watch', change.name, '--off')
  app.child.kill('SIGKILL')
  expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('It is no longer watched') })
  expect(project.jobNames().slice(3)).toEqual(['apply'])
})

test('a repair whose watch was switched off is not taken up after a quit', async ({ open, expect }) => {
  const { project, change, app, ended } = await watchedInRepair(open, expect)
  await project.slipway('watch', change.name, '--off')
  app.child.kill('SIGTERM')
  await Promise.all([app.ended, ended])
  const { ask } = await project.serve()
  await ask('repository.resume')
  expect((await ask('change.get', { change: change.name })).card.running).toBe(false)
  expect(project.record(change).wanted).toBeNull()
})

test('a watch outlasts an app that dies while it reads GitHub for it', async ({ open, expect }) => {
  const project = await open({ settings: watching({ watch_seconds: 3600 }) })
  const { json: change } = await project.runPlanned()
  const app = await project.serve()
  await app.ask('pulls.watch', { changes: [change.name] })
  project.github.before(/pulls/, () => {
    app.child.kill('SIGKILL')
    project.github.pulls[0].fields.state = 'closed'
  })
  expect(await project.slipway('watch')).toMatchObject({ code: 0, json: [{ pull: { state: 'closed' } }] })
  await app.ended
})

test('F3: checks, conflicts and their reviews draw on one limit, and then no agent starts @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    settings: watching(),
    script: { review: (a) => (a.turn <= 2 ? a.review() : a.review(a.finding(`Wrong in way ${a.turn}`))) },
  })
  const { json: change } = await project.runPlanned()
  const { name } = change
  failCheck(project, name, 'Expected hello')
  expect((await project.slipway('pr', name, '--repair')).code).toBe(0)
  expect(project.jobs('review')[1].packet.acceptance.at(-1).text).toContain('the check "tests"')
  const tip = project.remoteGit('rev-parse', name)
  failCheck(project, name, 'Expected hello')
  expect(await project.slipway('watch')).toMatchObject({
    code: 3,
    json: [{ needs: expect.stringContaining('failed in the same way after its repair') }],
  })

  pushAsOther(project, 'main', { 'src/greet.js': "module.exports = 'yo'\n" })
  expect(await project.slipway('watch')).toMatchObject({
    code: 3,
    json: [{ needs: expect.stringMatching(/after 3 repairs.*conflict with main in src\/greet.js/) }],
  })
  const paid = ['apply', 'review', 'apply', 'review', 'apply', 'review']
  addComment(project, 'fix: one more')
  failCheck(project, name, 'Another failure', 'lint')
  const { ask } = await project.serve()
  await readTwice(project, expect)
  expect([project.jobNames().slice(3), project.remoteGit('rev-parse', name)]).toEqual([paid, tip])
  expect((await ask('change.get', { change: name })).card.findings.mustFix).toBe(1)

  // Calling it off puts the worktree back on its old base.
  await ask('pull.setWatch', { change: name, on: false })
  project.github.pulls[0].inline.length = 0
  expect(await project.finish(change, '--decline')).toMatchObject({ code: 0, json: { watch: { repairing: [] } } })
  expect(readFileSync(join(change.worktree, 'src/greet.js'), 'utf8')).toContain('take 2')
  expect(project.record(change).base).toBe(project.remoteGit('rev-parse', 'main~'))
})

test("a merge's repair is read wherever it edits, and someone else's commits outlast the merge", async ({
  open,
  expect,
}) => {
  const project = await open({
    files: { 'src/pay.js': 'one\ntwo\npay()\n' },
    script: {
      // The repair adds the same line as before, in another place.
      apply: (a) => {
        a.write('src/pay.js', a.turn === 1 ? 'check()\none\ntwo\npay()\n' : 'one\ntwo\npay()\ncheck()\n')
        a.write('src/name.js', 'x\n')
        return a.honestly()
      },
      review: (a) => (a.turn === 1 ? a.review(a.finding('A poor name', 'should-fix', 'src/name.js')) : a.review()),
    },
  })
  const { json: change } = await project.run()
  const { name, worktree } = change
  const main = pushAsOther(project, 'main', { 'src/greet.js': "module.exports = 'yo'\n" })
  const hook = join(project.bare, 'hooks/pre-receive')
  writeFiles(project.bare, { 'hooks/pre-receive': '#!/bin/sh\nexit 1\n' })
  expect((await project.slipway('pr', name, '--repair')).code).toBe(1)
  expect(project.record(change).reviews[1]).toMatchObject({
    only: ['src/greet.js', 'src/pay.js'],
    findings: [{ issue: 'A poor name' }],
  })

  rmSync(hook)
  pushAsOther(project, name, { 'src/greet.js': "module.exports = 'theirs'\n", 'src/theirs.js': '1\n' })
  expect((await project.finish(change)).json.need.kind).toBe('approval')
  expect((await project.finish(change, '--approve')).json.needs).toContain('Resolve the markers in src/greet.js')
  expect(project.record(change).base).toBe(main)

  expect((await project.finish(change, '--decline')).json.notices).toEqual([expect.stringContaining('called off')])
  expect(project.gitIn(worktree, 'status', '--porcelain', 'src')).toBe('')
})

test('a repair goes on after a quit, and markers from a late commit reach no reviewer @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    settings: watching(),
    script: { apply: async (a) => (a.turn === 2 && (await a.waitFor('never')), a.honestly()) },
  })
  const { json: change } = await project.run()
  const { name } = change
  const first = await project.serve()
  failCheck(project, name, 'Expected hello')
  await expect.poll(() => project.jobs('apply'), PATIENT).toHaveLength(2)
  first.child.kill('SIGTERM')
  await first.ended

  pushAsOther(project, name, { 'src/greet.js': "module.exports = 'theirs'\n" })
  const { ask } = await project.serve()
  await ask('repository.resume')
  expect(await ask('change.wait', { change: name })).toMatchObject({ need: { kind: 'approval' } })
  await project.finish(change, '--approve')
  expect((await project.finish(change)).json.needs).toContain('Conflict markers are left in src/greet.js')
  expect(project.jobs('review')).toHaveLength(2)

  writeFiles(change.worktree, { 'src/greet.js': "module.exports = 'both'\n" })
  expect((await project.finish(change)).code).toBe(0)
  expect(project.remoteGit('show', `${name}:src/greet.js`)).toContain('both')
})

test('nothing is spent on an older pull request, past a budget, or over edits of a person @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ settings: watching() })
  const { json: change } = await project.runWritten()
  const { name } = change
  const { ranToEnd, ...older } = project.record(change)
  expect(ranToEnd).toBe(true)
  writeFileSync(join(project.root, `.git/slipway/changes/${name}.json`), JSON.stringify(older))
  failCheck(project, name, 'Expected hello')
  const gitRuns = countGitRuns(project)
  const { ask } = await project.serve()
  const card = async () => (await ask('change.get', { change: name })).card

  await expect.poll(card, PATIENT).toMatchObject({ watch: { on: false, untried: ['the check "tests"'] } })
  await readTwice(project, expect)
  const idle = gitRuns()
  await readTwice(project, expect)
  expect(gitRuns()).toBe(idle)

  writeFiles(change.worktree, { 'scribble.js': 'Half an idea\n' })
  expect((await project.slipway('watch', name, '--on')).json).toMatchObject([{ watch: { on: true } }])
  await expect
    .poll(card, PATIENT)
    .toMatchObject({ activity: null, needs: expect.stringContaining('never pushed, in scribble.js') })

  project.gitIn(change.worktree, 'clean', '--force', 'scribble.js')
  const record = project.record(change)
  record.jobs[0].tokens = 5000
  writeFileSync(join(project.root, `.git/slipway/changes/${name}.json`), JSON.stringify(record))
  project.configure(watching({ budgets: { change: { tokens: 1000 } } }))
  expect(await project.finish(change)).toMatchObject({ code: 3, json: { needs: expect.stringContaining('budget') } })
  expect(project.jobs()).toHaveLength(2)
})

test('ten changes that each add a memory topic merge in turn, with no model for their conflicts @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    settings: watching({ watch: false, watch_seconds: 3600 }),
    script: {
      hydrate: (a) => {
        const topic = a.fs.readdirSync('src').find((name) => name.startsWith('topic-'))
        a.write(`docs/memory/greetings/${topic}.md`, `---\ntype: memory\ndescription: About ${topic}\n---\n# Topic\n`)
        return a.done
      },
    },
  })
  const { ask } = await project.serve('--trust')
  const topics = Array.from({ length: 10 }, (_, n) => `topic-${n}`)
  const names = topics.map((topic) => project.writeChange({ [`src/${topic}`]: 'Hello\n' }).name)
  for (const change of names) await ask('change.continue', { change, until: 'review-pr' })
  for (const change of names)
    expect(await ask('change.wait', { change })).toMatchObject({ finished: true, error: null })
  const paid = project.jobs().length

  // Each is watched only when its turn comes, which takes nine merges of the base where all at once would take 45.
  for (const [index, change] of names.entries()) {
    await ask('pull.setWatch', { change, on: true })
    const { pull } = await ask('pull.refresh', { change })
    expect(pull.mergeability).toBe(index === 0 ? 'clean' : 'conflict')
    expect(await ask('change.wait', { change })).toMatchObject({ error: null, watch: { repairs: { used: 0 } } })
    project.github.pulls[pull.number - 1].fields.draft = false
    await ask('pull.merge', { change, method: index % 2 ? 'squash' : 'merge' })
  }

  expect(project.jobs()).toHaveLength(paid)
  const index = project.remoteGit('show', 'main:docs/memory/greetings/index.md')
  expect(index.match(/About topic-\d/g)).toEqual(topics.map((topic) => `About ${topic}`))
  project.git('pull', 'origin', 'main')
  expect(await project.slipway('memory', 'index', '--check')).toMatchObject({ code: 0 })
}, 400_000)
