import { spawn } from 'node-pty'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { vi } from 'vitest'
import { fileOf, test } from '../support/pipeline'
import { isRunning } from '../support/process'
import { CLI, SENTENCE, writeFiles } from '../support/project'

const read = (...parts) => fs.readFileSync(join(...parts), 'utf8')
const PATIENTLY = { timeout: 120_000, interval: 100 }

test('C2: an archived change keeps its commits, its card and its work, and stays archived after a pull', async ({
  open,
  expect,
}) => {
  const project = await open({
    remote: 'none',
    files: { '.gitignore': '.env\ndeps/\n*.log\n', '.env': 'A=1\n' },
    settings: { slipway: { copy: ['.env'], setup: ['mkdir -p deps && echo built > deps/lib.js'] } },
    script: {
      apply: (a) => {
        const answer = a.honestly()
        a.sh('git commit -am Mine')
        return answer
      },
    },
  })
  const { json: change } = await project.run('--until', 'hydrate')
  const { name, worktree } = change
  const { ask } = await project.serve()
  writeFiles(worktree, { 'notes.log': 'mine', 'deps/patch.js': 'mine too' })
  const commit = project.git('rev-parse', name)

  const asked = await project.slipway('archive', change.id)
  expect(asked).toMatchObject({ code: 3, json: { archived: false } })
  expect(asked.json.need.items.map(({ key }) => key)).toEqual(['ignored:deps/patch.js', 'ignored:notes.log'])
  expect(asked.stderr).toContain('--force')

  const archived = await project.slipway('archive', change.id, '--force')
  expect(archived).toMatchObject({
    code: 0,
    json: { ...change, archived: true, worktree: null, notices: expect.anything() },
  })
  expect(archived.stderr).toContain(`The branch ${name} is kept, and has 1 unpushed commit.`)
  expect(fs.existsSync(worktree)).toBe(false)
  expect(project.git('rev-parse', name)).toBe(commit)
  expect(project.git('status', '--porcelain') + project.git('worktree', 'list')).not.toContain(name)
  const detail = await ask('change.get', { change: name })
  expect([detail.tasks.length, detail.reviews.length, detail.jobs.length]).toEqual([2, 1, 5])
  expect(await ask('archive.search', { search: 'CURT friendlier' })).toEqual([{ name, excerpt: 'It is curt.' }])
  await expect(ask('change.continue', { change: name, until: 'ship' })).rejects.toThrow(`slipway restore ${name}`)

  project.git('checkout', `refs/slipway/archive/${name}`, '--', 'fab/changes')
  expect(await ask('changes.list')).toMatchObject([{ name, archived: true }])
  expect(await ask('change.archive', { change: name })).toMatchObject({ moved: false })
  project.git('reset', '--hard')

  expect(await project.slipway('restore', change.id)).toMatchObject({ code: 0, json: change })
  expect([read(worktree, 'notes.log'), read(worktree, 'deps/patch.js')]).toEqual(['mine', 'mine too'])
  expect(fs.existsSync(join(worktree, 'deps/lib.js'))).toBe(false)
  await ask('change.continue', { change: name, until: 'review-pr' })
  expect(await ask('change.wait', { change: name })).toMatchObject({ finished: true, error: null })
  expect([read(worktree, 'deps/lib.js'), read(worktree, '.env')]).toEqual(['built\n', 'A=1\n'])
  expect(project.jobs('review')).toHaveLength(1)

  project.write({
    'fab/changes/250307-k3x9-retry-uploads/.status.yaml': read(worktree, 'fab/changes', name, '.status.yaml'),
    'fab/backlog.md': '- [ ] [aaaa] Retry an upload\n- [ ] [bbbb] Log retried uploads\n',
  })
  const offered = await project.slipway('archive', 'k3x9')
  expect(offered).toMatchObject({ code: 0, json: { moved: true, backlog: [{ id: 'aaaa' }, { id: 'bbbb' }] } })
  expect(offered.stderr).toContain('slipway archive 250307-k3x9-retry-uploads --tick ID')

  const terminal = spawn(process.execPath, [CLI, 'archive', 'k3x9'], { cwd: project.root, env: project.env })
  let screen = ''
  terminal.onData((data) => (screen += data))
  const ended = new Promise((resolve) => terminal.onExit(resolve))
  await vi.waitFor(() => expect(screen).toMatch(/\[aaaa\].*\[y\/N\]/s), PATIENTLY)
  terminal.write('y\r')
  await vi.waitFor(() => expect(screen).toMatch(/\[bbbb\].*\[y\/N\]/s), PATIENTLY)
  terminal.write('\r')
  expect(await ended).toMatchObject({ exitCode: 0 })
  expect(read(project.root, 'fab/backlog.md')).toBe('- [x] [aaaa] Retry an upload\n- [ ] [bbbb] Log retried uploads\n')
  expect(await project.slipway('archive', 'k3x9', '--tick', 'bbbb')).toMatchObject({ code: 0, json: { backlog: [] } })
  expect(read(project.root, 'fab/backlog.md')).not.toContain('[ ]')
})

test('C3 and P2: twin changes share nothing, and abandoning one ends its processes alone @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    remote: 'none',
    settings: { slipway: { dev: 'sleep 600' } },
    script: {
      intake: async (a) => {
        a.write('same.txt', process.cwd())
        a.daemon()
        a.write('ready', '')
        await a.waitFor('go')
        return a.honestly()
      },
    },
  })
  const { ask } = await project.serve('--trust')
  const start = async () => (await ask('change.start', { sentence: SENTENCE, until: 'intake' })).card
  const [one, other] = await Promise.all([start(), start()])
  await vi.waitFor(() => [one, other].forEach(({ worktree }) => read(worktree, 'ready')), PATIENTLY)
  await ask('change.shell', { change: one.name })
  await ask('dev.start', { change: one.name })
  const { workers } = await ask('workers.list')
  const living = (change) => workers.filter(({ work, pid }) => work.startsWith(change.name) && isRunning(pid)).length
  const daemons = () => read(project.base, 'daemons').trim().split('\n').map(Number).filter(isRunning)

  await expect(ask('change.archive', { change: one.name, force: true })).rejects.toThrow('Hydrate has not completed')
  const { need } = await ask('change.abandon', { change: one.name }).catch((error) => error)
  expect(need.items.map(({ label }) => label)).toEqual([
    'It is running, and will be stopped.',
    'Its shell will be ended.',
    'Its dev server will be ended.',
  ])
  expect([living(one), living(other), daemons().length]).toEqual([3, 1, 2])

  const { card } = await ask('change.abandon', { change: one.name, accepted: need.items.map(({ key }) => key) })
  expect(card).toMatchObject({ archived: true, abandoned: true, finished: false, running: false, need: null })
  expect([living(one), living(other), daemons().length]).toEqual([0, 1, 1])
  expect(fs.existsSync(one.worktree)).toBe(false)
  expect((await project.slipway('shell', one.name)).json.error).toContain('slipway restore')
  expect(read(other.worktree, 'same.txt')).toBe(other.worktree)
  await ask('repository.resume')
  expect((await ask('workers.list')).workers.map(({ work }) => work)).toEqual([other.name])

  expect((await ask('change.restore', { change: one.name })).card).toMatchObject({ abandoned: false, activity: null })
  expect(read(one.worktree, 'same.txt')).toBe(one.worktree)
  expect(project.git('branch', '--list', '*-*').split('\n')).toHaveLength(2)
})

test('C1: unsaved work outlives a kill, an emptied temp folder and a week @slow', async ({ open, expect }) => {
  const project = await open({
    remote: 'none',
    script: {
      intake: async (a) => {
        a.write('src/greet.js', 'edited')
        a.write('src/new.js', 'added')
        await a.waitFor('go')
        return a.honestly()
      },
    },
  })
  const temp = join(project.base, 'temp')
  fs.mkdirSync(temp)
  project.env.TMPDIR = temp
  const first = await project.serve('--trust')
  const { card } = await first.ask('change.start', { sentence: SENTENCE, until: 'intake' })
  await vi.waitFor(() => read(card.worktree, 'src/new.js'), PATIENTLY)
  first.child.kill('SIGKILL')
  await first.ended
  for (const name of fs.readdirSync(temp)) fs.rmSync(join(temp, name), { recursive: true })

  const later = `const Real = Date, week = 7 * 864e5
    globalThis.Date = class extends Real {
      constructor(...given) { super(...(given.length ? given : [Real.now() + week])) }
      static now() { return Real.now() + week }
    }`
  writeFiles(project.base, { 'later.cjs': later })
  project.env.NODE_OPTIONS = `--require "${join(project.base, 'later.cjs')}"`
  const { ask } = await project.serve()
  await ask('repository.resume')
  project.signal('go')
  expect(await ask('change.wait', { change: card.name })).toMatchObject({ archived: false, error: null })
  expect([read(card.worktree, 'src/greet.js'), read(card.worktree, 'src/new.js')]).toEqual(['edited', 'added'])
  expect(fileOf(card, 'intake.md')).toContain(SENTENCE)
})
