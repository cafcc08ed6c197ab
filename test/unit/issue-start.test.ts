import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { LIMITS } from '../../contract/limits'
import { Engine } from '../../main/api/engine'
import { intakeTitle } from '../../main/changes/intake'
import { idOf } from '../../main/changes/names'
import { Repository } from '../../main/git/repository'
import { freshBody } from '../../main/plans/body/edit'
import { parseBody } from '../../main/plans/body/parse'
import { defused } from '../../main/plans/outgoing/defuse'
import { issueText, visibleText } from '../../main/plans/start/issue-text'
import { nameForIssue } from '../../main/plans/start/name'
import { startingPoint } from '../../main/plans/start/starting-point'
import { intakeFromGoal } from '../../main/plans/start/take-up'
import { settledPlan, writtenProblems } from '../../main/plans/start/written-plan'
import { SCRATCH } from '../support/folder'
import { openPlan, openReport, planText } from '../support/issues'
import { makeProject } from '../support/project'
import { makeFork } from '../support/remotes'

async function openEngine(options = {}, env = {}) {
  const project = await makeProject({ parent: SCRATCH, ...options })
  const engine = new Engine(await Repository.open(project.root, { ...project.env, ...env }), false)
  onTestFinished(async () => {
    await engine.settle()
    await engine.close()
    await project.dispose()
  })
  const ask = (name, input) => engine.send(name, input)
  await ask('repository.trust', { digest: (await ask('repository.get', {})).value.trust.digest })
  async function expectRefusal(input, kind, words, name = 'issue.start') {
    expect((await ask(name, input)).failure).toMatchObject({ kind, message: expect.stringContaining(words) })
    expect([project.jobs(), (await ask('changes.list', {})).value]).toEqual([[], []])
  }
  return { project, held: project.github.repository, ask, expectRefusal }
}

test('an issue that cannot be worked on is refused, with nothing made and nothing written', async () => {
  const { project, held, expectRefusal } = await openEngine()
  const closed = openReport(project)
  closed.close('not_planned')
  const numberOf = (plan, fields) => openPlan(project, plan, fields).number
  project.remoteGit('branch', 'topic')
  held.openPull({ title: 'A pull', head: 'topic', base: 'main' })

  for (const [issue, kind, words] of [
    [closed.number, 'usage', '#1 is closed as not planned'],
    [99, 'usage', 'has no issue #99'],
    [project.github.pulls[0].fields.number, 'usage', 'is a pull request'],
    ['twelve', 'usage', '"twelve" names no issue'],
    ['https://github.com/acme/gadgets/issues/1', 'usage', 'That issue is in acme/gadgets'],
    ['https://git.example.invalid/acme/widgets/issues/1', 'usage', 'not on github.com'],
    [numberOf({}, { assignees: ['other'] }), 'failed', 'assigned to other, not to token-holder'],
    [numberOf({}, { assignees: ['other', 'token-holder'] }), 'failed', 'a plan has one owner'],
    [numberOf({}, { labels: ['plan:planned', 'plan:ongoing'] }), 'failed', 'several phase labels'],
    [numberOf({ dialect: 'v9' }), 'failed', 'v9'],
    [numberOf({ steps: [{ id: 'twice' }, { id: 'twice' }] }), 'failed', 'cannot be used as it is'],
  ]) {
    await expectRefusal({ issue }, kind, words)
  }
  await expectRefusal({ issue: 1, wait: { kind: 'on', change: 'any' } }, 'usage', 'cannot be stacked')
  expect(project.github.requests.filter(({ route }) => !route.startsWith('GET'))).toEqual([])
})

test('a token that cannot do the work is refused before anything is made', async () => {
  const { project, held, expectRefusal } = await openEngine()
  const input = { issue: openPlan(project, {}, { assignees: ['token-holder'] }).number }
  const publishing = { sentence: 'Greet warmly', publish: 'plan-only' }

  held.issuesPermission = 'read'
  await expectRefusal(input, 'failed', 'Issues permission (read and write)')
  await expectRefusal(publishing, 'failed', 'Issues permission (read and write)', 'change.start')
  held.issuesPermission = 'none'
  await expectRefusal(publishing, 'failed', 'Issues permission', 'change.start')
  Object.assign(held, { issuesPermission: 'write', isAppToken: true })
  await expectRefusal(input, 'failed', 'an app cannot be assigned')
  Object.assign(held, { isAppToken: false, canPush: false })
  await expectRefusal(input, 'failed', 'has no write access to acme/widgets')

  project.git('config', `url.${makeFork(project, 'me')}.insteadOf`, 'https://github.com/me/widgets.git')
  project.git('remote', 'add', 'fork', 'https://github.com/me/widgets.git')
  await expectRefusal(input, 'failed', 'You work from the fork me/widgets')
  held.canPush = true
  project.github.fail(/GET .*issue_number/, { status: 403, body: { message: 'API rate limit exceeded' } })
  await expectRefusal(input, 'failed', 'hit a rate limit')
})

test('with no GitHub, or no token, it says which', async () => {
  await (await openEngine({ remote: 'other' })).expectRefusal({ issue: 1 }, 'usage', 'is not on GitHub')
  await (await openEngine({}, { GH_TOKEN: '' })).expectRefusal({ issue: 1 }, 'failed', 'need a GitHub token')
})

test('two starts at one moment make one change, and a plan on the issue costs no job', async () => {
  const { project, ask } = await openEngine()
  const body = `\uFEFF${planText({ mode: 'plan-only' }).replaceAll('\n', '\r\n')}`
  openPlan(project, {}, { body, title: '--force ../x [k3x9] @all fixes #7 [skip ci]' })
  const start = (named) => ask('issue.start', { issue: named, until: 'intake' })

  const started = (await Promise.all([start('#1'), start('https://github.com/acme/widgets/issues/1#top')])).map(
    ({ value }) => value,
  )
  expect(started.map(({ resumed }) => resumed).sort()).toEqual(['#1', undefined])
  const { value: card } = await ask('change.wait', { change: started[0].card.name })
  expect((await ask('changes.list', {})).value).toHaveLength(1)
  expect(card).toMatchObject({ error: null, progress: { intake: 'done' }, tasks: { total: 2 }, branch: null })
  expect(card.name).toMatch(/^\d{6}-[a-z0-9]{4}-issue-1$/)
  expect(card.title).not.toMatch(/@all|#7|\[skip/)
  expect(project.record(card)).toMatchObject({
    ...{ sentence: 'Resolve issue #1 of acme/widgets', origin: null, forced: false, jobs: [] },
    tracked: { mode: 'plan-only', home: 'body' },
  })
})

test('two phase labels on an issue of ours, which a cut leaves, do not stop the next start', async () => {
  const { project, ask } = await openEngine()
  const issue = openPlan(
    project,
    {},
    { labels: ['plan', 'plan:drafting', 'plan:planned'], assignees: ['token-holder'] },
  )
  const { value } = await ask('issue.start', { issue: 1, until: 'intake' })
  await ask('change.wait', { change: value.card.name })
  expect(issue.labels).toEqual(['plan', 'plan:planned'])
})

const ISSUE = { number: 12, url: 'https://github.com/acme/widgets/issues/12', state: 'open', labels: [], assignees: [] }
const pointFor = (body, comments = [], mode) => startingPoint({ ...ISSUE, body }, comments, 'acme/widgets', mode)

test('a Mode line that was edited since a plan-only review starts nothing on another machine', () => {
  const record = { body: 'Plan-review: pass\n<!-- slipway-record plan id=a1&saw=b2&mode=plan-only -->' }
  expect(() => pointFor(planText(), [record])).toThrow('--implement or --plan-only')
  expect(pointFor(planText(), [record], 'plan-and-implement').mode).toBe('plan-and-implement')
  expect(pointFor(planText({ mode: 'plan-only' }), [record]).mode).toBe('plan-only')
})

test("the plan's home and its mode follow from the issue, and a person's word comes first", () => {
  const planOnly = planText({ mode: 'plan-only' })
  expect(pointFor('It is curt.\n\nMode: plan-only')).toMatchObject({ home: 'comment', mode: 'plan-and-implement' })
  expect(pointFor(' \r\n')).toMatchObject({ home: 'body', agreed: null })
  expect(pointFor(planOnly)).toMatchObject({ home: 'body', mode: 'plan-only', agreed: planOnly })
  expect(pointFor(planOnly, [], 'plan-and-implement').mode).toBe('plan-and-implement')
  expect(pointFor(freshBody('Greet warmly.', 'plan-only'))).toMatchObject({ home: 'body', mode: 'plan-only' })
  const comments = [
    { body: planOnly, updatedAt: '2026-02-02T00:00:00Z' },
    { body: planText(), updatedAt: '2026-02-01T00:00:00Z' },
  ]
  expect(pointFor('It is curt.', comments)).toMatchObject({ home: 'comment', agreed: planOnly })
})

test("a change's name rests on nothing that can be edited, and takes no id that is in use", () => {
  const name = nameForIssue({ number: 12, createdAt: '2026-03-04T23:59:59Z' }, [])
  expect(name).toMatch(/^260304-[a-z0-9]{4}-issue-12$/)
  expect(nameForIssue({ number: 12, createdAt: '2026-03-04T23:59:59.000Z' }, ['260101-zzzz-a-b'])).toBe(name)
  expect(idOf(nameForIssue({ number: 12, createdAt: '2026-03-04T23:59:59Z' }, [name]))).not.toBe(idOf(name))
})

test('what a reader of the issue cannot see, no agent sees', () => {
  expect(visibleText('a<!-- x\r\ny -->b\u{E0041}\u202E c <!-- open\nto the end')).toBe('ab c')
  expect(visibleText('<!\u200B-- split -->shown')).toBe('shown')
  const code = 'It drops `<!-- a -->` in:\n```html\n<!-- b -->\n```'
  expect(visibleText(`${code}\n<!-- c -->`)).toBe(code)
})

const wordsWith = (body, bodies = []) => ({
  issue: { number: 1, title: body, author: 'reporter' },
  body,
  comments: bodies.map((body) => ({ author: 'maintainer', body })),
  leftOut: 0,
})

test("no text can leave its quotation, or the intake's sections", () => {
  const piece = fc.constantFrom('\n', '\r', '\u2028', '## Assumptions', '# Intake: x', '```', '<!--', '-->', 'a', '@b')
  const text = fc.array(piece).map((pieces) => pieces.join(''))
  const unquoted = (body) => issueText(wordsWith(body, [body])).match(/^[^>\n].*/gm)
  const holds = (body) => {
    expect(unquoted(body)).toEqual(unquoted('a'))
    const intake = intakeFromGoal('a-change', ISSUE.url, `Title ${body}`, `Goal ${body}`)
    expect(intake.match(/^#.*/gm).slice(1)).toEqual(['## Origin', '## Why', '## What Changes'])
    expect(intakeTitle(intake)).toMatch(/^Title/)
    expect(intake).not.toMatch(/@b|<!--/)
  }
  fc.assert(fc.property(text, holds), { seed: 1 })
})

test('a long issue keeps its start and its latest comments, and says what is left out', () => {
  const bodies = Array.from({ length: 30 }, (_, index) => `Comment ${index}. ${'x'.repeat(10_000)}`)
  const text = issueText({ ...wordsWith('Title', bodies), body: `First. ${'y'.repeat(65_000)}` })
  expect(text.length).toBeLessThan(LIMITS.issueTextChars + 1000)
  expect(text.match(/Comment \d+/g)).toEqual(['Comment 26', 'Comment 27', 'Comment 28', 'Comment 29'])
  expect(text).toMatch(/> First\.[^]*The rest of the body is left out[^]*Left out for length: 26 comments/)
})

const FIRST = { text: null, tasks: [] }
const DONE = { id: 'first', task: 'Write it', doneWhen: 'It is written', status: 'done' }
const statusesOf = (text) => parseBody(text).steps.map(({ status }) => status)

test('a plan job is corrected for a fault, and only a fault of form passes its last round', () => {
  const problems = (plan, isLast = false) => writtenProblems(planText(plan), FIRST, isLast)
  expect(problems({})).toEqual([])
  expect(problems({ research: 'It is \u2014 curt.', mode: 'whatever' })).toEqual([])
  expect(writtenProblems(null, FIRST, true)).toEqual(['plan-issue.md was not written.'])
  expect(problems({ research: 'See step:nowhere.' })).toEqual([expect.stringMatching(/^plan-issue\.md:11: /)])
  expect(problems({ research: 'See step:nowhere.' }, true)).toEqual([])
  expect(problems({ research: '_Not researched yet._' })).toEqual([expect.stringContaining('says nothing')])
  for (const plan of [
    { acceptance: [] },
    { dialect: 'v5' },
    { review: 'Code-review: pass' },
    { acceptance: ['cat /home/someone/project/notes'] },
  ]) {
    expect(problems(plan, true)).toHaveLength(1)
  }
})

test('code sets the mode and the statuses, and a revision keeps its dialect and its final steps', () => {
  const claimed = planText({ steps: [DONE], openQuestions: 'Blocked: so I say' }).replace(
    '_Not implemented yet._',
    'Passed',
  )
  expect(parseBody(settledPlan(claimed, FIRST, 'plan-only', null))).toMatchObject({
    ...{ mode: 'plan-only', blocked: null, verification: '_Not implemented yet._' },
    steps: [{ status: 'planned' }],
  })

  const earlier = { text: planText({ dialect: 'v4', steps: [DONE] }), tasks: [] }
  const revised = (steps, dialect = 'v4') => planText({ dialect, steps })
  const reopened = revised([
    { id: 'added', status: 'done' },
    { ...DONE, status: 'planned' },
  ])
  expect(writtenProblems(reopened, earlier, false)).toEqual([])
  expect(statusesOf(settledPlan(reopened, earlier, 'plan-only', null))).toEqual(['planned', 'done'])
  expect(writtenProblems(revised([{}]), earlier, true)).toEqual([expect.stringContaining('step:first is done')])
  expect(writtenProblems(revised([{ ...DONE, task: 'Do more' }]), earlier, true)).toHaveLength(1)
  expect(writtenProblems(revised([DONE], 'v3'), earlier, true)).toEqual([expect.stringContaining('must stay so')])
})

test('a restated plan keeps the work that is done', () => {
  const earlier = { text: null, tasks: [{ done: true }, { done: false }] }
  expect(statusesOf(settledPlan(planText(), earlier, 'plan-only', null))).toEqual(['done', 'planned'])
  expect(writtenProblems(planText({ steps: [{}] }), earlier, true)).toEqual([
    expect.stringContaining('exactly one step'),
  ])
})

test("a model's plan mentions nobody and holds no key, and a person's lines stay", () => {
  const theirs = 'Ask @owner first.'
  const written = [
    theirs,
    `Ask @team/all, fixes #3, key ghp_${'A1'.repeat(18)}.`,
    'Keep `@types/node` and a@b.example.',
  ]
  const safe = defused(planText({ research: written.join('\n') }), planText({ research: theirs }))
  expect(parseBody(safe).research.split('\n')).toEqual([
    theirs,
    'Ask `@team/all`, fixes `#3`, key [hidden].',
    written[2],
  ])
  expect(defused(safe, planText({ research: theirs }))).toBe(safe)
})
