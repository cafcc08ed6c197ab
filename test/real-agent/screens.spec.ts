import { expect } from '@playwright/test'
import { CLIS } from './clis'
import { jobsOf, test } from './fixture'
import { DOWN, ENTER, sitAt } from './person'
import { SENTENCE, story } from './story'

const INTAKE = ['run', SENTENCE, '--trust', '--until', 'intake']
const IN_PANES = { dispatch: { mode: 'pane' } }
const TRUST_SCREENS = { claude: [DOWN, ENTER], codex: [ENTER] }

for (const [name, { label, showsLogin }] of Object.entries(CLIS)) {
  const keys = TRUST_SCREENS[name]

  test(`${label} does a job on its own screen${keys ? ', once the person has answered its trust screen' : ''}`, async ({
    withAgent,
    cleanUps,
  }) => {
    const { project, model } = await withAgent(name, story, { settings: IN_PANES, isTrusted: false })
    const { type } = await sitAt(project, cleanUps)
    const running = project.slipway(...INTAKE)

    if (keys) {
      await expect.poll(async () => (await project.slipway('list')).json).toHaveLength(1)
      const [change] = (await project.slipway('list')).json
      await expect
        .poll(async () => (await project.slipway('show', change.id)).json.need)
        .toMatchObject({
          kind: 'worker',
          message: expect.stringContaining('asking'),
          screen: expect.stringMatching(/trust/i),
        })
      expect(model.requests).toEqual([])
      for (const key of keys) await type(change.name, key)
    }

    const { code, stderr, json } = await running
    expect(code, stderr + json.error).toBe(0)
    expect(jobsOf(project, json)).toMatchObject([{ name: 'intake', state: 'done', outcome: 'accepted' }])
    expect(model.requests[0].resultFile).toMatch(/result\.json$/)
    expect((await project.slipway('workers')).json.workers).toEqual([])
  })

  test(`a person takes over ${label}'s headless conversation, talks to it and hands it back`, async ({
    withAgent,
    cleanUps,
  }) => {
    const script = { intake: (situation) => [...story.intake(situation), ...Array(3).fill('Glad you asked.')] }
    const { project, model } = await withAgent(name, script)
    const { ask, talk, screenOf } = await sitAt(project, cleanUps)
    const { json: change } = await project.slipway(...INTAKE)
    const screen = () => screenOf(change.name)

    await ask('change.takeOver', { change: change.name })
    await expect.poll(screen).toMatch(/Wrote the intake|Long jobs are hard/)
    await talk(change.name, model)
    expect(model.requests.at(-1).step).toBeGreaterThanOrEqual(3)

    await ask('change.handBack', { change: change.name })
    expect(await ask('change.wait', { change: change.name })).toMatchObject({ running: false, error: null })
    expect((await ask('workers.list', {})).workers).toEqual([])
  })

  test(`doctor finds ${label}, asks its model only for --probe, and tells a refused key`, async ({ withAgent }) => {
    const { project, model } = await withAgent(name, story)
    const examine = async (...flags) =>
      (await project.slipway('doctor', ...flags)).json.checks.find((check) => check.name === label)

    expect(await examine()).toMatchObject({
      status: showsLogin ? 'ok' : 'warning',
      detail: expect.stringContaining(project.bin),
    })
    expect(model.others).toEqual([])
    expect(await examine('--probe')).toMatchObject({ status: 'ok', detail: expect.stringContaining('answered') })
    expect(model.others.some((sent) => sent.includes('you can be reached'))).toBe(true)
    model.refuseKey()
    expect(await examine('--probe')).toMatchObject({
      status: 'failed',
      detail: expect.stringContaining('not logged in'),
    })
  })
}
