import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { LIMITS } from '../../contract/limits'
import { changesIn, parsePlan, planProblems } from '../../main/changes/plan'
import { checkLaneOf, goalTermsIn, requireSameGoal } from '../../main/pipeline/rounds-rules'
import { begin, changed, settle } from '../../main/rounds/advance'
import { addBudget, lookAgain, takeAnswer } from '../../main/rounds/continuing'
import { nextMove } from '../../main/rounds/next-move'
import { withEditedTasks } from '../../main/rounds/plan-file'
import { firstPlan, stampIn, stampOf, tasksIn, withTasks } from '../../main/rounds/plan-text'
import { arrange, withoutFixed } from '../../main/rounds/slices'
import { Goal } from '../../main/store/goal'

const BLANK = Goal.parse({ isStrict: true, persist: 'tree', budget: 1, course: { accepted: 'a', audited: 'a' } })
const draft = (title, more = {}) => ({ title, acceptance: `check ${title}`, ...more })
const goalWith = (...drafts) => arrange(BLANK, drafts).goal
const listed = ({ course }) => course.slices.map(({ id, title }) => `${id} ${title}`)
const ABC = changed(goalWith(draft('A'), draft('B'), draft('C')), ({ course }) => (course.slices[0].isAccepted = true))
const planOf = ({ course }) => withTasks(firstPlan('name', 'Title', ['Security']), course.slices)

describe('a list of slices', () => {
  test.each([
    [[], /is empty/],
    [[draft('A', { after: ['B'] }), draft('B', { after: ['a'] })], /circular.*"A", "B"/],
    [[draft('A', { after: ['A'] })], /circular/],
    [[draft('A', { after: ['Z'] })], /"Z", which names no slice/],
    [[draft('A'), draft('A', { acceptance: 'x' }), draft('B', { after: ['A'] })], /more than one slice/],
    [[draft('A'), draft(' a ', { acceptance: 'check A' })], /there twice/],
    [[draft('A', { acceptance: ' \n' })], /no acceptance command/],
    [[draft(' ')], /no title/],
    [[draft('a'.repeat(LIMITS.sliceTitleChars + 1))], /title .* is over 300 characters/],
    [[draft('A', { acceptance: 'a'.repeat(LIMITS.sliceCommandChars + 1) })], /is over 2000 characters/],
    [Array.from({ length: LIMITS.slices + 1 }, (_, index) => draft(`${index}`)), /100 slices at most/],
  ])('is refused, case %#', (drafts, message) => {
    expect(arrange(BLANK, drafts)).toEqual({ problems: [expect.stringMatching(message)] })
  })

  test('moves only what must come later', () => {
    expect(listed(goalWith(draft('A', { after: ['C'] }), draft('B'), draft('C')))).toEqual(['S2 B', 'S3 C', 'S1 A'])
  })

  test('cut again, keeps what is accepted and the ids of what is unchanged', () => {
    const drafts = withoutFixed(ABC, [draft('A'), draft('D', { after: ['A'] }), draft('C')])
    expect(listed(arrange(ABC, drafts).goal)).toEqual(['S1 A', 'S4 D', 'S3 C'])
    expect(listed(arrange(ABC, []).goal)).toEqual(['S1 A'])
  })
})

describe('plan.md', () => {
  test('carries any title and command there and back, and the board sees one task for each', () => {
    const odd = fc.constantFrom(
      '`',
      '"',
      '<!--',
      '-->',
      '&lt;',
      '&amp;',
      '\n',
      '\r',
      '\u2028',
      ' ',
      '## Tasks',
      '- [x] ',
      'a',
      '\\',
      '$&',
    )
    const text = fc.array(odd, { maxLength: 6 }).map((parts) => parts.join(''))
    const property = fc.property(text, text, fc.boolean(), (title, command, hard) => {
      const goal = goalWith({ title: `${title}t`, acceptance: `${command}c`, hard }, draft('B'))
      const markdown = planOf(goal)
      expect(stampOf(tasksIn(markdown))).toBe(stampIn(markdown))
      expect(withEditedTasks(goal, markdown)).toEqual(goal)
      expect(withTasks(markdown, goal.course.slices)).toBe(markdown)
      expect(parsePlan(markdown)).toMatchObject({ tasks: { length: 2 }, acceptance: { length: 6 } })
    })
    fc.assert(property, { seed: 8, numRuns: 300 })
  })

  test('is a whole plan, whose tasks a pull request lists without their commands', () => {
    const plan = parsePlan(planOf(ABC))
    expect(planProblems(plan)).toEqual([])
    expect(changesIn(plan)).toEqual(['A', 'B', 'C'])
    expect(plan.tasks.map(({ done }) => done)).toEqual([true, false, false])
  })

  test("takes a person's tasks, and keeps their other words", () => {
    const markdown = planOf(ABC)
      .replace(
        '- [ ] T002',
        'Mind the cache.\n\n* [X] New\n  one\n\n    acceptance command: make new\n  - HARD: Yes\n- [x] T002',
      )
      .replace('T003 C', 'T003 Sea')
      .concat('- [ ] A-009 Mine\n')
    const goal = withEditedTasks({ ...ABC, idle: 2 }, markdown)
    expect(goal.idle).toBe(0)
    expect(listed(goal)).toEqual(['S1 A', 'S4 New one', 'S2 B', 'S3 Sea'])
    expect(goal.course.slices[1]).toMatchObject({ acceptance: 'make new', hard: true })
    expect(goal.course.slices.filter(({ isAccepted }) => isAccepted)).toHaveLength(1)
    expect(withTasks(markdown, goal.course.slices)).toMatch(
      /Mind the cache[^]*\[ \] T004 New one[^]*\[ \] T002[^]*Mine/,
    )
  })

  test.each([
    ['check A', 'true', /T001 is accepted/],
    [/.*T001.*\n.*\n/, '', /T001 is accepted/],
    ['- [ ] T002', '- [ ] Bare\n- [ ] T002', /"Bare" needs a line/],
    ['## Tasks', '## Jobs', /no "## Tasks"/],
  ])('refuses an edit of %s', (from, to, message) => {
    expect(() => withEditedTasks(ABC, planOf(ABC).replace(from, to))).toThrow(message)
  })
})

describe("a person's word", () => {
  const runOn = (goal, need) => {
    const data = { lane: 'rounds', goal, need }
    return { record: { data, set: (fields) => Object.assign(data, fields) } }
  }
  const opened = (goal) => begin(goal, nextMove(goal), { startedAt: '', from: 'a', firstJob: 0 })
  const ended = (goal, outcome) => settle(goal, { summary: '', to: 'b', ...outcome }, { at: '', jobCount: 0 })
  const stopFor = (reason) => ({ kind: 'blocked', message: '', rounds: { reason } })
  const decision = { topic: 'blocked', question: 'Which?', options: [], reserved: null }

  test('leaves an open round as the next move', () => {
    const run = runOn(opened(ended(opened(ABC), { result: 'blocked', decision })), stopFor('decision'))
    expect(takeAnswer(run, 'That one')).toBe(false)
    lookAgain(run)
    addBudget(run, 2)
    expect(ended(run.record.data.goal, { result: 'blocked' })).toMatchObject({
      budget: 3,
      ledger: [{}, { role: 'consult' }],
    })
  })

  test('settles a decision, and buys no round', () => {
    const run = runOn(
      ended(opened(ABC), { result: 'blocked', decision: { ...decision, reserved: 'Yours.' } }),
      stopFor('decision'),
    )
    expect(takeAnswer(run, 'That one')).toBe(true)
    expect(nextMove(run.record.data.goal)).toEqual({ do: 'stop', reason: 'budget' })
  })

  test('is refused where it does not fit the lane', () => {
    expect(goalTermsIn({ lane: 'rounds' })).toEqual({ budget: 6, isStrict: true, persist: 'tree' })
    expect(() => goalTermsIn({ lane: 'full', persist: 'tree' })).toThrow('--persist goes with --rounds')
    expect(() => goalTermsIn({ lane: 'rounds', reviewPlan: true })).toThrow('no plan review')
    expect(() => checkLaneOf({ lane: 'rounds' }, { lane: 'full' })).toThrow('stays there')
    expect(() => checkLaneOf({ lane: null }, { lane: 'rounds' })).toThrow('cannot move')
    expect(() => checkLaneOf({ lane: 'light' }, { budget: 2 })).toThrow('no budget')
    expect(() => requireSameGoal({ goal: ABC }, { goal: ABC, roundsEnded: true })).not.toThrow()
    expect(() => requireSameGoal({ goal: ABC }, { goal: BLANK, roundsEnded: true })).toThrow('cannot be undone')
  })
})
