import fc from 'fast-check'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { STAGES } from '../../contract/stages'
import { createStatus, moveStage, saveFields } from '../../main/changes/status-writer'
import { displayStage, transition } from '../../main/changes/transitions'
import { tempFolder } from '../support/folder'
import { writeFiles } from '../support/project'
import { sharedData } from '../support/shared-data'
import { statusOnDisk } from '../support/status'

const vectors = sharedData('fab-transitions.jsonl')
const perStage = (values) => Object.fromEntries(STAGES.map((stage, index) => [stage, values[index]]))

test.skipIf(!vectors)('all 680 transitions that fab answered hold, on a real status file', () => {
  const lines = readFileSync(vectors, 'utf8').trim().split('\n').map(JSON.parse)
  expect(lines).toHaveLength(680)
  const folder = tempFolder()
  for (const { before, event, stage, after } of lines) {
    const metrics = perStage(before.iterations.map((iterations) => (iterations ? { iterations } : undefined)))
    const text = stringify({ progress: perStage(before.progress), stage_metrics: metrics })
    writeFiles(folder, { '.status.yaml': text })
    const label = `${event} ${stage} from ${before.progress}`
    if (after) {
      moveStage(folder, event, stage)
      expect(statusOnDisk(folder), label).toMatchObject({
        progress: perStage(after.progress),
        iterations: perStage(after.iterations),
      })
    } else {
      expect(() => moveStage(folder, event, stage), label).toThrow(`Cannot ${event} ${stage}`)
      expect(readFileSync(join(folder, '.status.yaml'), 'utf8')).toBe(text)
    }
  }
})

test('no sequence of events reaches a state that its stage may not have', () => {
  const events = fc.tuple(
    fc.constantFrom('start', 'advance', 'finish', 'reset', 'skip', 'fail'),
    fc.constantFrom(...STAGES),
  )
  const holds = (sequence) => {
    let progress = perStage(['active', ...Array(5).fill('pending')])
    for (const [event, stage] of sequence) {
      progress = { ...progress, ...Object.fromEntries(transition(progress, event, stage) ?? []) }
      expect(['pending', 'skipped', 'failed']).not.toContain(progress.intake)
      expect([progress.ship, progress['review-pr']]).not.toContain('ready')
      expect([progress.apply, progress.hydrate, progress.ship]).not.toContain('failed')
    }
  }
  fc.assert(fc.property(fc.array(events, { minLength: 30, maxLength: 60 }), holds), { seed: 1, numRuns: 100 })
})

test('a card stands at the first active stage, else the failed one, else the last that is over', () => {
  expect(displayStage(perStage(['done', 'active', 'failed', 'pending', 'pending', 'pending']))).toBe('apply')
  expect(displayStage(perStage(['done', 'ready', 'failed', 'pending', 'pending', 'pending']))).toBe('review')
  expect(displayStage(perStage(['done', 'done', 'done', 'done', 'done', 'skipped']))).toBe('review-pr')
})

test("a new status file is in fab-kit's form, and an id of digits stays text", () => {
  const folder = tempFolder()
  createStatus(folder, { name: '260101-0123-a-b', author: 'x: y', type: 'fix', sentence: 'Do\nit' })
  moveStage(folder, 'start', 'intake')
  saveFields(folder, { summary: 'One line' })
  const text = readFileSync(join(folder, '.status.yaml'), 'utf8')
  expect(parse(text)).toMatchObject({ id: '0123', created_by: 'x: y', change_type_source: 'explicit' })
  expect(text).toMatch(/\n {4}score: 0\.0\n/)
  expect(text).toMatch(/\n {4}intake: \{started_at: "[\dT:-]+Z", driver: slipway, iterations: 1\}\n/)
  expect(text).toMatch(/\nsummary: One line\nlast_updated: [\dT:-]+Z\n$/)
  expect(readFileSync(join(folder, '.history.jsonl'), 'utf8').split('\n')[1]).toMatch(
    /^\{"action":"enter","driver":"slipway","event":"stage-transition","stage":"intake","ts":/,
  )
})

test('an older generation is mapped in memory, and can be run on', () => {
  const folder = tempFolder({
    '.status.yaml':
      'progress: {proposal: done, specs: active, apply: pending}\nchecklist: {total: 2, completed: 3}\nshipped: [u]\n',
  })
  expect(statusOnDisk(folder)).toMatchObject({
    progress: { intake: 'done', apply: 'active', ship: 'pending' },
    counts: { accepted: 2 },
    prs: ['u'],
  })
  expect(statusOnDisk(folder, true).progress).toMatchObject({ ship: 'done', 'review-pr': 'skipped' })
  expect(existsSync(join(folder, '.history.jsonl'))).toBe(false)
  moveStage(folder, 'finish', 'apply')
  expect(statusOnDisk(folder).progress).toMatchObject({ apply: 'done', review: 'active' })
})
