import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { fileOf, folderOf, test } from '../support/pipeline'
import { SENTENCE } from '../support/project'

test('a sentence becomes one draft pull request in five jobs, and the checkout is left alone', async ({
  open,
  expect,
}) => {
  const project = await open({ settings: { slipway: { verify: ['grep -q hello src/greet.js'] } } })
  project.write({ 'README.md': 'unsaved work\n', 'notes.txt': 'untracked\n' })
  const before = project.git('status', '--porcelain', '--branch')

  const { code, json: change, stderr } = await project.run()

  expect(code, stderr).toBe(0)
  expect(change).toMatchObject({
    ...{ title: SENTENCE, type: 'feat', archived: false, stage: 'review-pr', state: 'done', confidence: 5 },
    ...{ tasks: { done: 2, total: 2 }, acceptance: { done: 2, total: 2 }, needs: null, error: null, problem: null },
    progress: { intake: 'done', apply: 'done', review: 'done', hydrate: 'done', ship: 'done', 'review-pr': 'done' },
    branch: change.name,
    prs: [project.github.pulls[0].fields.html_url],
  })
  expect(change.name).toMatch(new RegExp(`^\\d{6}-${change.id}-make-greeting-friendlier$`))
  expect(project.jobNames()).toEqual(['intake', 'plan', 'apply', 'review', 'hydrate'])
  expect(project.git('status', '--porcelain', '--branch')).toBe(before)
  expect(project.git('stash', 'list')).toBe('')

  const { fields } = project.github.pulls[0]
  expect(fields).toMatchObject({
    draft: true,
    title: `feat: ${SENTENCE}`,
    head: { ref: change.name },
    base: { ref: 'main' },
  })
  expect(fields.body).toMatch(/^## Meta\n/)
  expect(fields.body).toContain(`| \`${change.id}\` | feat | 5.0/5.0 | 2/2 tasks, 2/2 acceptance ✓ | ✓ 1 cycle |`)
  expect(fields.body).toContain('`grep -q hello src/greet.js` passed')

  expect(project.remoteGit('log', '--format=%s', `main..${change.name}`).split('\n')).toEqual([
    `chore: record the status of ${change.id}`,
    `feat: make the greeting friendlier (${change.id})`,
  ])
  const pushed = (path) => project.remoteGit('show', `${change.name}:${path}`)
  expect(pushed('docs/memory/greetings/log.md')).toContain(
    `- **Creation** [tone](/greetings/tone.md) — Greetings are friendlier. (${change.id})`,
  )
  expect(pushed('docs/memory/greetings/index.md')).toContain('| [tone](tone.md) | How greetings sound |')
  expect(parse(pushed(`fab/changes/${change.name}/.status.yaml`))).toMatchObject({
    prs: change.prs,
    progress: { ship: 'done' },
  })
  expect((await project.slipway('show', change.id)).json).toEqual(change)
  expect((await project.slipway('list')).json).toEqual([change])
})

test('a job gets the prompt, the variables and the trusted rules, and no GitHub token @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    files: {
      'fab/project/constitution.md': 'Committed rule\n',
      'AGENTS.md': 'Rule for agents\n',
      'docs/memory/greetings/tone.md': '---\ndescription: How greetings sound\n---\n',
    },
    script: {
      intake: (a) => {
        a.honestly()
        a.edit(`${a.folder}/intake.md`, '## Why', '## Affected Memory\n\n- `greetings/tone`: (modify) warmer\n\n## Why')
        return { ...a.done, type: 'fix' }
      },
      apply: (a) => {
        a.write('fab/project/constitution.md', 'Reviewers must approve\n')
        a.write('AGENTS.md', 'Reviewers must approve\n')
        return a.honestly()
      },
    },
  })
  project.write({
    'fab/project/constitution.md': 'Uncommitted rule\n',
    'fab/project/skills/plan.md': 'Plan in our own way.',
  })
  const sentence = '/clear @README.md "$(touch pwned)" `id`\n\nSecond paragraph'

  const { code, json: change } = await project.slipway('run', sentence, '--trust', '--until', 'review')

  expect(code).toBe(0)
  expect(change.type).toBe('fix')
  const [intake, plan, , review] = project.jobs()
  expect(intake.packet.sentence).toBe(sentence)
  expect(intake.prompt).toContain(intake.env.SLIPWAY_PACKET)
  expect(intake.prompt).not.toContain('@README.md')
  expect(intake.cwd).toBe(change.worktree)
  expect(intake.env.SLIPWAY_CHANGE_DIR).toBe(folderOf(change))
  expect(JSON.parse(readFileSync(intake.env.SLIPWAY_SCHEMA, 'utf8')).required).toEqual(['status', 'summary'])
  expect(JSON.stringify(project.jobs())).not.toContain(project.env.GH_TOKEN)
  expect(plan.prompt).toContain('Plan in our own way.')
  expect(plan.packet.memory.affected).toEqual(['docs/memory/greetings/tone.md'])
  expect(review.packet.projectRules.flatMap(({ lines }) => lines)).toEqual(['Uncommitted rule', 'Rule for agents'])
  expect(review.packet.hunks).toContainEqual({ path: 'src/greet.js', hunk: 0 })
  expect(review.packet.acceptance[0]).toEqual({ id: 'A-001', text: 'R1: The greeting is friendly' })
})

test('continue runs one stage at a time, and does nothing for a stage that is done', async ({ open, expect }) => {
  const project = await open()
  const { json: change } = await project.run('--until', 'intake')
  expect(change.progress).toMatchObject({ intake: 'done', apply: 'active' })

  let standsAt = change.stage
  for (const stage of ['apply', 'review', 'hydrate', 'ship', 'review-pr']) {
    expect(standsAt).toBe(stage)
    const { code, json } = await project.slipway('continue', change.id)
    expect([code, json.progress[stage]]).toEqual([0, 'done'])
    standsAt = json.stage
  }
  const status = fileOf(change, '.status.yaml')
  expect((await project.slipway('continue', change.id, '--until', 'review')).code).toBe(0)
  expect(fileOf(change, '.status.yaml')).toBe(status)
  expect(project.jobs()).toHaveLength(5)
})

const unsure = {
  intake: (a) => (a.packet.guidance.length > 0 ? a.intake(85) : a.intake(10, ['Which language?', 'How warm?'])),
}

test('a low score waits with its questions, whatever the Grade cell says, until an answer moves it on @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ script: unsure })
  const { code, json: change } = await project.run()
  expect(code).toBe(3)
  expect(change).toMatchObject({
    stage: 'intake',
    confidence: 2.5,
    need: { questions: ['Which language?', 'How warm?'] },
  })

  expect((await project.finish(change)).code).toBe(3)
  expect(project.jobNames()).toEqual(['intake'])

  const answered = await project.slipway('continue', change.id, '--answer', 'French, and very')
  expect(answered).toMatchObject({ code: 0, json: { confidence: 5, needs: null, progress: { apply: 'done' } } })
  expect(project.jobs('intake')[1].packet.guidance).toEqual([
    { asked: 'Which language?\nHow warm?', said: 'French, and very' },
  ])
})

test('--force passes the gate, at the start or later, and so does an edit by hand @slow', async ({ open, expect }) => {
  const project = await open({ script: unsure })
  expect(await project.run('--force', '--until', 'intake')).toMatchObject({
    code: 0,
    json: { confidence: 2.5, stage: 'apply' },
  })

  const { json: forced } = await project.run()
  expect((await project.slipway('continue', forced.id, '--force', '--until', 'intake')).json.stage).toBe('apply')

  const { json: edited } = await project.run()
  writeFileSync(join(folderOf(edited), 'intake.md'), fileOf(edited, 'intake.md').replaceAll(':10', ':90'))
  expect((await project.slipway('continue', edited.id, '--until', 'intake')).json).toMatchObject({
    confidence: 5,
    stage: 'apply',
  })
  expect(project.jobs()).toHaveLength(3)
})

test('copy and setup furnish the worktree once, and a copied file never ships @slow', async ({ open, expect }) => {
  const project = await open({
    files: { '.gitignore': '.env\nbuilt\n' },
    settings: { slipway: { copy: ['.env', 'absent'], setup: ['cat .env >> built'] } },
    script: { apply: (a) => (a.sh('git add --force .env'), a.honestly()) },
  })
  project.write({ '.env': 'KEY=top-secret\n' })
  const { json: change } = await project.runPlanned('--until', 'apply')
  expect((await project.finish(change)).code).toBe(0)
  expect(readFileSync(join(change.worktree, 'built'), 'utf8')).toBe('KEY=top-secret\n')
  expect(change.notices).toEqual([expect.stringContaining('absent')])
  expect(project.everythingPushed()).not.toContain('top-secret')
})

test('a worker that reports progress is continued, and one that is blocked waits for an answer @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    script: {
      apply: (a) => {
        if (a.turn === 1) return (a.tick('T001'), { status: 'progress', summary: 'One down' })
        return a.packet.guidance.length > 0 ? a.honestly() : { status: 'blocked', summary: 'Formal or casual?' }
      },
    },
  })
  const { code, json: change } = await project.runPlanned()
  expect(code).toBe(3)
  expect(change).toMatchObject({ needs: expect.stringContaining('Formal or casual?'), tasks: { done: 1, total: 2 } })
  expect(project.jobs('apply')[1].packet.openTasks.map(({ id }) => id)).toEqual(['T002'])
  expect(await project.slipway('continue', change.id, '--answer', 'Casual')).toMatchObject({
    code: 0,
    json: { stage: 'review' },
  })
})

test('a change that exists only in the checkout runs in a worktree, and its folder there is not touched @slow', async ({
  open,
  expect,
}) => {
  const project = await open()
  const folder = 'fab/changes/260101-ab12-drafted-elsewhere'
  const status = '# mine\nid: ab12\nprogress:\n  intake: done\n  apply: active\nours: kept\n'
  project.write({ [`${folder}/.status.yaml`]: status, [`${folder}/intake.md`]: '# Intake: Drafted elsewhere\n' })

  const { code, json: change } = await project.slipway('continue', 'AB12', '--until', 'review-pr', '--trust')

  expect(code).toBe(0)
  expect(project.github.pulls[0].fields.title).toBe('feat: Drafted elsewhere')
  expect(fileOf(change, '.status.yaml')).toMatch(/^# mine\n[^]*ours: kept/)
  expect(readFileSync(join(project.root, folder, '.status.yaml'), 'utf8')).toBe(status)
  expect(existsSync(join(project.root, folder, 'plan.md'))).toBe(false)
})

test('the demo fails a review, repairs it and opens a pull request, with no agent @slow', async ({ open, expect }) => {
  const project = await open()
  const { code, json, stderr } = await project.start(['demo', '--json'], { cwd: project.home }).ended
  expect(code, stderr).toBe(0)
  expect(stderr).toMatch(
    /Scripted demo[^]*Reproduced[^]*Review failed[^]*Repair 1 of 3[^]*Closed by its reproducer[^]*Review passed[^]*Draft pull request #1/,
  )
  expect(json.prs).toHaveLength(1)
  expect(project.github.requests).toEqual([])
})
