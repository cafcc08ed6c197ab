import fc from 'fast-check'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { STAGES } from '../../contract/stages'
import { noticesOnFiles, requireDocuments } from '../../main/changes/derived'
import { guardChangeFiles, keepChangeFiles } from '../../main/changes/guard'
import { readPlan } from '../../main/changes/plan'
import { carryChoices, createStatus, moveStage, saveFields, setType } from '../../main/changes/status-writer'
import { openStage } from '../../main/changes/transitions'
import { mayShip } from '../../main/pipeline/next-step'
import { resetStage } from '../../main/pipeline/reset'
import { skipStage } from '../../main/pipeline/skip'
import { unreviewedNote } from '../../main/pipeline/waiver'
import { tempFolder } from '../support/folder'
import { writeFiles } from '../support/project'
import { statusOnDisk } from '../support/status'

const statusOf = (states) =>
  `prs: [url]\nprogress:\n${states
    .split(' ')
    .map((state, index) => `  ${STAGES[index]}: ${state}\n`)
    .join('')}`
const folderAt = (states, more) => tempFolder({ '.status.yaml': statusOf(states), ...more })
const textIn = (folder, name = '.status.yaml') => readFileSync(join(folder, name), 'utf8')
const steer = async (folder, verb, stage) =>
  verb === 'reset' ? resetStage(folder, null, stage) : skipStage(folder, null, { stage, only: verb === 'only' })

test.each([
  ['done done done done done done', 'reset apply', 'done active pending pending pending pending'],
  ['done done failed', 'reset apply', 'done active pending pending pending pending'],
  ['done done done done done failed', 'reset review-pr', 'done done done done done active'],
  ['done active pending skipped skipped skipped', 'reset ship', 'done active pending skipped pending pending'],
  ['done active', 'skip hydrate', 'done active pending skipped skipped skipped'],
  ['done active', 'only apply', 'done skipped active pending pending pending'],
  ['done active', 'only hydrate', 'done active pending skipped pending pending'],
])('from %s, %s gives %s', async (before, command, after) => {
  const folder = folderAt(before)
  await steer(folder, ...command.split(' '))
  expect(Object.values(statusOnDisk(folder).progress).join(' ')).toBe(after)
})

test.each([
  ['done active', 'reset review', /has not run yet/],
  ['done done failed', 'reset review', /rework menu/],
  ['done done failed', 'skip review', /rework menu/],
  ['active', 'skip intake', /cannot be skipped/],
  ['done done active', 'skip apply', /already done/],
  ['done done done done active', 'only ship', /Leave out --only/],
])('from %s, %s is refused and writes nothing', async (before, command, message) => {
  const folder = folderAt(before)
  await expect(steer(folder, ...command.split(' '))).rejects.toThrow(message)
  expect(textIn(folder)).toBe(statusOf(before))
})

test('after any resets and skips only the open stage is active, and doing one twice is doing it once', async () => {
  const commands = fc.tuple(fc.constantFrom('reset', 'skip', 'only'), fc.constantFrom(...STAGES))
  const folder = tempFolder()
  const holds = async (sequence) => {
    writeFiles(folder, { '.status.yaml': statusOf('done done done active') })
    for (const command of sequence) {
      const attempt = () => steer(folder, ...command).catch((error) => expect(error.name).toBe('UsageError'))
      await attempt()
      const { progress } = statusOnDisk(folder)
      for (const stage of STAGES) if (progress[stage] === 'active') expect(stage).toBe(openStage(progress))
      const once = textIn(folder)
      await attempt()
      expect(textIn(folder)).toBe(once)
    }
  }
  await fc.assert(fc.asyncProperty(fc.array(commands, { minLength: 6, maxLength: 10 }), holds), {
    seed: 1,
    numRuns: 15,
  })
})

test('a waiver holds for its own code until a review has spoken, and owns up to a failed one', () => {
  const failed = { verdict: 'fail', code: 'x' }
  const record = { reviews: [failed], waiver: { code: 'x', reason: 'It is\nfine', reviewCount: 1 } }
  expect([mayShip(record, 'x'), mayShip(record, 'y')]).toEqual([true, false])
  expect(unreviewedNote(record)).toMatch(/last review that it had failed\. Reason: It is fine$/)
  expect(mayShip({ ...record, reviews: [failed, failed] }, 'x')).toBe(false)
})

test.each([
  ['nobody', () => {}, 'docs'],
  ['the command', (folder) => setType(folder, 'feat'), 'feat'],
  ['an edit', (folder) => writeFiles(folder, { '.status.yaml': textIn(folder).replace(': feat', ': ci') }), 'ci'],
  [
    'fab-kit',
    (folder) => writeFiles(folder, { '.status.yaml': 'progress: {}\nchange_type: test\nchange_type_source: explicit' }),
    'test',
  ],
])("with a type set by %s, an agent's choice of docs leaves it as it should be", (_who, set, type) => {
  const folder = tempFolder()
  createStatus(folder, { name: '260701-ab12-a-b', author: 'x', type: 'feat', sentence: 'Do it' })
  set(folder)
  saveFields(folder, { change_type: 'docs' })
  expect(statusOnDisk(folder).type).toBe(type)
})

test("an older status takes on the tickets and a person's type, and not an agent's", () => {
  const [older, newer] = [tempFolder(), tempFolder()]
  for (const folder of [older, newer])
    createStatus(folder, { name: '260701-ab12-a-b', author: 'x', type: 'feat', sentence: 'Do it' })
  saveFields(newer, { change_type: 'docs', issues: ['A-1'] })
  carryChoices(newer, older)
  expect(statusOnDisk(older)).toMatchObject({ type: 'feat', issues: ['A-1'] })
  setType(newer, 'ci')
  carryChoices(newer, older)
  saveFields(older, { change_type: 'docs' })
  expect(statusOnDisk(older).type).toBe('ci')
})

test('a transition heals the counts in place, and leaves those of a missing heading alone', () => {
  const counts = 'plan:\n  task_count: 9 # by hand\n  acceptance_count: 4\n  ours: 1\n'
  const folder = tempFolder({ '.status.yaml': statusOf('done active') + counts, 'plan.md': '## tasks\n- [X] One\n' })
  moveStage(folder, 'finish', 'apply')
  expect(parse(textIn(folder)).plan).toEqual({ generated: true, task_count: 1, acceptance_count: 4, ours: 1 })
  expect(textIn(folder)).toContain('\n  task_count: 1 # by hand\n')
})

test("what the guard puts back has the person's BOM, line endings and capitals", () => {
  const plan = '\uFEFF## Tasks\r\n- [X] T1 One\r\n- [ ] T2 Two\r\n## Acceptance\r\n- [ ] A-1 Works\r\n'
  const [folder, kept] = [tempFolder({ 'plan.md': plan, 'intake.md': '\uFEFF# Intake: A\r' }), tempFolder()]
  keepChangeFiles(folder, kept)
  writeFiles(folder, { 'plan.md': '## Tasks\n- [x] T1 One\n- [x] T2 Two\n', 'intake.md': 'Gone' })
  guardChangeFiles(folder, kept, 'apply')
  expect(textIn(folder, 'plan.md')).toBe(plan.replace('[ ] T2', '[x] T2'))
  expect(textIn(folder, 'intake.md')).toBe('\uFEFF# Intake: A\r')
})

test('a file that would be misread says which it is, and what to do', () => {
  const folder = folderAt('done active')
  const status = statusOnDisk(folder)
  expect(() => requireDocuments(folder, status, null, null)).toThrow(/intake\.md is missing.*slipway reset \S+ intake/)
  expect(noticesOnFiles(status, null, folder)).toEqual([
    expect.stringMatching(/^intake\.md is missing.*slipway recover/),
  ])
  writeFileSync(join(folder, 'plan.md'), '\uFEFF## Tasks\n- [ ] One\n', 'utf16le')
  expect(() => readPlan(folder)).toThrow(/plan\.md is not UTF-8/)
  writeFiles(folder, { '.status.yaml': 'change_type: Bugfix\nprogress: {}\n' })
  expect(noticesOnFiles(statusOnDisk(folder), '', folder)).toEqual([
    expect.stringContaining('"bugfix", which counts as feat'),
  ])
  writeFiles(folder, { '.status.yaml': 'progress: {Intake: done}\n' })
  expect(() => statusOnDisk(folder)).toThrow(/\.status\.yaml cannot be read.*lower case/)
})
