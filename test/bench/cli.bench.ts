// Each command is timed from its start to its exit, in turn with what it is compared with.
// That includes the fixed cost of starting. `list` reads change folders in the checkout, spread over all stages.
import { expect } from '@playwright/test'
import { execFileSync } from 'node:child_process'
import { CLI } from '../support/project'
import { test } from '../support/ui'
import { changeFiles } from './changes'
import { median, report } from './measure'

function timed({ root, env }, ...args) {
  const started = performance.now()
  const output = execFileSync(process.execPath, args, { cwd: root, env, encoding: 'utf8', maxBuffer: 2 ** 28 })
  return { ms: performance.now() - started, output }
}

/** A first round fills the caches of both, and is left out. */
function compare(work, target, rounds, measures) {
  const times = Array.from({ length: rounds + 1 }, () => measures.map((measure) => measure())).slice(1)
  const [measured, floor] = [0, 1].map((side) => median(times.map((round) => round[side])))
  report(
    work,
    measured / floor,
    target,
    `${measured.toFixed(0)} ms against ${floor.toFixed(0)} ms, median of ${rounds}`,
  )
}

test('--help against bare Node', async ({ open }) => {
  const project = await open({ remote: 'none', files: { 'empty.js': '' } })
  expect(timed(project, CLI, '--help').output).toContain('Usage: slipway')
  compare('slipway --help, against Node on an empty file', 'at most 2', 51, [
    () => timed(project, CLI, '--help').ms,
    () => timed(project, 'empty.js').ms,
  ])
})

test('list of 5,000 changes against 500', async ({ open }) => {
  const measures = []
  for (const size of [5000, 500]) {
    const project = await open({ remote: 'none' })
    project.write(changeFiles(size))
    measures.push(() => {
      const { ms, output } = timed(project, CLI, 'list')
      expect(new Set(output.match(/change.\d+/gi).map((name) => name.slice('change-'.length))).size).toBe(size)
      return ms
    })
  }
  compare('slipway list of 5,000 changes against 500', 'at most 10', 5, measures)
})
