import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { call } from '../../contract/transport'
import { Engine } from '../../main/api/engine'
import { Repository } from '../../main/git/repository'
import { reachGitHub } from '../../main/github/client'
import { ensurePull } from '../../main/github/pulls'
import { readStanding } from '../../main/github/standing'
import { mergeReviewed } from '../../main/pulls/merge-reviewed'
import { PullWatch } from '../../main/pulls/watch'
import { createChangeRecord } from '../../main/store/change-record'
import { test } from '../support/pipeline'
import { pushAsOther } from '../support/pull-events'

const MERGE = /^PUT .*merge$/
const run = (name, conclusion) => ({ name, status: conclusion ? 'completed' : 'in_progress', conclusion })
const reviewer = (login) => ({ user: { login, type: 'User' } })

/** A pull request with a record, and no run behind it. */
async function withPull(open) {
  const project = await open()
  project.remoteGit('branch', 'topic', 'main')
  const tip = project.remoteGit('rev-parse', 'topic')
  const repository = await Repository.open(project.root, project.env)
  const { client } = await reachGitHub(repository.git, 'origin')
  await ensurePull(client, { head: 'topic', base: 'main', title: 'Topic', body: '' })
  const place = { name: 'topic', worktree: project.root, branch: 'topic', defaultBranch: 'main', remote: 'origin' }
  const record = createChangeRecord(repository.places, { ...place, base: tip, tip, pullNumber: 1 })
  return { project, repository, client, record, tip, server: project.github.repository, pull: project.github.pulls[0] }
}

test('a pull request is marked ready, and merged only at the reviewed commit and with a yes to its faults', async ({
  open,
  expect,
}) => {
  const project = await open({ settings: { slipway: { watch: false } } })
  const { github } = project
  const { code, json: change } = await project.runWritten()
  const { name } = change
  const [main, reviewed] = ['main', name].map((branch) => project.remoteGit('rev-parse', branch))
  const moveBranch = (commit) => project.remoteGit('update-ref', `refs/heads/${name}`, commit)
  expect([code, change]).toMatchObject([0, { needs: null, pull: { draft: true, head: reviewed, isOwnHead: true } }])
  expect((await project.slipway('queue')).json).toMatchObject([{ kind: 'pull', change: { name } }])
  expect((await project.slipway('queue', '--set-aside', change.id)).json).toEqual([])

  const { ask } = await project.serve()
  const merge = (more) => ask('pull.merge', { change: name, ...more })
  await expect(merge()).rejects.toThrow(`Mark it ready first: slipway pr ${name} --ready`)
  const said = async (...args) => (await project.start(args).ended).stdout
  expect(await said('list')).toContain('(#1 is a draft to mark ready)')
  expect(await said('pr', change.id)).toContain(`slipway pr ${name} --ready`)
  const forbidden = { errors: [{ type: 'FORBIDDEN', message: 'Resource not accessible by integration' }] }
  github.fail(/graphql/, { status: 200, body: forbidden }, { times: 1 })
  await expect(ask('pull.ready', { change: name })).rejects.toThrow('Give the token write access')
  expect(await project.slipway('pr', change.id, '--ready')).toMatchObject({
    code: 0,
    json: { pull: { draft: false } },
    stderr: 'It is marked ready for review.\n',
  })
  expect(await said('show', change.id)).toContain(`To merge it: slipway merge ${name}`)
  // It has changed, so it is back in the queue. Marking it again asks nothing of GitHub.
  expect(await ask('pull.ready', { change: name })).toMatchObject({ setAside: false })
  expect(github.requests.filter(({ route }) => route.includes('graphql'))).toHaveLength(2)

  await expect(merge({ method: 'rebase' })).rejects.toThrow('It allows: merge, squash')
  await expect(merge({ head: main })).rejects.toThrow('since you looked')
  const foreign = pushAsOther(project, name, { 'README.md': 'Unreviewed\n' })
  pushAsOther(project, name, { 'README.md': '# Widgets\n' })
  await expect(merge()).rejects.toThrow(new RegExp(`pushed ${foreign.slice(0, 7)}.* in README.md`))
  moveBranch(reviewed)
  github.before(MERGE, () => moveBranch(foreign))
  await expect(merge()).rejects.toThrow('Someone pushed to its branch after')
  moveBranch(reviewed)
  github.fail(MERGE, { status: 405, body: { message: 'At least 1 approving review is required.' } }, { times: 1 })
  await expect(merge()).rejects.toThrow(/rules of main.*\nGitHub said: At least 1/)
  pushAsOther(project, 'main', { 'src/greet.js': 'Something else\n' })
  await expect(merge()).rejects.toThrow(/conflicts with main.*\n.*--repair$/)
  // With the change's base taken off main, a merge would bring that back.
  const elsewhere = project.remoteGit('commit-tree', '-m', 'Rewritten', `${main}^{tree}`)
  project.remoteGit('update-ref', 'refs/heads/main', elsewhere)
  github.pulls[0].mergeability = { mergeable: true, mergeable_state: 'clean' }
  await expect(merge()).rejects.toThrow('commits that its review never saw')
  github.pulls[0].mergeability = undefined
  project.remoteGit('update-ref', 'refs/heads/main', main)

  const head = pushAsOther(project, name, { 'docs/memory/note.md': 'Only a record\n' })
  github.repository.checkRuns[head] = [run('tests', 'failure')]
  const refused = await project.slipway('merge', change.id)
  expect(refused).toMatchObject({ code: 3, json: { needs: expect.stringContaining('"tests" failed') } })
  github.repository.checkRuns[head].push(run('lint', null))
  await expect(merge({ accepted: refused.json.need.items.map(({ key }) => key) })).rejects.toThrow('"lint"')
  expect(project.remoteGit('rev-parse', 'main')).toBe(main)

  github.fail(MERGE, { status: 502, body: { message: 'Bad Gateway' } }, { times: 1, afterTheWrite: true })
  const merged = await project.slipway('merge', change.id, '--anyway', '--method', 'squash')
  expect(merged).toMatchObject({ code: 0, json: { pull: { state: 'merged' } } })
  expect(await merge()).toMatchObject({ finished: true })
  expect(project.remoteGit('log', '--format=%T %P', `${main}..main`)).toBe(
    `${project.remoteGit('rev-parse', `${head}^{tree}`)} ${main}`,
  )
})

test('a standing has every page, both kinds of check, and the latest word of each reviewer @slow', async ({
  open,
  expect,
}) => {
  const { project, client, tip, server, pull } = await withPull(open)
  server.checkRuns[tip] = [
    ...Array.from({ length: 100 }, (_, n) => run(`shard ${n}`, 'success')),
    run('e2e', 'timed_out'),
  ]
  server.statuses[tip] = ['pending', 'failure'].map((state) => ({ context: 'deploy', state }))
  const review = (login, state, body = '') => server.comment(pull, 'reviews', { ...reviewer(login), state, body })
  for (let n = 0; n < 100; n++) review('token-holder', 'COMMENTED')
  review('first', 'CHANGES_REQUESTED')
  review('first', 'APPROVED')
  review('second', 'CHANGES_REQUESTED', 'Not yet')
  review('second', 'COMMENTED', 'By the way')
  review('third', 'PENDING', 'Unsent')
  pull.mergeability = { mergeable: null, mergeable_state: 'unknown' }

  const standing = await readStanding(client, 1, tip)
  expect(standing.mergeability).toBe('unknown')
  expect(standing.checks).toHaveLength(102)
  expect(standing.checks.slice(0, 2)).toMatchObject([
    { name: 'e2e', state: 'failed', detail: 'timed out' },
    { name: 'deploy', state: 'pending' },
  ])
  expect(standing.reviews).toMatchObject([
    { reviewer: 'first', state: 'approved' },
    { reviewer: 'second', state: 'changes-requested', body: 'Not yet' },
  ])

  pull.mergeability = undefined
  project.github.fail(/check-runs/, { status: 403, body: { message: 'Resource not accessible by integration' } })
  expect(await readStanding(client, 1, tip)).toMatchObject({ hasHiddenChecks: true, checks: [{ name: 'deploy' }] })
})

test('no yes merges a stacked change, one with work in hand, or code that no review passed @slow', async ({
  open,
  expect,
  onTestFinished,
}) => {
  const { project, repository, client, record, tip, pull } = await withPull(open)
  pull.fields.draft = false
  const merge = () =>
    mergeReviewed({ repository, record, github: client, number: 1, hasShipped: true }, { accepted: [] })
  await expect(merge()).rejects.toThrow('No review has passed')
  const engine = new Engine(repository, false)
  onTestFinished(() => engine.close())
  record.set({ shipped: 'local' })
  const mergeLocally = () => call(engine, 'change.merge', { change: 'topic' })
  await expect(mergeLocally()).rejects.toThrow('has not finished shipping')
  project.write({ 'fab/changes/topic/.status.yaml': 'progress:\n  ship: done\n' })
  await expect(mergeLocally()).rejects.toThrow('No review has passed')
  record.set({ feedback: 'repairing' })
  await expect(merge()).rejects.toThrow('still in hand')
  record.set({ stackedOn: { change: 'below', commit: tip } })
  await expect(merge()).rejects.toThrow('Merge that one first')
  expect(project.github.requests.filter(({ route }) => MERGE.test(route))).toEqual([])
})

test('the timer needs no git, asks conditionally, keeps the last good reading, and sees a merge @slow', async ({
  open,
  expect,
  onTestFinished,
}) => {
  const { project, repository, tip, server, pull } = await withPull(open)
  const { github } = project
  const record = () => project.record({ name: 'topic' })
  const news = []
  const watch = new PullWatch(repository, { isRunning: () => false, onNews: (name) => news.push(name) }, 50)
  onTestFinished(() => watch.close())
  watch.start()
  await expect.poll(() => record().pull?.draft).toBe(true)
  rmSync(join(project.bin, 'git'))

  const repeats = () => github.requests.filter(({ route, etag }) => etag && route.endsWith('reviews')).length
  await expect.poll(repeats).toBeGreaterThan(1)
  expect(news).toEqual(['topic'])
  const { readAt } = record().pull

  github.fail(/./, { status: 401, body: { message: 'Bad credentials' } })
  await expect.poll(() => record().pullFailure).toContain('The token is wrong')
  expect(record().pull.readAt > readAt).toBe(true)

  github.recover()
  server.checkRuns[tip] = [run('tests', 'failure')]
  pull.mergeability = { mergeable: null, mergeable_state: 'unknown' }
  await expect.poll(record).toMatchObject({ pullFailure: null, pull: { checks: [{ state: 'failed' }] } })
  expect(record().pull.mergeability).toBe('clean')
  Object.assign(pull.fields, { state: 'closed', merged_at: '2026-01-01T00:00:00Z' })
  await expect.poll(record).toMatchObject({ merged: true, pull: { state: 'merged' } })
})

test('the pull request of a change that is only in the checkout is read, within the rate limit @slow', async ({
  open,
  expect,
  onTestFinished,
}) => {
  const { project, repository, pull } = await withPull(open)
  const { github } = project
  const status = (url) =>
    `progress: { intake: done, apply: done, review: done, hydrate: done, ship: done }\nprs: [${url}]\n`
  project.write({
    'fab/changes/260101-ours-topic/.status.yaml': status(pull.fields.html_url),
    'fab/changes/260101-fork-topic/.status.yaml': status('https://github.com/other/widgets/pull/1'),
  })
  const engine = new Engine(repository, false)
  onTestFinished(() => engine.close())
  const card = async (change) => (await call(engine, 'change.get', { change })).card
  await call(engine, 'repository.resume', {})
  await call(engine, 'changes.list', {})
  await expect.poll(() => card('ours')).toMatchObject({ finished: false, watch: null, pull: { draft: true } })
  expect(await card('fork')).toMatchObject({ pull: null, pullFailure: null })
  expect((await call(engine, 'pull.refresh', { change: 'fork' })).pullFailure).toContain('is not in acme/widgets')
  await expect(call(engine, 'pull.merge', { change: 'ours' })).rejects.toThrow('not run by Slipway here')

  const reset = String(Math.round(Date.now() / 1000) + 600)
  const headers = { 'x-ratelimit-limit': '5000', 'x-ratelimit-remaining': '12', 'x-ratelimit-reset': reset }
  github.fail(/statuses/, { status: 200, body: [], headers })
  await call(engine, 'pulls.watch', { changes: ['ours'] })
  const asked = github.requests.length
  await call(engine, 'pulls.watch', { changes: ['ours'] })
  expect(github.requests).toHaveLength(asked)

  // A person's own request is not held back.
  Object.assign(pull.fields, { state: 'closed', merged_at: '2026-01-01T00:00:00Z' })
  await call(engine, 'pull.refresh', { change: 'ours' })
  expect((await project.slipway('show', 'ours')).json.pull.state).toBe('merged')
  expect((await card('ours')).finished).toBe(true)
})
