// Copies what Slipway stores while a test runs, so that a fixture is never typed. For example:
//   CAPTURE_TO=/tmp/captured NODE_OPTIONS="--require $PWD/test/support/capture.cjs" npm test -- pipeline/archive
// Each write gets a numbered folder there. Move the one that you want to test/fixtures/stored-VERSION.
const childProcess = process.getBuiltinModule('node:child_process')
const fs = process.getBuiltinModule('node:fs')
const { syncBuiltinESMExports } = process.getBuiltinModule('node:module')
const { basename, dirname, join, resolve } = process.getBuiltinModule('node:path')
const { watchGitIn } = require('./git-in-shell.cjs')

const { CAPTURE_TO, NODE_OPTIONS } = process.env
const CHECKOUT = resolve(__dirname, '../..')
const THROWAWAY_FOLDER = /\/[\w/.-]*\/slipway[ -](?:test|unit)[ -]\w{6}/g
const STORED = /\/\.git\/slipway\/(?<store>.+)|\/(?:data|home)\/(?<home>.+)/
const MARKS = /\/(claim|succeeded|slipway-never-kept|\.status\.yaml\.owed-history)$/
const REFS = /refs\/slipway\/((edits|pulls|unreviewed)\/[\w-]+$|[\w-]+\/pin$)/
let writes = 0

function keep(name, text) {
  const path = join(CAPTURE_TO, `${process.pid}-${String(writes++).padStart(4, '0')}`, name)
  const neutral = text.replace(THROWAWAY_FOLDER, '/base').replaceAll(CHECKOUT, '/slipway')
  fs.mkdirSync(dirname(path), { recursive: true })
  fs.writeFileSync(path, neutral.replace(/token=\w+/, 'token=0000'))
}

function keepFile(path) {
  if (MARKS.test(path)) return keep(`marks/${basename(path)}`, fs.readFileSync(path, 'utf8'))
  const { store, home } = STORED.exec(path)?.groups ?? {}
  if ((store ?? home) && !path.includes('/worktrees/'))
    keep(store ? `store/${store}` : `home/${home}`, fs.readFileSync(path, 'utf8'))
}

function keepRefs(words) {
  for (const [ref] of words.map((word) => REFS.exec(word)).filter(Boolean)) keep('ref.txt', `${ref}\n`)
}

function after(owner, name, look) {
  const original = owner[name]
  owner[name] = (...args) => {
    const result = original(...args)
    look(...args)
    return result
  }
}

after(fs, 'renameSync', (from, to) => from.includes('.tmp-') && keepFile(to))
after(fs, 'appendFileSync', (path) => /\.jsonl$/.test(path) && keepFile(path))
for (const name of ['writeFile', 'writeFileSync'])
  after(fs, name, (path, text) => {
    if (MARKS.test(path) && !String(path).startsWith(CAPTURE_TO)) keep(`marks/${basename(path)}`, text)
  })
after(globalThis, 'fetch', (_url, request) => {
  if (/<!-- (slipway|plan-contract)/.test(request?.body)) keep('github/text.md', JSON.parse(request.body).body ?? '')
})

// Tests give the processes that they start an environment of their own.
const { spawn } = childProcess
childProcess.spawn = (program, args, options) => {
  const env = { ...(options?.env ?? process.env), CAPTURE_TO, NODE_OPTIONS }
  const child = spawn(program, args, { ...options, env })
  keepRefs(args)
  if (program === '/bin/sh' && args.length === 0) watchGitIn(child, (words) => keepRefs(words.split(' ')))
  return child
}
syncBuiltinESMExports()
