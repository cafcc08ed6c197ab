// For each line "MEGABYTES ROUND" that is typed, prints that much of what a test runner might, and then says so.
import { writeSync } from 'node:fs'
import { createInterface } from 'node:readline'

const line = (n) =>
  `\x1b[32m✓\x1b[0m src/module-${n % 97}/case-${n}.test.ts \x1b[90m(${n % 41} tests)\x1b[0m passed in ${n % 900} ms\n`
const block = Buffer.from(Array.from({ length: 1000 }, (_, n) => line(n)).join(''))

writeSync(1, 'ready\n')
if (!process.stdin.isTTY) setTimeout(() => undefined, 120_000)
for await (const order of createInterface({ input: process.stdin, terminal: false })) {
  const [megabytes, round] = order.split(' ').map(Number)
  for (let sent = 0; sent < megabytes * 2 ** 20; sent += block.length) process.stdout.write(block)
  process.stdout.write(`done ${round}.\x07\n`)
}
