import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { endProcessTree, markerOf } from '../../main/system/process-tree'
import { isRunning } from '../support/process'

function started(env) {
  const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], {
    env,
    detached: true,
    stdio: 'ignore',
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child.pid
}

// A dev server has the same marker at every start.
test('what an earlier start left behind ends with the next, and nothing else does', async () => {
  const marker = markerOf(randomUUID())
  const [left, other] = [started({ [marker]: '1' }), started({})]
  await sleep(50)
  const root = started({ [marker]: '1' })
  await endProcessTree({ root, marker })
  expect([left, other, root].map(isRunning)).toEqual([false, true, true])
})
