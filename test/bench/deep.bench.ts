// What a deep review costs Slipway itself, from the command to its exit, as the diff grows tenfold.
// Time leaves out only the lifetimes of the agent's processes. CPU time is that of the CLI with its git processes, and
// memory the peak resident size of the CLI plus that of the terminal host. All include the fixed cost of starting,
// which lowers a ratio, so the amounts are printed too.
// Left out: the pipeline, which writes the change's record whole for each request; `decomposed` with thousands of files;
// and a large repository, where git looks at the date of every file after each request.
import { expect } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { commitBranch } from '../support/deep-review'
import { hostOf } from '../support/project'
import { test } from '../support/ui'
import { median, report } from './measure'

const SIZES = [500, 5000]
const RUNS = Number(process.env.RUNS ?? 3)
const UNCHANGED_LINES = 8
const SAMPLE_MS = 100

function changedLine(n) {
  if (n % 50 === 0) return `export const faulty${n} = ${n} / 0`
  return n % 10 === 0 ? `export const value${n} = parse(${n}) as any` : `export const value${n} = ${n} + 1`
}

function sources(hunks, perFile, lineOf) {
  const block = (n) => [
    lineOf(n),
    ...Array.from({ length: UNCHANGED_LINES }, (_, line) => `// Line ${line} after ${n}`),
  ]
  const text = (file) => Array.from({ length: perFile }, (_, n) => `${block(file * perFile + n).join('\n')}\n`).join('')
  return Object.fromEntries(Array.from({ length: hunks / perFile }, (_, file) => [`src/part${file}.ts`, text(file)]))
}

function peakKbOfHost(root) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${hostOf(root)}/status`, 'utf8'))[1])
  } catch {
    return 0
  }
}

async function measure(open, hunks, perFile, profile) {
  const project = await open({
    remote: 'none',
    files: sources(hunks, perFile, (n) => `export const value${n} = ${n}`),
    nodeFlags: ['--require', join(__dirname, 'usage-probe.cjs')],
  })
  const [lives, usage] = ['lives', 'usage'].map((name) => join(project.base, name))
  commitBranch(project, sources(hunks, perFile, changedLine))
  project.configure({
    providers: { mine: { headless_command: `node "${join(__dirname, 'deep-agent.mjs')}" "${lives}"` } },
  })

  let hostKb = 0
  const sampler = setInterval(() => (hostKb = Math.max(hostKb, peakKbOfHost(project.root))), SAMPLE_MS)
  const began = performance.now()
  const command = ['review', 'feature', '--into', 'main', '--deep', '--profile', profile, '--trust', '--json']
  const { json, stderr } = await project.start(command, { env: { USAGE_FILE: usage } }).ended
  const seconds = (performance.now() - began) / 1000
  clearInterval(sampler)

  expect(json.coverage, stderr).toEqual({ accounted: hunks, total: hunks })
  expect(json.findings).toHaveLength(hunks / 50)
  expect(json.examined.sweepHits).toBeGreaterThan(0)
  const agents = readFileSync(lives, 'utf8').trim().split('\n').map(Number)
  const { cpuSeconds, peakKb } = JSON.parse(readFileSync(usage, 'utf8'))
  return {
    seconds: agents.reduce((left, life) => left - life, seconds),
    cpuSeconds,
    megabytes: (peakKb + hostKb) / 1024,
    requests: agents.length,
  }
}

const SHAPES = [
  { shape: 'ten hunks a file', perFileOf: () => 10 },
  { shape: 'one hunk a file', perFileOf: () => 1 },
  { shape: 'one file', perFileOf: (hunks) => hunks },
  // It makes several requests for each file, so one run takes minutes.
  { shape: 'decomposed, fifty hunks a file', perFileOf: () => 50, profile: 'decomposed', times: 1 },
]

for (const { shape, perFileOf, profile = 'full-context', times = RUNS } of SHAPES) {
  test(`a deep review of 5,000 hunks against 500, ${shape}`, async ({ open }) => {
    test.setTimeout(30 * 60_000)
    const runs = SIZES.map(() => [])
    for (let run = 0; run < times; run++)
      for (const [index, hunks] of SIZES.entries())
        runs[index].push(await measure(open, hunks, perFileOf(hunks), profile))
    const figures = { seconds: 'Time', cpuSeconds: 'CPU time of the CLI and git', megabytes: 'Peak memory' }
    for (const [unit, name] of Object.entries(figures)) {
      const [small, large] = runs.map((all) => median(all.map((run) => run[unit])))
      const detail = `${large.toFixed(1)} and ${small.toFixed(1)} ${unit}, in ${runs[1][0].requests} and ${runs[0][0].requests} requests`
      report(`${name}, ${shape}`, large / small, 'at most 12', detail)
    }
  })
}
