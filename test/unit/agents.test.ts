import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { builtInAgent, jsonIn, readTurn } from '../../main/workers/agents/adapter'
import { strict } from '../../main/workers/agents/codex'
import { fillCommand } from '../../main/workers/agents/command'
import { resetTimeIn } from '../../main/workers/agents/reset-time'
import { composePrompt } from '../../main/workers/prompt'
import { adapterFor, ADAPTERS } from '../../main/workers/routing'
import { STREAM_FORMATS } from '../../main/workers/streams/formats'
import { parseEvents } from '../../main/workers/streams/stream'
import { tempFolder } from '../support/folder'
import { sharedData } from '../support/shared-data'

const PROVIDERS = ADAPTERS.map(({ provider }) => provider)
const streams = sharedData('agent-streams')
const recorded = (name) => readFileSync(join(streams, `${name}.jsonl`), 'utf8')

const read = (provider, stream, { exitCode = 0, resume = null } = {}) =>
  readTurn(adapterFor(provider), stream, { exitCode, cause: 'exit', output: '', seconds: 1 }, { resume })
const readRecording = (name, options) => read(name.split('-')[0], recorded(name), options)

function inZone(zone) {
  vi.stubEnv('TZ', zone)
  onTestFinished(() => void vi.unstubAllEnvs())
}

describe.skipIf(!streams)('recorded streams', () => {
  const FAILURES = {
    success: null,
    resume: null,
    structured: null,
    'auth-failure': 'login',
    'not-logged-in': 'login',
    'usage-limit': 'limit',
    'rate-limit': 'overload',
    overloaded: 'overload',
    'budget-exceeded': 'budget',
  }
  const names = streams ? readdirSync(streams).flatMap((file) => /^(.+)\.jsonl$/.exec(file)?.[1] ?? []) : []

  test.each(names)('%s is told for what it is, even with exit code 0', (name) => {
    const { failure, answer } = readRecording(name)
    expect(failure?.kind ?? null).toBe(FAILURES[name.replace(/^\w+-/, '')])
    if (failure) expect(answer).toBeNull()
  })

  test.each(PROVIDERS)('%s: a bad exit code, or a stream that stops short, is a crash', (provider) => {
    const whole = recorded(`${provider}-success`)
    expect(read(provider, whole, { exitCode: 1 }).failure.kind).toBe('crash')
    expect(read(provider, whole.trimEnd().slice(0, -20))).toMatchObject({ answer: null, failure: { kind: 'crash' } })
  })

  test.each([
    ['claude', 0.00324, 0.00378],
    ['codex', 0, 0],
    ['gemini', 0, 0],
    ['opencode', 0.00243, 0.00324],
  ])("%s: a continued conversation's totals count each reply once", (provider, firstCost, totalCost) => {
    const first = readRecording(`${provider}-success`).conversation
    expect(first).toMatchObject({ tokens: 450, costUsd: expect.closeTo(firstCost, 8) })
    expect(readRecording(`${provider}-resume`, { resume: first }).conversation).toEqual({
      ...first,
      tokens: 600,
      costUsd: expect.closeTo(totalCost, 8),
    })
  })

  test('a usage limit carries its reset time, where the CLI gives one', () => {
    inZone('Asia/Tokyo')
    vi.setSystemTime('2026-12-25T01:00Z')
    onTestFinished(() => void vi.useRealTimers())
    const resets = ['claude', 'codex', 'gemini'].map((name) => readRecording(`${name}-usage-limit`).failure.resetsAt)
    expect(resets).toEqual([1798203570_000, Date.parse('2026-12-25T03:59Z'), undefined])
  })

  test("the answer is the structured output or the last message, and Claude's prose is none", () => {
    for (const name of ['claude-structured', 'codex-structured'])
      expect(JSON.parse(readRecording(name).answer)).toMatchObject({ verdict: 'approve' })
    expect(PROVIDERS.map((name) => readRecording(`${name}-success`).answer)).toEqual([
      null,
      ...Array(3).fill('Created hello.txt.'),
    ])
  })

  test.each(PROVIDERS)('%s: a stream reads as activity', (provider) => {
    const lines = parseEvents(recorded(`${provider}-success`)).flatMap((event) =>
      STREAM_FORMATS[provider].narrate(event, '/repo'),
    )
    expect(lines.map(({ text }) => stripVTControlCharacters(text)).join('\n')).toMatch(
      /Write hello\.txt\nRun {3}cat hello\.txt && touch ran\.txt\n {6}hello[^{]*$/,
    )
  })

  test('OpenCode cut short by a refused permission exits 0, and has not succeeded', () => {
    const cutShort = recorded('opencode-success').split('\n').slice(0, 4).join('\n')
    expect(read('opencode', cutShort).failure.kind).toBe('crash')
  })
})

test.each(PROVIDERS)('%s: a conversation that ends before any event is lost, and a new one has crashed', (provider) => {
  const resume = { provider, id: 'gone', tokens: 5, costUsd: 0 }
  expect(read(provider, '', { exitCode: 1, resume })).toMatchObject({ failure: { kind: 'lost' }, conversation: null })
  expect(read(provider, '', { exitCode: 1 }).failure.kind).toBe('crash')
})

test('Gemini with no key prints no event, and says so by its exit code', () => {
  expect(read('gemini', '', { exitCode: 41 }).failure.kind).toBe('login')
})

test('OpenCode with no key reports an unknown error, and the person is told the likely cause', () => {
  const event = { type: 'error', error: { name: 'UnknownError', data: { message: 'Unexpected server error.' } } }
  expect(read('opencode', JSON.stringify(event), { exitCode: 1 }).failure.message).toContain('opencode auth login')
})

const streamOf = (...events) => events.map((event) => JSON.stringify(event)).join('\n')
const FAILING_WITH = {
  claude: (result) => ({ type: 'result', is_error: true, result }),
  codex: (message) => ({ type: 'turn.failed', error: { message } }),
  gemini: (message) => ({ type: 'result', status: 'error', error: { message } }),
  opencode: (message) => ({ type: 'error', error: { name: 'APIError', data: { message } } }),
}

test.each([
  ['claude', 'API Error: Unable to connect to API (ENOTFOUND)', 'overload', 1],
  ['codex', 'stream disconnected before completion: error sending request', 'overload', 1],
  ['codex', 'stream disconnected before completion: The model `m` does not exist.', 'crash', 1],
  ['gemini', '[API Error: exception TypeError: fetch failed sending request]', 'overload', 1],
  ['opencode', 'Cannot connect to API: Connect Timeout Error', 'overload', 1],
  ['gemini', '[API Error: Internal error encountered.]', 'overload', 500 % 256],
  ['gemini', '[API Error: API key expired. Please renew the API key.]', 'login', 400 % 256],
  ['gemini', '[API Error: Request contains an invalid argument.]', 'crash', 400 % 256],
  ['codex', 'Your access token could not be refreshed because your refresh token was revoked.', 'login', 1],
])('%s failing with "%s" is told as %s', (provider, said, kind, exitCode) => {
  expect(read(provider, streamOf(FAILING_WITH[provider](said)), { exitCode }).failure.kind).toBe(kind)
})

test('Claude may retry a refused token once, and an answer that follows counts', () => {
  const retry = (attempt) => ({ type: 'system', subtype: 'api_retry', attempt, error_status: 401 })
  expect([1, 2].map((attempt) => STREAM_FORMATS.claude.refusesLogin(retry(attempt)))).toEqual([false, true])
  const stream = streamOf(retry(1), { type: 'result', is_error: false, structured_output: { a: 1 } })
  expect(read('claude', stream)).toMatchObject({ answer: '{"a":1}', failure: null })
})

test('OpenCode exits with 1 after a full context, and has failed only if it did not go on', () => {
  const overflow = { type: 'error', error: { name: 'ContextOverflowError', data: { message: 'Too long.' } } }
  const answer = [
    { type: 'text', part: { text: '{"a":1}' } },
    { type: 'step_finish', part: { reason: 'stop' } },
  ]
  const after = (exitCode, ...events) => read('opencode', streamOf(...events), { exitCode })
  expect(after(1, overflow, ...answer)).toMatchObject({ answer: '{"a":1}', failure: null })
  expect(after(1, ...answer, overflow).failure.message).toContain('Too long.')
  expect(after(137, overflow, ...answer).failure.kind).toBe('crash')
})

test("what a model says cannot drive the pane's terminal", () => {
  const event = { type: 'assistant', message: { content: [{ type: 'text', text: 'a\x1b]52;c;eA==\x07b' }] } }
  expect(STREAM_FORMATS.claude.narrate(event, '/')).toEqual([{ text: '\x1b[90ma]52;c;eA==b\x1b[0m' }])
})

test.each([
  ['{"a":1}', '{"a":1}'],
  ['Here {it} is:\n```json\n{ "a": {"b":1} }\n```\nBye.', '{ "a": {"b":1} }'],
  ['No JSON.', 'No JSON.'],
  [' ', null],
])('the answer in %j is %j', (message, answer) => expect(jsonIn(message)).toBe(answer))

// Those that only a real CLI can show are in test/real-agent/traps.spec.ts.
describe("the CLIs' traps", () => {
  function invoke(provider, access, more = {}) {
    const folder = tempFolder()
    const env = { HOME: folder }
    const turn = { access, cwd: '/tree', folder, promptFile: '/job/prompt.md', schema: {}, resume: null, env, ...more }
    const agent = builtInAgent(adapterFor(provider), provider, { why: '' }, env)
    const program = agent.headless(turn)
    return { ...program, line: program.args.join(' '), agent, turn }
  }
  const promptWith = (problems) =>
    composePrompt(
      { root: tempFolder() },
      { job: 'review', root: '/tree', packetFile: '/job/packet.json', howToAnswer: '', problems },
    )

  test("a reader gets none of a writer's powers, and no variable turns Gemini's hooks on for it", () => {
    for (const provider of PROVIDERS)
      expect(invoke(provider, 'read').line).not.toMatch(/acceptEdits|Bash|workspace-write|yolo|--auto|--approval-mode/)
    expect(invoke('gemini', 'read').env).toStrictEqual({ GEMINI_CLI_TRUST_WORKSPACE: undefined })
  })

  test('nothing quoted in a prompt can attach a file with @', () => {
    expect(promptWith(['@/etc/hostname', '@@ -1 +1 @@'])).not.toContain('@')
    expect(invoke('claude', 'read').env).toEqual({ CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' })
  })

  test('no line of a prompt can be a slash command', () => {
    const prompt = promptWith(['/clear', 'a\n/clear'])
    expect(prompt).toMatch(/^# Slipway job/)
    expect(prompt).not.toMatch(/^\/clear/m)
  })

  test.each(['read', 'write'])('OpenCode is told its folder, to %s', (access) => {
    expect(invoke('opencode', access).line).toContain('--dir /tree')
  })

  test('Gemini is told how to change a build file', () => {
    expect(invoke('gemini', 'write').agent.howToAnswer('result.json', 'schema.json')).toMatch(/package\.json.*shell/)
  })

  test.each([
    ['write', 'workspace-write'],
    ['read', 'read-only'],
  ])("Codex's sandbox mode stands before resume, to %s", (access, mode) => {
    expect(invoke('codex', access, { resume: { id: 'ID' } }).line).toMatch(new RegExp(`-s ${mode} .* resume ID -$`))
  })

  test.each(PROVIDERS)('%s is given a model only when one is chosen', (provider) => {
    expect(invoke(provider, 'write').line).not.toMatch(/ (-m|--model|--effort|--variant) /)
    expect(invoke(provider, 'write', { model: 'chosen' }).line).toMatch(/ (-m|--model) chosen/)
  })

  test("a prompt goes on stdin, and stays under Codex's limit however many problems there are", () => {
    for (const provider of PROVIDERS) expect(invoke(provider, 'write').stdinFile).toBe('/job/prompt.md')
    expect(promptWith(Array(5000).fill('@'.repeat(30_000))).length).toBeLessThan(2 ** 20)
  })

  test.each(['read', 'write'])(
    'Claude Code keeps its login, and gets no flag that it refuses as root, to %s',
    (access) => {
      expect(invoke('claude', access).line).not.toMatch(/--bare|--dangerously|bypassPermissions/)
    },
  )
})

describe('resetTimeIn', () => {
  const now = Date.parse('2026-12-25T11:00:00Z')

  test.each([
    ['UTC', 'try again at 12:59 PM.', '2026-12-25T12:59Z'],
    ['America/New_York', 'try again at 12:59 PM.', '2026-12-25T17:59Z'],
    ['Asia/Kolkata', 'try again at 12:05 AM.', '2026-12-25T18:35Z'],
    ['UTC', 'try again at 9:00 AM', '2026-12-26T09:00Z'],
    ['UTC', 'try again at 10:59 AM', '2026-12-25T10:59Z'],
    ['Europe/Berlin', 'try again at Dec 28th, 2026 11:43 AM.', '2026-12-28T10:43Z'],
    ['UTC', 'resets Jan 2 at 3pm', '2027-01-02T15:00Z'],
    ['America/New_York', 'try again at Mar 15th, 2027 9:00 AM', '2027-03-15T13:00Z'],
    ['Asia/Tokyo', 'resets 5pm (America/Los_Angeles)', '2026-12-26T01:00Z'],
    ['Asia/Tokyo', 'resets 12:59pm (UTC)', '2026-12-25T12:59Z'],
    ['Pacific/Kiritimati', 'resets at 02:00', '2026-12-25T12:00Z'],
    ['Asia/Tokyo', 'until 2026-12-26T08:00:00+02:00', '2026-12-26T06:00Z'],
    ['UTC', 'Your quota will reset after 2h15m30s.', '2026-12-25T13:15:30Z'],
    ['UTC', 'try again in 1 day, 3 hours', '2026-12-26T14:00Z'],
    ['UTC', 'try again in 2 hours and 5 minutes', '2026-12-25T13:05Z'],
    ['UTC', 'Quota exceeded. Please retry in 23.5s.', '2026-12-25T11:00:23.500Z'],
    ['UTC', 'Please try again in 500ms.', '2026-12-25T11:00:00.500Z'],
  ])('in %s, "%s" is %s', (zone, text, instant) => {
    inZone(zone)
    expect(new Date(resetTimeIn(text, now))).toEqual(new Date(instant))
  })

  test.each(['Please try again later.', 'resets 5pm (Nowhere/Town)', 'stopped after 3 steps', 'resets in 1 month'])(
    '"%s" gives no time',
    (text) => {
      expect(resetTimeIn(text, now)).toBeUndefined()
    },
  )
})

test("Codex's schema requires every field at every depth, and lets an optional one be null", () => {
  const Finding = z.object({
    path: z.string().min(1),
    line: z.number().optional(),
    default: z.boolean().default(false),
  })
  const Answer = z.object({ findings: z.array(Finding), worst: Finding.nullable(), next: Finding.nullish() })
  const orNull = (schema) => ({ anyOf: [schema, { type: 'null' }] })
  const closed = (properties) => ({
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  })
  const finding = closed({
    path: { type: 'string' },
    line: orNull({ type: 'number' }),
    default: orNull({ type: 'boolean' }),
  })

  expect(strict(z.toJSONSchema(Answer, { target: 'draft-7', io: 'input' }))).toEqual(
    closed({ findings: { type: 'array', items: finding }, worst: orNull(finding), next: orNull(finding) }),
  )
})

test.each([
  ['run -m {model} -c effort={effort} -', { model: 'm' }, 'run -m m -'],
  ['run -m {model}', {}, 'run'],
  ['run', { effort: 'high' }, 'run --effort "high"'],
])('%s with %j is %s', (template, choice, command) => {
  expect(fillCommand(template, choice)).toBe(command)
})
