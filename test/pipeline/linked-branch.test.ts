import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, vi } from 'vitest'
import { openPlan, runIssue } from '../support/issues'
import { fileOf, test } from '../support/pipeline'
import { ACCEPTANCE } from '../support/plan-text.mjs'
import { writeFiles } from '../support/project'

const BRANCH = '1-make-greeting-friendlier'
const settings = { slipway: { verify: [ACCEPTANCE] } }
const GRAPHQL = /graphql/
const SAVED = /^chore: save unreviewed work on issue 1 \(\w{4}\)$/

const localBranches = (project) => project.git('for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n')
const subjects = (project, ref = BRANCH) => project.remoteGit('log', '--format=%s', `main..${ref}`).split('\n')
const pushedFile = (project, path = 'src/greet.js', ref = BRANCH) => project.remoteGit('show', `${ref}:${path}`)
const blockerOf = (issue) => /^Blocked: (.*)$/m.exec(issue.body)?.[1]
const isMutation = ({ body }) => body?.query?.startsWith('mutation')

/** The GraphQL route serves both, so a fault is aimed at a mutation by letting the listing before it through. */
function failCreation({ github }, reply, options) {
  github.before(GRAPHQL, () => undefined)
  github.fail(GRAPHQL, reply, { times: 1, ...options })
}

test('plan-only makes no ref anywhere, whatever is asked, and its detached worktree can be put away @slow', async ({
  open,
}) => {
  const project = await open({ settings })
  const issue = openPlan(project, { mode: 'plan-only' })
  const planned = await runIssue(project, issue)
  const { name, worktree } = planned.json
  expect(planned).toMatchObject({ code: 0, json: { branch: null, error: null, needs: null } })
  expect(issue.labels).toContain('plan:planned')

  rmSync(worktree, { recursive: true })
  const again = await project.start(['continue', name, '--until', 'ship']).ended
  expect(again.code).toBe(0)
  expect(again.stdout).toContain('To implement it: slipway run --issue 1 --implement')
  expect((await project.slipway('abandon', name)).code).toBe(0)
  expect(existsSync(worktree)).toBe(false)
  expect((await project.slipway('restore', name)).code).toBe(0)
  expect(fileOf(planned.json, 'plan-issue.md')).toContain('Mode: plan-only')
  expect((await project.slipway('skip', name, 'apply', '--only')).code).toBe(0)
  expect(await project.finish({ name })).toMatchObject({ code: 0, json: { branch: null } })

  expect(project.jobNames()).toEqual(['review-plan'])
  expect([localBranches(project), project.pushedBranches(), issue.linkedBranches]).toEqual([['main'], [], []])
  expect(project.github.requests.filter(isMutation)).toEqual([])
})

test('no link blocks before any code; a creation that errs after it succeeded is recovered; only what may go is pushed', async ({
  open,
}) => {
  const project = await open({
    settings: { source_paths: ['src'], slipway: { ...settings.slipway, copy: ['.env'], setup: ['touch ../set-up'] } },
    script: {
      apply: ({ write, honestly }) => {
        write('README.md', 'Forbidden words\n')
        write('notes.txt', 'Stray words\n')
        return honestly()
      },
    },
  })
  project.write({ '.env': 'Copied words\n' })
  const issue = openPlan(project, { doNotTouch: '- `README.md`' })
  failCreation(project, { status: 200, body: { data: { createLinkedBranch: { linkedBranch: null } } } })
  const unlinked = await runIssue(project, issue)
  expect(unlinked).toMatchObject({ code: 1, json: { branch: null } })
  expect(blockerOf(issue)).toMatch(/^No code was written, because there is no linked branch/)
  expect(issue.labels).toContain('plan:blocked')
  expect([project.jobs('apply'), localBranches(project), project.pushedBranches()]).toEqual([[], ['main'], []])

  const { name, worktree } = unlinked.json
  rmSync(join(worktree, '../set-up'))
  project.write({ 'src/newer.js': '// Since the plan\n' })
  project.git('add', 'src')
  project.git('commit', '--message=Move on')
  project.git('push', 'origin', 'main')
  let labelsThen
  project.github.before(GRAPHQL, () => (labelsThen = issue.labels))
  const errors = [{ type: 'INTERNAL', message: 'Something went wrong while executing your query.' }]
  project.github.fail(GRAPHQL, { status: 200, body: { data: null, errors } }, { times: 1, afterTheWrite: true })
  const applied = await project.slipway('continue', name, '--until', 'apply')

  expect(applied).toMatchObject({ code: 0, json: { branch: BRANCH } })
  expect(labelsThen).toContain('plan:ongoing')
  expect([issue.linkedBranches, project.pushedBranches()]).toEqual([[BRANCH], [BRANCH]])
  expect(project.gitIn(worktree, 'branch', '--show-current')).toBe(name)
  expect(['src/newer.js', '../set-up'].map((path) => existsSync(join(worktree, path)))).toEqual([true, true])
  expect(subjects(project)).toEqual([expect.stringMatching(SAVED)])
  expect(project.remoteGit('rev-parse', `${BRANCH}^`)).toBe(project.git('rev-parse', 'main'))
  expect(pushedFile(project)).toContain('hello, take 1')
  expect(project.everythingPushed()).not.toMatch(/(Forbidden|Stray|Copied) words/)
  expect(readFileSync(join(worktree, 'notes.txt'), 'utf8')).toBe('Stray words\n')
  expect(blockerOf(issue)).toBeUndefined()
})

test('a survivor, a round that resolves nothing and the fifth review each push, block and offer rework @slow', async ({
  open,
}) => {
  const project = await open({
    settings,
    script: {
      review: ({ review, finding, packet, turn }) => {
        const issues = [['Rude.', 'Short.'], ['Rude.'], ['Rude.'], ['Loud.'], ['Cold.']][turn - 1]
        const earlier = (issue) => packet.earlierFindings.find((each) => each.issue === issue)?.id
        return review(...issues.map((issue) => ({ ...finding(issue), repeats: earlier(issue) })))
      },
    },
  })
  const issue = openPlan(project)
  const endings = [
    [2, 'after 1 repair: a finding survived its fix'],
    [3, 'after 2 repairs: the last repair resolved nothing'],
    [5, 'after 4 repairs: 5 reviews have not passed it'],
  ]
  let change
  for (const [take, why] of endings) {
    const ended = await (change ? project.finish(change, '--rework', 'fix-code') : runIssue(project, issue))
    change = ended.json
    expect(ended.code).toBe(3)
    expect(project.record(change).need).toEqual({ kind: 'rework', message: `Review still fails ${why}.` })
    expect(pushedFile(project)).toContain(`hello, take ${take}`)
    expect(blockerOf(issue)).toContain(`${why}. The unreviewed work is on ${BRANCH}`)
    expect(issue.labels).toContain('plan:blocked')
  }
  expect(project.record(change).repairs.review).toEqual(Array(4).fill('fix-code'))
  expect(subjects(project)).toEqual(Array(3).fill(expect.stringMatching(SAVED)))
  expect(project.github.pulls).toEqual([])
})

test('a review with no verdict blocks at once and is asked again; a pass ships; an open pull request gets nothing unreviewed', async ({
  open,
}) => {
  const project = await open({
    settings,
    script: {
      review: ({ review, turn }) => {
        if (turn === 2 || turn === 3) return 'Looks fine to me'
        return turn === 4 || turn === 6 ? review() : { ...review(), blocked: 'The diff is cut off.' }
      },
    },
  })
  const issue = openPlan(project)
  const blockedRecords = () => issue.comments.filter(({ body }) => body.includes('Code-review: blocked'))
  const { code, json: change } = await runIssue(project, issue)
  expect(code).toBe(3)
  expect(blockerOf(issue)).toContain('The reviewer could give no verdict: The diff is cut off.')
  expect(pushedFile(project)).toContain('hello, take 1')
  expect((await project.finish(change)).code).toBe(3)
  expect(blockerOf(issue)).toContain('even after a correction')
  expect(blockedRecords()).toHaveLength(2)
  expect(project.record(change)).toMatchObject({ reviews: [], repairs: { review: [] } })

  expect((await project.slipway('continue', change.name, '--until', 'ship')).code).toBe(0)
  const shipped = project.remoteGit('rev-parse', BRANCH)
  expect(subjects(project).slice(-2)).toEqual([expect.stringMatching(/^feat: /), expect.stringMatching(SAVED)])
  expect(project.remoteGit('diff', '--name-only', 'main', BRANCH, '--', ':!fab', ':!docs')).toBe('src/greet.js')
  expect(project.git('diff', project.record(change).reviews[0].snapshot, shipped, '--', 'src')).toBe('')
  expect([project.github.pulls.length, blockerOf(issue)]).toEqual([1, undefined])

  writeFiles(change.worktree, { 'src/greet.js': "module.exports = 'hello, unseen'\n" })
  await project.slipway('reset', change.name, 'review')
  expect((await project.finish(change)).code).toBe(3)
  const [aside] = /refs\/slipway\/unreviewed\/1-\w+/.exec(blockerOf(issue))
  expect(pushedFile(project, 'src/greet.js', aside)).toContain('unseen')
  expect(project.remoteGit('rev-parse', BRANCH)).toBe(shipped)
  expect(project.gitIn(change.worktree, 'rev-parse', 'HEAD')).toBe(shipped)

  // What another machine set aside is in no branch, and neither is the work of another issue.
  const others = ['refs/slipway/unreviewed/1-000000000000', aside.replace('/1-', '/12-')]
  for (const ref of others) project.remoteGit('update-ref', ref, shipped)
  const setAside = project.remoteGit('rev-parse', aside)
  writeFiles(change.worktree, { 'src/greet.js': "module.exports = 'hello, seen'\n" })
  expect((await project.slipway('continue', change.name, '--until', 'ship')).code).toBe(0)
  expect(pushedFile(project)).toContain('hello, seen')
  expect(project.remoteGit('for-each-ref', '--format=%(refname)', 'refs/slipway').split('\n')).toEqual(others)
  expect(project.git('for-each-ref', '--points-at', setAside)).toContain(change.name)
})

test('a signal pushes the work, and a second clone goes on from it and has all of it reviewed @slow', async ({
  open,
}) => {
  const project = await open({
    settings,
    script: {
      apply: async ({ write, tick, turn, honestly, waitFor }) => {
        if (turn > 1) return honestly()
        write('src/half.js', '// Half done\n')
        tick('T001')
        await waitFor('never')
      },
    },
  })
  const issue = openPlan(project)
  const first = project.start(['run', '--issue', '1', '--trust', '--json'])
  await vi.waitFor(() => expect(readFileSync(join(project.jobs('apply')[0].cwd, 'src/half.js'))).toBeTruthy(), 60_000)
  first.child.kill('SIGTERM')
  const stopped = await first.ended
  expect(pushedFile(project, 'src/half.js')).toBe('// Half done')
  expect(blockerOf(issue)).toBeUndefined()

  const clone = join(project.base, 'second')
  project.gitIn(project.base, 'clone', '--depth=1', `file://${project.bare}`, clone)
  project.gitIn(clone, 'remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git')
  project.gitIn(clone, 'config', `url.${project.bare}.insteadOf`, 'https://github.com/acme/widgets.git')
  const elsewhere = { cwd: clone, env: { SLIPWAY_HOME: join(project.base, 'second data') } }
  const second = await project.start(['run', '--issue', '1', '--trust', '--until', 'ship', '--json'], elsewhere).ended

  expect(second).toMatchObject({ code: 0, json: { name: stopped.json.name, branch: BRANCH } })
  expect(project.jobs('review')[0].packet.hunks.map(({ path }) => path)).toEqual(['src/greet.js', 'src/half.js'])
  expect(subjects(project).slice(-2)).toEqual([expect.stringMatching(/^feat: /), expect.stringMatching(SAVED)])
  expect([project.pushedBranches(), project.github.pulls.length]).toEqual([[BRANCH], 1])

  const { body, labels } = issue
  const behind = await project.finish(stopped.json)
  expect(behind).toMatchObject({ code: 3, json: { needs: expect.stringContaining('that Slipway did not push') } })
  expect([issue.body, issue.labels]).toEqual([body, labels])
})

test("someone else's commits wait for a yes, and a push that a hook refuses says where the work is", async ({
  open,
}) => {
  const project = await open({ settings, script: { apply: ({ honestly }) => ({ ...honestly(), status: 'blocked' }) } })
  const issue = openPlan(project)
  project.git('switch', '--create', 'theirs')
  project.write({ 'src/theirs.js': '// Theirs\n' })
  project.git('add', '--all')
  project.git('commit', '--message=Begin by hand')
  project.git('push', 'origin', 'theirs')
  project.write({ '.git/hooks/pre-push': '#!/bin/sh\necho Not today\nexit 1\n' })
  issue.linkedBranches.push('theirs')
  project.github.repository.pushers.theirs = 'colleague'

  const asked = await runIssue(project, issue)
  const change = asked.json
  expect(asked).toMatchObject({ code: 3, json: { needs: expect.stringContaining('theirs has 1 commit') } })
  expect([existsSync(join(change.worktree, 'src/theirs.js')), project.jobs('apply')]).toEqual([false, []])

  const refused = await project.finish(change, '--approve')
  expect(refused.code).toBe(3)
  expect(refused.stderr).toContain(`could not be pushed, and is only in ${change.worktree}`)
  expect(refused.stderr).toContain('Not today')
  expect(blockerOf(issue)).toContain(`could not be pushed, and is only in the worktree of ${change.name}`)
  expect(subjects(project, 'theirs')).toEqual(['Begin by hand'])

  rmSync(join(project.root, '.git/hooks/pre-push'))
  await project.finish(change)
  expect(subjects(project, 'theirs')).toEqual([expect.stringMatching(SAVED), 'Begin by hand'])
  expect(project.record(change).notices.join()).not.toContain('could not be pushed')
  expect(project.pushedBranches()).toEqual(['theirs'])
})

test("an earlier release's note of a failed push goes with the next push @slow", async ({ open }) => {
  const project = await open({ settings })
  project.write({ '.git/hooks/pre-push': '#!/bin/sh\nexit 1\n' })
  const { json: change } = await runIssue(project, openPlan(project), '--until', 'apply')
  const path = join(project.root, `.git/slipway/changes/${change.name}.json`)
  writeFileSync(path, JSON.stringify({ ...project.record(change), conditions: undefined }))
  expect(project.record(change).notices.join()).toContain('could not be pushed')

  rmSync(join(project.root, '.git/hooks/pre-push'))
  await project.slipway('continue', change.name, '--until', 'apply')
  expect(subjects(project)).toEqual([expect.stringMatching(SAVED)])
  expect(project.record(change).notices.join()).not.toContain('could not be pushed')
})
