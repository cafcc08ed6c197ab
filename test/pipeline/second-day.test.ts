// What a person reads once something has gone wrong, and whether following it works.
import { rmSync } from 'node:fs'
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
