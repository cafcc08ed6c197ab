import fc from 'fast-check'
import { join } from 'node:path'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { startCapped } from '../support/capped'
import { tempFolder } from '../support/folder'
import { PARSERS, PIECES } from '../support/parsers'
import { seeded } from '../support/seeded'

/** At these lengths, a parser whose work grows with the square of its input needs minutes for one case. */
async function expectToEnd(cases, cpuSeconds) {
  const folder = tempFolder({ 'cases.json': JSON.stringify(cases) })
  const output = { format: 'cjs', entryFileNames: 'long-runs.cjs' }
  await build({
    ...{ configFile: false, logLevel: 'error', ssr: { noExternal: true } },
    build: { ssr: join(__dirname, '../support/long-runs.ts'), outDir: join(folder, 'out'), rollupOptions: { output } },
  })
  const args = [join(folder, 'out/long-runs.cjs'), folder, join(folder, 'cases.json')]
  const { code, stdout, stderr } = await startCapped(args, { cpuSeconds }).ended
  const begun = stdout.trimEnd().split('\n')
  expect(code, `${begun.at(-1)}\n${stderr.slice(0, 2000)}`).toBe(0)
  expect(begun).toHaveLength(cases.length)
}

const after = (name, words, piece) => {
  const at = PARSERS[name].samples[0].indexOf(words) + words.length
  return { name, piece, at, chars: 1_000_000 }
}

test('long runs of the characters that cost most end under a cap on memory and CPU time', () =>
  expectToEnd(
    [
      after('status', '', ']'),
      after('settings', 'minutes: 30', ','),
      after('workflow', '', '"'),
      after('plan body, for a merge', '', ' '),
      after('symbols', 'import', ' '),
      { ...after('symbols', '', "'"), chars: 400_000 },
      after('command', '', ' '),
      ...['.', '..a'].map((piece) => after('branch of a link', 'core:', piece)),
      after('branch of a link', 'core:', `${'.'.repeat(400_000)}:`),
      ...['<', '\n=======', '\r'].map((piece) => after('conflict markers', 'a\n', piece)),
      ...[' ', '\n', '\nname '].map((piece) => after('name in Cargo.toml', '[package]\n', piece)),
      ...[' ', '\n'].map((piece) => after('name in go.mod', '', piece)),
      after('codex events', '', '\n'),
      ...['*a', '**/a/', '*(a|aa)', '+(*)', '?(a)'].map((piece) => after("a rule's glob", '**/', piece)),
      { ...after('issue text', '', '~'), at: PARSERS['issue text'].samples[0].length },
    ],
    20,
  ))

test('so does a long run of any piece, in any parser @slow', { timeout: 0 }, () => {
  const runs = fc.record({ piece: fc.constantFrom(...PIECES), place: fc.noBias(fc.nat(9999)) })
  const { seed, numRuns } = seeded(8)
  const cases = Object.entries(PARSERS).flatMap(([name, { samples }], index) =>
    fc
      .sample(runs, { seed: seed + index, numRuns })
      .map(({ piece, place }) => ({ name, piece, at: place % samples[0].length, chars: 400_000 })),
  )
  return expectToEnd(cases, 8 * numRuns)
})

const doubling = (line) =>
  Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} ${line(`*a${at}`)}\n`).join('')

test.for([
  ['brackets', `a: ${'['.repeat(20_000)}`, /deeper than the limit of 100 levels/],
  ['closed brackets', `a: ${'['.repeat(200)}${']'.repeat(200)}`, /deeper than the limit of 100 levels/],
  ['lists in lists', `a:\n${'- '.repeat(10_000)}b`, /deeper than the limit of 100 levels/],
  ['an alias of itself', 'slipway: &a { budgets: *a }', /alias \*a stands inside its own anchor/],
  ['an alias of nothing', 'on: *a', /alias/],
  ['aliases that double', `a0: &a0 [b]\n${doubling((alias) => `[${alias}, ${alias}]`)}`, /alias count/],
  ['merges that double', `a0: &a0 {b: 1}\n${doubling((alias) => `{<<: [${alias}, ${alias}]}`)}`, /alias count/],
  ['a great many keys', Array.from({ length: 150_000 }, (_, at) => `k${at}: 1\n`).join(''), /limit of 100000 words/],
])('YAML with %s is refused by name', ([, text, words]) => {
  const folder = tempFolder()
  for (const name of ['status', 'settings']) expect(() => PARSERS[name].read(text, folder)).toThrow(words)
  expect(PARSERS.workflow.read(text, folder)).toBe(false)
})
