import { Unicode11Addon } from '@xterm/addon-unicode11'
import { Terminal } from '@xterm/headless'
import { spawn } from 'node-pty'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { followTerminal } from '../../contract/follow-terminal'
import { test } from '../support/pipeline'
import { CLI, SENTENCE, writeFiles } from '../support/project'

async function withPaneAgent(open, settings = {}) {
  const project = await open()
  project.configureWithScreen(settings)
  return project
}

const savedBy = ({ base }, name) => (existsSync(join(base, name)) ? readFileSync(join(base, name), 'utf8') : '')
const screenOf = async ({ ask }, work) => (await ask('terminal.read', { work })).data

test('a trust screen goes to the person, and the prompt arrives whole afterwards @slow', async ({ open, expect }) => {
  const project = await withPaneAgent(open, { dispatch: { mode: 'pane' } })
  const { ask } = await project.serve('--trust')
  const { card } = await ask('change.start', { sentence: SENTENCE, until: 'review' })
  await expect
    .poll(async () => (await ask('change.get', { change: card.name })).card.need?.screen)
    .toContain('Do you trust this folder?')
  expect((await project.slipway('show', card.id)).json.need.screen).toContain('Do you trust this folder?')
  expect(savedBy(project, 'trusted')).toBe('')

  await ask('terminal.type', { work: card.name, data: '1' })
  expect(await ask('change.wait', { change: card.name })).toMatchObject({
    needs: null,
    error: null,
    progress: { review: 'done' },
  })
  expect(savedBy(project, 'trusted')).toBe('1')
  const lines = savedBy(project, 'typed').trim().split('\n')
  expect(lines.map((line) => readFileSync(line.replace(/^.* described in /, ''), 'utf8').split('\n')[0])).toEqual(
    ['intake', 'plan', 'apply'].map((job) => `# Slipway job: ${job}`),
  )
})

test('a headless command that asks at its terminal is noticed, and can be answered', async ({ open, expect }) => {
  const project = await open({
    script: {
      intake: (a) => (console.log('Overwrite the cache? [y/N]'), a.sh('head -n 1 /dev/tty') === 'y\n' && a.honestly()),
    },
  })
  const { ask } = await project.serve('--trust')
  const { card } = await ask('change.start', { sentence: SENTENCE, until: 'intake' })
  await ask('terminal.type', { work: card.name, data: 'too early\r' })
  await expect
    .poll(async () => (await ask('change.get', { change: card.name })).card.needs)
    .toContain('asking a question')
  await ask('queue.setAside', { change: card.name, aside: true })
  const setAside = join(project.root, '.git/slipway/set-aside', card.name)
  expect(existsSync(setAside)).toBe(true)
  await ask('terminal.type', { work: card.name, data: 'y\r' })
  expect((await ask('change.wait', { change: card.name })).progress.intake).toBe('done')
  expect(existsSync(setAside)).toBe(false)
})

test('40 KB of quotes, dollars and backticks arrive whole, past a shell start-up file that asks a question', async ({
  open,
  expect,
}) => {
  const project = await open()
  const asks = 'echo "Update now?"; read key; echo "$key" >> "$HOME/swallowed"\n'
  writeFiles(project.home, { '.profile': asks, '.bashrc': asks })
  writeFiles(project.bin, { 'login-shell': '#!/bin/sh\n. "$HOME/.profile"\nexec sh -c "$2"\n' })
  project.env.SHELL = join(project.bin, 'login-shell')
  const sentence = `Start\n\n${'"a" \'b\' $HOME `touch pwned` $(touch pwned) \\ %PATH%\n\n'.repeat(800)}End`
  expect(sentence.length).toBeGreaterThan(40_000)

  const { code, json: change } = await project.slipway('run', sentence, '--trust', '--until', 'intake')

  expect(code).toBe(0)
  expect(project.jobs().map(({ packet }) => packet.sentence)).toEqual([sentence])
  expect(project.jobs()[0].prompt).toMatch(/^# Slipway job: intake/)
  expect([savedBy(project, 'home/swallowed'), existsSync(join(change.worktree, 'pwned'))]).toEqual(['\n', false])
})

test('a person takes over a running job and hands it back, and what they changed is reviewed', async ({
  open,
  expect,
}) => {
  const project = await withPaneAgent(open)
  project.signal('trusted')
  project.script({ hydrate: (a) => (a.turn > 1 ? a.honestly() : a.waitFor('never')) })
  const server = await project.serve('--trust')
  const card = project.writeChange()
  await server.ask('change.continue', { change: card.name, until: 'review-pr' })
  await expect.poll(() => project.jobs('hydrate')).toHaveLength(1)

  expect((await server.ask('change.takeOver', { change: card.name })).activity.isPerson).toBe(true)
  await expect.poll(() => screenOf(server, card.name)).toContain('agent>')
  await server.ask('terminal.type', { work: card.name, data: 'write this\r' })
  await expect.poll(() => existsSync(join(card.worktree, 'src/by-hand.js'))).toBe(true)
  await server.ask('change.handBack', { change: card.name })

  expect((await server.ask('change.wait', { change: card.name })).finished).toBe(true)
  expect(project.jobs('review')[1].packet.hunks).toContainEqual({ path: 'src/by-hand.js', hunk: 0 })
})

test('from a terminal, a finished change is taken over, and the edit is reviewed and pushed to its pull request @slow', async ({
  open,
  expect,
}) => {
  const project = await withPaneAgent(open)
  project.signal('trusted')
  const { json: change } = await project.runPlanned()
  const terminal = spawn(process.execPath, [CLI, 'attach', change.id, '--take-over', '--job', '1'], {
    cwd: project.root,
    env: project.env,
  })
  let shown = ''
  terminal.onData((data) => (shown += data))
  const exited = new Promise((resolve) => terminal.onExit(resolve))
  await expect.poll(() => shown).toContain('agent>')
  terminal.write('write later\r')
  await expect.poll(() => savedBy(project, 'typed')).toContain('later')
  terminal.write('bye\r')

  expect((await exited).exitCode, shown).toBe(0)
  expect(project.jobs('review')).toHaveLength(2)
  expect(project.remoteGit('show', `${change.name}:src/by-hand.js`)).toBe('write later')
})

test('stopping a change that is taken over starts no agent @slow', async ({ open, expect }) => {
  const project = await open()
  const { json: change } = await project.run('--until', 'intake')
  const terminal = spawn(process.execPath, [CLI, 'attach', change.id, '--take-over'], {
    cwd: project.root,
    env: project.env,
  })
  let shown = ''
  terminal.onData((data) => (shown += data))
  const exited = new Promise((resolve) => terminal.onExit(resolve))
  await expect.poll(() => shown).toContain('this is a shell')
  terminal.write("printf '\\033]52;c;marker\\007drawn %s' too\r")
  await expect.poll(() => shown).toContain('drawn too')
  expect(shown).not.toContain('\x1b]52')
  await project.slipway('stop', change.id)

  expect((await exited).exitCode, shown).toBe(1)
  expect(project.jobNames()).toEqual(['intake'])
})

test('at a terminal, the first run says what a worker may do, and asks', async ({ open, expect }) => {
  const project = await open()
  const terminal = spawn(process.execPath, [CLI, 'run', SENTENCE, '--until', 'intake'], {
    cwd: project.root,
    env: project.env,
    cols: 500,
  })
  let shown = ''
  terminal.onData((data) => (shown += data))
  const exited = new Promise((resolve) => terminal.onExit(resolve))
  await expect.poll(() => shown).toMatch(/no sandbox[^]*git credentials[^]*\[y\/N\]/)
  terminal.write('y\r')
  expect((await exited).exitCode).toBe(0)
})

test('a viewer that comes back gets the current frame at once, and no backlog', async ({ open, expect }) => {
  const project = await open({
    script: {
      intake: async (a) => {
        const draw = (frame) =>
          a.fs.writeSync(1, `\x1b[H${`frame ${frame} `.padEnd(99, '.').concat('\r\n').repeat(20)}`)
        draw('first')
        await a.waitFor('away')
        for (let frame = 0; frame < 1800; frame++) draw(frame)
        draw('last')
        await a.waitFor('never')
      },
    },
  })
  const server = await project.serve('--trust')
  const { card } = await server.ask('change.start', { sentence: SENTENCE })
  await expect.poll(() => screenOf(server, card.name)).toContain('frame first')
  const { cursor } = await server.ask('terminal.read', { work: card.name })
  project.signal('away')
  await expect.poll(() => screenOf(server, card.name)).toContain('frame last')

  const { kind, data } = await server.ask('terminal.read', { work: card.name, cursor })
  expect([kind, data.length < 5000]).toEqual(['frame', true])
  expect(data).toContain('frame last')
})

test('megabytes of wide characters, split between bytes, reach a viewer whole, within bounded scrollback', async ({
  open,
  expect,
}) => {
  const project = await open({
    script: {
      intake: async (a) => {
        const bytes = Buffer.from(
          Array.from({ length: 60_000 }, (_, n) => `${n} 日本語のテキスト 🚀🧪 naïve|\n`).join(''),
        )
        for (let at = 0; at < bytes.length;) at += a.fs.writeSync(1, bytes, at, Math.min(1001, bytes.length - at))
        await a.waitFor('never')
      },
    },
  })
  const server = await project.serve('--trust')
  const { card } = await server.ask('change.start', { sentence: SENTENCE })
  const viewer = new Terminal({ cols: 100, rows: 24, scrollback: 5000, allowProposedApi: true })
  viewer.loadAddon(new Unicode11Addon())
  viewer.unicode.activeVersion = '11'
  let isClosed = false
  followTerminal(server.transport, card.name, {
    draw: (data) => new Promise((done) => viewer.write(data, done)),
    pause: async () => (isClosed = true),
    isClosed: () => isClosed,
  })

  const { active } = viewer.buffer
  const lastLines = () =>
    Array.from({ length: 2000 }, (_, n) => active.getLine(active.length - 2001 + n)?.translateToString(true)).join('\n')
  const wanted = Array.from({ length: 2000 }, (_, n) => `${58_000 + n} 日本語のテキスト 🚀🧪 naïve|`).join('\n')
  await expect.poll(() => lastLines() === wanted).toBe(true)
  expect(
    active
      .getLine(active.length - 2)
      .getCell(33)
      .getChars(),
  ).toBe('|')
  isClosed = true
})

test('a take-over survives a crash of the app, and its edits are still reviewed @slow', async ({ open, expect }) => {
  const project = await withPaneAgent(open)
  project.signal('trusted')
  const { json: change } = await project.runPlanned()
  const first = await project.serve()
  await first.ask('change.takeOver', { change: change.name })
  await expect.poll(() => screenOf(first, change.name)).toContain('agent>')
  await first.ask('terminal.type', { work: change.name, data: 'write this\r' })
  await expect.poll(() => existsSync(join(change.worktree, 'src/by-hand.js'))).toBe(true)
  first.child.kill('SIGKILL')
  await first.ended

  const { ask } = await project.serve()
  await expect.poll(async () => (await ask('change.get', { change: change.name })).card.activity?.isPerson).toBe(true)
  await ask('change.handBack', { change: change.name })
  await ask('change.wait', { change: change.name })
  expect([project.jobs('review').length, project.remoteGit('show', `${change.name}:src/by-hand.js`)]).toEqual([
    2,
    'write this',
  ])
})

test('an order to scroll two billion lines is ignored', async ({ open, expect }) => {
  const project = await open({ script: { intake: (a) => (console.log('before\x1b[2000000000S after'), a.honestly()) } })
  const server = await project.serve()
  const { json: change } = await project.run('--until', 'intake')
  expect(await screenOf(server, change.name)).toContain('before after')
})

test('a command on its own screen that meets its usage limit is paused until the reset @slow', async ({
  open,
  expect,
}) => {
  const project = await withPaneAgent(open, { dispatch: { mode: 'pane' } })
  project.signal('trusted')
  project.script({ intake: () => console.log('Usage limit reached. It resets at 2099-01-01T00:00:00Z') })
  const { ask } = await project.serve('--trust')
  await ask('change.start', { sentence: SENTENCE, until: 'intake' })
  await expect
    .poll(async () => (await ask('workers.list')).pauses)
    .toMatchObject([{ provider: 'mine', until: '2099-01-01T00:00:00.000Z' }])
  expect((await ask('workers.list')).workers).toEqual([])
})
