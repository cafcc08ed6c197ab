import { once } from 'node:events'
import { mkdirSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { MessageChannel, Worker } from 'node:worker_threads'
import { speak } from '../../main/desktop/thread-calls'
import { test } from '../support/pipeline'
import { CHECKOUT, writeFiles } from '../support/project'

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
