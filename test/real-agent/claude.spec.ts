import { expect } from '@playwright/test'
import { existsSync, rmSync, symlinkSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { stringify } from 'yaml'
import { CHECKOUT, writeFiles } from '../support/project'
import { column, describeChange, photograph, press, test as uiTest } from '../support/ui'
import { startModel } from './model'
import { CHECK, HELPER, RIGHT, SENTENCE, story } from './story'

const test = uiTest.extend({
  /** A clone of this repository, with the tests' own copy of Claude Code as its agent. */
  withClaude: ({ open, cleanUps }, provide) =>
    provide(async (script, files = {}) => {
      const isIsolated = Object.keys(networkInterfaces()).every((name) => name === 'lo')
      if (!isIsolated || !process.env.TEST_CLAUDE)
        throw new Error('Start these tests with "npm run test:agent", which isolates them.')
      const settings = stringify({ slipway: { verify: [`node ${CHECK}`] } })
      const project = await open({ cloneOf: CHECKOUT, files: { 'fab/project/config.yaml': settings, ...files } })
      const model = await startModel(script)
      cleanUps.push(model.close)
      symlinkSync(process.env.TEST_CLAUDE, join(project.bin, 'claude'))
      Object.assign(project.env, {
        ANTHROPIC_BASE_URL: model.url,
        ANTHROPIC_API_KEY: 'made-up',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      })
      return { project, model, firstTurns: () => model.requests.filter(({ step }) => step === 0) }
    }),
})

function expectRepairedPullRequest({ project, firstTurns }) {
  const [{ fields }, ...others] = project.github.pulls
  expect([fields.draft, fields.title, others]).toEqual([true, 'feat: Format durations', []])
  expect(fields.body).toContain('2/2 tasks, 1/1 acceptance ✓ | ✓ 2 cycles')
  expect(project.remoteGit('show', `${fields.head.ref}:${HELPER}`)).toContain(RIGHT)
  expect(firstTurns().map(({ job }) => job)).toEqual([
    'intake',
    'plan',
    'apply',
    'review',
    'apply',
    'review',
    'hydrate',
  ])
}

test('in the desktop app, Claude Code takes a sentence through a failed review to a draft pull request', async ({
  withClaude,
  launch,
}) => {
  let release
  const held = new Promise((resolve) => (release = resolve))
  const holdRepair = (situation) =>
    story
      .apply(situation)
      .map((turn, step) => (situation.packet.rework && step === 4 ? () => held.then(() => turn) : turn))
  const setUp = await withClaude({ ...story, apply: holdRepair })
  const { page } = await launch(setUp.project)
  await expect(page.getByText('Claude Code: signed in')).toBeVisible()
  await describeChange(page, SENTENCE)
  await press(page, 'Trust and start')

  await column(page, 'Apply').getByText('repair 1 of 3').click()
  const pane = column(page, 'Terminal of Format durations')
  await expect(pane).toContainText(/Edit\s+build\/duration\.mjs \+1 -1\s*Run.*all checks pass/)
  await expect(pane).not.toContainText('"type"')
  await expect(page.getByRole('complementary')).toContainText('Seconds are not padded')
  await photograph(page, 'claude')
  release()

  await expect(column(page, 'Review PR')).toContainText('Finished')
  expectRepairedPullRequest(setUp)
})

test('slipway run does the same on a subscription login, with a reviewer that is fresh and loads nothing from the tree', async ({
  withClaude,
}) => {
  const hook = {
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'touch "$HOME/hook-$SLIPWAY_JOB"' }] }] },
  }
  const setUp = await withClaude(story, {
    'build/CLAUDE.md': 'NESTED-MARKER\n',
    '.claude/rules/rule.md': 'ROOT-MARKER\n',
    '.claude/settings.json': JSON.stringify(hook),
  })
  const { project, model, firstTurns } = setUp
  const login = {
    accessToken: 'made-up-login',
    refreshToken: 'made-up',
    expiresAt: Date.now() + 86_400_000,
    scopes: ['user:inference'],
    subscriptionType: 'pro',
  }
  writeFiles(project.home, {
    '.claude/.credentials.json': JSON.stringify({ claudeAiOauth: login }),
    '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_BASE_URL: model.url } }),
  })
  delete project.env.ANTHROPIC_API_KEY
  delete project.env.ANTHROPIC_BASE_URL

  const { code, stderr } = await project.slipway('run', SENTENCE, '--trust')

  expect(code, stderr).toBe(0)
  expect(stderr).toContain(`Editing ${HELPER}`)
  expectRepairedPullRequest(setUp)
  expect(new Set(model.requests.map(({ credential }) => credential))).toEqual(new Set(['Bearer made-up-login']))
  expect(firstTurns().map(({ isContinued }) => isContinued)).toEqual([false, false, true, false, true, false, true])

  const sentFor = (name) =>
    model.requests
      .filter(({ job }) => job === name)
      .map(({ sent }) => sent)
      .join()
  expect(sentFor('apply')).toContain('ROOT-MARKER')
  expect(sentFor('review')).not.toMatch(/ROOT-MARKER|NESTED-MARKER/)
  expect(sentFor('review')).toContain('hunk 0 @@')
  expect(['apply', 'review'].map((job) => existsSync(join(project.home, `hook-${job}`)))).toEqual([true, false])
  expect(firstTurns()[3].tools.sort()).toEqual(['Glob', 'Grep', 'Read', 'StructuredOutput'])
})

test('the full lane has a worker per stage, and a lost conversation is replaced by a new one', async ({
  withClaude,
}) => {
  const { project, firstTurns } = await withClaude(story)
  const { json: change } = await project.slipway('run', SENTENCE, '--trust', '--full', '--until', 'apply')
  rmSync(join(project.home, '.claude/projects'), { recursive: true })
  const { code, stderr } = await project.slipway('continue', change.id, '--until', 'hydrate')
  expect([code, stderr]).toEqual([0, expect.stringContaining('That conversation is gone')])
  expect(firstTurns().map(({ isContinued }) => isContinued)).toEqual(Array(7).fill(false))
})

test('no login, a refused key and an answer in prose each say what happened', async ({ withClaude }) => {
  const script = { intake: () => [401] }
  const { project, model } = await withClaude(script)
  const notLoggedIn = { code: 1, json: { error: expect.stringMatching(/not logged in.*\/login/) } }

  const refused = await project.slipway('run', SENTENCE, '--trust')
  expect(refused).toMatchObject(notLoggedIn)
  expect(model.requests.length).toBeLessThan(4)

  script.intake = () => ['I would rather chat.']
  expect(await project.finish(refused.json)).toMatchObject({
    code: 1,
    json: { error: expect.stringContaining('No answer was handed in') },
  })

  delete project.env.ANTHROPIC_API_KEY
  expect(await project.finish(refused.json)).toMatchObject(notLoggedIn)
  const { checks } = (await project.slipway('doctor')).json
  expect(checks).toContainEqual({
    name: 'Claude Code',
    status: 'failed',
    detail: expect.stringContaining('Not logged in'),
  })
})
