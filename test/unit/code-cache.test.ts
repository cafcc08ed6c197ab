import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { MessageChannel, Worker } from 'node:worker_threads'
import { speak } from '../../main/desktop/thread-calls'
import { test } from '../support/pipeline'
import { CHECKOUT, CLI, SENTENCE, writeFiles } from '../support/project'

/** Starts the built engine thread as the app does, and returns the name that it finds for the repository. */
async function startAndEnd(project, codeCache) {
  const { port1, port2: port } = new MessageChannel()
  const options = { env: project.env, workerData: { port, codeCache }, transferList: [port] }
  const worker = new Worker(join(CHECKOUT, 'out/main/engines.js'), options)
  const thread = speak(port1, {})
  const { name } = await thread.locate(project.root)
  await Promise.all([once(worker, 'exit'), thread.end.asEvent()])
  return name
}

test("the engine's compiled code is saved once, and again if it is damaged", async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const cache = join(project.base, 'compiled')
  writeFiles(cache, { 'earlier-build/engine.js': '' })
  expect(await startAndEnd(project, cache)).toBe('widgets')
  const [build, ...others] = readdirSync(cache)
  expect(others).toEqual([])
  const files = readdirSync(join(cache, build)).map((name) => join(cache, build, name))
  const times = () => files.map((file) => statSync(file).mtimeMs)

  truncateSync(files[0], 100)
  writeFileSync(files[1], 'Not code')
  const before = times()
  expect(await startAndEnd(project, cache)).toBe('widgets')
  expect(files.filter((_, n) => times()[n] !== before[n])).toEqual(files.slice(0, 2))
})

test('the engine starts and ends where its compiled code cannot be saved', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  expect(await startAndEnd(project, '/proc/slipway')).toBe('widgets')
})

test('the engine starts where its compiled code cannot be read', async ({ open, expect }) => {
  const project = await open({ remote: 'none' })
  const cache = join(project.base, 'compiled')
  await startAndEnd(project, cache)
  const [build] = readdirSync(cache)
  for (const name of readdirSync(join(cache, build))) {
    rmSync(join(cache, build, name))
    mkdirSync(join(cache, build, name))
  }
  expect(await startAndEnd(project, cache)).toBe('widgets')
})

test('V8 accepts all that the build has compiled for a whole run', async ({ open, expect }) => {
  const project = await open()
  const spy = `
    const vm = require('node:vm')
    vm.Script = class extends vm.Script {
      constructor(source, options) {
        super(source, options)
        console.error('rejected', this.cachedDataRejected, options.filename)
      }
    }`
  writeFiles(project.base, { 'spy.cjs': spy })
  const args = ['--require', join(project.base, 'spy.cjs'), CLI, 'run', SENTENCE, '--trust']
  const { stderr } = await promisify(execFile)(process.execPath, args, { cwd: project.root, env: project.env })
  const loads = stderr.match(/^rejected .*/gm)
  expect(loads.length).toBeGreaterThan(50)
  expect(loads.filter((line) => !line.startsWith('rejected false'))).toEqual([])
})
