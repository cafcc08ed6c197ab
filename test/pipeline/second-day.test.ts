// What a person reads once something has gone wrong, and whether following it works.
import { appendFileSync, rmSync } from 'node:fs'
import { test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const printed = async (project, ...args) => {
  const { stdout, stderr } = await project.start(args).ended
  return stdout + stderr
}

test('a review that only a test failed says so, and offers to run again @slow', async ({ open, expect }) => {
  const project = await open({
    remote: 'none',
    files: { 'fab/project/code-review.md': '## Rework Budget\n\n- Max cycles: 0\n' },
    settings: { slipway: { verify: ['test -e "$HOME/../database"'] } },
  })
  const { json: change } = await project.runPlanned()
  expect(await printed(project, 'read', change.id, 'findings')).toMatch(/Review 1: failed\n {2}test -e .* failed/)
  expect(await printed(project, 'show', change.id)).toContain('--until review-pr --review-again')
  project.signal('database')
  expect(await project.slipway('continue', change.id, '--review-again')).toMatchObject({
    code: 0,
    json: { progress: { review: 'done' } },
  })
})

test('the queue shows a question, whose answer is taken though the worktree is lost @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    remote: 'none',
    script: {
      apply: (a) =>
        a.packet.guidance.length > 0 ? a.honestly() : { status: 'blocked', summary: 'In which language?' },
    },
  })
  const { json: change } = await project.runPlanned()
  expect(await printed(project, 'queue')).toContain('In which language?')
  rmSync(change.worktree, { recursive: true })
  expect(await project.slipway('continue', change.id, '--answer', 'Welsh')).toMatchObject({ code: 0 })
  expect(project.jobs('apply').map(({ packet }) => packet.guidance)).toEqual([
    [],
    [{ asked: expect.stringContaining('In which language?'), said: 'Welsh' }],
  ])
})

test('the note on what setup wrote goes once git ignores that @slow', async ({ open, expect }) => {
  const project = await open({ remote: 'none', settings: { slipway: { setup: ['echo made > packages'] } } })
  const { json: change } = await project.finish(project.planChange(), '--trust', '--until', 'review')
  expect(change).toMatchObject({
    progress: { review: 'done' },
    notices: [expect.stringContaining('setup changed packages')],
  })
  writeFiles(change.worktree, { '.gitignore': 'packages\n' })
  const { code, json } = await project.finish(change)
  expect([code, json.notices.join()]).toEqual([0, expect.not.stringContaining('setup changed')])
})

test('a change that was merged by hand is marked so, and no longer offers to send drafts @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none' })
  const { json: change } = await project.runPlanned()
  expect(await printed(project, 'comment', change.id, 'src/greet.js:1', 'Shorter')).toContain('--send')
  project.git('merge', change.branch)
  expect(await project.slipway('merge', change.id)).toMatchObject({ code: 0 })
  expect(await printed(project, 'list')).toContain('merged')
  expect(await printed(project, 'comment', change.id)).not.toContain('--send')
  expect(await printed(project, 'workers')).toMatch(/Today: \d+(\.\d)? minutes?,/)
})

/** A change that has shipped without GitHub, and a commit on main that conflicts with it. */
async function inConflict(open, remote, script = {}, settings = {}) {
  const project = await open({ remote, script, settings })
  const { json: change } = await project.runPlanned()
  project.write({ 'src/greet.js': "module.exports = 'howdy'\n" })
  project.git('commit', '--all', '--message=Say howdy')
  return { project, change, refusal: await project.slipway('merge', change.id) }
}

test('a local merge that conflicts says so on the card, and is repaired, reviewed and merged', async ({
  open,
  expect,
}) => {
  const { project, change, refusal } = await inConflict(open, 'none')
  expect(await printed(project, 'list')).toContain('(Conflicts with main in src/greet.js)')
  expect(refusal).toMatchObject({ code: 1, json: { error: expect.stringContaining('--repair') } })
  expect(await printed(project, 'show', change.id)).toContain(`slipway continue ${change.name} --repair`)
  const inJson = [change, refusal.json, (await project.slipway('show', change.id)).json]
  expect(inJson.map(({ mergeConflicts }) => mergeConflicts)).toEqual([null, ['src/greet.js'], ['src/greet.js']])

  expect(await project.slipway('continue', change.id, '--repair')).toMatchObject({
    code: 0,
    json: { progress: { 'review-pr': 'skipped' }, mergeConflicts: null },
  })
  expect(project.jobNames().slice(3)).toEqual(['apply', 'review'])
  expect(project.jobs('apply')[1].packet.rework.merge).toEqual({ base: 'main', conflicts: ['src/greet.js'] })
  expect(await printed(project, 'list')).toContain('(Ready to merge into main)')
  expect((await project.slipway('merge', change.id)).code).toBe(0)
  expect(project.git('show', 'main:src/greet.js')).toContain('take 2')
  expect(project.git('show', `main:fab/changes/${change.name}/.status.yaml`)).toContain('review-pr: skipped')
  expect(project.github.requests).toEqual([])
})

test('the repair of a local merge pushes no commit of the checkout, and can be called off @slow', async ({
  open,
  expect,
}) => {
  const { project, change } = await inConflict(open, 'local', {
    review: (a) => (a.turn > 1 ? a.review(a.finding('It drops howdy.')) : a.review()),
  })
  const repair = () => project.slipway('continue', change.id, '--repair')
  expect(await repair()).toMatchObject({ code: 2, json: { error: expect.stringContaining('git push origin main') } })
  expect(project.everythingPushed()).not.toContain('howdy')

  project.git('push', 'origin', 'main')
  expect(await repair()).toMatchObject({ code: 3, json: { needs: expect.stringContaining('The merge is not mended') } })
  expect((await project.slipway('merge', change.id)).json.error).toContain('--decline')
  expect((await project.slipway('continue', change.id, '--decline')).code).toBe(0)
  expect(project.remoteGit('show', `${change.name}:src/greet.js`)).toContain('take 1')
  expect(await printed(project, 'list')).toContain('Conflicts with main')

  project.git('merge', '--strategy-option=theirs', change.branch)
  expect((await project.slipway('merge', change.id)).code).toBe(0)
})

test('line comments join the repair of a local merge @slow', async ({ open, expect }) => {
  const { project, change } = await inConflict(open, 'none', {
    apply: (a) => (a.turn === 2 ? { status: 'blocked', summary: 'Which greeting?' } : a.honestly()),
  })
  expect((await project.slipway('continue', change.id, '--repair')).code).toBe(3)
  expect((await project.slipway('comment', change.id, 'src/greet.js:1', 'Keep hello', '--send')).code).toBe(0)
  expect(project.jobs('apply')[2].packet.rework).toMatchObject({
    merge: { base: 'main' },
    lineComments: [{ text: 'Keep hello' }],
  })
  expect((await project.slipway('merge', change.id)).code).toBe(0)
})

test.for(['none', 'github'])(
  'a merge names the draft comments that were never sent (remote: %s) @slow',
  async (remote, { open, expect }) => {
    const project = await open({ remote })
    const { json: change } = await project.runWritten()
    await project.slipway('comment', change.id, 'src/greet.js:1', 'Shorter')
    if (remote === 'github') await project.slipway('pr', change.id, '--ready')
    expect(await project.slipway('merge', change.id)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('1 draft line comment that no worker has seen: src/greet.js:1'),
    })
  },
)

test('a run that a person stops is not said to have failed @slow', async ({ open, expect }) => {
  const project = await open({ remote: 'none', script: { apply: (a) => a.waitFor('never') } })
  const { name } = project.planChange()
  const stopped = async (...flags) => {
    const turns = project.jobs('apply').length
    const { child, ended } = project.start(['continue', name, '--until', 'review', '--trust', ...flags])
    await expect.poll(() => project.jobs('apply').length, { timeout: 30_000 }).toBe(turns + 1)
    child.kill('SIGINT')
    return ended
  }
  const { code, stdout } = await stopped()
  expect(stdout).not.toContain('Failed')
  expect([code, stdout]).toEqual([1, expect.stringMatching(/It stopped before review was done\.\s+To go on: slipway/)])
  expect(await stopped('--json')).toMatchObject({ code: 1, json: { error: 'It stopped before review was done.' } })
})

test('a change whose worktree is deleted keeps its stage and its question @slow', async ({ open, expect }) => {
  const project = await open({
    remote: 'none',
    script: { hydrate: (a) => (a.turn > 1 ? a.honestly() : { status: 'blocked', summary: 'Which topic?' }) },
  })
  const { json: change } = await project.runPlanned()
  rmSync(change.worktree, { recursive: true })
  expect(await printed(project, 'list')).toMatch(/hydrate +missing/)
  expect((await project.slipway('show', change.id)).json).toMatchObject({
    progress: change.progress,
    needs: change.needs,
    problem: expect.stringContaining('is missing'),
  })
  expect((await project.finish(change, '--answer', 'Tone')).code).toBe(0)

  // With no stage left to run, it still gets its worktree back.
  rmSync(change.worktree, { recursive: true })
  expect(await project.slipway('continue', change.id)).toMatchObject({ code: 0, json: { problem: null } })
})

test('the advice on what setup wrote does not conflict with the .gitignore from init @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none', settings: { slipway: { setup: ['echo made > packages'] } } })
  await project.slipway('init', '--yes', '--no-agent', '--trust')
  const { json: change } = await project.run('--until', 'apply')
  const [, advised] = /name them in (.+?)\.(?: |$)/.exec(change.notices.join(' '))
  appendFileSync(advised, 'packages\n')
  project.git('add', '--all')
  project.git('commit', '--message=Add the project files')
  expect((await project.finish(change)).code).toBe(0)
  expect(await project.slipway('merge', change.id)).toMatchObject({ code: 0 })
  expect(project.git('ls-files')).not.toContain('packages')
})

test('a misspelt setting gets the nearest key, wherever it was typed @slow', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const error = async (args, env) => (await project.start(['settings', ...args, '--json'], { env }).ended).json.error
  expect.soft(await error(['verfy'])).toContain('Did you mean slipway.verify?')
  expect.soft(await error([], { FAB_SLIPWAY_NOTIFICATIONS: '{ erors: false }' })).toContain('(did you mean errors?)')
  project.configure({ slipway: { verfy: ['true'], zzzzzz: 1, budgets: { job: { minuts: 5 } } } })
  const ofFile = await error([])
  expect(ofFile).toContain('slipway: Unrecognized keys: "verfy" (did you mean verify?), "zzzzzz"')
  expect(ofFile).toContain('slipway.budgets.job: Unrecognized key: "minuts" (did you mean minutes?)')
})

test("each of a job's problems has a line of its own @slow", async ({ open, expect }) => {
  const project = await open({ remote: 'none', script: { apply: (a) => a.done } })
  const { json, stderr } = await project.runPlanned()
  expect(json.error).toMatch(/even after a correction:(\n- The status is "done", but .*){2,}\nTry again/)
  expect(stderr).toMatch(/one correction:\n- The status/)
})

test('the note on what verify wrote names only the files that are still in the change @slow', async ({
  open,
  expect,
}) => {
  const verify = ['echo made > coverage', 'echo made > report']
  const project = await open({ remote: 'none', settings: { slipway: { verify } } })
  const change = project.writeChange()
  const notesAfter = async (stage, ignored) => {
    if (ignored) writeFiles(change.worktree, { '.gitignore': ignored })
    const { json } = await project.slipway('continue', change.name, '--trust', '--until', stage)
    return json.notices.filter((notice) => notice.startsWith('verify')).map((notice) => notice.split('.')[0])
  }
  expect(await notesAfter('review')).toEqual(['verify changed coverage, report'])
  expect(await notesAfter('hydrate', 'coverage\n')).toEqual(['verify changed report'])
  expect(await notesAfter('ship', 'coverage\nreport\n')).toEqual([])
})

test('a change that was merged by hand gets no repair @slow', async ({ open, expect }) => {
  const { project, change } = await inConflict(open, 'none')
  project.git('merge', '--strategy-option=ours', change.branch)
  expect(await project.slipway('continue', change.id, '--repair')).toMatchObject({
    code: 2,
    json: { error: expect.stringContaining(`slipway merge ${change.name}`) },
  })
  expect((await project.slipway('merge', change.id)).code).toBe(0)
  expect(project.jobs('apply')).toHaveLength(1)
})

test('a repair pushes no commit of the checkout to a remote that lacks the default branch @slow', async ({
  open,
  expect,
}) => {
  const { project, change } = await inConflict(open, 'local')
  project.remoteGit('update-ref', '-d', 'refs/heads/main')
  expect((await project.slipway('continue', change.id, '--repair')).code).toBe(2)
  expect(project.everythingPushed()).not.toContain('howdy')
})

test('a merge of the change that is open in the checkout is left alone, with both ways out @slow', async ({
  open,
  expect,
}) => {
  const { project, change } = await inConflict(open, 'none')
  expect(() => project.git('merge', change.branch)).toThrow()
  expect((await project.slipway('merge', change.id)).json.error).toContain('git merge --abort')
  expect(project.git('status', '--short', 'src')).toBe('UU src/greet.js')
})

test('a repair that is called off after a refused push leaves the branch as it shipped @slow', async ({
  open,
  expect,
}) => {
  const { project, change } = await inConflict(open, 'local', {}, { slipway: { commit_records: false } })
  project.git('push', 'origin', 'main')
  writeFiles(project.bare, { 'hooks/pre-receive': '#!/bin/sh\nexit 1\n' })
  expect((await project.slipway('continue', change.id, '--repair')).code).toBe(1)
  expect((await project.slipway('continue', change.id, '--decline')).code).toBe(0)
  expect(project.git('rev-parse', change.branch)).toBe(project.remoteGit('rev-parse', change.branch))
  expect(project.gitIn(change.worktree, 'status', '--short', 'src')).toBe('')
})
