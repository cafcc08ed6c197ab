import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from '../support/pipeline'
import { SENTENCE, writeFiles } from '../support/project'

async function withMeteredAgent(open, model, slipway, more, script) {
  const project = await open({ script, settings: { agent: { workers: 'opencode' }, slipway, ...more } })
  const wrapper = `#!/bin/sh\nexec node "${join(__dirname, '../support/fake-cli.mjs')}" "${project.base}" "$@"\n`
  writeFiles(project.base, { 'bin/opencode': wrapper, 'model.json': JSON.stringify(model) })
  return project
}

for (const exitCode of [0, 1]) {
  test(`a usage limit in another time zone, with exit code ${exitCode}, pauses the work and resumes it once, across a restart`, async ({
    open,
    expect,
  }) => {
    const project = await open({
      files: { 'exit-code': String(exitCode) },
      script: {
        apply: (a) => {
          if (a.turn > 1) return a.fs.existsSync('src/half.js') && a.honestly()
          a.write('src/half.js', 'kept')
          a.tick('T001')
          const resetsAt = Math.ceil(Date.now() / 1000 + 8) * 1000
          a.write(`${process.env.HOME}/resets`, String(resetsAt))
          console.log(
            `Your allowance is spent until ${new Date(resetsAt).toLocaleTimeString('en-GB', { timeZone: 'Asia/Kathmandu' })} (Asia/Kathmandu)`,
          )
          process.exit(Number(a.read('exit-code')))
        },
      },
    })
    const first = await project.serve('--trust')
    const { card } = await first.ask('change.continue', { change: project.planChange().name, until: 'apply' })
    await expect
      .poll(async () => (await first.ask('change.get', { change: card.name })).card.waiting)
      .toMatch(/^Usage limit: mine resumes at .*\d\d:\d\d$/)
    first.child.kill(exitCode === 0 ? 'SIGTERM' : 'SIGKILL')
    await first.ended

    const second = await project.serve()
    await expect
      .poll(async () => (await second.ask('change.get', { change: card.name })).card.progress.apply)
      .toBe('done')
    const [, resumed, ...more] = project.record(card).jobs.filter(({ name }) => name === 'apply')
    expect([resumed.outcome, more]).toEqual(['accepted', []])
    expect(Date.parse(resumed.startedAt)).toBeGreaterThanOrEqual(
      Number(readFileSync(join(project.home, 'resets'), 'utf8')),
    )
  })
}

test("a limit holds back that provider's other changes too, until a person lifts it @slow", async ({
  open,
  expect,
}) => {
  const project = await open({
    script: { intake: (a) => (a.turn > 1 ? a.honestly() : console.log('Usage limit reached. Try again in 3 hours.')) },
  })
  const { ask } = await project.serve('--trust')
  const start = async (sentence) => {
    const { card } = await ask('change.start', { sentence, until: 'intake' })
    await expect.poll(() => project.record(card).waiting).toContain('Usage limit')
    return card
  }
  const cards = [await start('First one'), await start('Second one')]
  expect((await project.slipway('show', cards[1].id)).json.waiting).toContain('Usage limit')
  expect(project.jobs()).toHaveLength(1)
  expect((await project.slipway('workers')).json.pauses).toMatchObject([{ provider: 'mine' }])
  await project.slipway('workers', '--unpause')
  for (const { name } of cards)
    expect(await ask('change.wait', { change: name })).toMatchObject({ waiting: null, progress: { intake: 'done' } })
})

test('an overload backs off and tries again, and gives up in the end @slow', async ({ open, expect }) => {
  const project = await withMeteredAgent(
    open,
    { statuses: [529, 429, 0, ...Array(9).fill(529)] },
    { retry_seconds: 0.05 },
  )
  const { code, json: change, stderr } = await project.run()
  expect([code, change.progress.intake, change.error]).toEqual([1, 'done', expect.stringContaining('too busy')])
  expect(stderr.match(/Overloaded: tries again/g)).toHaveLength(2 + 5)
})

for (const [unit, amount] of [
  ['tokens', 250],
  ['usd', 1.2],
]) {
  test(`a job is stopped as it passes its budget of ${unit}`, async ({ open, expect }) => {
    const project = await withMeteredAgent(open, { steps: 100 }, { budgets: { job: { [unit]: amount } } })
    const { code, json: change } = await project.run()
    expect([code, change.error]).toEqual([1, expect.stringMatching(/stopped at its limit of (250 tokens|\$1\.20)/)])
    expect(change.tokens).toBeGreaterThanOrEqual(300)
    expect(project.jobs()).toEqual([])
  })
}

test("a change's budget waits for a yes, which grants as much again @slow", async ({ open, expect }) => {
  const project = await withMeteredAgent(open, {}, { budgets: { change: { usd: 1 } } })
  const { code, json: change } = await project.run()
  expect([code, change.costUsd, change.needs]).toEqual([
    3,
    1,
    expect.stringContaining("This change's budget of $1.00 is spent"),
  ])
  expect((await project.finish(change)).json.costUsd).toBe(1)
  expect(await project.finish(change, '--approve')).toMatchObject({
    code: 3,
    json: { costUsd: 2, tokens: 400, stage: 'hydrate' },
  })
})

test("the day's budget counts every change, and can be set for the user @slow", async ({ open, expect }) => {
  const project = await withMeteredAgent(open, {}, {})
  writeFiles(project.home, { '.fab-kit/config.yaml': 'slipway:\n  budgets:\n    day: { tokens: 200 }\n' })
  const run = async () => (await project.run('--until', 'intake')).code
  expect([await run(), await run(), await run()]).toEqual([0, 0, 3])
  expect((await project.slipway('workers')).json.today).toMatchObject({ tokens: 200, usd: 1 })
})

test('an agent whose events cannot be saved is stopped with the cause, and not run again', async ({ open, expect }) => {
  const apply = (a) => {
    const events = process.env.SLIPWAY_PACKET.replace(/[^/]+$/, 'events.jsonl')
    a.fs.rmSync(events, { force: true })
    a.fs.symlinkSync(`${process.env.HOME}/absent`, events)
    return a.honestly()
  }
  const project = await withMeteredAgent(open, {}, {}, {}, { apply })
  const { code, json } = await project.runPlanned('--until', 'apply')
  expect([code, json.error]).toEqual([1, expect.stringContaining('its events could not be saved')])
  expect(project.jobNames()).toEqual(['apply'])
  expect(existsSync(join(project.home, 'absent'))).toBe(false)
})

test("a change's budget of time stops the job that runs past it", async ({ open, expect }) => {
  const project = await open({
    settings: { slipway: { budgets: { change: { minutes: 0.02 } } } },
    script: { intake: (a) => a.waitFor('never') },
  })
  expect(await project.run()).toMatchObject({
    code: 3,
    json: { needs: expect.stringContaining('budget of 0.02 minutes is spent') },
  })
})

test('the cap on workers holds, the queue is first come first served, and a queued change can be stopped @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    settings: { slipway: { max_workers: 1 } },
    script: { intake: (a) => a.waitFor('go').then(a.honestly) },
  })
  const { ask } = await project.serve('--trust')
  const names = []
  for (const sentence of ['A', 'B', 'C', 'D']) {
    names.push((await ask('change.start', { sentence, until: 'apply' })).card.name)
    await expect.poll(async () => (await ask('workers.list')).queued.length + project.jobs().length).toBe(names.length)
  }
  expect(await ask('workers.list')).toMatchObject({ busy: 1, most: 1, queued: names.slice(1) })
  await ask('work.stop', { work: names[2] })
  project.signal('go')
  for (const change of names) await ask('change.wait', { change })
  expect(
    project
      .jobs()
      .map(({ packet }) => packet.sentence)
      .join(''),
  ).toMatch(/^ABD[ABD]{6}$/)
})

test('roles route through the layers, and each job says what it ran on and why @slow', async ({ open, expect }) => {
  const project = await withMeteredAgent(open, {}, {})
  project.configure({
    agent: { workers: 'mine', profiles: { review: { provider: 'opencode', model: 'project/model', effort: 'low' } } },
  })
  writeFiles(project.home, {
    '.fab-kit/config.yaml':
      'agent:\n  profiles:\n    review: { model: user/model, effort: "" }\nslipway:\n  verify: [not-yours-to-set]\n',
  })
  project.env.FAB_AGENT_SESSION = 'opencode'

  const { code, json: change } = await project.slipway('run', SENTENCE, '--trust', '--until', 'review')

  expect(code).toBe(0)
  const { jobs } = project.record(change)
  expect(jobs.map(({ agent }) => agent)).toEqual(['OpenCode', 'mine', 'mine', 'OpenCode'])
  expect(jobs[0].why).toContain('agent.session in FAB_AGENT_SESSION')
  expect(jobs[3]).toMatchObject({
    model: 'user/model',
    effort: 'low',
    why: expect.stringMatching(/model from .* in ~\/\.fab-kit\/config\.yaml; effort .* in fab\/project/),
  })
  expect(readFileSync(join(project.base, 'calls.jsonl'), 'utf8')).toContain('"-m","user/model","--variant","low"')
  expect((await project.start(['show', change.id]).ended).stdout).toContain('on OpenCode, user/model, low')
})

test('stop --all also calls off work that was waiting when Slipway closed @slow', async ({ open, expect }) => {
  const project = await open({ script: { intake: () => console.log('Usage limit reached. Try again in 3 hours.') } })
  const server = await project.serve('--trust')
  const { card } = await server.ask('change.start', { sentence: SENTENCE })
  await expect.poll(() => project.record(card).waiting).toContain('Usage limit')
  server.child.kill('SIGTERM')
  await server.ended
  expect((await project.slipway('stop', '--all')).json.stopped).toEqual([card.name])
  expect(project.record(card)).toMatchObject({ wanted: null, waiting: null })
})

/** Its first turn kills the host. Files in the project's base say whether it answers first, and kills the app too. */
async function applyAndLoseHost(a) {
  if (a.turn > 1) return a.honestly()
  const base = process.argv[2]
  const has = (name) => a.fs.existsSync(`${base}/${name}`)
  if (has('answers')) a.write(process.env.SLIPWAY_RESULT, JSON.stringify(a.honestly()))
  const victims = has('kills-app') ? ['owner', 'host'] : ['host']
  const pids = victims.map((name) => JSON.parse(a.read(`${base}/widgets/.git/slipway/${name}.json`)).pid)
  for (const pid of pids) process.kill(pid, 'SIGKILL')
  await a.waitFor('never')
}

test.for([
  ['has answered', ['answers'], [], ['done']],
  ['has answered, with no app to see it @slow', ['answers', 'kills-app'], ['continue', '--until', 'apply'], ['done']],
  ['is started again @slow', [], [], ['orphaned', 'done']],
  ['is written off @slow', ['kills-app'], ['reset', 'apply'], ['orphaned']],
])(
  'a job in a pane is charged though its host dies: it %s',
  async ([, signals, [next, ...args], states], { open, expect }) => {
    const project = await withMeteredAgent(open, { tokens: 70, cost: 2 }, {}, { dispatch: { mode: 'pane' } })
    project.script({ apply: applyAndLoseHost })
    for (const name of signals) project.signal(name)
    const change = project.planChange()
    await project.slipway('continue', change.name, '--trust', '--until', 'apply')
    await expect.poll(async () => (await project.slipway('show', change.name)).json.running).toBe(false)
    if (next) expect((await project.slipway(next, change.name, ...args)).json.error).toBeNull()

    expect(project.record(change).jobs).toMatchObject(states.map((state) => ({ state, tokens: 70, costUsd: 2 })))
    const { today } = (await project.slipway('workers')).json
    expect(today).toMatchObject({ tokens: 70 * states.length, usd: 2 * states.length })
  },
)
