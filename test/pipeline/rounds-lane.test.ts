import { readFileSync, writeFileSync } from 'node:fs'
import { beginGoal } from '../support/rounds'
import { test } from '../support/pipeline'

test('a goal stops at its budget, takes an edit of its plan, and ships once it has more @slow', async ({
  open,
  expect,
}) => {
  const project = await open()
  const refusal = (message) => ({ code: 2, stderr: expect.stringMatching(message) })
  expect(await project.slipway('run', 'Greet', '--standard')).toMatchObject(refusal(/--standard goes with --rounds/))

  const stopped = await project.slipway('run', 'Greet in 3 slices', '--rounds', '--budget', '1', '--trust')
  expect(stopped).toMatchObject({
    code: 3,
    json: { lane: 'rounds', tasks: { done: 1, total: 3 }, need: { rounds: { reason: 'budget', isBudgetSpent: true } } },
  })
  expect(stopped.stderr).toMatch(/Budget: 1 worker round\n[^]*R1: work done[^]*R2: review clean/)
  expect(await project.slipway('undo', stopped.json.name)).toMatchObject(refusal(/rounds cannot be undone/))
  const { name, worktree } = (await project.slipway('rename', stopped.json.name, 'greet-warmly')).json
  expect((await project.slipway('continue', name)).code).toBe(3)
  expect(await project.slipway('skip', name, 'apply', '--only')).toMatchObject(refusal(/not met yet/))
  expect(project.jobNames()).toEqual(['intake', 'slice', 'implement', 'review'])

  // The second task goes, and a tick on the third accepts nothing.
  const plan = `${worktree}/fab/changes/${name}/plan.md`
  const edited = readFileSync(plan, 'utf8')
    .replace(/- \[ \] T002.*\n.*\n/, '')
    .replace('[ ] T003', '[x] T003')
  writeFileSync(plan, edited.replaceAll('\n', '\r\n'))
  const shipped = await project.slipway('continue', name, '--budget', '1')
  expect(shipped).toMatchObject({ code: 0, json: { tasks: { done: 2, total: 2 }, prs: [expect.any(String)] } })
  expect(project.jobNames().slice(4)).toEqual(['implement', 'review', 'deep-review', 'review', 'hydrate'])
  expect(project.jobs('implement').map(({ packet }) => packet.slice.id)).toEqual(['S1', 'S3'])
  // The rename moved the change's own files, which are no part of a slice.
  expect(project.jobs('review')[1].packet.hunks.map(({ path }) => path)).toEqual(['src/part-3.js'])
  expect(project.record(shipped.json).goal).toMatchObject({ budget: 2, spent: 2, run: 2 })
})

test('no round is spent on an empty cut or before a yes, and an edit at a stop is judged', async ({ open, expect }) => {
  const project = await open({
    settings: { slipway: { approve_plan: true, review_plan: true } },
    script: {
      slice: (agent) => (agent.turn <= 2 ? { ...agent.done, slices: [] } : agent.honestly()),
      review: (agent) => agent.reviewFor('take'),
    },
  })
  const change = beginGoal(project, 'Greet', { budget: 1 })
  const go = (...flags) => project.slipway('continue', change.name, '--trust', ...flags)

  expect(await go()).toMatchObject({ code: 1, json: { error: expect.stringMatching(/list of slices is empty/) } })
  expect(project.gitIn(change.worktree, 'status', '--porcelain', '-uall')).not.toMatch(/plan\.md|handoffs|BACKLOG/)
  expect(await go()).toMatchObject({ code: 3, json: { need: { kind: 'approval' } } })
  expect(project.record(change).goal.spent).toBe(0)

  expect(await go('--approve')).toMatchObject({ code: 3, json: { need: { rounds: { canReviewAgain: true } } } })
  writeFileSync(`${change.worktree}/src/part-1.js`, "module.exports = 'mine'\n")
  expect(await go()).toMatchObject({ code: 0, json: { progress: { apply: 'done', review: 'active' } } })
  expect(project.jobNames()).toEqual(['slice', 'slice', 'slice', 'implement', 'review', 'review'])
})
