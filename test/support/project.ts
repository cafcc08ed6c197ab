import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import which from 'which'
import WebSocket from 'ws'
import { stringify } from 'yaml'
import { speakOver } from '../../contract/socket'
import { call } from '../../contract/transport'
import { begunChange } from './begun-change'
import { startGitHub, TOKEN } from './github'
import { isRunning } from './process'

export const CHECKOUT = resolve(__dirname, '../..')
export const CLI = join(CHECKOUT, 'out/main/cli.js')
export const SENTENCE = 'Make the greeting friendlier'

// A test's PATH holds these and nothing else, so that it can find no agent and no `gh` on the machine.
const PROGRAMS =
  'git sh bash env cat sleep sed grep mkdir rm ln chmod touch true false test uname dirname basename ls head wc'.split(
    ' ',
  )

export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true })
    fs.writeFileSync(join(root, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 })
  }
}

export const socketUrl = (pageUrl) => pageUrl.replace('http', 'ws').replace('/#', '/socket?')

export const hostOf = (root) => JSON.parse(fs.readFileSync(join(root, '.git/slipway/host.json'), 'utf8')).pid

/** The terminal host outlives a Slipway that a test has killed, and takes its workers with it when asked to end. */
async function endHost(root) {
  try {
    const pid = hostOf(root)
    process.kill(pid, 'SIGTERM')
    while (isRunning(pid)) await sleep(20)
  } catch {
    // It has already left.
  }
}

/** A throwaway repository with a bare remote, a scripted agent, a stand-in for GitHub and a home of its own. */
export async function makeProject({
  files = {},
  script = {},
  settings = {},
  remote = 'github',
  branch = 'main',
  cloneOf = null,
  parent = tmpdir(),
  nodeFlags = [],
} = {}) {
  const base = fs.realpathSync(fs.mkdtempSync(join(parent, 'slipway test ')))
  const [root, bare, bin, home] = ['widgets', 'remote.git', 'bin', 'home'].map((name) => join(base, name))
  for (const folder of [root, bin, home]) fs.mkdirSync(folder)
  for (const name of PROGRAMS) fs.symlinkSync(which.sync(name), join(bin, name))
  fs.symlinkSync(process.execPath, join(bin, 'node'))
  writeFiles(home, { '.gitconfig': '[user]\n\tname = Test\n\temail = test@example.invalid\n' })

  const github = await startGitHub(bare)
  const env = {
    PATH: bin,
    HOME: home,
    SLIPWAY_HOME: join(base, 'data'),
    GIT_CONFIG_NOSYSTEM: '1',
    GITHUB_API_URL: github.url,
    GH_TOKEN: TOKEN,
  }
  const gitIn = (cwd, ...args) =>
    execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 }).trimEnd()
  const git = (...args) => gitIn(root, ...args)
  const children = new Set()
  let begun = 0
  const nextName = () => `260101-ab${10 + begun++}-make-greeting-friendlier`

  const project = {
    ...{ base, root, bare, bin, home, env, github, git, gitIn },
    remoteGit: (...args) => gitIn(bare, ...args),
    write: (more) => writeFiles(root, more),
    /** Lets an agent past its `waitFor`. */
    signal: (name) => writeFiles(base, { [name]: '' }),
    /** The functions are sent to the agent as source text, so they can use nothing but their argument. */
    script(functions) {
      const members = Object.entries(functions).map(([job, act]) => `${JSON.stringify(job)}: ${act}`)
      writeFiles(base, { 'script.mjs': `export default {\n${members.join(',\n')}\n}\n` })
    },
    configure(more, name = 'mine') {
      const agent = {
        agent: { workers: name },
        providers: { [name]: { headless_command: `node "${join(__dirname, 'agent.mjs')}" "${base}"` } },
      }
      project.write({ 'fab/project/config.yaml': stringify({ ...agent, ...more }) })
    },
    configureWithScreen(more) {
      const command = (name) => `node "${join(__dirname, name)}" "${base}"`
      const mine = { headless_command: command('agent.mjs'), interactive_command: command('pane-agent.mjs') }
      project.configure({ providers: { mine }, ...more })
    },
    jobs(name) {
      const log = join(base, 'jobs.jsonl')
      const all = fs.existsSync(log)
        ? fs
            .readFileSync(log, 'utf8')
            .split('\n')
            .slice(0, -1)
            .map((line) => JSON.parse(line))
        : []
      return all.filter(({ job }) => !name || job === name)
    },
    record: ({ name }) => JSON.parse(fs.readFileSync(join(root, `.git/slipway/changes/${name}.json`), 'utf8')),
    jobNames: () => project.jobs().map(({ job }) => job),
    pushedBranches: () =>
      project
        .remoteGit('for-each-ref', '--format=%(refname:short)')
        .split('\n')
        .filter((name) => name !== branch),
    /** Every object that the remote has, reachable or not, as text. */
    everythingPushed: () => project.remoteGit('cat-file', '--batch-all-objects', '--batch'),
    start(args, { env: moreEnv = {}, cwd = root } = {}) {
      const child = spawn(process.execPath, [...nodeFlags, CLI, ...args], {
        cwd,
        env: { ...env, ...moreEnv },
        stdio: ['ignore', 'pipe', 'pipe'],
      })
      const output = { stdout: '', stderr: '' }
      for (const name of ['stdout', 'stderr'])
        child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
      children.add(child)
      const ended = once(child, 'close').then(([code]) => {
        children.delete(child)
        return {
          code,
          ...output,
          json: args.includes('--json') && output.stdout ? JSON.parse(output.stdout) : undefined,
        }
      })
      return { child, output, ended }
    },
    slipway: (...args) => project.start([...args, '--json']).ended,
    run: (...flags) => project.slipway('run', SENTENCE, '--trust', ...flags),
    finish: ({ name }, ...flags) => project.slipway('continue', name, '--until', 'review-pr', ...flags),
    /** A draft in the checkout that has its intake and its plan, so that its first job is apply. */
    planChange() {
      const name = nextName()
      project.write(begunChange(name, SENTENCE, false))
      return { name }
    },
    /** A change in a person's worktree that has its code too, so that its first job is the review. */
    writeChange(code = { 'src/greet.js': "module.exports = 'hello, take 0'\n" }) {
      const name = nextName()
      const worktree = join(base, name)
      git('worktree', 'add', '-b', name, worktree)
      writeFiles(worktree, { ...begunChange(name, SENTENCE, true), ...code })
      return { name, worktree }
    },
    // Jobs are most of what a test costs. These two are `run` without the jobs that a test is not about.
    async runPlanned(...flags) {
      const change = project.planChange()
      const ended = await project.finish(change, '--trust', ...flags)
      // The change has its worktree now, and the draft would stand in the way of a local merge.
      fs.rmSync(join(root, 'fab/changes', change.name), { recursive: true })
      return ended
    },
    runWritten: (...flags) => project.finish(project.writeChange(), '--trust', ...flags),
    async serve(...args) {
      const server = project.start(['serve', '--json', ...args])
      await Promise.race([once(server.child.stdout, 'data'), server.ended])
      const { url } = JSON.parse(server.output.stdout)
      const transport = await speakOver(new WebSocket(socketUrl(url)))
      return { ...server, url, transport, ask: (name, input = {}) => call(transport, name, input) }
    },
    async dispose() {
      await Promise.all([...children].map((child) => (child.kill('SIGKILL'), once(child, 'close'))))
      await endHost(root)
      await github.close()
      fs.rmSync(base, { recursive: true, force: true, maxRetries: 10 })
      if (github.violations.length > 0)
        throw new Error(`GitHub's description was broken:\n${github.violations.join('\n')}`)
    },
  }

  project.script(script)
  git('init', `--initial-branch=${branch}`)
  if (cloneOf) {
    git('fetch', '--update-shallow', cloneOf, 'HEAD')
    git('reset', '--hard', 'FETCH_HEAD')
  } else project.write({ 'src/greet.js': "module.exports = 'hi'\n", 'README.md': '# Widgets\n' })
  project.configure(settings)
  project.write(files)
  git('add', '--all')
  git('commit', '--message=Start')
  if (remote !== 'none') {
    const url = remote === 'github' ? 'https://github.com/acme/widgets.git' : bare
    gitIn(base, 'clone', '--bare', root, bare)
    git('remote', 'add', 'origin', url)
    git('config', `url.${bare}.insteadOf`, url)
  }
  return project
}
