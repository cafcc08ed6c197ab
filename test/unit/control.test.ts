import fc from 'fast-check'
import { expect, test } from 'vitest'
import { STAGES, STATES } from '../../contract/stages'
import { nextStep, restsOnCode } from '../../main/pipeline/next-step'
import { decideRepair, FEEDBACK_POLICY, reviewPolicy } from '../../main/pipeline/repair-loop'
import { locateQuote } from '../../main/review/quotes'

const finding = (key) => ({ key, kind: 'finding' })
const verify = { key: 'npm test', kind: 'verify' }
const [FIX, PLAN, REQUIREMENTS] = ['fix-code', 'revise-plan', 'revise-requirements']

test.each([
  [[], [], [finding('a')], { repair: FIX }],
  [[FIX], [finding('a')], [finding('b')], { repair: FIX }],
  [[FIX], [verify], [verify], { repair: FIX }],
  [[FIX], [finding('a')], [finding('b'), finding('a')], { repair: PLAN }],
  [[FIX, FIX], [finding('b')], [finding('c')], { repair: PLAN }],
  [[FIX, PLAN], [finding('a')], [finding('b')], { repair: FIX }],
  [[FIX, PLAN], [finding('a')], [finding('a')], { repair: REQUIREMENTS }],
  [[FIX, PLAN, FIX], [], [finding('d')], { stop: 'spent' }],
])('a code review after %j, with %j and then %j', (repairs, before, now, decision) => {
  expect(decideRepair(reviewPolicy(3), { repairs, before, now })).toEqual(decision)
})

test('feedback stops when the same failure comes back unchanged', () => {
  expect(decideRepair(FEEDBACK_POLICY, { repairs: [FIX], before: [verify], now: [verify] })).toEqual({
    stop: 'unchanged',
  })
  expect(decideRepair(FEEDBACK_POLICY, { repairs: [FIX], before: [verify, finding('a')], now: [verify] })).toEqual({
    repair: FIX,
  })
})

test('whatever the files say, nothing is hydrated or pushed unless the last review passed this very code', () => {
  const review = fc.record({ verdict: fc.constantFrom('pass', 'fail'), code: fc.constantFrom('x', 'y') })
  const states = fc.record({
    progress: fc.record(
      Object.fromEntries(
        STAGES.map((stage) => [
          stage,
          fc.oneof({ weight: 3, arbitrary: fc.constant('done') }, fc.constantFrom(...STATES)),
        ]),
      ),
    ),
    reviews: fc.array(review, { maxLength: 3 }),
    feedback: fc.constantFrom(null, 'unresolved', 'reviewing', 'pushing'),
  })
  let shipped = 0
  const holds = ({ progress, reviews, feedback }) => {
    const full = reviews.map((each) => ({ ...each, findings: [], acceptance: [], verify: [] }))
    const record = { gitSettings: {}, reviews: full, repairs: { review: [], feedback: [] }, repair: null, feedback }
    const step = nextStep({
      progress,
      until: 'review-pr',
      record,
      hasPlan: true,
      hasOpenTasks: false,
      code: 'x',
      repairLimit: 3,
    })
    if (!['hydrate', 'ship', 'push-fixes'].includes(step.do)) return
    shipped++
    expect(reviews.at(-1)).toEqual({ verdict: 'pass', code: 'x' })
  }
  fc.assert(fc.property(states, holds), { seed: 1, numRuns: 8000 })
  expect(shipped).toBeGreaterThan(20)
})

test('a decision that is said not to rest on the code never reads it', () => {
  const state = fc.oneof({ weight: 3, arbitrary: fc.constant('done') }, fc.constantFrom(...STATES))
  const states = fc.record({
    progress: fc.record(Object.fromEntries(STAGES.map((stage) => [stage, state]))),
    until: fc.constantFrom('review-pr', ...STAGES),
    recordsOwed: fc.boolean(),
    verdict: fc.constantFrom('pass', 'fail'),
    feedback: fc.constantFrom(null, 'unresolved', 'repairing', 'reviewing', 'pushing', 'replying'),
  })
  const read = new Set()
  const holds = ({ progress, until, verdict, ...more }) => {
    const reviews = [{ verdict, code: 'x', findings: [], acceptance: [], verify: [] }]
    const record = { gitSettings: {}, reviews, repairs: { review: [], feedback: [] }, repair: null, ...more }
    const facts = { progress, until, record, hasPlan: true, code: 'x', repairLimit: 3 }
    const get = (_, name) => {
      if (['code', 'wantsDeep', 'isConflicted'].includes(name)) read.add(restsOnCode(facts))
      return facts[name]
    }
    nextStep(new Proxy(facts, { get }))
  }
  fc.assert(fc.property(states, holds), { seed: 1, numRuns: 3000 })
  expect([...read]).toEqual([true])
})

test.each([
  ['if (a) {\n b()', 1, 2, { start: 1, end: 2 }],
  ['b()', 2, 99, { start: 2, end: 6 }],
  ['}\nc()', 1, 1, { start: 3, end: 5 }],
  ['b()', 1, 1, null],
  ['d()', 1, 6, null],
  ['  ', 4, 4, null],
])('the quote %j at lines %i to %i is at %j', (quote, start, end, expected) => {
  expect(locateQuote(['if (a) {', '\tb()', '}', '', 'c()', 'b()'], quote, { start, end })).toEqual(expected)
})
