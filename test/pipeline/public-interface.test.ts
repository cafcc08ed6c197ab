// What scripts, CI jobs and other people's agents rely on. Add to it freely. To change a line here is to break them.
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { planText } from '../support/plan-text.mjs'
import { folderOf, test } from '../support/pipeline'
import { CHECKOUT, CLI, writeFiles } from '../support/project'

const COMMANDS = {
  '': ['[path]'],
  run: ['[text]', '--until <stage>', '--light', '--full', '--rounds', '--force'],
  continue: ['[change]', '--until <stage>'],
  list: ['--archived', '--all'],
  show: ['[change]'],
  review: ['[branch]', '--into <', '--deep', '--rules <'],
  'rules import': ['<file>', '--name <'],
  'rules export': ['<name>'],
  'plan check': ['<file>'],
  archive: ['[change]'],
  restore: ['<change>'],
  'memory index': ['--check'],
  doctor: [],
  serve: [],
  demo: [],
}
const STAGES = ['intake', 'apply', 'review', 'hydrate', 'ship', 'review-pr']
const RULES = '# House\n\n## Rules\n\n### 1. No bugs\n\nA constant is never named bug.\n'

const [text, number] = [expect.any(String), expect.any(Number)]
const CHANGE = {
  ...{ name: expect.stringMatching(/^\d{6}-[a-z\d]{4}-[a-z-]+$/), id: expect.stringMatching(/^[a-z\d]{4}$/) },
  ...{ title: text, type: text, archived: false, stage: text, state: text, confidence: number },
  progress: Object.fromEntries(STAGES.map((stage) => [stage, text])),
  ...{ tasks: { done: number, total: number }, acceptance: { done: number, total: number } },
  ...{ branch: text, worktree: text, prs: expect.any(Array), needs: null, error: null, problem: null },
}
const printed = (code, fields = {}) => ({ code, json: { ...CHANGE, ...fields } })

/** Every command is run from another folder, so each has to heed --repo. */
async function outsidersProject(open, files = {}) {
  const project = await open({
    files: {
      'my-agent': readFileSync(join(__dirname, '../support/outside-agent.cjs'), 'utf8'),
      '.gitignore': '.env\n*.log\n',
      '.env': 'KEY=1\n',
      'fab/project/config.yaml': `agent:
  workers: mine
providers:
  mine:
    headless_command: ./my-agent "$HOME/../jobs.jsonl"
slipway:
  setup: [echo ran >> setup.log]
  copy: [.env]
  verify: [echo ran >> "$HOME/verify.log"]
`,
      ...files,
    },
  })
  const slipway = (...args) => project.start([...args, '--repo', project.root, '--json'], { cwd: project.home }).ended
  return { ...project, slipway }
}

test('bin.slipway runs on plain Node, and has each command and flag', async ({ expect }) => {
  const { bin, scripts } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'))
  expect([join(CHECKOUT, bin.slipway), scripts.prepare]).toEqual([CLI, text])
  expect(readFileSync(CLI, 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/)
  for (const [command, parts] of Object.entries(COMMANDS)) {
    const words = command.split(' ').filter(Boolean)
    const help = execFileSync(process.execPath, [CLI, ...words, '--help'], { encoding: 'utf8', env: {} })
    for (const part of [`Usage: ${['slipway', ...words].join(' ')} `, ...parts, '--repo <path>', '--json', '--trust'])
      expect(help).toContain(part)
  }
})

test("an outsider's agent takes a change to its pull request", async ({ open, expect }) => {
  const { slipway, ...project } = await outsidersProject(open)
  const begun = await slipway('run', 'Retry uploads', '--until', 'intake', '--light', '--trust')
  expect(begun).toMatchObject(printed(0, { title: 'Retry uploads', type: 'feat' }))
  expect(begun.stderr).not.toBe('')
  expect(project.jobNames()).toEqual(['intake'])
  const { id, name, worktree } = begun.json

  const shipped = await slipway('continue', id, '--until', 'review-pr')
  const counts = { tasks: { done: 2, total: 2 }, acceptance: { done: 1, total: 1 } }
  expect(shipped).toMatchObject(printed(0, { ...counts, branch: name, prs: [expect.stringMatching(/\/pull\/1$/)] }))
  expect(await slipway('continue', id, '--until', 'review')).toMatchObject(printed(0))
  expect(project.jobNames()).toEqual(['intake', 'plan', 'apply', 'apply', 'review', 'hydrate'])

  for (const job of project.jobs()) {
    expect(job).toMatchObject({ cwd: worktree, folder: folderOf(begun.json), prompt: expect.stringMatching(/\w/) })
    expect(Object.keys(job.schema.properties)).toEqual(expect.arrayContaining(Object.keys(job.answer)))
  }
  const [{ packet }] = project.jobs('review')
  expect(packet).toMatchObject({
    hunks: [
      { path: 'src/keep', hunk: null },
      { path: 'src/tries.js', hunk: 0 },
    ],
    acceptance: [{ id: 'A-001', text: 'An upload is tried three times' }],
  })
  const left = [join(worktree, 'setup.log'), join(worktree, '.env'), join(project.home, 'verify.log')]
  expect(left.map((path) => readFileSync(path, 'utf8'))).toEqual(['ran\n', 'KEY=1\n', 'ran\n'])

  const checkout = () => project.git('status', '--porcelain', '--ignored')
  const before = checkout()
  expect(await slipway('list')).toMatchObject({ code: 0, json: [CHANGE] })
  expect(await slipway('show', name)).toMatchObject(printed(0))
  expect(checkout()).toBe(before)
})

test('a branch is reviewed, and the exit codes tell the outcomes apart', async ({ open, expect }) => {
  const { slipway, git, ...project } = await outsidersProject(open)
  git('switch', '--create', 'topic')
  project.write({ 'src/bad.js': 'const bug = 1\n' })
  git('add', '--all')
  git('commit', '--message=Add')
  git('switch', 'main')

  expect(await slipway('review', 'topic')).toMatchObject({ code: 3, json: { needs: text, error: null } })
  expect(await slipway('run', 'Retry', '--light', '--full')).toMatchObject({ code: 2, json: { error: text } })
  const finding = { severity: 'must-fix', path: 'src/bad.js', lineStart: 1, lineEnd: 1, quote: text, issue: text }
  expect(await slipway('review', 'topic', '--into', 'main', '--trust')).toMatchObject({
    code: 1,
    json: { verdict: 'fail', findings: [finding], discarded: [], coverage: { accounted: 1, total: 1 } },
  })
  expect(project.jobs().map(({ job, folder }) => [job, folder || null])).toEqual([['review', null]])
})

test('each other command takes --repo, --json and --trust @slow', async ({ open, expect }) => {
  const { slipway, ...project } = await outsidersProject(open)
  const trusting = (...args) => slipway(...args, '--trust')
  writeFiles(project.home, { 'rules.md': RULES, 'plan.md': planText(), 'bad.md': 'No plan.\n' })
  expect(await trusting('rules', 'import', 'rules.md', '--name', 'House')).toMatchObject({ code: 0, json: {} })
  expect(await trusting('rules', 'export', 'House')).toMatchObject({ code: 0, json: { document: RULES } })
  expect(await project.start(['rules', 'export', 'House']).ended).toMatchObject({ code: 0, stdout: RULES })
  expect(await trusting('plan', 'check', 'plan.md')).toMatchObject({ code: 0, json: { ok: true } })
  expect(await trusting('plan', 'check', 'bad.md')).toMatchObject({ code: 1, json: { ok: false } })
  expect(project.github.requests).toEqual([])
  expect(await trusting('doctor')).toMatchObject({ code: 0, json: { ok: true } })
  expect(await trusting('demo')).toMatchObject(printed(0))

  const { name } = (await trusting('run', 'Retry uploads', '--full')).json
  expect(await trusting('archive', name, '--force')).toMatchObject({ code: 0, json: {} })
  const lists = [[], ['--archived'], ['--all']].map(async (flags) => (await trusting('list', ...flags)).json.length)
  expect(await Promise.all(lists)).toEqual([0, 1, 1])
  expect(await trusting('show', name)).toMatchObject({ code: 0, json: { name, archived: true } })
  expect(await trusting('continue', name)).toMatchObject({ json: { name, archived: true } })
  expect(await trusting('restore', name)).toMatchObject({ code: 0, json: {} })
  expect(await trusting('list')).toMatchObject({ json: [CHANGE] })

  project.write({ 'docs/memory/uploads/size.md': '---\ntype: memory\ndescription: How large\n---\n# Size\n' })
  expect(await trusting('memory', 'index', '--check')).toMatchObject({ code: 1, json: {} })
  expect(existsSync(join(project.root, 'docs/memory/index.md'))).toBe(false)
  expect(await trusting('memory', 'index')).toMatchObject({ code: 0, json: {} })
  expect(await trusting('memory', 'index', '--check')).toMatchObject({ code: 0, json: {} })

  // With no display, the first of these serves the window to a browser too.
  for (const args of [[project.root], ['serve', '--repo', project.root]]) {
    const { child, output, ended } = project.start([...args, '--json', '--trust'], { cwd: project.home })
    await expect.poll(() => output.stdout).toContain('}')
    child.kill()
    expect(await ended).toMatchObject({ code: 0, json: { url: text } })
  }
})

test('a review prints the same keys at either depth, and with rules @slow', async ({ open, expect }) => {
  const project = await open()
  const { name, worktree } = project.writeChange()
  project.gitIn(worktree, 'commit', '--all', '--message=Greet')
  writeFiles(project.base, { 'rules.md': RULES })
  const review = (...flags) => project.slipway('review', name, '--trust', '--rules', '../rules.md', ...flags)
  const passed = { verdict: 'pass', findings: [], discarded: [], coverage: { accounted: 1, total: 1 } }
  expect(await review()).toMatchObject({ code: 0, json: passed })
  expect(await review('--deep')).toMatchObject({ code: 0, json: passed })
})

test('a revision is a plan job and an apply, and counts as one repair @slow', async ({ open, expect }) => {
  const { slipway, ...project } = await outsidersProject(open, { STUBBORN: '' })
  const ended = await slipway('run', 'Retry uploads', '--trust')
  expect(ended).toMatchObject(printed(3, { stage: 'review', state: 'failed', needs: expect.stringContaining('3') }))
  const repairs = project.jobNames().join(' ').split(' review').slice(1, -1)
  expect(repairs).toHaveLength(3)
  expect(repairs).toContain(' plan apply')
})

test('a change is printed whatever the exit code, with the reason under its own key @slow', async ({
  open,
  expect,
}) => {
  const { slipway, ...project } = await outsidersProject(open, { BLOCKED: '' })
  const blocked = await slipway('run', 'Retry uploads', '--force', '--trust')
  expect(blocked).toMatchObject(printed(3, { needs: expect.stringContaining('The server is unknown.') }))
  const { name, worktree } = blocked.json

  const settings = readFileSync(join(project.root, 'fab/project/config.yaml'), 'utf8')
  project.write({ 'fab/project/config.yaml': settings.replace('./my-agent', 'false') })
  expect(await slipway('continue', name)).toMatchObject(printed(3, { needs: expect.stringContaining('trust') }))
  expect(await slipway('continue', name, '--until', 'intake')).toMatchObject({ code: 0, json: { name } })
  expect(await slipway('continue', name, '--trust')).toMatchObject(printed(1, { error: text }))
  project.write({ 'fab/project/config.yaml': 'agent: [' })
  expect(await slipway('continue', name, '--trust')).toMatchObject({ code: 1, json: { name, error: text } })
  expect(await slipway('continue', name, '--until', 'intake')).toMatchObject({ code: 0, json: { name } })
  project.write({ 'fab/project/config.yaml': settings })

  writeFiles(worktree, { [`fab/changes/${name}/.status.yaml`]: 'progress: [' })
  for (const command of ['show', 'continue'])
    expect(await slipway(command, name, '--trust')).toMatchObject({ json: { name, problem: text } })
})

test('continue runs one stage, and has nothing to do for one that was skipped @slow', async ({ open, expect }) => {
  const { slipway, ...project } = await outsidersProject(open)
  const { name } = (await slipway('run', 'Retry uploads', '--until', 'apply', '--trust')).json
  expect(await slipway('continue', name)).toMatchObject({ code: 0, json: { progress: { review: 'done' } } })
  expect(await slipway('skip', name, 'hydrate')).toMatchObject({ code: 0 })
  const skipped = { code: 0, json: { progress: { hydrate: 'skipped' } } }
  expect(await slipway('continue', name, '--until', 'hydrate')).toMatchObject(skipped)
  expect(project.jobNames().at(-1)).toBe('review')
})
