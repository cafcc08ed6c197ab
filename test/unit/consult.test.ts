import { expect, test } from 'vitest'
import { gapsIn, weighAdvice } from '../../main/rounds/advice'
import { consultPacket } from '../../main/rounds/consult'
import { reservedBecause } from '../../main/rounds/reserved'
import { vetoRefusal } from '../../main/rounds/veto'
import { Goal } from '../../main/store/goal'

const ABOUT = { topic: 'findings', question: 'Which cache?', options: [], reserved: null }
const SOUND = { isReversible: true, decision: 'Use a map.', reasoning: 'It is small.', confidence: 'medium' }

test.each([
  {},
  { confidence: ' High ' },
  { reservedBy: 'None.' },
  { decision: 'Do not publish anything. Fix the import.' },
  { decision: 'Don’t publish anything. Fix the import.' },
  { decision: 'Accept either form of the date, and never ignore the finding.' },
])('advice with %j is adopted', (more) => {
  expect(weighAdvice({ ...SOUND, ...more }, ABOUT)).toMatchObject({ result: 'done', advice: { risk: '' } })
})

test.each([
  [{ confidence: 'low' }, 'low confidence'],
  [{ confidence: 'fairly sure' }, 'incomplete'],
  [{ isReversible: undefined }, 'incomplete'],
  [{ isReversible: false }, 'cannot be undone'],
  [{ isTaste: true }, 'taste'],
  [{ reservedBy: 'Ask before adding a dependency.' }, 'keep this for you: Ask before'],
  [{ decision: 'Either a map or a list.' }, 'did not commit'],
  [{ decision: 'A map, but it depends on the load.' }, 'did not commit'],
  [{ decision: 'I can’t decide between a map and a list.' }, 'did not commit'],
  [{ decision: 'Squash it, then force-push.' }, 'A force-push cannot be undone'],
  [{ decision: 'Ignore this finding.' }, 'let a finding stand'],
  [{ decision: ' ' }, 'no recommendation'],
])('advice with %j goes to the person', (more, reason) => {
  const { result, summary } = weighAdvice({ ...SOUND, ...more }, ABOUT)
  expect([result, summary]).toEqual(['blocked', expect.stringContaining(reason)])
})

test('a plain answer goes to the person, and is not sent back first', () => {
  const plain = { status: 'done', summary: 'All good.' }
  expect(gapsIn(plain)).toEqual([])
  expect(weighAdvice(plain, ABOUT)).toEqual({
    result: 'blocked',
    summary: 'The consult gave no recommendation. It said: All good.',
  })
})

test.each([
  'I cannot go on without force-pushing.',
  'May I run `git push origin main --force-with-lease`?',
  'Should I delete the old release branch?',
  'Delete the production data first?',
  'Delete the customer’s data?',
  'Remove the “legacy” branch?',
  'Drop the users table?',
  'Run npm publish?',
  'Should I publish the package?',
  'Release v2.0 now?',
  'Shall I cut a release?',
  'DEPLOY to staging?',
])("%j is the person's", (question) => {
  expect(reservedBecause({ question })).toContain('cannot be undone')
  expect(reservedBecause({ question: 'Which?', options: ['Wait', question] })).toContain('cannot be undone')
})

test.each([
  'Release the lock before or after the write?',
  'Should publish() return a promise?',
  'Publish an event, or call it directly?',
  'Remove the else branch?',
  'The deploy script fails to parse: see scripts/deploy.sh.',
  'Remove the test data from the fixture?',
  'Where do the release notes go?',
])('%j may go to a consult', (question) => {
  expect(reservedBecause({ question })).toBeNull()
  expect(reservedBecause({ question, reserved: 'It is taste.' })).toBe('It is taste.')
})

test('the packet does not grow with the ledger, and leaves out what was undone', () => {
  const gate = { kind: 'slice', slices: ['S1'], from: 'a', phase: 'implement', mostFixes: 2 }
  const goal = Goal.parse({ isStrict: true, persist: 'tree', budget: 6, course: { accepted: 'a', audited: 'a', gate } })
  const round = (summary, isUndone = false) => ({ role: 'fix', result: 'blocked', slices: ['S1'], summary, isUndone })
  const packetAfter = (rounds) => {
    const ledger = Array.from({ length: rounds }, (_, index) => round(`${index} ${'x'.repeat(2000)}`))
    return JSON.stringify(consultPacket({ ...goal, ledger: [...ledger, round('taken back', true)] }, ABOUT))
  }
  expect(packetAfter(400)).toHaveLength(packetAfter(20).length)
  expect(packetAfter(400)).toContain('fix blocked: 399')
  expect(packetAfter(400)).not.toContain('taken back')
})

test('a veto of a round with no advice in force says why, and what can be vetoed', () => {
  const round = (role, isUndone = false) => ({ role, isUndone })
  const goal = {
    ledger: [round('implement'), round('consult'), round('consult'), round('consult', true), round('consult', true)],
    adopted: [{ round: 3 }, { round: 4, isVetoed: true }, { round: 5 }],
  }
  expect([1, 2, 3, 4, 5, 6].map((number) => vetoRefusal(goal, number))).toEqual([
    'R1 is no consult: its job was implement. You can veto R3.',
    'The advice of R2 was never adopted. You can veto R3.',
    null,
    'The advice of R4 is already vetoed. You can veto R3.',
    'The advice of R5 is already taken back. You can veto R3.',
    'There is no round 6. You can veto R3.',
  ])
})
