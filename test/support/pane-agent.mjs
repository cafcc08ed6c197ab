// An agent with a screen of its own. It asks for trust in a folder that it has not seen, then takes one line at a time.
import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

const base = process.argv[2]
if (!existsSync(join(base, 'trusted'))) {
  console.log('Do you trust this folder?\n  1. Yes\n  2. No')
  const [key] = await once(process.stdin.setRawMode(true), 'data')
  writeFileSync(join(base, 'trusted'), key)
  process.stdout.write('\x1b[2J\x1b[H')
}

const prompt = createInterface({ input: process.stdin, output: process.stdout, prompt: 'agent> ' })
prompt.prompt()
for await (const line of prompt) {
  appendFileSync(join(base, 'typed'), `${line}\n`)
  if (line === 'bye') process.exit(0)
  if (line.startsWith('write ')) writeFileSync('src/by-hand.js', line)
  else
    spawnSync(process.execPath, [join(import.meta.dirname, 'agent.mjs'), base], {
      stdio: ['ignore', 'inherit', 'inherit'],
    })
  prompt.prompt()
}
