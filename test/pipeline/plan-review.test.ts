import { expect } from 'vitest'
import { openPlan, runIssue } from '../support/issues'
import { fileOf, folderOf, test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const editPlan = (change, from, to) =>
  writeFiles(folderOf(change), { 'plan.md': fileOf(change, 'plan.md').replace(from, to) })

test('a plan is repaired and reviewed again before it is approved, and an edit voids its pass', async ({ open }) => {
  const project = await open({
    settings: { slipway: { review_plan: true, approve_plan: true } },
    script: {
      'review-plan': (a) => (a.turn === 1 ? a.planReview(a.planFinding('Friendly is not defined.')) : a.planReview()),
      plan: (a) => (a.turn === 1 ? process.exit(1) : (a.edit(a.plan, 'be friendly', 'say hello'), a.done)),
    },
  })
  const cutOff = await project.runPlanned()
  expect(cutOff.code).toBe(1)
  const { code, json: change } = await project.finish(cutOff.json)
  expect([code, change.need.kind]).toEqual([3, 'approval'])
  expect(change.planReview).toEqual({ rounds: 2, verdict: 'pass', isOverruled: false })
  expect(cutOff.stderr).toContain('Plan repair 1 of 4')
  expect(project.jobs('plan').at(-1).packet.planFindings).toMatchObject([
    { kind: 'goal_fit', quote: 'The greeting MUST be friendly.', defect: 'Friendly is not defined.' },
  ])

  editPlan(change, 'say hello', 'shout hello')
  const { planReviews } = (await project.slipway('show', change.name)).json
  expect(planReviews).toMatchObject({ state: 'outdated', rounds: [{}, { resolved: [{}], judgesRepair: true }] })
  await project.finish(change)
  const built = await project.slipway('continue', change.name, '--approve')
  expect([built.code, built.json.planReview.rounds]).toEqual([0, 3])
  expect(project.jobNames().join(' ')).toBe('review-plan plan plan review-plan review-plan apply')
})

test('a reviewer who lies passes nothing, an idle repair costs no review, and a person may go on', async ({ open }) => {
  const project = await open({
    script: {
      'review-plan': (a) => a.planReview(a.planFinding('It is vague.', a.turn < 3 ? { quote: 'Made up' } : {})),
      plan: (a) => a.done,
    },
  })
  const { code, json: change } = await project.runPlanned('--review-plan')
  expect([code, change.need.planReview.ending]).toEqual([3, 'unproven'])
  expect(change.need.planReview.review.discarded).toMatchObject([{ defect: 'It is vague.' }])
  expect(project.jobs()[1].packet.corrections.join()).toContain('Its quote is not at those lines')

  const idle = await project.start(['continue', change.name, '--review-again']).ended
  expect(idle.code).toBe(3)
  expect(idle.stdout).toMatch(/the last repair resolved nothing[^]*> The greeting MUST be friendly[^]*--regardless/)
  const built = await project.slipway('continue', change.name, '--regardless')
  expect([built.code, built.json.planReview]).toEqual([0, { rounds: 2, verdict: 'repair', isOverruled: true }])
  expect(project.jobNames().join(' ')).toBe('review-plan review-plan review-plan plan apply')
  expect(fileOf(change, '.history.jsonl')).toContain('slipway-overrule')

  await project.slipway('undo', change.name, '--job', '3')
  expect((await project.slipway('show', change.name)).json.planReviews).toMatchObject({
    state: 'not-passed',
    rounds: [{ verdict: 'blocked' }],
  })
})

test('a tracked plan asks on its issue, blocks on a survivor, and its pass spares a fresh clone @slow', async ({
  open,
}) => {
  const project = await open({
    script: {
      'review-plan': (a) => {
        const asked = a.planFinding('No language is chosen.', { question: 'English, or French?' })
        const vague = a.planFinding('Warm is not defined.')
        return a.planReview(...([[asked, vague], [vague]][a.turn - 1] ?? []))
      },
      plan: (a) => (a.edit(`${a.folder}/plan-issue.md`, 'holds', `holds, ${a.packet.guidance.at(-1).said},`), a.done),
    },
  })
  const issue = openPlan(project, { mode: 'plan-only', openQuestions: '- Who translates?' })
  const phase = () => issue.labels.find((label) => label.startsWith('plan:'))
  const { code, json: change } = await runIssue(project, issue)
  expect([code, change.need.planReview.ending, phase()]).toEqual([3, 'decision', 'plan:planned'])
  expect(issue.body).toContain('- Who translates?\n\n- Plan review asks: English, or French?')
  expect((await project.finish(change, '--regardless')).code).toBe(2)

  const survived = await project.finish(change, '--answer', 'in English')
  expect([survived.code, survived.json.need.planReview.ending, phase()]).toEqual([3, 'survived', 'plan:blocked'])
  expect(issue.body).toContain('Blocked: Plan review stopped: a finding survived its fix.')
  expect(issue.body).not.toContain('Plan review asks')

  const passed = await project.finish(change, '--answer', 'as hello')
  expect([passed.code, passed.json.planReview.verdict, phase()]).toEqual([0, 'pass', 'plan:planned'])
  expect(issue.body).toContain('## Open questions\n\n- Who translates?\n\n## Review')

  const clone = `${project.base}/teammate`
  project.gitIn(project.base, 'clone', project.bare, clone)
  project.gitIn(clone, 'remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git')
  project.gitIn(clone, 'config', `url.${project.bare}.insteadOf`, 'https://github.com/acme/widgets.git')
  const again = await project.start(['run', '--issue', String(issue.number), '--trust', '--json'], { cwd: clone }).ended
  expect([again.code, again.json.planReview]).toEqual([0, { rounds: 0, verdict: 'pass', isOverruled: false }])
  expect(project.jobs('review-plan')).toHaveLength(3)

  issue.edit({ body: issue.body.replace('warmly', 'coldly').replaceAll('\n', '\r\n') })
  // The issue's author may not write to the repository, so the edit waits for a yes.
  expect((await project.finish(change)).json.needs).toContain('Read the edit before it is taken in')
  expect((await project.finish(change, '--approve')).json.planReview).toMatchObject({ rounds: 4, verdict: 'pass' })
})
