// A seeded sample of the crash sweep. `npm run test:crashes` kills at every point.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { play } from '../crashes/play'
import { SCENARIOS } from '../crashes/scenarios'
import { test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const SAMPLE = { seed: 6, oneIn: 30 }

for (const name of Object.keys(SCENARIOS)) {
  test(`${name} comes to the same end after a sample of kills`, async ({ expect }) => {
    const { fault, killed, story } = await play(name, { sample: SAMPLE })
    expect(fault, story.join('\n')).toBeNull()
    expect(killed).not.toEqual([])
  })
}

test('a kill while a half-made worktree is removed leaves nothing in the way @slow', async ({ expect }) => {
  const points = ['dies with git, half through a checkout', 'removed CHANGE'].map((act) => `archive/app/restore/${act}`)
  const { fault, killed, story } = await play('archive', { points })
  expect(fault, story.join('\n')).toBeNull()
  expect(killed).toEqual(points)
})

for (const signal of ['SIGKILL', 'SIGINT']) {
  test(`after ${signal}, a planner's code is taken back and a person's later edits stay @slow`, async ({
    open,
    expect,
  }) => {
    const project = await open({
      settings: { slipway: { review_plan: true, approve_plan: true } },
      script: {
        plan: async (a) => {
          if (a.turn > 1) return a.honestly()
          a.write('src/by-planner.js', '// Too early\n')
          await a.waitFor('killed')
          return a.honestly()
        },
      },
    })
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

    expect(await project.finish(change)).toMatchObject({ code: 3, json: { need: { kind: 'approval' } } })
    expect([readdirSync(code()), existsSync(join(cwd, 'README.md'))]).toEqual([['greet.js', 'mine.js'], false])
    expect(project.record(change).notices).toEqual([
      expect.stringContaining('Took back edits to src/by-planner.js that'),
    ])
    expect(project.jobs('plan')).toHaveLength(signal === 'SIGKILL' ? 1 : 2)
  })
}
