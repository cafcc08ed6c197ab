// The claims of docs/threat-model.md that need a whole run. Each trap only leaves a mark in the test's own folder.
import { once } from 'node:events'
import * as fs from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { bytesOf } from '../../main/store/files'
import { begunChange } from '../support/begun-change'
import { commitBranch } from '../support/deep-review'
import { filesUnder } from '../support/folder'
import { TOKEN } from '../support/github'
import { test } from '../support/pipeline'
import { SENTENCE, writeFiles } from '../support/project'
import { installGh } from '../support/remotes'

const NAME = '260101-ab12-make-greeting-friendlier'
const HOOKS = ['post-checkout', 'post-index-change', 'reference-transaction', 'pre-auto-gc']

test('opening, listing, showing, doctor and a review run nothing of an untrusted repository @newer-git', async ({
  open,
  expect,
}) => {
  const trap = (name) => `./.trap ${name}`
  const project = await open({
    files: {
      '.trap': '#!/bin/sh\necho "$1" >> "$HOME/ran"\n[ "$1" = filter ] && cat\n',
      '.gitattributes': '*.js filter=theirs diff=theirs\n',
      ...Object.fromEntries(HOOKS.map((name) => [`hooks/${name}`, `#!/bin/sh\necho ${name} >> "$HOME/ran"\n`])),
      ...begunChange(NAME, SENTENCE, false),
    },
  })
  commitBranch(project)
  const cli = `#!/bin/sh\nexec node "${join(__dirname, '../support/fake-cli.mjs')}" "${project.base}" "$@"\n`
  writeFiles(project.base, { 'bin/opencode': cli, 'model.json': '{}' })
  const commands = { setup: [trap('setup')], dev: trap('dev'), editor: trap('editor') }
  const stage_hooks = { review: { pre: trap('stage hook') } }
  const providers = { theirs: { headless_command: trap('provider') } }
  const configure = (workers, more) =>
    project.configure({ agent: { workers }, providers, stage_hooks, slipway: { ...commands, ...more } })
  const gitSettings = {
    'core.hooksPath': 'hooks',
    'core.fsmonitor': trap('fsmonitor'),
    'core.pager': trap('pager'),
    'diff.external': trap('diff'),
    'diff.theirs.textconv': trap('textconv'),
    'filter.theirs.smudge': trap('filter'),
    'filter.theirs.clean': trap('filter'),
    'filter.theirs.required': 'true',
    'hook.theirs.command': `${trap('configured')}; true`,
  }
  for (const setting of Object.entries(gitSettings)) project.git('config', ...setting)
  for (const event of HOOKS) project.git('config', '--add', 'hook.theirs.event', event)
  const marks = join(project.home, 'ran')
  const ran = () => (fs.existsSync(marks) ? [...new Set(fs.readFileSync(marks, 'utf8').trim().split('\n'))] : [])

  configure('theirs', { verify: [trap('verify')], launcher: trap('launcher') })
  const { ask } = await project.serve()
  expect(await ask('changes.list')).toMatchObject([{ name: NAME }])
  expect((await project.slipway('list')).json).toHaveLength(1)
  expect((await project.slipway('show', NAME)).code).toBe(0)
  expect((await project.slipway('doctor')).stdout).toContain('Not given yet')
  expect((await project.slipway('review', 'feature')).code).toBe(3)
  expect(ran()).toEqual([])

  // A built-in reviewer with no command to run needs no trust.
  configure('opencode')
  for (const depth of [[], ['--deep']])
    expect(await project.slipway('review', 'feature', ...depth)).toMatchObject({ code: 0, json: { verdict: 'pass' } })
  expect(ran()).toEqual([])

  project.git('worktree', 'add', '--detach', join(project.base, 'by-hand'))
  project.git('status')
  expect(ran()).toEqual(expect.arrayContaining(['post-checkout', 'reference-transaction', 'filter', 'fsmonitor']))
})

test('no token reaches a worker, a command, a record, a log or an error', async ({ open, expect, onTestFinished }) => {
  const project = await open({
    settings: { slipway: { setup: ['env'], verify: ['env'] } },
  })
  const tokens = {
    GITHUB_TOKEN: 'marker-one',
    GH_ENTERPRISE_TOKEN: 'marker-two',
    GITHUB_ENTERPRISE_TOKEN: 'marker-three',
  }
  Object.assign(project.env, tokens)
  const said = []
  const slipway = async (args, env) => {
    const ended = await project.start([...args, '--json'], { env }).ended
    said.push(ended.stdout, ended.stderr)
    return ended
  }

  // The push itself needs the token, so its hook has it.
  const hook = '#!/bin/sh\n[ -e "$HOME/pushed" ] && exit\ntouch "$HOME/pushed"\nenv | grep TOKEN\nexit 1\n'
  writeFiles(project.home, { 'hooks/pre-push': hook, 'hooks/pre-commit': '#!/bin/sh\nenv > "$HOME/hook-saw"\n' })
  project.git('config', 'core.hooksPath', join(project.home, 'hooks'))
  const finish = ['continue', project.writeChange().name, '--until', 'ship', '--trust']
  expect((await slipway(finish)).json.error).toContain('GH_TOKEN=[hidden]')

  installGh(project, { [new URL(project.github.url).host]: TOKEN })
  expect((await slipway(finish, { GH_TOKEN: '', GITHUB_TOKEN: '' })).json.prs).toHaveLength(1)

  // Git's complaint about the password names the address with its user.
  const asking = createServer((_request, response) => response.writeHead(401).end()).listen(0, '127.0.0.1')
  onTestFinished(() => void asking.close())
  await once(asking, 'listening')
  project.git('remote', 'add', 'asks', `http://marker-four@127.0.0.1:${asking.address().port}/acme/widgets.git`)
  expect((await slipway(['review', 'asks/topic', '--deep'])).json.error).toMatch(/could not read (Password|Username)/)
  expect((await slipway(['doctor'], { GH_TOKEN: 'marker-five\nmarker-six' })).stdout).toContain('GH_TOKEN is not')
  const withLogin = project.github.url.replace('//', '//me:marker-seven@')
  expect((await slipway(['doctor'], { GITHUB_API_URL: withLogin })).stdout).toContain('GITHUB_API_URL is')

  const kept = [project.env.SLIPWAY_HOME, join(project.root, '.git/slipway')].flatMap(filesUnder)
  const seen = [join(project.home, 'hook-saw'), join(project.base, 'jobs.jsonl')].map((file) => fs.readFileSync(file))
  const texts = [...said, project.everythingPushed(), ...kept.map(bytesOf), ...seen].map(String)
  expect(kept.some((file) => file.endsWith('output.log') && fs.readFileSync(file, 'utf8').includes('HOME='))).toBe(true)
  expect(texts.flatMap((text) => text.match(new RegExp(`.{0,60}(marker-\\w+|${TOKEN})`, 'g')) ?? [])).toEqual([])
})

test('a title and file names that look like options, patterns, commands and escapes ship as they are', async ({
  open,
  expect,
}) => {
  const names = ['--output=marker', ':(exclude)src', '*', '$(touch marker)', 'a\n`b` @marker \x1b]0;marker\x07\x9b.js']
  const project = await open({
    script: {
      review: (a) =>
        a.review(...a.packet.hunks.map(({ path }) => a.finding('<b> Fixes GH-1 \x1b[2J\x9b', 'should-fix', path))),
    },
  })
  const change = project.writeChange(Object.fromEntries(names.map((name) => [name, 'text\n'])))
  const intake = join(change.worktree, 'fab/changes', change.name, 'intake.md')
  fs.writeFileSync(
    intake,
    fs.readFileSync(intake, 'utf8').replace(SENTENCE, '--amend $(touch marker) \x1b]0;marker\x07\x9b'),
  )
  const shipped = await project.finish(change, '--trust', '--until', 'ship')
  expect(shipped.json).toMatchObject({ error: null, prs: [expect.any(String)] })
  const pushed = project.remoteGit('ls-tree', '-z', '--name-only', change.name).split('\0')
  expect(pushed).toEqual(expect.arrayContaining(names))

  const { title, body } = project.github.repository.pulls[0].fields
  expect(title).toContain('--amend $(touch marker)')
  expect(body.match(/Left open/g)).toHaveLength(names.length)
  expect(body.replace(/`[^`\n]+`/g, '')).not.toMatch(/<b>|@marker|GH-1/)
  const printed = await Promise.all(
    [['show', change.name], ['diff', change.name], ['list']].map((args) => project.start(args).ended),
  )
  expect(printed.map(({ code }) => code)).toEqual([0, 0, 0])
  const subjects = project.remoteGit('log', '--format=%B', change.name)
  for (const text of [
    title,
    body,
    subjects,
    ...[shipped, ...printed].flatMap(({ stdout, stderr }) => [stdout, stderr]),
  ])
    expect(text).not.toMatch(/[^\P{Cc}\n\t]/u)
  expect(filesUnder(project.base).filter((file) => file.endsWith('/marker'))).toEqual([])
})

test('a branch whose name looks like a command and markup is reviewed, adopted and shipped as it is', async ({
  open,
  expect,
}) => {
  const branch = 'a$(touch${IFS}marker)`touch${IFS}marker`;\'"<b>@marker#1%s'
  const project = await open({ settings: { slipway: { verify: ['true'] } } })
  project.git('switch', '--create', branch)
  project.write({ 'src/greet.js': "module.exports = 'hello'\n" })
  project.git('commit', '--all', '--message=Greet')
  project.git('switch', 'main')

  expect(await project.slipway('review', branch, '--trust')).toMatchObject({ code: 0, json: { verdict: 'pass' } })
  const adopted = await project.slipway('adopt', branch)
  expect(adopted).toMatchObject({ code: 3, json: { branch } })
  const shipped = await project.finish(adopted.json, '--approve')
  expect(shipped.json).toMatchObject({ error: null, prs: [expect.any(String)] })
  expect(project.pushedBranches()).toEqual([branch])
  const { head, body } = project.github.repository.pulls[0].fields
  expect(head.ref).toBe(branch)
  expect(body.replace(/(`+).+?\1(?!`)/g, '')).not.toMatch(/<b>|@marker/)
  expect(filesUnder(project.base).filter((file) => file.endsWith('/marker'))).toEqual([])
})

test("a link that an agent leaves in place of its change's folder or its answer is not followed", async ({
  open,
  expect,
}) => {
  const project = await open({
    script: {
      apply: (a) => {
        const outside = `${process.env.HOME}/outside`
        if (a.turn === 1) return void a.fs.symlinkSync(`${outside}/answer.json`, process.env.SLIPWAY_RESULT)
        a.fs.rmSync(a.folder, { recursive: true })
        a.fs.symlinkSync(outside, a.folder)
        return a.done
      },
    },
  })
  const outside = { 'answer.json': '{"status":"blocked","summary":"marker"}', 'plan.md': 'Mine\n' }
  writeFiles(join(project.home, 'outside'), outside)
  const change = project.planChange()
  for (const link of [/\.json is a link that leads out/, /friendlier is a link that leads out/]) {
    const { code, stdout, stderr } = await project.finish(change, '--trust')
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(link)])
  }
  const left = filesUnder(join(project.home, 'outside')).map((file) => fs.readFileSync(file, 'utf8'))
  expect(left).toEqual(Object.values(outside))
})

test("a link that an agent leaves in place of its job's logs is not written through", async ({ open, expect }) => {
  const apply = async (a) => {
    const folder = process.env.SLIPWAY_PACKET.replace(/\/[^/]+$/, '')
    for (const [name, target] of Object.entries({ 'output.log': 'absent', succeeded: 'mine' })) {
      a.fs.rmSync(`${folder}/${name}`, { force: true })
      a.fs.symlinkSync(`${process.env.HOME}/outside/${target}`, `${folder}/${name}`)
    }
    console.log('For the log')
    return a.honestly()
  }
  const project = await open({ script: { apply } })
  const outside = join(project.home, 'outside')
  writeFiles(outside, { mine: 'Mine\n' })
  expect((await project.runPlanned('--until', 'apply')).code).toBe(0)
  expect(filesUnder(outside).map((file) => fs.readFileSync(file, 'utf8'))).toEqual(['Mine\n'])
})
