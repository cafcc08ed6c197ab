import { expect, test } from 'vitest'
import { parseQualityKnobs, parseReviewKnobs } from '../../main/settings/knobs'
import { projectRules, reviewKnobs } from '../../main/settings/project-rules'
import { rulesInForce } from '../../main/settings/rules-in-force'
import { readSettings } from '../../main/settings/settings'
import { tempFolder } from '../support/folder'

const CLEAN = `# Review

## Rework Budget

- Max cycles: 5

## Parsimony Pass

- Enabled: false

## Review Tools

- copilot: false
`
const valuesOf = (knobs) => Object.values(knobs).map(({ value, problem }) => problem ?? value)

const SAVED = {
  clean: CLEAN,
  'a BOM and CRLF': `\uFEFF${CLEAN.slice(10).replaceAll('\n', '\r\n')}`,
  'CR alone': CLEAN.replaceAll('\n', '\r'),
  'upper case': CLEAN.toUpperCase(),
  'no-break spaces': CLEAN.replaceAll(' ', '\u00A0'),
  indented: CLEAN.replace(/^/gm, '  '),
  emphasis: CLEAN.replace(/- (.*): (.*)/g, '* **$1:** `$2`'),
  'deeper, numbered headings': CLEAN.replace(/## (.*)/g, '### 2. $1 ###'),
  remarks: CLEAN.replace(/: .*/g, '$&  (for now) <!-- was: true -->'),
  'other words': CLEAN.replace('Max cycles:', 'max_cycles =').replace('false', 'No.').replace('false', 'off'),
}

test.each(Object.entries(SAVED))('the review knobs read the same when saved with %s', (_how, text) => {
  expect(valuesOf(reviewKnobs(tempFolder({ 'fab/project/code-review.md': text })))).toEqual([5, false, false])
})

test('a knob in a comment, in a fenced example or under another heading is not set', () => {
  for (const text of [
    `<!--\n${CLEAN}-->`,
    `~~~md\n${CLEAN}~~~`,
    `\`\`\`\`\n${CLEAN}\`\`\`\``,
    `~~~~\n~~~\n${CLEAN}~~~\n~~~~`,
    '## Lint\n- Enabled: false',
    '',
  ])
    expect(valuesOf(parseReviewKnobs(text))).toEqual([3, true, true])
})

test.each([
  ['## Rework Budget\n- Max cycles: five', 3, 'Write a whole number'],
  ['## Rework Budget\n- Max cycles: 2.5', 3, 'Write a whole number'],
  ['## Rework Budget\n- Max cycles: -1', 3, 'Write a whole number'],
  ['## Budget\n- Max cycles: 5', 3, 'until it is under "## Rework Budget"'],
  ['## Rework Budget\n- Max cycles: 0\n- Max cycles: 4', 0, 'comes first'],
])('%j gives %i, and says why', (text, value, cause) => {
  expect(parseReviewKnobs(text).maxCycles).toMatchObject({ value, problem: expect.stringContaining(cause) })
})

test.each([
  ['<!-- tdd, or test-after -->', 'test-alongside'],
  ['<!-- test-alongside -->\r\n\r\n`TDD`', 'tdd'],
  ['- Strategy: **Test after**, but for bug fixes', 'test-after'],
  ['We do not do tdd here.', 'as-written'],
])('the test strategy %j is %s', (text, value) => {
  expect(parseQualityKnobs(`## test strategy\n${text}`).testStrategy.value).toBe(value)
})

test('the code_quality settings reach jobs, and the rules in force name their files and their problems', () => {
  const root = tempFolder({
    'fab/project/config.yaml': 'code_quality:\n  principles:\n    - Errors: wrap them\n  test_strategy: tdd\n',
    'fab/project/code-review.md': '## Parsimony Pass\n- Enabled: maybe\n## Rework Budget\n- Max cycles: 1',
    'fab/project/code-quality.md': Buffer.from('## Principles', 'utf16le').toString(),
  })
  const settings = readSettings({ root, env: { HOME: root } })
  expect(projectRules(root, 'write', settings).at(-1).lines).toEqual([expect.stringContaining('wrap them')])
  expect(rulesInForce(root, settings).slice(0, 5)).toMatchObject([
    { value: '1', origin: 'fab/project/code-review.md', problem: null },
    { value: 'on', origin: null, problem: expect.stringContaining('"- Enabled: maybe" does not count') },
    { value: 'on', origin: null },
    { value: 'tdd', origin: 'fab/project/config.yaml' },
    { name: 'code-quality.md', problem: expect.stringContaining('Save it as UTF-8') },
  ])
})
