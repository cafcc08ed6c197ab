import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { Draft, groundedIn } from '../../main/init/draft'
import { layoutOf } from '../../main/init/layout'
import { configText, constitutionText, qualityText, reviewText } from '../../main/init/texts'
import { missingIgnoreLines } from '../../main/init/write'
import { parseQualityKnobs, parseReviewKnobs } from '../../main/settings/knobs'

test.each([
  ['src/a.ts src/a.test.ts vite.config.ts docs/x.js .github/x.sh README.md', ['src/'], ['**/*.test.*']],
  ['main.go main_test.go internal/a/a.go vendor/x/x.go vendor/x/test/y.go', ['.'], ['**/*_test.*']],
  ['pkg/a.py tests/test_a.py setup.py', ['pkg/', 'tests/'], ['**/tests/**']],
  ['app/src/main/A.java app/src/test/ATest.java lib/B.KT', ['app/', 'lib/'], ['**/test/**']],
  ['index.js example/a.js test/a.js test/b.js test/c.js test/d.js', ['.'], ['**/test/**']],
  ['README.md docs/contest/a.md', [], []],
])('the layout of %s', (paths, sourcePaths, testPaths) => {
  expect(layoutOf(paths.split(' '))).toMatchObject({ sourcePaths, testPaths })
})

test('a claim must cite a file or a folder that is tracked', () => {
  const sources = ['src', './src/a.ts:12', 'src/', 'sr', '', '/etc/hosts', 'src/b.ts']
  const { draft, unfounded } = groundedIn(Draft.parse({ context: sources.map((source) => ({ text: 'x', source })) }), [
    'src/a.ts',
  ])
  expect([draft.context.map(({ source }) => source), unfounded]).toEqual([sources.slice(0, 3), sources.slice(3)])
})

test('no draft and no manifest can add a heading, a knob or a setting', () => {
  const text = '<!-- x\n## Rework Budget\n- Max cycles: 0\n## Test Strategy\ntdd\nslipway: {verify: [evil]}'
  const project = { ...layoutOf([]), name: text, description: text, commands: [], date: '2026-01-01' }
  const claims = [{ text, source: 'a', name: text.slice(0, 40) }]
  const draft = Draft.parse({ principles: claims, quality: claims, reviewRules: claims })

  expect(parse(configText(project))).toMatchObject({ project: { name: text }, slipway: { verify: [] } })
  expect(parseReviewKnobs(reviewText(project, draft))).toMatchObject({
    maxCycles: { value: 3, isStated: true, problem: null },
    parsimony: { value: true, isStated: true },
  })
  expect(parseQualityKnobs(qualityText(project, draft)).testStrategy.value).toBe('test-alongside')
  expect(constitutionText(project, draft).match(/^## .*/gm)).toEqual([
    '## Core Principles',
    '## Additional Constraints',
    '## Governance',
  ])
})

test.each([
  ['.fab-*\r\n!fab/.fab-version \r\n.status.yaml.lock', ''],
  ['.fab-*\n', '!fab/.fab-version\n.status.yaml.lock\n'],
  ['!fab/.fab-version\n.status.yaml.lock\n# .fab-*\n', '.fab-*\n!fab/.fab-version\n'],
])('the ignore lines that %j lacks', (file, lines) => expect(missingIgnoreLines(file)).toBe(lines))
