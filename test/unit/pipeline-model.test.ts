// The real `nextStep`, transitions and repair loops, driven through whole runs. Only the steps' effects are modelled.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { byStage, isSettled, STAGES } from '../../contract/stages'
import { openStage, transition } from '../../main/changes/transitions'
import { nextStep } from '../../main/pipeline/next-step'
import { CONVERGING_POLICY, decideRepair, FEEDBACK_POLICY, reviewPolicy } from '../../main/pipeline/repair-loop'
import { seeded } from '../support/seeded'

const MOST_STEPS = 300
const ENDS = ['stop', 'rest', 'offer-rework', 'ask-about-plan']

function move(state, event, stage) {
  const moves = transition(state.progress, event, stage)
  expect(moves, `${event} ${stage} while it is ${state.progress[stage]}`).not.toBeNull()
  Object.assign(state.progress, Object.fromEntries(moves))
}

function judge(state, ids) {
  const { record, code, terms, wantsDeep: deep } = state
  const findings = ids.map((id) => ({ id, severity: 'must-fix', path: 'a', issue: id }))
  const verdict = ids.length > 0 ? 'fail' : 'pass'
  record.reviews.push({
    verdict,
    code,
    terms,
    deep,
    findings,
    acceptance: [],
    verify: [],
    judgesRepair: !!record.repair,
  })
  record.repair = null
  if (record.feedback) record.feedback = verdict === 'pass' ? 'pushing' : 'unresolved'
  else move(state, verdict === 'pass' ? 'finish' : 'fail', 'review')
}

function reviewAgain(state) {
  if (state.record.feedback) state.record.feedback = 'reviewing'
  else move(state, state.progress.review === 'failed' ? 'start' : 'reset', 'review')
}

function reword(state) {
  state.terms += '+'
  state.planTerms &&= state.terms
}

/** `findings` is what the next agent will say, whatever it is asked. */
const EFFECTS = {
  furnish: ({ record }) => (record.gitSettings = {}),
  move: (state, { event, stage }) => move(state, event, stage),
  intake: (state) => move(state, 'advance', 'intake'),
  gate: (state) => move(state, 'finish', 'intake'),
  plan(state) {
    reword(state)
    state.hasPlan = true
    state.record.planOwed = false
  },
  'review-plan'({ record: { planReviews, planLoop }, planTerms }, _, findings) {
    const [round, verdict] = [planReviews.length + 1, findings.length > 0 ? 'repair' : 'pass']
    const judgesRepair = planLoop.repaired === round - 1
    planReviews.push({ round, verdict, saw: planTerms, judgesRepair, findings: findings.map((id) => ({ id })) })
    if (verdict === 'pass') planLoop.repairs = 0
  },
  'repair-plan'({ record }) {
    Object.assign(record.planLoop, { repairs: record.planLoop.repairs + 1, repaired: record.planReviews.length })
    record.planOwed = true
  },
  'link-branch': ({ tracked }) => (tracked.isLinked = true),
  apply(state) {
    state.code += '+'
    if (state.record.feedback) state.record.feedback = 'reviewing'
    else move(state, 'finish', 'apply')
  },
  review: (state, _, findings) => judge(state, findings),
  'review-repair': (state, _, findings) => judge(state, findings),
  'void-verdict': reviewAgain,
  deepen: reviewAgain,
  repair(state, { loop, action }) {
    const { record } = state
    if (!record.repair) record.repairs[loop].push(action)
    Object.assign(record, { repair: action, planOwed: action !== 'fix-code' })
    if (loop === 'feedback') record.feedback = 'repairing'
    else move(state, 'reset', 'apply')
  },
  hydrate: (state) => move(state, 'finish', 'hydrate'),
  ship: (state) => move(state, 'finish', 'ship'),
  triage(state, _, comments) {
    if (comments.length > 0) state.record.feedback = 'unresolved'
    else move(state, 'finish', 'review-pr')
  },
  'push-fixes': ({ record }) => (record.feedback = 'replying'),
  reply: ({ record }) => (record.feedback = null),
}

/** What a person, a hook, a lying agent or fab-kit can do between two steps. */
const MEDDLING = {
  'edit the code': (state) => (state.code += '!'),
  'edit the plan': reword,
  'ask for a deep review': (state) => (state.wantsDeep = true),
  ...Object.fromEntries(
    ['advance', 'finish'].map((event) => [
      `${event} the open stage`,
      ({ progress }) =>
        Object.assign(progress, Object.fromEntries(transition(progress, event, openStage(progress)) ?? [])),
    ]),
  ),
}

function expectSound(state, step) {
  const { progress, record, code, terms, tracked, repairLimit, planTerms } = state
  const busy = STAGES.filter((stage) => !isSettled(progress[stage]) && progress[stage] !== 'pending')
  expect([[], [openStage(progress)]]).toContainEqual(busy)
  expect(record.repairs.review.length).toBeLessThanOrEqual(tracked ? CONVERGING_POLICY.repairs : repairLimit)
  expect(record.repairs.feedback.length).toBeLessThanOrEqual(FEEDBACK_POLICY.repairs)
  expect(record.planLoop.repairs).toBeLessThanOrEqual(CONVERGING_POLICY.repairs)
  if (['hydrate', 'ship', 'push-fixes'].includes(step.do))
    expect(record.reviews.at(-1)).toMatchObject({ verdict: 'pass', code, terms, deep: state.wantsDeep })
  if (step.do === 'apply' && planTerms) expect(record.planReviews.at(-1)).toMatchObject({ verdict: 'pass', saw: terms })
  if (step.do === 'apply' && tracked) expect(tracked).toEqual({ isPlanOnly: false, isLinked: true })
  if (step.do === 'stop') expect(isSettled(progress[state.until])).toBe(true)
}

const ids = fc.subarray(['a', 'b', 'c', 'd'], { maxLength: 2 })

const runs = fc.record({
  until: fc.constantFrom('review-pr', 'review-pr', 'review-pr', ...STAGES),
  repairLimit: fc.nat(5),
  lane: fc.constantFrom('plain', 'plain', 'plan review', 'tracked', 'tracked', 'plan only'),
  // They repeat for ever, so only the loops' own limits can end a run that never passes.
  answers: fc.array(fc.oneof(fc.constant([]), ids), { minLength: 1, maxLength: 12 }),
  meddling: fc.array(fc.tuple(fc.nat(20), fc.constantFrom(...Object.keys(MEDDLING))), { maxLength: 5 }),
})

function play({ until, repairLimit, lane, answers, meddling }, seen) {
  const state = {
    ...{ progress: byStage(() => 'pending'), until, repairLimit, code: 'code', terms: 'plan', wantsDeep: false },
    planTerms: lane === 'plain' ? undefined : 'plan',
    tracked: ['tracked', 'plan only'].includes(lane)
      ? { isPlanOnly: lane === 'plan only', isLinked: false }
      : undefined,
    record: {
      ...{ gitSettings: null, reviews: [], repairs: { review: [], feedback: [] }, repair: null, feedback: null },
      ...{ planReviews: [], planLoop: { repairs: 0 } },
    },
  }
  let asked = 0
  for (let turn = 0; turn < MOST_STEPS; turn++) {
    if (openStage(state.progress)) for (const [when, how] of meddling) if (when === turn) MEDDLING[how](state)
    const step = nextStep(state)
    expectSound(state, step)
    seen.add(step.do)
    if (ENDS.includes(step.do)) return
    const isQuestion = ['review', 'review-plan', 'review-repair', 'triage'].includes(step.do)
    EFFECTS[step.do](state, step, isQuestion && answers[asked++ % answers.length])
    if (step.do === 'triage') state.hasNewFeedback = true
    if (step.do === 'review-repair') state.hasNewFeedback = false
  }
  expect.fail('The run neither ended nor asked.')
}

test('whatever agents say and others do, one stage is open, only a pass ships, limits hold, and the run ends or asks', () => {
  const seen = new Set()
  fc.assert(
    fc.property(runs, (run) => play(run, seen)),
    seeded(500),
  )
  expect([...seen].sort()).toEqual([...Object.keys(EFFECTS), ...ENDS].sort())
})

test('a repair loop stops within its limit, and suspects the plan before the requirements', () => {
  const policies = fc.oneof(fc.nat(8).map(reviewPolicy), fc.constantFrom(FEEDBACK_POLICY, CONVERGING_POLICY))
  const fault = fc
    .constantFrom('finding', 'acceptance', 'verify')
    .chain((kind) => fc.nat(2).map((at) => ({ kind, key: kind + at })))
  const faults = fc.uniqueArray(fault, { minLength: 1, maxLength: 3, selector: ({ key }) => key })
  const holds = (policy, reviews) => {
    const repairs = []
    const stop = reviews.findIndex((now, index) => {
      const decision = decideRepair(policy, { repairs, before: reviews[index - 1] ?? [], now })
      if (decision.repair) repairs.push(decision.repair)
      return decision.stop
    })
    expect(stop).toBeGreaterThanOrEqual(Math.min(policy.repairs, 1))
    expect(stop).toBeLessThanOrEqual(policy.repairs)
    const letters = repairs.map((action) => ({ 'fix-code': 'f', 'revise-plan': 'p' })[action] ?? 'r').join('')
    expect(letters).toMatch(policy.fixesInARow === Infinity ? /^f*$/ : /^(f{1,2}(pf{0,2}(rf{0,2})*)?)?$/)
  }
  fc.assert(fc.property(policies, fc.array(faults, { minLength: 9, maxLength: 9 }), holds), seeded(200))
})
