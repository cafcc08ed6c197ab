import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { call } from '../../contract/transport'
import { Engine } from '../../main/api/engine'
import { Repository } from '../../main/git/repository'
import { bodyTerms } from '../../main/plans/body/terms'
import { PlanReader } from '../../main/plans/reader'
import { recordText } from '../../main/plans/records/write'
import { createChangeRecord, openChangeRecord } from '../../main/store/change-record'
import { LOGIN } from '../support/github'
import { test } from '../support/pipeline'
import { planText } from '../support/plan-text.mjs'
import { writeFiles } from '../support/project'

const NAME = '260304-k3x9-greet'
const CUT = { status: 401, body: { message: 'Cut off' } }

/** A project with its engine in this process. */
async function start({ open, onTestFinished }, options = {}) {
  const project = await open(options)
  const repository = await Repository.open(project.root, project.env)
  const engine = new Engine(repository, false)
  onTestFinished(() => engine.close())
  const openPlan = (phase, fields = {}) =>
    project.github.repository.openIssue({ body: planText(), labels: ['plan', `plan:${phase}`], ...fields })
  return { ...project, repository, openPlan, ask: (name, input = {}) => call(engine, name, input) }
}

test('plans are listed in turn, with no request for each', async ({ open, onTestFinished, expect }) => {
  const files = { 'docs/PLAN-QUEUE.md': 'Stage | Plan | Depends on\n-|-|-\n1 | 4 | 1\n2 | 2 | 3\n' }
  const { github, openPlan, ask } = await start({ open, onTestFinished }, { files })
  openPlan('ongoing').close()
  openPlan('planned', { assignees: ['other'] })
  openPlan('blocked', { body: planText({ openQuestions: 'Blocked: No key' }) })
  openPlan('planned')
  github.repository.openIssue({})

  expect(await ask('plans.list')).toMatchObject({
    plans: [
      { number: 4, turn: 1 },
      { number: 2, turn: null, waitsFor: [3], isForeign: true },
      { number: 3, status: 'blocked', blocked: 'No key' },
    ],
    notices: [],
    unavailable: null,
  })
  github.requests.length = 0
  expect((await ask('plans.list', { all: true })).plans.at(-1)).toMatchObject({ number: 1, status: 'finished' })
  expect(github.requests.map(({ route }) => route)).toEqual(Array(2).fill('GET /repos/{owner}/{repo}/issues'))

  expect(github.requests.every(({ etag }) => etag)).toBe(true)

  openPlan('blocked', { body: planText({ dialect: 'v9' }) })
  expect((await ask('plans.list')).plans.at(-1)).toMatchObject({ number: 6, blocked: null })
  expect(await ask('plan.show', { issue: 6 })).toMatchObject({ body: null, faults: [{ line: 1 }] })
  openPlan('planned', { body: planText({ dialect: 'v9' }) })
  const withUnusable = await ask('plans.list')
  expect(withUnusable.plans.at(-1)).toMatchObject({ number: 7, turn: null })
  expect(withUnusable.notices).toEqual([expect.stringContaining('#7 has a plan that cannot be used')])
  github.fail(/issues/, { status: 401, body: { message: 'Bad credentials' } })
  expect(await ask('plans.list')).toMatchObject({ plans: [], unavailable: expect.stringMatching(/token is wrong/) })
  const local = await start({ open, onTestFinished }, { remote: 'none' })
  expect((await local.ask('plans.list')).unavailable).toMatch(/no remote/)
})

test('a repository with no plan costs one request, and none with no token', async ({
  open,
  onTestFinished,
  expect,
}) => {
  const { github, openPlan, ask, root, env } = await start({ open, onTestFinished })
  const tokenless = new PlanReader(await Repository.open(root, { ...env, GH_TOKEN: undefined }))
  expect((await tokenless.plans(true)).unavailable).toMatch(/need a GitHub token/)
  expect(github.requests).toEqual([])
  expect(await ask('plans.list', { all: true })).toEqual({ plans: [], notices: [], unavailable: null })
  expect(github.requests).toHaveLength(1)
  openPlan('ongoing').close()
  expect((await ask('plans.list', { all: true })).plans).toMatchObject([{ number: 1 }])
})

test('a search reads a bounded number of issues, and a number finds any', async ({ open, onTestFinished, expect }) => {
  const { github, ask } = await start({ open, onTestFinished })
  github.repository.openIssue({ title: 'The oldest' })
  for (let index = 0; index < 1110; index++) github.repository.openIssue({ title: 'Noise' })
  github.repository.openIssue({ title: 'Curt greeting', labels: ['bug'] })

  expect(await ask('issues.list')).toMatchObject({ issues: { length: 50 }, hasMore: true })
  expect((await ask('issues.list', { search: 'BUG curt' })).issues).toMatchObject([{ number: 1112, status: null }])
  github.requests.length = 0
  expect((await ask('issues.list', { search: '#1' })).issues[0].title).toBe('The oldest')
  expect(github.requests).toHaveLength(12)
})

test('the CLI shows plans as text, and writes nothing', async ({ open, onTestFinished, expect }) => {
  const { root, github, openPlan, ask, start: run } = await start({ open, onTestFinished })
  const issue = openPlan('planned', { title: 'Greet\u001b]0;x\u0007\nwell', assignees: [LOGIN] })
  const round = { kind: 'plan', id: 'a1', verdict: 'pass', at: null, findings: [], saw: bodyTerms(issue.body) }
  const pass = recordText({ ...round, base: null, change: null }, 1, '2026-03-04')
  issue.comment(pass)
  issue.comment(pass, 'stranger')
  expect(await ask('plan.show', { issue: 1 })).toMatchObject({ isPlanPassCurrent: true, faults: [] })
  issue.edit({ body: planText({ goal: 'Another \u001b[2J goal.' }) })

  const [shown, listed] = await Promise.all([['show', '#1'], ['list']].map((args) => run(['plan', ...args]).ended))
  expect(shown.stdout).toMatch(/Plan review: pass \(round 1, 2026-03-04, by token-holder\)\n {2}The plan has changed/)
  expect(shown.stdout).toMatch(/Ignored\n {2}Plan-review: pass \(stranger\): stranger wrote it/)
  expect(listed.stdout).toMatch(/#1 +planned +token-holder .*well +Next to start/)
  expect(shown.stdout + listed.stdout).not.toMatch(/[^\P{Cc}\n]/u)
  expect(github.requests.filter(({ route }) => !route.startsWith('GET'))).toEqual([])
  expect(existsSync(join(root, '.git/slipway'))).toBe(false)
})

test.for([/POST .*assignees/, /POST .*comments/, /PATCH/, /DELETE/])(
  'retiring is finished by a second run, when cut off at %s',
  async (write, { open, onTestFinished, expect }) => {
    const { github, openPlan, ask } = await start({ open, onTestFinished })
    const issue = openPlan('ongoing', { labels: ['plan', 'plan:ongoing', 'plan:blocked', 'bug'] })
    github.fail(write, CUT, { times: 1, afterTheWrite: true })
    await expect(ask('plan.retire', { issue: 1, reason: 'Ask @someone' })).rejects.toThrow(/Cut off/)
    const row = await ask('plan.retire', { issue: 1, reason: 'Ask @someone first' })
    expect(row).toMatchObject({ status: 'retired', labels: ['plan', 'bug'], assignees: [LOGIN] })
    expect(issue.comments).toMatchObject([{ body: expect.stringMatching(/^Plan retired: Ask @\u2060someone/) }])
  },
)

test('only an open plan of your own, and at rest, is retired; its work is kept', async ({
  open,
  onTestFinished,
  expect,
}) => {
  const { github, openPlan, ask, git, repository, slipway } = await start({ open, onTestFinished })
  const retire = ({ number }) => ask('plan.retire', { issue: number, reason: 'Not needed' })
  await expect(retire(openPlan('planned', { assignees: ['other'] }))).rejects.toThrow(/assigned to other/)
  await expect(retire(github.repository.openIssue({}))).rejects.toThrow(/is no plan/)
  const finished = openPlan('ongoing')
  finished.close()
  await expect(retire(finished)).rejects.toThrow(/closed already, as completed/)
  expect(github.requests.filter(({ route }) => !route.startsWith('GET'))).toEqual([])

  const issue = openPlan('ongoing', { assignees: [LOGIN] })
  const [worktree, base] = [repository.places.worktree(NAME), git('rev-parse', 'HEAD')]
  git('worktree', 'add', '-b', NAME, worktree)
  git('push', 'origin', NAME)
  const pull = github.repository.openPull({ head: NAME, base: 'main' }).body
  const progress = '{ intake: done, apply: done, review: done, hydrate: done, ship: done, review-pr: done }'
  writeFiles(worktree, {
    [`fab/changes/${NAME}/.status.yaml`]: `progress: ${progress}\nprs: [${pull.html_url}]\n`,
    'src/new.js': 'kept\n',
  })
  const tracked = {
    ...{ number: issue.number, url: '', mode: 'plan-and-implement', phase: 'ongoing', blocked: null },
    ...{ linkedBranch: NAME, repository: 'acme/widgets', home: 'body' },
  }
  const place = { worktree, branch: NAME, defaultBranch: 'main', base, tip: base, remote: 'origin' }
  createChangeRecord(repository.places, { name: NAME, ...place, tracked })

  let meanwhile
  github.before(/POST .*comments/, () => (meanwhile = retire(issue).catch(({ message }) => message)))
  const { notes, change } = await retire(issue)
  expect(await meanwhile).toMatch(/is running, so #4 is left as it is/)
  expect(change).toBe(NAME)
  expect(notes.join('\n')).toMatch(/put away as abandoned[^]*pull request .* is still open/)
  expect(git('show', `refs/slipway/archive/${NAME}:src/new.js`)).toBe('kept')
  expect(openChangeRecord(repository.places, NAME).data.tracked.phase).toBeNull()

  const again = await slipway('plan', 'retire', 'k3x9', '--reason', 'Not needed')
  expect(again).toMatchObject({ code: 0, json: { number: 4, status: 'retired' } })
  expect([issue.comments.length, pull.state]).toEqual([1, 'open'])
})
