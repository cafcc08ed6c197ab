// The floor: a PTY feeding a headless xterm, and nothing else. Prints the milliseconds that one flood takes.
import headless from '@xterm/headless'
import { spawn } from 'node-pty'
import { join } from 'node:path'

const [megabytes, cols, rows, scrollback] = process.argv.slice(2).map(Number)
const screen = new headless.Terminal({ cols, rows, scrollback })
const pty = spawn(process.execPath, [join(import.meta.dirname, 'flood.mjs')], { cols, rows })
await new Promise((resolve) => pty.onData(resolve))
pty.onData((data) => screen.write(data))
const started = performance.now()
pty.write(`${megabytes} 0\r`)
await new Promise((resolve) => screen.onBell(resolve))
console.log(String(performance.now() - started))
pty.kill()
