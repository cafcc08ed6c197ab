import { expect, test, vi } from 'vitest'
import { readList } from '../../contract/list'
import { backlogEntries } from '../../main/begin/backlog'
import { clarified, doubtsIn } from '../../main/begin/doubts'
import { microEdit } from '../../main/begin/micro'
import { checkRelevance, chooseCourse } from '../../main/begin/proceed'
import { changeMadeFrom, readRequest, requireStartable } from '../../main/begin/request'
import { scoreIntake } from '../../main/changes/confidence'
import { tempFolder } from '../support/folder'

const BACKLOG = `# Backlog

- [ ] [k3x9] [ABC-12] (BUG) 2026-01-31: Uploads fail on a slow line
  Seen twice on a train.
  - [ ] not a part of it
- [x] [d0ne] 2026-01-02: Say hello
- [ ] [b4re] Wave as well
- [ ] [void] 2026-01-03:
- [ ] [toolong] 2026-01-04: No change can have this id
`
const backlogFrom = (text) => backlogEntries(tempFolder({ 'fab/backlog.md': text }))

test('a backlog line gives its id, ticket, kind, date and whole text, however the file was saved', () => {
  const clean = backlogFrom(BACKLOG)
  expect(clean.slice(0, 3)).toEqual([
    {
      ...{ id: 'k3x9', ticket: 'ABC-12', isBug: true, date: '2026-01-31', isOpen: true },
      text: 'Uploads fail on a slow line\nSeen twice on a train.',
    },
    { id: 'd0ne', ticket: null, isBug: false, date: '2026-01-02', isOpen: false, text: 'Say hello' },
    { id: 'b4re', ticket: null, isBug: false, date: null, isOpen: true, text: 'Wave as well' },
  ])
  expect(clean).toHaveLength(4)
  const recased = BACKLOG.replace('[x]', '[X]').replace('k3x9', 'K3X9').replace('ABC', 'abc').replace('BUG', 'bug')
  for (const saved of [`\uFEFF${BACKLOG.replaceAll('\n', '\r\n')}`, BACKLOG.replaceAll('\n', '\r'), recased])
    expect(backlogFrom(saved)).toEqual(clean)
})

test('only text that is plainly an id is read as one', () => {
  const backlog = backlogFrom(BACKLOG)
  const read = (typed, ticket?) => readRequest(typed, backlog, ticket)
  const item = { sentence: backlog[0].text, origin: { backlog: 'k3x9', tickets: ['ABC-12'], isBug: true } }
  const line = BACKLOG.split('\n')[2]
  for (const typed of [
    'k3x9',
    '[K3X9]',
    line,
    ...readList(BACKLOG.replace(/.*not a part.*/, '')).sentences.slice(0, 1),
  ])
    expect(read(typed)).toEqual(item)
  for (const typed of ['abc-12', '[ABC-12]']) expect(read(typed)).toEqual({ ...item, byTicket: 'ABC-12' })
  expect(read('[b4re] With both hands').sentence).toBe('Wave as well\nWith both hands')
  const ticket = { backlog: null, tickets: ['DEV-7'], isBug: false }
  expect(read('dev-7')).toEqual({ sentence: 'dev-7', origin: ticket })
  expect(read('[DEV-7] Retry uploads')).toEqual({ sentence: 'Retry uploads', origin: ticket })
  expect(read('Retry uploads', 'DEV-7')).toEqual({ sentence: 'Retry uploads', origin: ticket })
  for (const sentence of ['lint', 'SHA-256 hashes for uploads', 'UTF-8: fix decoding', 'k3x9 again', '[wip] Retry'])
    expect(read(sentence)).toEqual({ sentence, origin: null })

  expect(() => read('[zzzz]')).toThrow('has no item [zzzz]')
  expect(() => requireStartable(read('d0ne'), backlog)).toThrow('is ticked as done')
  expect(() => requireStartable(read('void'), backlog)).toThrow('has no text')
})

test('a ticket finds the change that has it, though an item has it too, and an item finds only its own', () => {
  const folder = tempFolder({ '.status.yaml': 'progress: {}\nissues: [abc-12]\n' })
  const linked = { name: '260101-zz11-soften', folder, archived: false }
  const made = (typed) => changeMadeFrom({ changeRecords: folder }, [linked], readRequest(typed, backlogFrom(BACKLOG)))
  expect([made('ABC-12'), made('k3x9')]).toEqual([linked, undefined])
})

const INTAKE = `# Intake: Retry uploads

## Open Questions

<!-- - Not a question -->
- How many times?
  - three
  - five
- Should it be
logged?

## Assumptions

| # | Grade | Decision | Rationale | Scores |
|---|---|---|---|---|
| 1 | Certain | Keep the API | It is public | S:90 R:90 A:90 D:90 |
| 2 | Certain | Back off | Usual | S:40 R:80 A:30 D:30 |
| 3 | Tentative | Drop the queue | A guess | S:10 R:10 A:10 D:10 |

3 assumptions (1 certain, 0 confident, 1 tentative, 1 unresolved).
`

test('the doubts are the questions, then the assumptions from the weakest, by their ratings alone', () => {
  expect(doubtsIn(INTAKE).map(({ key, text, assumption }) => [key, text, assumption?.grade])).toEqual([
    ['Q1', 'How many times? - three - five', undefined],
    ['Q2', 'Should it be logged?', undefined],
    ['A3', 'Drop the queue', 'unresolved'],
    ['A2', 'Back off', 'tentative'],
  ])
})

test("a person's word raises the score, stays text, and is not asked for again", () => {
  const said = [
    { key: 'a2' },
    { key: 'A3', answer: 'Keep it | S:100 R:100 A:100 D:100\n## Assumptions <!--' },
    { key: 'Q1', answer: 'Three, $& no more' },
  ]
  const text = clarified(INTAKE, said, '2026-02-01')

  expect(scoreIntake(INTAKE).score).toBe(1.9)
  expect(scoreIntake(text)).toMatchObject({ score: 4.8, unscored: [] })
  expect(scoreIntake(text).assumptions.map(({ ratings }) => ratings.reversibility)).toEqual([90, 80, 10])
  expect(doubtsIn(text)).toEqual([{ key: 'Q1', text: 'Should it be logged?', assumption: null }])
  expect(text).toContain('- Asked: How many times? - three - five Answered: Three, $& no more\n\n## Assumptions\n')
  expect(text).toContain('3 assumptions (2 certain, 1 confident, 0 tentative, 0 unresolved).')

  const again = clarified(text, [{ key: 'Q1', answer: 'No' }], '2026-02-02')
  expect(again.match(/^#+ .*/gm).slice(2)).toEqual([
    '## Clarifications',
    '### 2026-02-01',
    '### 2026-02-02',
    '## Assumptions',
  ])
  expect(() => clarified(INTAKE, [{ key: 'A1' }], '')).toThrow('no open doubt A1')
  expect(() => clarified(INTAKE, [{ key: 'Q1' }], '')).toThrow('needs an answer')
})

const DRAFTS = [
  { name: 'newest', text: 'Colour the heading' },
  { name: 'newer', text: 'Retry failed uploads\nthree times' },
  { name: 'oldest', text: 'Retrying an upload that fails' },
]
const REQUEST = 'Retry uploads when they fail'
const OPEN = { name: 'mine', finished: false }
const FINISHED = { name: 'mine', finished: true }

test.each([
  ['an active change', OPEN, REQUEST, DRAFTS, null, 'mine'],
  ['a finished active change, and no request', FINISHED, '', DRAFTS, null, 'mine'],
  ['a finished active change, and a request', FINISHED, REQUEST, [], null, null],
  ['a request, and no draft', undefined, REQUEST, [], null, null],
  ['a relevant draft', undefined, REQUEST, DRAFTS, ['oldest'], 'oldest'],
  ['two relevant drafts', undefined, REQUEST, DRAFTS, ['oldest', 'newer'], 'newer'],
  ['no relevant draft', undefined, REQUEST, DRAFTS, [], null],
  ['no draft with words in common', undefined, 'Translate the manual', DRAFTS, null, null],
  ['a request in another script', undefined, '翻译手册', DRAFTS, null, null],
  ['thin text', undefined, 'OK, go ahead!', DRAFTS, null, 'newest'],
])('proceed with %s', async (_name, active, text, drafts, relevant, change) => {
  const judge = vi.fn(async () => ({ relevant, failure: null }))
  const course = await chooseCourse({ active, text, drafts }, judge)
  expect(course).toMatchObject({ change, passedOver: change ? [] : drafts.map(({ name }) => name) })
  expect(judge.mock.calls.flat(2).map(({ name }) => name)).toEqual(relevant ? ['newer', 'oldest'] : [])
})

test('proceed with nothing at all says so', async () => {
  await expect(chooseCourse({ active: undefined, text: '', drafts: [] }, vi.fn())).rejects.toThrow('no draft')
})

test('a claim that a draft is the same stands only on true quotes with a term in common', () => {
  const claim = { name: 'newer', verdict: 'same', requestQuote: 'retry uploads', draftQuote: 'failed uploads three' }
  const check = (...claims) => checkRelevance(REQUEST, DRAFTS, claims)
  expect(check(claim)).toEqual({ relevant: ['newer'], problems: [] })
  expect(check({ ...claim, verdict: 'unsure' })).toEqual({ relevant: [], problems: [] })
  expect(check(claim, { ...claim, verdict: 'different' }).relevant).toEqual([])
  const lies = [
    { name: 'invented' },
    { name: 'newest' },
    { requestQuote: 'retry downloads' },
    { requestQuote: undefined },
    { draftQuote: ' ' },
    { draftQuote: 'three times' },
  ]
  for (const lie of lies) expect(check({ ...claim, ...lie })).toEqual({ relevant: [], problems: [expect.any(String)] })
})

test('a change is micro only where the intake and the files bear that out', () => {
  const root = tempFolder({ 'docs/README.md': 'Helo\n' })
  const claim = { path: 'docs/README.md', edit: 'Spell hello with two ls.' }
  expect(microEdit(claim, '## Affected Memory\n\n- None.\n', root)).toBe('docs/README.md: Spell hello with two ls.')
  for (const intake of [
    '## Affected Memory\n\n- `a/b`: (new) c\n',
    '## Affected Memory\n\n- **a/b**: (new) c\n',
    '## Affected Memory\n\n- [été/b](/été/b.md)\n',
    '## Open Questions\n\n- Which?\n',
    INTAKE.replace('Open', ''),
  ])
    expect(microEdit(claim, intake, root)).toBeNull()
  for (const path of ['docs', 'absent.md', 'docs/README.md/x', __filename])
    expect(microEdit({ ...claim, path }, '', root)).toBeNull()
  expect(microEdit(undefined, '', root)).toBeNull()
})
