import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { shellWord } from '../../contract/words'
import { describeRoles } from '../../main/api/agent-checks'
import { ownerLacks } from '../../main/api/owner-environment'
import { describeRepository } from '../../main/api/repository-info'
import { describeJobs } from '../../main/cli/describe'
import { noSuchCommand, settingMeant } from '../../main/cli/mistyped'
import { program } from '../../main/cli/program'
import { Git } from '../../main/git/git'
import { pushCommit } from '../../main/git/remote'
import { Repository } from '../../main/git/repository'
import { proposeProject } from '../../main/init/propose'
import { mergeLocally } from '../../main/pipeline/local-merge'
import { findingOf } from '../../main/review/kept/acts'
import { DEFAULT_SETTINGS } from '../../main/settings/settings'
import { notify, restate } from '../../main/workers/workbench'
import { test } from '../support/pipeline'

test('a mistyped command or setting gets the one that was meant', ({ expect }) => {
  const commands = program.commands.map((command) => command.name())
  for (const [typed, advice] of [
    ['lsit', 'Did you mean list?'],
    ['LIST', 'Did you mean list?'],
    ['approve', 'Did you mean continue --approve?'],
    ['retry', 'Did you mean continue?'],
    ['cancel', 'Did you mean stop?'],
    ['config', 'Did you mean settings?'],
    ['Retry failed uploads', 'put "run" before it'],
    ['zzzzzz', 'nor a folder. "slipway --help"'],
  ])
    expect(noSuchCommand(typed, commands)).toContain(advice)
  const keys = ['slipway.verify', 'agent.profiles.doing.model', 'agent.profiles.review.model']
  expect(['verify', 'slipway.verfy', 'model'].map((typed) => settingMeant(typed, keys))).toEqual([
    ' Did you mean slipway.verify?',
    ' Did you mean slipway.verify?',
    '',
  ])
})

test('the help lists every command under a heading', ({ expect }) => {
  const help = program.helpInformation()
  expect(help).not.toContain('Commands:')
  for (const command of program.commands) expect(help).toContain(`\n  ${command.name()} `)
})

test('a name in a suggested command reaches the program as it is', ({ expect }) => {
  const names = ['fix/a-1.2', "it's", 'a;b', '$HOME', 'a(b)&c', '#12', 'two words', 'größe']
  const printed = execFileSync('sh', ['-c', `printf '%s\\n' ${names.map(shellWord).join(' ')}`], { encoding: 'utf8' })
  expect(printed.trimEnd().split('\n')).toEqual(names)
  expect(shellWord('fix/a-1.2')).toBe('fix/a-1.2')
})

test('roles that are alike take one line, and a stopped job is not called failed', ({ expect }) => {
  expect(describeRoles(DEFAULT_SETTINGS)).toBe('Claude Code. Every role: the default provider')
  const agent = { ...DEFAULT_SETTINGS.agent, profiles: { review: { provider: 'codex' } } }
  expect(describeRoles({ ...DEFAULT_SETTINGS, agent }).split('\n')).toHaveLength(4)
  const job = { name: 'plan', agent: 'mine', state: 'failed', seconds: 4, why: 'Role doing' }
  expect(describeJobs([job, { ...job, stopped: true }])).toMatch(/failed, 4s.*\n.*stopped, 4s, on mine\. Role doing$/)
})

test('a command speaks of the owner only if that lacks its token or a folder of its PATH', async ({ open, expect }) => {
  const { root, base, bin, env, serve } = await open({ remote: 'none' })
  await (await serve()).ask('workers.list')
  const lack = async (more) => ownerLacks(await Repository.open(root, { ...env, ...more }))
  for (const more of [{}, { GH_TOKEN: '' }, { PATH: `${base}/missing:${bin}` }]) expect(await lack(more)).toBeNull()
  expect(await lack({ GH_TOKEN: 'newer', PATH: `${bin}:${base}` })).toContain(
    `without your GH_TOKEN, ${base} on its PATH.`,
  )
  expect(readFileSync(join(root, '.git/slipway/owner.json'), 'utf8')).not.toContain(env.GH_TOKEN)
})

test('a note on how something stands is said once, and goes when that is put right', ({ expect }) => {
  const record = { data: { notices: [] }, set: (fields) => Object.assign(record.data, fields) }
  const said = []
  const bench = { record, pane: { say: (text) => said.push(text) } }
  restate(bench, 'rules', 'A is wrong.', 'B is wrong.')
  notify(bench, 'Snapshot 1 has your edit.')
  restate(bench, 'rules', null, 'B is wrong.')
  expect(record.data.notices).toEqual(['B is wrong.', 'Snapshot 1 has your edit.'])
  restate(bench, 'rules')
  expect(record.data.notices).toEqual(['Snapshot 1 has your edit.'])
  expect(said).toHaveLength(3)
})

test('a finding goes by the start of its id, if that is long enough to mean one', ({ expect }) => {
  const review = { id: '3c3e9708', findings: [{ id: '1a2b3c4d' }, { id: '1a2bffff' }, { id: '2e000000' }] }
  expect(findingOf(review, '1A2B3').id).toBe('1a2b3c4d')
  expect(() => findingOf(review, '1a2b')).toThrow('Give more of the id')
  expect(() => findingOf(review, '2')).toThrow('has no finding')
})

test('init says when the packages that setup installs would ship', async ({ open, expect }) => {
  const { root, env, write, git } = await open({
    remote: 'none',
    files: { 'package.json': '{"dependencies":{"a":"1"}}' },
  })
  git('rm', '-r', '--force', '--ignore-unmatch', 'fab')
  git('clean', '-d', '--force')
  const notices = async () => (await proposeProject(await Repository.open(root, env))).notices.join()
  write({ '.gitignore': '' })
  expect(await notices()).toContain('does not ignore node_modules')
  write({ '.gitignore': 'node_modules/\n' })
  expect(await notices()).not.toContain('node_modules')
})

test('a local merge that conflicts names the files', async ({ open, expect }) => {
  const { root, env, write, git } = await open({ remote: 'none' })
  for (const branch of ['a;b', 'main']) {
    git('switch', ...(branch === 'main' ? [] : ['--create']), branch)
    write({ 'notes.txt': branch })
    git('add', 'notes.txt')
    git('commit', '--message=Write notes')
  }
  await expect(mergeLocally(await Repository.open(root, env), 'a;b', 'a;b', 'main')).rejects.toThrow(
    /both changed notes\.txt\. .*"git merge 'a;b'".*merge with Slipway again/,
  )
})

test('publishing the plan of a change that waits for another is refused, and the wait stays @slow', async ({
  open,
  expect,
}) => {
  const project = await open()
  const { json: first } = await project.run('--until', 'intake')
  const { json: second } = await project.run('--publish', '--after', first.id)
  expect(await project.slipway('plan', 'publish', second.id)).toMatchObject({
    code: 2,
    json: { error: expect.stringContaining(`waits for ${first.name}`) },
  })
  expect(project.record(second).wanted).toBe('review-pr')
})

test('a push from a worktree reaches a remote that was added by a relative path', async ({ open, expect }) => {
  const { root, base, env, git, gitIn } = await open({ remote: 'none' })
  const worktree = join(base, 'far', 'away')
  git('init', '--bare', '../near.git')
  git('remote', 'add', 'origin', '../near.git')
  git('worktree', 'add', '--detach', worktree)
  const head = git('rev-parse', 'HEAD').trim()
  await pushCommit(new Git(worktree, env), 'origin', head, 'topic', new AbortController().signal)
  expect(gitIn(join(root, '../near.git'), 'rev-parse', 'topic').trim()).toBe(head)
})

test('the window is told which branch the checkout is on', async ({ open, expect }) => {
  const { root, env } = await open({ remote: 'none', branch: 'trunk' })
  expect(await describeRepository(await Repository.open(root, env), false)).toMatchObject({ branch: 'trunk' })
})

test('words after a change are refused, with the flag that takes an answer', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const { code, json } = await project.slipway('continue', 'k3x9', 'In Welsh')
  expect([code, json.error]).toEqual([2, expect.stringContaining('--answer')])
})
