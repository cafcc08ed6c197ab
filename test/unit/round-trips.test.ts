// What Slipway or git writes, Slipway reads back. Plans, slices, records, rulesets and handoffs have theirs elsewhere.
import fc from 'fast-check'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { backlogIn, readBacklog, tickBacklog } from '../../main/archive/lists'
import { readStatus } from '../../main/changes/status'
import { placeStages, saveFields, saveImpact, saveReviewPhase, setType } from '../../main/changes/status-writer'
import { Git } from '../../main/git/git'
import { takeInventory } from '../../main/review/inventory'
import { withValues } from '../../main/settings/edit-yaml'
import { decodeMessage, encodeMessage, RUNNER_OSC } from '../../main/workers/host/runner-protocol'
import { tempFolder } from '../support/folder'
import { BACKLOG, SETTINGS, STATUS } from '../support/parser-samples'
import { PIECES } from '../support/parsers'
import { makeProject, writeFiles } from '../support/project'
import { seeded } from '../support/seeded'
import { forgetLastYaml, statusOnDisk } from '../support/status'

const textOf = (pieces) => fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 8 })
// Half of a surrogate pair has no form in UTF-8.
const WRITABLE = PIECES.filter((piece) => piece.isWellFormed())
const words = textOf(WRITABLE)
const statusText = (folder) => readFileSync(join(folder, '.status.yaml'), 'utf8')

test('a summary comes back from the status file, and changes nothing else in it', () => {
  const folder = tempFolder()
  const holds = (summary) => {
    writeFiles(folder, { '.status.yaml': STATUS })
    const { progress, issues } = readStatus(folder)
    saveFields(folder, { summary })
    expect(statusOnDisk(folder)).toMatchObject({ progress, issues, summary })
    expect(parse(statusText(folder)).summary).toBe(summary)
  }
  fc.assert(fc.property(words, holds), seeded(30))
})

test('writes in a row leave the status that writes by as many processes would', () => {
  const files = { '.status.yaml': STATUS.replace('prs:', '  review-pr: {iterations: 1}\nprs:') }
  const lines = { added: 3, deleted: 1 }
  const writes = fc.oneof(
    words.map((summary) => (folder) => saveFields(folder, { summary })),
    fc.array(words, { maxLength: 2 }).map((prs) => (folder) => saveFields(folder, { prs })),
    words.map((reviewer) => (folder) => saveReviewPhase(folder, 'received', [reviewer])),
    fc.constant((folder) => setType(folder, 'docs')),
    fc.constant((folder) => placeStages(folder, ['hydrate'], 'skipped')),
    fc.constant((folder) => saveImpact(folder, { raw: lines, tests: lines }, 'apply')),
  )
  const timeless = (text) => parse(text, (key, value) => (/^(last_updated|computed_at)$/.test(key) ? null : value))
  const holds = (all) => {
    const [kept, parsed] = [tempFolder(files), tempFolder(files)]
    for (const write of all) write(kept)
    const remembered = readStatus(kept)
    for (const write of all) {
      write(parsed)
      forgetLastYaml()
    }
    expect(timeless(statusText(kept))).toEqual(timeless(statusText(parsed)))
    writeFiles(kept, { '.status.yaml': `# Read anew\n${statusText(kept)}` })
    expect(readStatus(kept)).toEqual(remembered)
  }
  fc.assert(fc.property(fc.array(writes, { minLength: 2, maxLength: 6 }), holds), seeded(30))
})

test('a command comes back from the settings file, and changes nothing else in it', () => {
  const holds = (verify) => {
    const before = parse(SETTINGS)
    const written = withValues(SETTINGS, [{ path: ['slipway', 'verify'], value: verify }])
    expect(parse(written)).toEqual({ ...before, slipway: { ...before.slipway, verify } })
  }
  fc.assert(fc.property(fc.array(words, { minLength: 1, maxLength: 3 }), holds), {
    ...seeded(50),
    examples: [[['-\n```\n>']]],
  })
})

test('ticking an item of the backlog changes one character, whatever stands around it', () => {
  const folder = tempFolder()
  const around = textOf(WRITABLE.filter((piece) => piece !== '\0'))
  const holds = (above, below) => {
    const text = `${above}\n${BACKLOG}${below}`
    writeFiles(folder, { 'fab/backlog.md': text })
    tickBacklog(backlogIn(folder), ['K3X9'])
    expect(readFileSync(backlogIn(folder), 'utf8')).toBe(text.replace('[ ] [k3x9]', '[x] [k3x9]'))
    expect(readBacklog(backlogIn(folder)).find(({ id }) => id === 'k3x9').isOpen).toBe(false)
  }
  fc.assert(fc.property(around, around, holds), seeded(30))
})

test("a runner's message comes back, and has nothing in it that would end its escape sequence", () => {
  const holds = (activity) => {
    const payload = encodeMessage('nonce', { activity }).slice(`\x1b]${RUNNER_OSC};`.length, -1)
    expect(payload).toMatch(/^[!-~]+$/)
    expect(decodeMessage('nonce', payload)).toEqual({ activity })
  }
  fc.assert(fc.property(textOf(PIECES), holds), seeded(100))
})

test("each file's hunks, as read from git, turn its old text into its new one", async () => {
  const LIKE_A_PATCH = [
    'diff --git a/a b/a',
    '@@ -1 +1 @@',
    '--- a',
    '+++ b',
    '\\ No newline at end of file',
    'new file',
  ]
  const line = fc.tuple(fc.constantFrom(...LIKE_A_PATCH, '', ' ', 'a', 'é\r'), fc.constantFrom('\n', '\n', '\r\n', ''))
  const text = fc.array(line, { maxLength: 20, size: 'max' }).map((lines) => lines.flat().join(''))
  const name = textOf([...'a "\\\t\n:é-*'])
  const cases = fc
    .sample(fc.tuple(name, text, text), seeded(60))
    .map(([path, ...sides], at) => [`${at} ${path}`, ...sides])
  const project = await makeProject({ remote: 'none' })
  onTestFinished(() => project.dispose())
  const [before, after] = [1, 2].map((side) => {
    rmSync(join(project.root, 'cases'), { recursive: true, force: true })
    project.write(Object.fromEntries(cases.map((each) => [`cases/${each[0]}`, each[side]])))
    project.git('add', '--all')
    return project.git('write-tree')
  })
  const files = new Map(
    (await takeInventory(new Git(project.root, project.env), before, after)).map((file) => [file.path, file]),
  )

  const whole = ({ text, ending }) => text + ({ crlf: '\r\n', none: '' }[ending] ?? '\n')
  for (const [path, old, wanted] of cases) {
    const lines = old.split(/(?<=\n)/)
    for (const hunk of files.get(`cases/${path}`)?.hunks.toReversed() ?? []) {
      const side = (left) => hunk.lines.filter(({ mark }) => mark !== left).map(whole)
      const removed = lines.splice(Math.max(hunk.old.start - 1, 0), side('+').length, ...side('-'))
      expect(removed, path).toEqual(side('+'))
    }
    expect(lines.join(''), path).toBe(wanted)
  }
})
