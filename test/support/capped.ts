import { spawn } from 'node:child_process'
import { once } from 'node:events'

/**
 * Node under caps on its heap, its memory and its CPU time. The last two bind all that it starts, too. Work that grows
 * with an input of gigabytes, or with the square of a long one, is killed, however busy the machine is.
 */
export function startCapped(args, { cpuSeconds = 30, ...options } = {}) {
  const caps = `ulimit -c 0; ulimit -t ${cpuSeconds}; ulimit -d ${900 * 1024}; exec "$@"`
  const child = spawn('/bin/sh', ['-c', caps, 'sh', process.execPath, '--max-old-space-size=256', ...args], {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) }
}
