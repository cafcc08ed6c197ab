// Loaded into the app and its terminal host with --require. It makes a point of each act that outlasts the process.
const childProcess = require('node:child_process')
const fs = require('node:fs')
const { basename, dirname, join } = require('node:path')
const { watchGitIn } = require('../support/git-in-shell.cjs')
const { Journal } = require('./journal.cjs')

const { CRASH_FOLDER } = process.env
const journal = new Journal(CRASH_FOLDER)
const isHost = basename(process.argv[1]) === 'host.js'
const pass = (act, more) => journal.pass({ victim: isHost ? 'host' : 'app', pid: process.pid, act, ...more })

const WRITING_GIT =
  /^(worktree (add|remove)|commit|push|fetch|reset|read-tree|cherry-pick|merge(?!-)|update-(ref|index))\b/
// These take long enough for a kill to fall inside them. Git then goes on alone, with nobody at its pipes.
const SLOW_GIT = /^git (worktree add|commit|push)$/
// These are written afresh each time, or read by no later step, so a kill after one is like a kill before it.
const UNREAD = /\/jobs\/[^/]+\/(at-rest\/|\d+-[^/]+\/(?!order\.json|ending\.json))|slipway-(index|no-push)/

const withoutIds = (name) =>
  name
    .replace(/\d{6}-\w{4}-[a-z\d-]+/, 'CHANGE')
    .replace(/[\da-f][\da-f-]{35,}|^\d+(?=\.md)|(?<=-)[\da-f]{8}(?=\.md)/, 'ID')
    .replace(/^[\d-]+\.jsonl$/, 'the spending')
    .replace(/^\d+-/, '')

const textOf = (path) => (fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(path, 'utf8') : '')

/** What a write changes, where one file is written many times. */
function newsOf(path, before, after) {
  if (path.endsWith('.status.yaml')) {
    const states = after.match(/^ +[a-z-]+: (active|ready|done|failed|skipped)$/gm) ?? []
    return states.filter((line) => !before.includes(line)).map((line) => line.trim().replace(':', ''))
  }
  if (!path.endsWith('.json') || !before) return []
  const [old, now] = [JSON.parse(before), JSON.parse(after)]
  const differing = (a, b) => Object.keys(b).filter((key) => JSON.stringify(a?.[key]) !== JSON.stringify(b[key]))
  return differing(old, now).map((key) => {
    if (key === 'goal') return `goal ${differing(old.goal, now.goal).slice(0, 2).join(' ')}`
    if (key === 'openJob') return now.openJob ? `openJob ${now.openJob.name}` : `closed ${old.openJob?.name}`
    return now[key] ? key : `no ${key}`
  })
}

function actOf(words, hasOwnIndex) {
  const [verb] = WRITING_GIT.exec(words) ?? []
  // A private index goes with its process, and a snapshot's ref only adds to those that there are.
  const isPrivate = (hasOwnIndex && !/ -u\b/.test(words)) || /\/\d{13}-/.test(words)
  if (!verb || /^commit-/.test(words) || isPrivate) return null
  return `git ${verb}${/ (--mixed|--soft|--abort|-u|-d)\b/.exec(words)?.[0] ?? ''}`
}

function wrap(owner, name, around) {
  const real = owner[name]
  owner[name] = (...args) => around(() => real.apply(owner, args), ...args)
}

wrap(fs, 'renameSync', (rename, from, to) => {
  const name = withoutIds(basename(to))
  const job = withoutIds(basename(dirname(to)))
  if (UNREAD.test(to)) return rename()
  if (name === 'ending.json') pass(`${job} has exited`)
  if (/\/worktrees\/.*\.tmp-/.test(from)) pass(`is writing ${name}`, { place: 'the first time' })
  const news = name === 'owner.json' ? [] : newsOf(to, textOf(to), textOf(from))
  rename()
  if (name === 'order.json') pass(`${job} is ordered`, { cuts: journal.labelOf(job) })
  else if (isHost) pass(`wrote ${name === 'host.json' ? name : `the ending of ${job}`}`)
  else pass(`wrote ${name}${news.length > 0 ? `: ${news.slice(0, 3).join(', ')}` : ''}`)
})

if (!isHost) {
  for (const [name, verb, at] of [
    ['cpSync', 'copied', 1],
    ['rmSync', 'removed', 0],
    ['appendFileSync', 'added to', 0],
  ]) {
    wrap(fs, name, (act, ...args) => {
      const path = String(args[at])
      const isIdle = (name === 'rmSync' && !fs.existsSync(path)) || /(owner\.json|owed-history)$/.test(path)
      act()
      if (!isIdle && !UNREAD.test(path)) pass(`${verb} ${withoutIds(basename(path))}`)
    })
  }

  wrap(childProcess, 'spawn', (spawn, command, args, options) => {
    if (args.some((arg) => basename(arg) === 'host.js')) {
      args.unshift('--require', __filename)
      options.env.CRASH_FOLDER = CRASH_FOLDER
    }
    const words = args.filter((word, at) => word !== '-c' && args[at - 1] !== '-c').join(' ')
    if (words.startsWith('worktree add') && pass('dies with git, half through a checkout', { pid: null })) {
      // Git asks this filter for a file's text, and it kills the app and git's own process group.
      const attributes = join(CRASH_FOLDER, 'attributes')
      fs.writeFileSync(attributes, 'greet.js filter=deadly\n')
      args.unshift('-c', `core.attributesFile=${attributes}`, '-c', `filter.deadly.smudge=kill -9 ${process.pid} 0`)
      options.detached = true
      return spawn()
    }
    const child = spawn()
    if (command === '/bin/sh' && args.length === 0)
      watchGitIn(child, (said, variables) => {
        const act = actOf(said, variables.includes('GIT_INDEX_FILE'))
        if (act) pass(act)
      })
    const act = command === 'git' && actOf(words, options.env?.GIT_INDEX_FILE)
    if (!act) return child
    if (SLOW_GIT.test(act)) pass(`during ${act}`, { outlivedBy: [child.pid] })
    return child.on('exit', () => pass(act))
  })

  wrap(globalThis, 'fetch', async (send, url, { method = 'GET', body } = {}) => {
    const reply = await send()
    const path = new URL(url).pathname.split('/').filter((part) => !/^\d+$/.test(part))
    const isWrite = path.at(-1) === 'graphql' ? /mutation/.test(body) : method !== 'GET'
    if (isWrite) pass(`GitHub took ${method} ${path.slice(-1)}`)
    return reply
  })
}
