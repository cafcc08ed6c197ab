import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { describe, expect, test } from 'vitest'
import { claudeArguments, readOutcome } from '../../main/workers/agents/claude'
import { narrate, parseEvent } from '../../main/workers/agents/claude-events'
import { fillCommand } from '../../main/workers/agents/command'
import { tempFolder } from '../support/folder'
import { sharedData } from '../support/shared-data'

const streams = sharedData('agent-streams')
const recorded = (name) => readFileSync(join(streams, `claude-${name}.jsonl`), 'utf8')

describe.skipIf(!streams)("Claude Code's recorded streams", () => {
  test.each([
    ['not-logged-in', /not logged in.*\/login/],
    ['auth-failure', /not logged in/],
    ['usage-limit', /usage limit.*resets 12:59pm/],
    ['rate-limit', /too busy/],
    ['overloaded', /too busy/],
    ['budget-exceeded', /failed/],
  ])('%s is a failure, even with exit code 0', (name, message) => {
    expect(readOutcome(recorded(name), { exitCode: 0, output: '' }, false)).toMatchObject({
      answer: null,
      failure: expect.stringMatching(message),
    })
  })

  test('only the structured output is an answer', () => {
    expect(readOutcome(recorded('success'), { exitCode: 0 }, false)).toMatchObject({
      answer: null,
      failure: null,
      conversation: { costUsd: 0.00324 },
    })
    expect(JSON.parse(readOutcome(recorded('structured'), { exitCode: 0 }, false).answer)).toMatchObject({
      verdict: 'approve',
    })
  })

  test('a stream reads as activity', () => {
    const lines = recorded('success')
      .trim()
      .split('\n')
      .flatMap((line) => narrate(parseEvent(line), '/repo'))
    expect(lines.map(({ text }) => stripVTControlCharacters(text)).join('\n')).toMatch(
      /\nWrite hello\.txt\nRun {3}cat .*\n {6}hello\n[^{]+$/,
    )
  })
})

test("what a model says cannot drive the pane's terminal", () => {
  const [{ text }] = narrate(
    { type: 'assistant', message: { content: [{ type: 'text', text: 'a\x1b]52;c;eA==\x07b' }] } },
    '/',
  )
  expect(text).toBe('\x1b[90ma]52;c;eA==b\x1b[0m')
})

test('Claude Code keeps its own login and model, and a reader has no tool that writes', () => {
  const env = { HOME: tempFolder() }
  const argumentsFor = (access, choice = {}) =>
    claudeArguments({ access, folder: '/job', schema: {}, resume: null }, choice, env).join(' ')
  for (const access of ['read', 'write']) expect(argumentsFor(access)).not.toMatch(/--bare|--model|--effort|--settings/)
  expect(argumentsFor('read')).toContain('--restricted --safe-mode --strict-mcp-config --tools Read,Grep,Glob ')
  expect(argumentsFor('write', { model: 'm', effort: 'low' })).toContain('--model m --effort low')
})

test.each([
  ['run -m {model} -c effort={effort} -', { model: 'm' }, 'run -m m -'],
  ['run -m {model}', {}, 'run'],
  ['run', { effort: 'high' }, 'run --effort "high"'],
])('%s with %j is %s', (template, choice, command) => {
  expect(fillCommand(template, choice)).toBe(command)
})
