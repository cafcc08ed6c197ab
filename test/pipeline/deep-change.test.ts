import { readRuled, reviewIds } from '../../main/review/kept/store'
import { placesOf } from '../support/deep-review'
import { fileOf, test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const keptOf = (project, id) => readRuled(placesOf(project), id)

test('a path asks for a deep review, which is stopped, resumed, waits for a person, and follows its findings', async ({
  open,
  expect,
}) => {
  const project = await open({
    remote: 'none',
    files: { 'src/old.js': 'module.exports = 1\n' },
    settings: { slipway: { deep_paths: ['SRC/greet.*'], verify: ['true'] } },
    script: {
      review: (a) => {
        const about = (issue, ruleCode) => ({ ...a.finding(issue), ruleCode })
        const isWrong = a.read('src/greet.js').includes('BUG')
        const doubt = a.finding('Doubt', 'must-fix', 'src/doubt.js')
        if (a.packet.depth === 'deep')
          return a.review(doubt, about('Refute', '2'), ...(isWrong ? [about('Real doubt', '3')] : []))
        const wordy = { ...a.finding('Wordy'), parsimony: { category: 'verbosity' } }
        return { findings: [wordy], deletionCandidates: [{ path: 'src/old.js', reason: 'Unused' }] }
      },
      'review-verification': async (a) => {
        if (a.turn === 1) await a.waitFor('never')
        const { verdicts } = a.honestly()
        const verdictOn = ({ issue }) =>
          /doubt/i.test(issue) ? 'open-question' : issue === 'Refute' ? 'refuted' : 'verified'
        return {
          verdicts: verdicts.map((each, index) => ({ ...each, verdict: verdictOn(a.packet.candidates[index]) })),
        }
      },
    },
  })
  const { name: change, worktree } = project.writeChange({
    'src/greet.js': "module.exports = 'BUG'\n",
    'src/doubt.js': 'maybe\n',
  })
  const { ask } = await project.serve('--trust')
  await ask('change.continue', { change, until: 'review' })
  await expect.poll(() => project.jobs('review-verification').length, { timeout: 60_000 }).toBe(1)
  const { why, review: live } = await ask('change.depth', { change })
  expect(why).toBe('It touches src/greet.js, which is among slipway.deep_paths.')
  expect(live.stages.map(({ state }) => state).slice(4)).toEqual(['done', 'running', 'pending'])
  await ask('work.stop', { work: change })
  expect(keptOf(project, live.id)).toMatchObject({ state: 'cancelled', origin: { kind: 'change', change } })
  const paid = project.jobs().length

  const waiting = await project.slipway('continue', change)
  expect([waiting.code, waiting.json.need]).toMatchObject([3, { kind: 'unsettled', review: live.id }])
  expect(project.jobNames().slice(paid)).toEqual(['review-verification'])
  const idOf = (issue) => waiting.json.need.findings.find((each) => each.issue === issue).id
  const decide = (fields) =>
    ask('change.continue', { change, until: 'review', decision: { kind: 'settle', ...fields } })
  await expect(ask('review.delete', { review: live.id })).rejects.toThrow('waits for your decision')
  await expect(decide({ ruling: 'dismissed' })).rejects.toThrow('needs a reason')
  await expect(decide({ ruling: 'confirmed', review: 'another' })).rejects.toThrow('no longer wait')
  const half = await project.slipway('continue', change, '--dismiss', 'It is meant', '--only', idOf('Doubt'))
  expect([half.code, half.json.need.findings]).toMatchObject([3, [{ issue: 'Real doubt' }]])
  expect(project.jobs()).toHaveLength(paid + 1)

  // A new review might not raise it.
  writeFiles(worktree, { 'src/other.js': 'edited meanwhile\n' })
  const { code, json, stderr } = await project.slipway('continue', change, '--confirm')
  expect([code, json.progress.review]).toEqual([0, 'done'])
  expect(project.jobs('apply')[0].packet.rework.findings).toMatchObject([{ issue: 'Real doubt' }])
  const [first, second] = project.record(json).reviews
  expect(first).toMatchObject({ verdict: 'fail', discarded: [{ issue: 'Refute' }], deep: { review: live.id } })
  expect(second).toMatchObject({
    verdict: 'pass',
    verify: [{ command: 'true', passed: true }],
    findings: [{ severity: 'nice-to-have', id: first.findings[1].id, survived: 1 }],
  })
  expect(second.acceptance.length).toBeGreaterThan(0)
  expect(stderr).toContain(`"Doubt" in review ${live.id.slice(0, 8)}, so it does not count: It is meant`)
  expect(fileOf(json, 'plan.md')).toContain('src/old.js')
  expect(reviewIds(placesOf(project))).toHaveLength(2)

  const renamed = await ask('change.rename', { change, slug: 'warm-greeting' })
  expect(keptOf(project, live.id).origin).toEqual({ kind: 'change', change: renamed.card.name })

  const { review } = second.deep
  const dismissed = Object.keys(keptOf(project, review).rulings)
  await ask('review.rule', { review, act: { kind: 'reopen', findings: dismissed } })
  expect((await project.finish(renamed.card)).json.need).toMatchObject({ kind: 'unsettled', review })
})

test('taking back the request for a deep review does not get past a must-fix that waits @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    remote: 'none',
    files: { 'fab/project/code-review.md': '## Parsimony Pass\n\n- Enabled: false\n' },
    script: {
      review: (a) => (a.packet.depth ? a.review(a.finding('Doubt')) : a.review()),
      'review-verification': (a) => ({
        verdicts: a.honestly().verdicts.map((each) => ({ ...each, verdict: 'open-question' })),
      }),
    },
  })
  const { name, worktree } = project.writeChange({ 'src/greet.js': "module.exports = 'maybe'\n" })
  const { json: waiting } = await project.slipway('continue', name, '--deep', '--trust')
  expect(waiting.need).toMatchObject({ kind: 'unsettled', findings: [{ issue: 'Doubt' }] })
  const paid = project.jobs().length

  const takenBack = await project.slipway('continue', name, '--no-deep')
  expect([takenBack.code, takenBack.json.need]).toEqual([3, waiting.need])
  expect(takenBack.stderr).toContain('still waits for your decision')
  writeFiles(worktree, { 'src/other.js': 'edited meanwhile\n' })
  expect((await project.slipway('continue', name)).json.need).toEqual(waiting.need)
  expect(project.jobs()).toHaveLength(paid)

  const { code, json } = await project.slipway('continue', name, '--dismiss', 'It is meant')
  expect([code, json.progress.review]).toEqual([0, 'done'])
  expect(project.jobNames().slice(paid)).toEqual(['review'])
  expect(project.record(json).reviews.map(({ deep }) => deep)).toEqual([undefined])
})

test('once a deep review is asked for, a standard pass is not merged, and its findings stay off the pull request @slow', async ({
  open,
  expect,
}) => {
  const project = await open({
    files: { 'fab/project/code-review.md': '## Parsimony Pass\n\n- Enabled: false\n' },
    script: { review: (a) => (a.packet.depth ? a.review(a.finding('UNCONFIRMED', 'should-fix')) : a.review()) },
  })
  const { json: change } = await project.runWritten()
  const [{ fields: pull }] = project.github.pulls
  pull.draft = false
  project.configure({ slipway: { deep_review: true } })
  expect((await project.slipway('merge', change.name)).json.error).toContain('has had no deep review')

  const { code, stderr } = await project.finish(change, '--deep')
  expect([code, stderr]).toEqual([0, expect.stringContaining('You asked for it.')])
  expect(project.record(change).reviews).toMatchObject([{}, { verdict: 'pass', findings: [{ issue: 'UNCONFIRMED' }] }])
  expect(pull.body).toContain('The review was deep.')
  expect(pull.body).not.toMatch(/UNCONFIRMED|left open/i)

  // The reviewed snapshot is no commit of the pull request, and has the same lines.
  const { review } = project.record(change).reviews[1].deep
  await project.slipway('reviews', 'confirm', review, keptOf(project, review).findings[0].id)
  expect((await project.slipway('reviews', 'post', review, '--dry-run')).json).toMatchObject({
    comments: [{ line: 1 }],
    notes: [],
  })
  expect((await project.slipway('merge', change.name)).code).toBe(0)
})
