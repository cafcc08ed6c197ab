import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect as matchers } from 'vitest'
import { folderOf, test } from '../support/pipeline'
import { isRunning } from '../support/process'
import { SENTENCE } from '../support/project'

const failure = (code, message) => ({ code, json: { error: matchers.stringMatching(message) } })

test('a folder that is no repository, has no commit, or is not there @slow', async ({ open, expect }) => {
  const project = await open()
  const folder = join(project.base, 'plain')
  expect(await project.slipway('list', '--repo', folder)).toMatchObject(failure(1, /is not a folder/))
  mkdirSync(folder)
  expect(await project.slipway('run', SENTENCE, '--repo', folder)).toMatchObject(
    failure(1, /not a git repository.*git init/),
  )
  project.gitIn(folder, 'init')
  expect(await project.slipway('run', SENTENCE, '--repo', folder)).toMatchObject(failure(1, /no commit yet/))
  expect(await project.slipway('list', '--repo', project.bare)).toMatchObject(failure(1, /no checkout/))
})

test('mistakes on the command line exit 2, and make nothing', async ({ open, expect }) => {
  const project = await open()
  for (const [args, message] of [
    [['run', ' \n ', '--trust'], /sentence is empty/],
    [['run', 'x'.repeat(100_001), '--trust'], /too long/],
    [['run'], /missing required argument/],
    [['run', SENTENCE, '--until', 'deploy'], /Allowed choices/],
    [['run', SENTENCE, '--light', '--full'], /cannot be used with/],
    [['run', SENTENCE, '--rounds', '--budget', '1.5'], /whole number of worker rounds/],
    [['continue', 'nope'], /No change matches/],
    [['show', 'nope'], /No change matches/],
    [['review', 'nope'], /no branch called "nope"/],
    [['show', ''], /is empty/],
    [['rn', 'x'], /neither a command/],
    [['lsit'], /neither a command nor a folder/],
  ]) {
    expect(await project.slipway(...args)).toMatchObject(failure(2, message))
  }
  expect((await project.slipway('list')).json).toEqual([])
})

test('with no agent installed it says where it looked, and so does doctor @slow', async ({ open, expect }) => {
  const project = await open()
  expect(await project.slipway('doctor')).toMatchObject({ code: 0, json: { ok: true } })
  rmSync(join(project.root, 'fab'), { recursive: true })
  expect(await project.run()).toMatchObject(
    failure(1, new RegExp(`No agent is installed[^]*slipway demo[^]*${project.bin}`)),
  )
  const { code, json } = await project.slipway('doctor')
  expect([code, json.checks.filter(({ status }) => status === 'failed').map(({ name }) => name)]).toEqual([
    1,
    ['Claude Code'],
  ])
})

test('nothing of the repository runs before it is trusted, or after its commands change', async ({ open, expect }) => {
  const project = await open({ settings: { slipway: { setup: ['echo first'] } } })
  const refused = await project.slipway('run', SENTENCE)
  expect([refused.code, project.jobs()]).toEqual([3, []])
  expect(refused.stderr).toMatch(/echo first[^]*--trust/)

  const { json: change } = await project.run('--until', 'intake')
  project.configure({ slipway: { setup: ['echo first'], verify: ['echo second'] } })
  expect(await project.slipway('continue', change.id)).toMatchObject({
    code: 3,
    json: { name: change.name, need: { kind: 'trust' } },
  })
  expect(project.jobs()).toHaveLength(1)
  expect((await project.slipway('continue', change.id, '--trust')).code).toBe(0)
})

test('a crash shows its message each time, keeps the work, and a healthy try completes @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    script: {
      apply: (a) => {
        if (a.turn > 2) return a.honestly()
        a.write('src/kept.js', 'kept')
        console.error(`out of memory, time ${a.turn}`)
        process.kill(process.pid, 'SIGKILL')
      },
    },
  })
  const first = await project.runPlanned()
  expect(first).toMatchObject(failure(1, /exited with code 137:\nout of memory, time 1/))
  expect(await project.finish(first.json)).toMatchObject(failure(1, /time 2/))
  expect(await project.finish(first.json)).toMatchObject({ code: 0, json: { error: null } })
  expect(project.remoteGit('show', `${first.json.name}:src/kept.js`)).toBe('kept')
})

test('rubbish gets one correction that quotes the errors, and is never replayed @slow', async ({ open, expect }) => {
  const project = await open({
    script: { intake: (a) => (a.honestly(), [undefined, 'Sure! @here', { status: 'great' }, a.done][a.turn - 1]) },
  })
  const first = await project.run()
  expect(first).toMatchObject(failure(1, /even after a correction: The answer is not JSON/))
  expect((await project.slipway('continue', first.json.id)).code).toBe(0)
  const prompts = project.jobs('intake').map(({ prompt }) => prompt)
  expect(prompts[1]).toContain('No answer was handed in')
  expect(prompts[3]).toMatch(/status: Invalid option[^]*summary/)
})

test('an answer with a BOM, CRLF and capitals needs no correction, and a subfolder or a worktree opens its repository @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    script: { intake: (a) => (a.honestly(), '\uFEFF{\r\n"status": "Done", "summary": "", "type": "FIX"\r\n}\r\n') },
  })
  const { code, json: change } = await project.run('--until', 'intake')
  expect([code, change.type]).toEqual([0, 'fix'])
  expect(project.jobNames()).toEqual(['intake'])
  for (const folder of [join(project.root, 'src'), change.worktree])
    expect((await project.slipway('list', '--repo', folder)).json).toEqual([change])
})

test('doctor blames no agent for settings that cannot be read', async ({ open, expect }) => {
  const project = await open({ files: { 'fab/project/config.yaml': 'agent: [\n' } })
  const { checks } = (await project.slipway('doctor')).json
  expect(checks.filter(({ status }) => status === 'failed').map(({ name }) => name)).toEqual(['Settings'])
})

test('doctor looks for the program of a launcher, and does not run it @slow', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const checkOf = async (launcher) => {
    project.configure({ slipway: { launcher } })
    return (await project.slipway('doctor')).json.checks.find(({ name }) => name === 'Launcher')
  }
  expect(await checkOf('A=1 exec jail --quiet')).toMatchObject({
    status: 'failed',
    detail: expect.stringContaining('"jail", which is not on PATH'),
  })
  expect((await checkOf('./jail.sh')).detail).toContain('does not exist')
  expect(await checkOf('touch ran')).toMatchObject({ status: 'ok', detail: join(project.bin, 'touch') })
  expect(project.git('status', '--short')).not.toContain('ran')
})

test("doctor warns of an agent's script that no worktree will have", async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  project.write({ 'my-agent': '#!/bin/sh\n' })
  project.configure({ providers: { mine: { headless_command: './my-agent --quiet' } } })
  const check = async () => (await project.slipway('doctor')).json.checks.find(({ name }) => name.includes('mine'))
  expect(await check()).toMatchObject({ status: 'warning', detail: expect.stringContaining('absolute path') })
  project.git('add', 'my-agent')
  project.git('commit', '--message=Add the agent')
  expect(await check()).toMatchObject({ status: 'ok' })
})

test('an answer past the limit, a missing command and a hung agent each say so @slow', async ({ open, expect }) => {
  const project = await open({
    script: { intake: (a) => (a.turn === 1 ? ' '.repeat(6 * 2 ** 20) : a.waitFor('never')) },
  })
  const oversized = await project.run()
  expect(oversized).toMatchObject(failure(1, /over the limit of 5 MB/))
  expect(project.record(oversized.json)).toMatchObject({ endedJob: null, jobs: [{ state: 'failed' }] })

  project.configure({ slipway: { budgets: { job: { minutes: 0.1 } } } })
  expect(await project.run()).toMatchObject(failure(1, /stopped at its limit/))
  expect(project.jobs().filter(({ pid }) => isRunning(pid))).toEqual([])

  project.configure({ providers: { mine: { headless_command: './not-there' } } })
  expect((await project.slipway('doctor')).code).toBe(1)
  expect(await project.run()).toMatchObject(failure(1, /not found[^]*providers\.mine\.headless_command/))
})

test('broken settings name the file and the place @slow', async ({ open, expect }) => {
  const project = await open()
  for (const [text, message] of [
    ['slipway:\n  verify: [npm test\n', /config\.yaml cannot be read.*line \d/],
    ['slipway:\n  verfy: [npm test]\n', /Unrecognized key: "verfy"/],
    ['slipway:\n  copy: [../secrets]\n', /slipway\.copy\.0: expected a path inside/],
    ['agent:\n  workers: nobody\n', /no built-in agent called "nobody"/],
  ]) {
    project.write({ 'fab/project/config.yaml': text })
    expect(await project.run()).toMatchObject(failure(1, message))
  }
  expect((await project.slipway('list')).code).toBe(0)
})

test('a damaged file costs one card, and is never overwritten @slow', async ({ open, expect }) => {
  const project = await open()
  const [a, b, healthy] = [
    await project.run('--until', 'intake'),
    await project.run('--until', 'intake'),
    await project.run('--until', 'intake'),
  ].map(({ json }) => json)
  const damaged = [join(folderOf(a), '.status.yaml'), join(project.root, `.git/slipway/changes/${b.name}.json`)]
  for (const path of damaged) writeFileSync(path, '{ progress: [')

  const problems = Object.fromEntries((await project.slipway('list')).json.map(({ name, problem }) => [name, problem]))
  expect(problems).toEqual({
    [a.name]: expect.stringContaining(damaged[0]),
    [b.name]: expect.stringContaining(damaged[1]),
    [healthy.name]: null,
  })
  for (const change of [a, b])
    expect(await project.finish(change)).toMatchObject({ code: 1, json: { name: change.name } })
  for (const path of damaged) expect(readFileSync(path, 'utf8')).toBe('{ progress: [')
})

test('a worktree that git cannot make leaves nothing half made', async ({ open, expect }) => {
  const project = await open()
  project.write({ '.git/hooks/post-checkout': '#!/bin/sh\necho "the filter is missing" >&2\nexit 1\n' })
  expect(await project.run()).toMatchObject(failure(1, /git worktree failed[^]*the filter is missing/))
  expect([project.git('branch', '--format=%(refname:short)'), (await project.slipway('list')).json]).toEqual([
    'main',
    [],
  ])
})

test('a failed setup shows its output, and is tried again on continue', async ({ open, expect }) => {
  const project = await open({ settings: { slipway: { setup: ['cat "$HOME/../registry"'] } } })
  const first = await project.run()
  expect(first).toMatchObject(failure(1, /setup command[^]*No such file/))
  project.signal('registry')
  expect((await project.slipway('continue', first.json.id)).code).toBe(0)
})

test('a verify command that is not installed spends no review and no repair', async ({ open, expect }) => {
  const project = await open({ settings: { slipway: { verify: ['nosuchtool test'] } } })
  expect(await project.runWritten()).toMatchObject(failure(1, /not on PATH.*slipway\.verify/))
  expect(project.jobNames()).toEqual([])
})
