import { expect, test } from 'vitest'
import { issueNumberIn } from '../../contract/issue-name'
import { orderPlans, readQueue } from '../../main/plans/queue'
import { statusOf } from '../../main/plans/status'
import { tempFolder } from '../support/folder'

const STATUSES = { 1: 'finished', 2: 'planned', 3: 'planned', 4: 'finished', 5: 'planned', 6: 'planned', 7: 'planned' }
const table = (...rows) =>
  [
    '# Queue',
    '',
    '| Stage | Plan | Depends on | Why |',
    '|---:|---|---|---|',
    ...rows.map((row) => `| ${row} | So |`),
  ].join('\n')
const QUEUE = table('2 | #2 | #1', '1 | 7 | -', '1 | #3 | -', '3 | #4 | #3', '3 | #5 | #1, #4')

function order(text, more = {}) {
  const root = tempFolder(text === null ? {} : { 'docs/PLAN-QUEUE.md': text })
  const statuses = Object.entries({ ...STATUSES, ...more }).map(([number, status]) => [Number(number), status])
  return orderPlans(readQueue(root, 'acme/widgets'), new Map(statuses))
}

test('plans start by stage and row, once all that they need has finished, and those with no row come last', () => {
  const { startable, waitsFor, notices } = order(QUEUE)
  expect([startable, waitsFor.get(5), notices]).toEqual([[7, 3, 2, 6], [3], []])
  expect(order(QUEUE, { 3: 'finished' }).startable).toEqual([7, 2, 5, 6])
  expect(order(QUEUE, { 3: 'retired' }).notices).toEqual([expect.stringMatching(/#3 was closed unfinished/)])
  for (const text of [null, '', table()]) expect(order(text)).toMatchObject({ startable: [2, 3, 5, 6, 7], notices: [] })
})

test('a queue of more than 1,000 rows is refused by name', () => {
  const read = (length) => {
    const text = table(...Array.from({ length }, (_, at) => `1 | #${at + 1} | -`))
    return readQueue(tempFolder({ 'docs/PLAN-QUEUE.md': text }), 'acme/widgets')
  }
  expect(read(1000).rows).toHaveLength(1000)
  expect(read(1001)).toEqual({ rows: [], fault: expect.stringContaining('more than 1000 rows') })
})

test('the queue reads the same however it was saved', () => {
  const forms = [
    `\uFEFF${QUEUE.replaceAll('\n', ' \r\n\r\n')}`,
    QUEUE.replace('| 3 | #4', '\n### Later\n\nEither | or.\n\n| 3 | #4'),
    QUEUE.toUpperCase().replaceAll(' - ', ' — '),
    QUEUE.replace(/^\| | \|$/gm, '').replace('#1, #4', '`#1` and [four](https://github.com/acme/widgets/issues/4)'),
    `\`\`\`\n${table('1 | #99 | -')}\n\`\`\`\n${QUEUE}\n\nOther:\n\n| a | b |\n|---|---|\n| c | d |`,
  ]
  for (const form of forms) expect(order(form)).toEqual(order(QUEUE))
})

test.for([
  [table('1 | 7 | 2', '1 | 2 | 3', '1 | 3 | 5', '1 | 5 | 2'), /cycle: #2 needs #3 needs #5 needs #2\./],
  [table('1 | 7 | 7'), /cycle: #7 needs #7\./],
  [table('1 | 7 | 98', '1 | 99 | -'), /no issue with the label "plan": #98, #99/],
  [table('soon | 7 | -'), /line 5: the stage "soon"/],
  [table('1 | 7 | -', '2 | #7 | -'), /line 6: #7 has a row already/],
  [table('1 | 7 | the login'), /line 5: "the login" is not an issue's number/],
  [table('1 | https://github.com/acme/other/issues/7 | -'), /line 5: That issue is in acme\/other/],
  ['- #7\n- #2', /no table with the columns/],
])('a fault in the queue is named, and the order is then by number: %#', ([text, fault]) => {
  const { startable, notices } = order(text)
  expect(startable).toEqual([2, 3, 5, 6, 7])
  expect(notices.join()).toMatch(fault)
  expect(notices.join()).toMatch(/in order of number/)
})

test('an issue is named by its number or its address', () => {
  const named = (typed) => issueNumberIn(typed, 'acme/widgets')
  expect(['12', ' #12 ', 'https://github.com/Acme/widgets/issues/12#issuecomment-5'].map(named)).toEqual([12, 12, 12])
  for (const typed of ['0', '1e3', '9'.repeat(11), 'https://github.com/acme/widgets/pull/12'])
    expect(named(typed)).toBeNull()
})

test("an open issue's status follows its labels, and a closed one's its reason", () => {
  const open = (...labels) => statusOf({ state: 'open', stateReason: 'reopened', labels })
  const closed = (stateReason) => statusOf({ state: 'closed', stateReason, labels: ['plan:ongoing'] })
  expect([open('Plan:Ongoing'), open('plan'), open('plan:planned', 'plan:blocked')]).toEqual([
    'ongoing',
    'unlabelled',
    'unreadable',
  ])
  expect(['completed', 'not_planned', 'duplicate', null].map(closed)).toEqual([
    'finished',
    'retired',
    'duplicate',
    'unreadable',
  ])
})
