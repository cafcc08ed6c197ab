import { spawn } from 'node-pty'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Host } from '../../main/host/host'
import { Screen } from '../../main/host/screen'
import { encodeMessage } from '../../main/workers/host/runner-protocol'
import { tempFolder } from '../support/folder'
import { CHECKOUT } from '../support/project'

test('a screen takes a new size after its terminal has closed', async () => {
  const screen = new Screen()
  const pty = (screen.pty = spawn('/bin/sh', ['-c', ':'], {}))
  await new Promise((resolve) => pty.onExit(resolve))
  expect(() => pty.resize(60, 10)).toThrow()
  screen.resize(60, 10)
  expect(screen.terminal).toMatchObject({ cols: 60, rows: 10 })
})

test('a program that cannot be started is refused with the reason, and leaves no order', async () => {
  const folder = tempFolder()
  const host = new Host(() => undefined)
  const order = { work: 'work', folder, program: { command: 'true', args: [] }, budget: {} }
  const refusalIn = async (cwd) => (await host.send('start', { ...order, cwd })).failure.message
  expect(await refusalIn(join(folder, 'gone'))).toContain('that folder has gone')
  // No runner is built beside the source.
  expect(await refusalIn(folder)).toContain('Slipway was moved or removed')
  expect([host.isEmpty, readdirSync(folder)]).toEqual([true, []])
})

test('at a refused login, the runner reports a failure while the agent is still retrying', async () => {
  const folder = tempFolder()
  const event = JSON.stringify({ type: 'error', message: 'unexpected status 401' })
  const order = {
    command: '/bin/sh',
    args: ['-c', 'echo "$0"; read line < /dev/tty', event],
    stream: { format: 'codex', file: join(folder, 'events.jsonl') },
    budget: {},
    nonce: 'nonce',
  }
  writeFileSync(join(folder, 'order.json'), JSON.stringify(order))
  const runner = spawn(process.execPath, [join(CHECKOUT, 'out/main/runner.js'), join(folder, 'order.json')], {})
  onTestFinished(() => runner.kill('SIGKILL'))
  let output = ''
  runner.onData((data) => (output += data))
  await expect.poll(() => output).toContain(encodeMessage('nonce', { exitCode: 1 }))
})
