import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileOf, folderOf, test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const greeting = (change) => readFileSync(join(change.worktree, 'src/greet.js'), 'utf8')

function editPlan(project, change, from, to) {
  writeFiles(project.base, { 'new.md': fileOf(change, 'plan.md').replace(from, to) })
  return project.slipway('edit', change.name, 'plan', '--file', join(project.base, 'new.md'))
}

test('a plan waits for a yes to the text that was shown, and can be sent back or edited first @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    remote: 'none',
    script: { plan: (a) => (a.turn === 1 ? a.honestly() : (a.edit(a.plan, 'Check the', 'Test the'), a.done)) },
  })
  const { code, json: change } = await project.run('--approve-plan', '--until', 'apply')
  expect(code).toBe(3)
  expect(change.need.items[0].label).toBe(fileOf(change, 'plan.md'))

  const revised = await project.slipway('continue', change.name, '--answer', 'Test it too')
  expect(revised.json.need.items[0].label).toContain('T002 Test the greeting')
  expect(project.jobs('plan')[1].packet.guidance[0].said).toBe('Test it too')

  writeFileSync(join(folderOf(change), 'plan.md'), fileOf(change, 'plan.md').replace('Change the', 'Drop the'))
  expect((await project.slipway('continue', change.name, '--approve')).code).toBe(3)
  expect(project.jobNames()).toEqual(['intake', 'plan', 'plan'])

  writeFiles(project.bin, { 'my editor': '#!/bin/sh\nsed -i "$1" "$2"\n' })
  const editWith = (script) =>
    project.start(['edit', change.name, 'plan'], { env: { EDITOR: `"my editor" "${script}"` } }).ended
  const refused = await editWith('s/- . . T001/* [ ] T001/')
  expect(refused.code).toBe(2)
  expect(refused.stderr).toContain('"* [ ] T001 Drop the greeting <!-- R1 -->" would not count')
  expect(readFileSync(/to take: (.*)/.exec(refused.stderr)[1], 'utf8')).toContain('* [ ] T001')
  expect((await editWith('s/Drop the/Warm the/')).stdout).toContain('still waits for your approval')

  expect((await project.slipway('continue', change.name, '--approve')).code).toBe(0)
  expect(project.jobs('apply')[0].packet.openTasks[0].text).toBe('Warm the greeting')
  writeFiles(project.bin, { code: '#!/bin/sh\n' })
  expect((await project.slipway('open', change.name)).json).toEqual({ editor: 'code', path: change.worktree })
  expect((await project.slipway('hold-plan', change.name)).json.error).toContain('Code is already written')

  writeFiles(change.worktree, { '.gitignore': '.env\n', '.env': 'KEY=1\n' })
  expect((await project.slipway('undo', change.name)).json.outcome).toContain('Git no longer ignores .env.')
  await project.slipway('hold-plan', change.name)
  expect((await project.slipway('continue', change.name)).json.needs).toContain('waits for your approval')
  await project.slipway('redo', change.name)
  expect(readFileSync(join(change.worktree, '.env'), 'utf8')).toBe('KEY=1\n')
})

test('the setting holds a plan, and so does a request made while its apply job waits for a worker', async ({
  open,
  expect,
}) => {
  const project = await open({
    remote: 'none',
    settings: { slipway: { approve_plan: true, max_workers: 1 } },
    script: { intake: async (a) => (a.turn > 1 && (await a.waitFor('go')), a.honestly()) },
  })
  const { ask } = await project.serve('--trust')
  const change = (await ask('change.start', { sentence: 'First' })).card.name
  expect((await ask('change.wait', { change })).needs).toContain('The plan waits for your approval')
  expect(await ask('changes.list')).toMatchObject([{ planHeld: true }])
  await expect(ask('plan.approve', { change, version: 'of another text' })).rejects.toThrow('changed since')

  await ask('change.start', { sentence: 'Second', until: 'intake' })
  await expect.poll(() => project.jobs('intake')).toHaveLength(2)
  expect(await ask('plan.hold', { change, held: false })).toMatchObject({ needs: null, planHeld: false })
  await ask('change.continue', { change, until: 'apply' })
  await expect.poll(async () => (await ask('change.get', { change })).card.waiting).toBe('Waits for a free worker')
  expect(await ask('plan.hold', { change, held: true })).toMatchObject({ running: false, need: { kind: 'approval' } })
  expect(project.jobs('apply')).toEqual([])
})

test('a pass that judged other acceptance items does not ship, however the plan was edited @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none' })
  const { json: change } = await project.runWritten('--until', 'review')
  const { json: edited } = await editPlan(project, change, 'Nothing else changes', 'It is short')
  expect(edited).toMatchObject({ stage: 'review', state: 'active', acceptance: { done: 1, total: 2 } })
  expect(project.git('show', `${edited.snapshot}:plan.md`)).toContain('[x] A-002 Nothing else changes')

  await project.slipway('continue', change.name)
  writeFileSync(join(folderOf(change), 'plan.md'), fileOf(change, 'plan.md').replace('is short', 'is polite'))
  expect((await project.finish(change)).code).toBe(0)
  const judged = project.jobs('review').map(({ packet }) => packet.acceptance[1].text)
  expect(judged).toEqual(['Nothing else changes', 'It is short', 'It is polite'])

  const { json: reopened } = await editPlan(project, change, '- [x] T002', '- [ ] T003 Say please\n- [x] T002')
  expect(reopened).toMatchObject({ stage: 'apply', state: 'active', tasks: { done: 2, total: 3 } })
})

test('undo takes files, status and record back together, and redo brings back later edits @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    remote: 'none',
    files: { '.gitignore': 'fab/changes\n' },
    script: { review: (a) => a.reviewFor('take 1') },
    settings: { agent: { workers: 'opencode' } },
  })
  const cli = `#!/bin/sh\nexec node "${join(__dirname, '../support/fake-cli.mjs')}" "${project.base}" "$@"\n`
  writeFiles(project.base, { 'bin/opencode': cli, 'model.json': '{}' })
  const { json: change } = await project.runPlanned('--until', 'review')
  expect(project.jobNames()).toEqual(['apply', 'review', 'apply', 'review'])
  const before = project.record(change)
  writeFiles(change.worktree, { 'notes.txt': 'mine\n' })
  const undone = () => project.record(change).jobs.flatMap((job, index) => (job.undone ? [index + 1] : []))

  await project.slipway('undo', change.name, '--job', '3')
  expect(greeting(change)).toContain('take 1')
  expect(project.record(change)).toMatchObject({ reviews: [{ verdict: 'fail' }], repair: 'fix-code' })
  const { json: early } = await project.slipway('undo', change.name, '--job', '1')
  expect(early).toMatchObject({ stage: 'apply', state: 'active', tasks: { done: 0 }, acceptance: { done: 0 } })
  expect(greeting(change)).toContain("'hi'")
  expect(existsSync(join(change.worktree, 'notes.txt'))).toBe(false)
  expect(project.record(change)).toMatchObject({ reviews: [], repairs: { review: [] }, repair: null, author: null })
  expect(before.author).not.toBeNull()
  expect(early.costUsd).toBe(2)
  expect(undone()).toEqual([1, 2, 3, 4])

  await project.slipway('redo', change.name)
  expect((await project.slipway('redo', change.name)).json.progress).toEqual(change.progress)
  expect(readFileSync(join(change.worktree, 'notes.txt'), 'utf8')).toBe('mine\n')
  expect(project.record(change)).toEqual(before)

  // As an earlier Slipway left it, with no record beside the job.
  rmSync(join(before.jobs[3].folder, 'before/record.json'))
  await project.slipway('undo', change.name)
  await project.slipway('continue', change.name)
  expect(project.jobs('review')).toHaveLength(3)
  expect(undone()).toEqual([4])
  expect(project.record(change).reviews).toMatchObject([{ verdict: 'fail' }, { verdict: 'pass', judgesRepair: true }])
  expect((await project.slipway('redo', change.name)).code).toBe(2)
})

test('an undo drops the correction that an undone answer was owed @slow', async ({ open, expect }) => {
  const project = await open({
    remote: 'none',
    script: { intake: (a) => (a.turn === 1 ? a.done : a.turn === 2 ? process.exit(1) : a.honestly()) },
  })
  const { json: change } = await project.run('--until', 'intake')
  await project.slipway('undo', change.name, '--job', '1')
  await project.slipway('continue', change.name, '--until', 'intake')
  expect(project.jobs('intake').map(({ packet }) => Boolean(packet.corrections))).toEqual([false, true, false])
})

test('an undo after ship is reviewed, and goes on top of what was pushed @slow', async ({ open, expect }) => {
  const project = await open()
  const { json: change } = await project.runPlanned()
  const pushed = project.remoteGit('rev-parse', change.name)
  const { json: memory } = await project.slipway('read', change.name, 'memory')
  expect(memory.files.filter(({ isTopic }) => isTopic)).toMatchObject([
    { path: 'docs/memory/greetings/tone.md', kind: 'added' },
  ])

  const { json: undone } = await project.slipway('undo', change.name, '--job', '1')
  expect(undone).toMatchObject({ stage: 'apply', prs: change.prs })
  expect(project.remoteGit('rev-parse', change.name)).toBe(pushed)

  expect((await project.finish(change)).code).toBe(0)
  expect(project.jobNames().slice(3)).toEqual(['apply', 'review', 'hydrate'])
  expect(project.remoteGit('show', `${change.name}:src/greet.js`)).toContain('take 2')
  expect(project.remoteGit('merge-base', pushed, change.name)).toBe(pushed)
  expect(project.github.pulls).toHaveLength(1)

  await editPlan(project, change, '- [x] T002', '- [ ] T003 Say please\n- [x] T002')
  expect((await project.finish(change)).code).toBe(0)
  expect(project.jobNames().slice(6)).toEqual(['apply', 'review'])
  expect(project.remoteGit('show', `${change.name}:src/greet.js`)).toContain('take 3')
})

test('an undo keeps what a moved base has brought, and changes nothing if the two conflict @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none' })
  const { json: change } = await project.runPlanned('--until', 'review')
  const moveBase = (files) => {
    project.write(files)
    project.git('commit', '--all', '--message=Move on')
    const base = project.git('rev-parse', 'HEAD')
    writeFiles(change.worktree, files)
    project.gitIn(change.worktree, 'reset', base)
    const record = JSON.stringify({ ...project.record(change), base, tip: base })
    project.write({ [`.git/slipway/changes/${change.name}.json`]: record })
  }
  moveBase({ 'README.md': '# Gadgets\n' })
  expect((await project.slipway('undo', change.name)).code).toBe(0)
  expect(readFileSync(join(change.worktree, 'README.md'), 'utf8')).toBe('# Gadgets\n')
  expect(greeting(change)).toContain('take 1')

  moveBase({ 'src/greet.js': 'theirs\n' })
  const { json: refusal } = await project.slipway('undo', change.name, '--job', '2')
  expect(refusal.error).toContain('conflicts with it in src/greet.js')
  expect(greeting(change)).toBe('theirs\n')
  expect(project.record(change).undos).toHaveLength(1)

  // As a crash leaves it between the new base and the work that goes on top.
  moveBase({ 'src/greet.js': "module.exports = 'hi'\n" })
  rmSync(folderOf(change), { recursive: true })
  expect((await project.slipway('redo', change.name)).json.progress).toEqual(change.progress)
})
