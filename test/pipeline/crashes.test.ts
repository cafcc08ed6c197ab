// A seeded sample of the crash sweep. `npm run test:crashes` kills at every point.
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { play } from '../crashes/play'
import { SCENARIOS } from '../crashes/scenarios'
import { openPlan } from '../support/issues'
import { fileOf, folderOf, test } from '../support/pipeline'
import { ACCEPTANCE } from '../support/plan-text.mjs'
import { isRunning } from '../support/process'
import { hostOf, writeFiles } from '../support/project'

const SAMPLE = { seed: 6, oneIn: 30 }
const MY_WORDS = '\n## Also\n\nBe brief.\n'
const PLANNER_WRITES_CODE = {
  settings: { slipway: { review_plan: true, approve_plan: true } },
  script: {
    plan: async (a) => {
      if (a.turn > 1) return a.honestly()
      a.write('src/by-planner.js', '// Too early\n')
      await a.waitFor('killed')
      return a.honestly()
    },
  },
}

const QUICK = ['light', 'full', 'rounds', 'deep', 'archive']

for (const name of Object.keys(SCENARIOS)) {
  const tag = QUICK.includes(name) ? '' : ' @slow'
  test(`${name} comes to the same end after a sample of kills${tag}`, async ({ expect }) => {
    const { fault, killed, passed, story } = await play(name, { sample: SAMPLE })
    expect(fault, story.join('\n')).toBeNull()
    expect(killed).not.toEqual([])
    // The host has points of its own only if the probe has reached it.
    if (name !== 'archive') expect(passed).toContainEqual(expect.stringMatching(/\/host\/.* has exited$/))
  })
}

async function survivesKillsAt(expect, name, acts, victim = 'app') {
  const points = acts.map((act) => `${name}/${victim}/${act}`)
  const { fault, killed, story } = await play(name, { points })
  expect(fault, story.join('\n')).toBeNull()
  expect(killed).toEqual(points)
}

test('a kill while a half-made worktree is removed leaves nothing in the way @slow', ({ expect }) =>
  survivesKillsAt(expect, 'archive', ['restore/dies with git, half through a checkout', 'restore/removed CHANGE']))

test('a watch that is started again rejoins the worker of its repair @slow', ({ expect }) =>
  survivesKillsAt(expect, 'watched', ['in apply 2/halfway, and is rejoined']))

test('a kill repeats no issue, plan, answer or apply job of a published change @slow', ({ expect }) =>
  survivesKillsAt(expect, 'publish', [
    'after plan 1/wrote CHANGE.json: lane',
    'after plan 1/GitHub took POST issues',
    'answer/wrote CHANGE.json: jobs, guidance, no need',
    'after apply 1/wrote CHANGE.json: jobs, no endedJob',
  ]))

test("a kill repeats no comment, and no repair of an issue's plan @slow", ({ expect }) =>
  survivesKillsAt(expect, 'issue', [
    'after plan 1/GitHub took POST comments',
    'after review-plan 1/GitHub took POST comments',
    'after plan 2/wrote CHANGE.json: no recordsOnly',
  ]))

test('a kill loses no repair of a merge, brings no base in twice, and leaves no status uncommitted @slow', ({
  expect,
}) =>
  survivesKillsAt(expect, 'conflict', [
    'repair/wrote .status.yaml: review-pr active',
    'repair/git cherry-pick',
    'repair/git reset --mixed',
    'after review 2/wrote .status.yaml: review-pr skipped',
  ]))

test('a repair that is asked for again after a kill is not paid for again @slow', ({ expect }) =>
  survivesKillsAt(expect, 'mended', ['after apply 2/wrote CHANGE.json: closed apply, endedJob']))

test("a Blocked line that a kill has kept off the record is not taken for a person's @slow", ({ expect }) =>
  survivesKillsAt(expect, 'disputed', ['consent/GitHub took PATCH issues']))

test('a job in a pane that has answered is not paid for again when its host dies @slow', ({ expect }) =>
  survivesKillsAt(expect, 'pane', ['after apply 1/apply has exited'], 'host'))

test('a job whose question a kill has hidden is not paid for again @slow', async ({ expect }) => {
  const { finished } = await play('publish', { points: ['publish/app/after asking 1/wrote CHANGE.json: need'] })
  expect(finished).not.toContain('asking 2')
})

const KILL_AT_QUESTION = `
const fs = require('node:fs')
const { renameSync } = fs
fs.renameSync = (from, to) => {
  renameSync(from, to)
  const isRecord = to.includes('.git/slipway/changes/')
  if (isRecord && fs.readFileSync(to, 'utf8').includes('blockedAnswer')) process.kill(process.pid, 'SIGKILL')
}
`
const KILL_AT_NEW_BASE = `
const fs = require('node:fs')
const { renameSync } = fs
fs.renameSync = (from, to) => {
  const isRecord = to.includes('.git/slipway/changes/')
  if (isRecord && fs.readFileSync(from, 'utf8').includes('merge-1')) process.kill(process.pid, 'SIGKILL')
  renameSync(from, to)
}
`

test("a base that a kill has left half in is taken back, and a person's edits are kept @slow", async ({
  open,
  expect,
}) => {
  const project = await open({ remote: 'none' })
  const { json: change } = await project.runPlanned()
  project.write({ 'src/greet.js': "module.exports = 'howdy'\n", 'src/theirs.js': '// On main\n' })
  project.git('add', '--all')
  project.git('commit', '--message=Say howdy')
  await project.slipway('merge', change.id)
  await runWithKiller(project, KILL_AT_NEW_BASE, ['continue', change.id, '--repair'])
  appendFileSync(join(change.worktree, 'src/greet.js'), MY_WORDS)
  writeFiles(change.worktree, { 'src/mine.js': '// By a person\n' })

  expect((await project.slipway('continue', change.id, '--decline')).code).toBe(0)
  expect(project.gitIn(change.worktree, 'status', '--short', 'src')).toBe('?? src/mine.js')
  const [, snapshot] = /Snapshot (\w+) has any edits/.exec(project.record(change).notices.join())
  expect(project.git('show', `${snapshot}:src/greet.js`)).toContain('Be brief.')
})

function runWithKiller(project, source, args) {
  const killer = join(project.base, 'killer.cjs')
  writeFileSync(killer, source)
  return project.start(args, { env: { NODE_OPTIONS: `--require "${killer}"` } }).ended
}

/** Runs a written change, and kills the run once it has written these words to a file with that ending. */
async function killedAtWrite(project, expect, ending, words) {
  const killer = `
const fs = require('node:fs')
const { renameSync } = fs
fs.renameSync = (from, to) => {
  renameSync(from, to)
  if (to.endsWith('${ending}') && fs.readFileSync(to, 'utf8').includes('${words}')) process.kill(process.pid, 'SIGKILL')
}
`
  const change = project.writeChange()
  const { code } = await runWithKiller(project, killer, ['continue', change.name, '--trust', '--until', 'review-pr'])
  expect(code).toBeNull()
  return change
}

const statusOnMain = ({ git }, { name }) => git('show', `main:fab/changes/${name}/.status.yaml`)

test('a local merge first makes the commit of the status that a kill has left out', async ({ open, expect }) => {
  const project = await open({ remote: 'local' })
  const change = await killedAtWrite(project, expect, '.status.yaml', 'ship: done')
  expect(await project.slipway('merge', change.name)).toMatchObject({ code: 0 })
  expect(statusOnMain(project, change)).toContain('ship: done')
  expect(project.git('rev-parse', 'main')).toBe(project.remoteGit('rev-parse', change.name))
  expect(project.jobNames()).toEqual(['review', 'hydrate'])
})

test('a local merge waits for a ship that a kill has cut off @slow', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const change = await killedAtWrite(project, expect, '.json', '"shipped": "local"')
  expect((await project.start(['show', change.name]).ended).stdout).toContain('To go on: slipway continue')
  expect((await project.slipway('merge', change.name)).json.error).toContain(`slipway continue ${change.name}`)
  await project.slipway('continue', change.name)
  expect(await project.slipway('merge', change.name)).toMatchObject({ code: 0 })
  expect(statusOnMain(project, change)).toContain('ship: done')
})

test('a pull request is not merged while a kill has left out the commit of the status @slow', async ({
  open,
  expect,
}) => {
  const project = await open()
  const change = await killedAtWrite(project, expect, '.status.yaml', 'ship: done')
  project.github.pulls[0].fields.draft = false
  expect((await project.slipway('merge', change.name)).json.error).toContain('Continue the change first')
  await project.finish(change)
  expect(await project.slipway('merge', change.name)).toMatchObject({ code: 0 })
  expect(project.remoteGit('show', `main:fab/changes/${change.name}/.status.yaml`)).toContain('ship: done')
})

const REVIEWER_ASKS = {
  script: { review: (a) => (a.turn > 1 ? a.honestly() : { ...a.review(), blocked: 'Which language?' }) },
}

/** A change whose reviewer has asked a question, and whose run is killed just before that is shown. */
async function withHiddenQuestion(project, expect) {
  const change = project.writeChange()
  await runWithKiller(project, KILL_AT_QUESTION, ['continue', change.name, '--trust', '--until', 'review'])
  expect(project.record(change)).toMatchObject({ need: null, jobs: [{ name: 'review', outcome: 'accepted' }] })
  return change
}

test('a question that a kill has hidden outlasts a run that cannot start, and is shown once @slow', async ({
  open,
  expect,
}) => {
  const project = await open(REVIEWER_ASKS)
  const change = await withHiddenQuestion(project, expect)
  const refused = project.start(['continue', change.name, '--until', 'review-pr'], { env: { GH_TOKEN: 'wrong' } })
  expect((await refused.ended).code).toBe(1)
  const review = async () => (await project.slipway('continue', change.name, '--until', 'review')).json.needs
  expect([await review(), project.jobNames()]).toEqual([expect.stringContaining('Which language?'), ['review']])
  expect([await review(), project.jobNames()]).toEqual([null, ['review', 'review']])
})

test.for([
  ['an undo', [['undo']]],
  [
    'a skip and a reset',
    [
      ['skip', 'review'],
      ['reset', 'review'],
    ],
  ],
])('a question from before a kill is not shown again after %s @slow', async ([, commands], { open, expect }) => {
  const project = await open(REVIEWER_ASKS)
  const change = await withHiddenQuestion(project, expect)
  for (const [command, ...args] of commands)
    expect(await project.slipway(command, change.name, ...args)).toMatchObject({ code: 0 })
  const { json } = await project.slipway('continue', change.name, '--until', 'review')
  expect([json.need, project.jobNames()]).toEqual([null, ['review', 'review']])
})

test('a question is not shown again after a kill while a person had taken over @slow', async ({ open, expect }) => {
  const project = await open(REVIEWER_ASKS)
  const change = project.writeChange()
  expect((await project.finish(change, '--trust')).json.needs).toContain('Which language?')
  const { ask, child, ended } = await project.serve()
  await ask('change.takeOver', { change: change.name })
  await expect.poll(() => existsSync(join(project.root, '.git/slipway/host.json'))).toBe(true)
  const host = hostOf(project.root)
  child.kill('SIGKILL')
  process.kill(host, 'SIGKILL')
  await ended
  await expect.poll(() => isRunning(host)).toBe(false)
  const { json } = await project.slipway('continue', change.name, '--until', 'review')
  expect([json.need, project.jobNames()]).toEqual([null, ['review', 'review']])
})

test("an issue's plan that has gone is written again, and is not taken from the answer on file @slow", async ({
  open,
  expect,
}) => {
  const project = await open()
  const { json: change } = await project.run('--publish', '--plan-only')
  rmSync(join(folderOf(change), 'plan-issue.md'))
  const { code, stderr } = await project.finish(change)
  expect([code, project.jobs('plan').length], stderr).toEqual([0, 2])
})

for (const signal of ['SIGKILL', 'SIGINT']) {
  test(`after ${signal}, a planner's code is taken back and a person's later edits stay @slow`, async ({
    open,
    expect,
  }) => {
    const project = await open(PLANNER_WRITES_CODE)
    const { child, ended } = project.start(['run', 'Greet', '--trust'])
    const code = () => join(project.jobs('plan')[0]?.cwd ?? project.base, 'src')
    await expect.poll(() => existsSync(join(code(), 'by-planner.js'))).toBe(true)
    child.kill(signal)
    await ended
    project.signal('killed')
    const [{ env, cwd, packet }] = project.jobs('plan')
    await expect.poll(() => existsSync(join(env.SLIPWAY_PACKET, '../ending.json'))).toBe(true)
    await expect.poll(() => existsSync(join(project.root, '.git/slipway/host.json'))).toBe(false)
    const change = (await project.slipway('show', packet.change)).json
    writeFiles(cwd, { 'src/mine.js': '// By a person\n' })
    rmSync(join(cwd, 'README.md'))
    appendFileSync(join(folderOf(change), 'intake.md'), MY_WORDS)

    expect(await project.finish(change)).toMatchObject({ code: 3, json: { need: { kind: 'approval' } } })
    expect([readdirSync(code()), existsSync(join(cwd, 'README.md'))]).toEqual([['greet.js', 'mine.js'], false])
    expect(fileOf(change, 'intake.md')).toContain(MY_WORDS)
    expect(project.record(change).notices).toEqual([
      expect.stringContaining('Took back edits to src/by-planner.js that'),
    ])
    expect(project.jobs('plan')).toHaveLength(signal === 'SIGKILL' ? 1 : 2)
  })
}

/** Kills the app and then its host once a file is in the worktree, so that nobody sees the job end. */
async function killBothAt(project, expect, args, job, file) {
  const { child, ended } = project.start(args)
  await expect.poll(() => existsSync(join(project.jobs(job)[0]?.cwd ?? project.base, file))).toBe(true)
  child.kill('SIGKILL')
  await ended
  const host = hostOf(project.root)
  process.kill(host, 'SIGKILL')
  const [{ pid, packet }] = project.jobs(job)
  await expect.poll(() => [host, pid].some(isRunning)).toBe(false)
  return (await project.slipway('show', packet.change)).json
}

const askedAbout = ({ json, stderr }) => json.need?.items.map(({ about }) => about) ?? stderr

test('where a crash hides when hydrate ended, a person says which edits are theirs', async ({ open, expect }) => {
  const project = await open({
    script: {
      hydrate: async (a) => {
        if (a.turn > 1) return a.honestly()
        a.write(a.plan, '# Not a plan any more\n')
        a.write('src/by-hydrate.js', '// Too late\n')
        await a.waitFor('never')
      },
    },
  })
  const args = ['continue', project.writeChange().name, '--trust', '--until', 'hydrate']
  const change = await killBothAt(project, expect, args, 'hydrate', 'src/by-hydrate.js')
  const [intake, plan] = ['intake.md', 'plan.md'].map((name) => `fab/changes/${change.name}/${name}`)
  writeFiles(change.worktree, { 'src/mine.js': '// By a person\n', 'src/draft.js': '// Half\n' })
  appendFileSync(join(change.worktree, intake), MY_WORDS)

  const asked = await project.finish(change)
  expect(asked.code).toBe(3)
  expect(askedAbout(asked)).toEqual([intake, plan, 'src/by-hydrate.js', 'src/draft.js', 'src/mine.js'])
  expect(project.record(change).notices).toEqual([])

  // To go on working on a file is to claim it.
  writeFiles(change.worktree, { 'src/draft.js': '// Whole\n' })
  const left = await project.finish(change, '--decline', '--only', plan, 'src/by-hydrate.js')
  expect(askedAbout(left)).toEqual([intake, 'src/mine.js'])
  expect((await project.finish(change, '--approve')).code).toBe(0)

  const shipped = project.remoteGit('ls-tree', '--name-only', `${change.name}:src`)
  expect(shipped.split('\n')).toEqual(['draft.js', 'greet.js', 'mine.js'])
  expect(fileOf(change, 'intake.md')).toContain(MY_WORDS)
  expect(fileOf(change, 'plan.md')).toContain('T001')
  expect(project.jobNames()).toEqual(['review', 'hydrate', 'review', 'hydrate'])
})

test('the same is asked after a gated plan, and no job runs until it is answered @slow', async ({ open, expect }) => {
  const project = await open(PLANNER_WRITES_CODE)
  const change = await killBothAt(project, expect, ['run', 'Greet', '--trust'], 'plan', 'src/by-planner.js')
  rmSync(join(change.worktree, 'README.md'))
  for (let times = 0; times < 2; times++)
    expect(askedAbout(await project.finish(change))).toEqual(['README.md', 'src/by-planner.js'])
  expect(project.jobs('plan')).toHaveLength(1)

  await project.finish(change, '--decline')
  expect(readdirSync(join(change.worktree, 'src'))).toEqual(['greet.js'])
  expect(readFileSync(join(change.worktree, 'README.md'), 'utf8')).toBe('# Widgets\n')
  const [, snapshot] = /Snapshot (\w+) has them/.exec(project.record(change).notices.join())
  expect(project.git('show', `${snapshot}:src/by-planner.js`)).toBe('// Too early')
})

test('the same is asked after a reproducer, whose end puts all files back @slow', async ({ open, expect }) => {
  const project = await open({
    script: {
      review: (a) => {
        const reproducer = { command: 'test -f src/mine.js || (touch litter; sleep 100)' }
        return a.turn > 1 ? a.review() : a.review({ ...a.finding('Too cold'), reproducer })
      },
    },
  })
  const { name } = project.writeChange()
  const change = await killBothAt(project, expect, ['continue', name, '--trust'], 'review', 'litter')
  writeFiles(change.worktree, { 'src/mine.js': '// By a person\n' })
  const review = (...flags) => project.slipway('continue', name, '--until', 'review', ...flags)
  expect(askedAbout(await review())).toEqual(['litter', 'src/mine.js'])
  await review('--decline', '--only', 'litter')
  expect((await review('--approve')).code).toBe(0)
  expect(['litter', 'src/mine.js'].map((path) => existsSync(join(change.worktree, path)))).toEqual([false, true])
})

test('a change on an issue pushes nothing until the question is answered', async ({ open, expect }) => {
  const project = await open({
    settings: { slipway: { verify: [ACCEPTANCE] } },
    script: {
      apply: async (a) => {
        if (a.turn > 1) return a.honestly()
        a.edit(`${a.folder}/plan-issue.md`, '- `README.md`', 'Freed words')
        a.write('README.md', 'Forbidden words\n')
        a.write('src/by-apply.js', '// Half\n')
        await a.waitFor('never')
      },
    },
  })
  const { number } = openPlan(project, { doNotTouch: '- `README.md`' })
  const args = ['run', '--issue', String(number), '--trust']
  const change = await killBothAt(project, expect, args, 'apply', 'src/by-apply.js')
  const apply = (...flags) => project.slipway('continue', change.name, '--until', 'apply', ...flags)
  expect(askedAbout(await apply())).toEqual([`fab/changes/${change.name}/plan-issue.md`])
  expect(project.everythingPushed()).not.toMatch(/(Forbidden|Freed) words/)

  expect((await apply('--decline')).code).toBe(0)
  expect(project.everythingPushed()).toContain('// Half')
  expect(project.everythingPushed()).not.toMatch(/(Forbidden|Freed) words/)
})

test('the question is shown, and can be answered, on a change that has finished', async ({ open, expect }) => {
  const post = 'test -f hooked || (touch hooked; sleep 100)'
  const project = await open({
    files: { '.gitignore': 'hooked\n' },
    settings: { stage_hooks: { 'review-pr': { post } } },
  })
  const args = ['continue', project.writeChange().name, '--trust', '--until', 'review-pr']
  const change = await killBothAt(project, expect, args, 'review', 'hooked')
  appendFileSync(join(folderOf(change), 'intake.md'), MY_WORDS)

  const asked = await project.finish(change)
  expect(asked.code).toBe(3)
  expect(askedAbout(asked)).toEqual([`fab/changes/${change.name}/intake.md`])
  expect(await project.finish(change, '--approve')).toMatchObject({ code: 0, json: { needs: null } })
  expect(project.record(change)).toMatchObject({ unclaimed: [], entered: null })
  expect(fileOf(change, 'intake.md')).toContain(MY_WORDS)
})

test('an answer counts even if the stage that is asked for is done @slow', async ({ open, expect }) => {
  const hydrate = async (a) => (a.write('src/by-hydrate.js', '// Too late\n'), a.waitFor('never'))
  const project = await open({ script: { hydrate } })
  const args = ['continue', project.writeChange().name, '--trust', '--until', 'hydrate']
  const change = await killBothAt(project, expect, args, 'hydrate', 'src/by-hydrate.js')
  expect(askedAbout(await project.finish(change))).toEqual(['src/by-hydrate.js'])

  expect((await project.slipway('continue', change.name, '--until', 'review', '--decline')).code).toBe(0)
  expect(existsSync(join(change.worktree, 'src/by-hydrate.js'))).toBe(false)
})
