// Prints what OpenCode would, so that limits, overloads and spending can be scripted. The test agent does the work.
import { spawnSync } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

const [base, ...args] = process.argv.slice(2)
const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [])
const database = join(base, 'database.jsonl')
if (args[0] === 'db') {
  const since = Number(/time_created >= (\d+)/.exec(args.at(-1))[1])
  const rows = linesOf(database).map((line) => JSON.parse(line))
  console.log(JSON.stringify(rows.filter(({ at }) => at >= since)))
}
const isOnScreen = args.includes('--prompt')
if (args[0] !== 'run' && !isOnScreen) process.exit(0)
const calls = join(base, 'calls.jsonl')
appendFileSync(calls, `${JSON.stringify(args)}\n`)
const turn = linesOf(calls).length
const {
  statuses = [],
  steps = 1,
  tokens = 100,
  cost = 0.5,
} = JSON.parse(readFileSync(join(base, 'model.json'), 'utf8'))
const say = (type, fields) =>
  console.log(
    JSON.stringify({
      type,
      sessionID: args.includes('-s') ? args[args.indexOf('-s') + 1] : `session-${turn}`,
      ...fields,
    }),
  )

if (isOnScreen) {
  const data = JSON.stringify([cost, { input: tokens }])
  const row = { at: Date.now(), conversation: `session-${turn}`, directory: process.cwd(), data }
  appendFileSync(database, `${JSON.stringify(row)}\n`)
  spawnSync(process.execPath, [join(import.meta.dirname, 'agent.mjs'), base], { stdio: 'ignore' })
  process.exit(0)
}
if (statuses[turn - 1]) {
  say('error', { error: { name: 'APIError', data: { message: 'Overloaded', statusCode: statuses[turn - 1] } } })
  process.exit(1)
}
for (let step = 1; step < steps; step++) {
  say('step_finish', { part: { reason: 'tool-calls', tokens: { input: tokens }, cost } })
  await sleep(200)
}
spawnSync(process.execPath, [join(import.meta.dirname, 'agent.mjs'), base], { stdio: ['inherit', 'ignore', 'inherit'] })
if (existsSync(process.env.SLIPWAY_RESULT))
  say('text', { part: { text: `Here it is:\n${readFileSync(process.env.SLIPWAY_RESULT, 'utf8')}` } })
say('step_finish', { part: { reason: 'stop', tokens: { input: tokens }, cost } })
