// One sound text of each kind that Slipway parses.
import { SOUND } from './plan-bodies'
import PLAN from './plan.md?raw'

export { PLAN, SOUND as PLAN_BODY }

export const INTAKE = `# Intake: Retry failed uploads

## Why

A reset loses the file. <!-- From the sentence. -->

## What Changes

Fix the uploader, so that it tries again.

## Affected Memory

- \`net/retries\`: (modify) The delays
- net/uploads: (new) The uploader

## Open Questions

- How many tries?
  - Three
  - Five

## Assumptions

| # | Grade | Decision | Rationale | Scores |
|---|---|---|---|---|
| 1 | Certain | Double the delay | It is usual | S:90 R:90 A:90 D:90 |
| 2 | Tentative | Give up after a minute | A guess | S:30 R:40 A:30 D:20 |
`

export const STATUS = `id: k3x9
name: 260304-k3x9-retry
created: 2026-03-04T05:06:07Z
change_type: fix
issues: [ENG-12]
progress:
  intake: done
  apply: active
  review: pending
plan:
  task_count: 2
  acceptance_count: 1
confidence:
  score: 3.5
stage_metrics:
  intake: {started_at: "2026-03-04T05:06:07Z", iterations: 1}
prs: []
`

export const HISTORY = `{"event":"stage-transition","stage":"intake","ts":"2026-03-04T05:06:07Z"}
{"event":"confidence","score":3.5,"ts":"2026-03-04T05:06:08Z"}
`

export const BACKLOG = `# Backlog

- [ ] [k3x9] [ENG-12] (BUG) 2026-03-04: Retry failed uploads
  with a longer delay each time
- [x] [ab12] Greet people

<!-- slipway begin k3x9 -->
- [x] Measure the delays
<!-- slipway end -->
`

export const ARCHIVE_INDEX = `# Archive Index

- **260202-cd34-old** — Drops the old uploader
- **260101-ab12-greet** — Greets people
`

export const MANIFEST = `{
  "packageManager": "pnpm@9.0.0",
  "scripts": { "test": "vitest --watch", "lint": "eslint .", "dev": "tsc && vite --open" }
}
`

export const ENVIRONMENT = `API_KEY="made-up-1234"
database: postgres://app:made-up-5678@localhost/app
`

export const PLAN_WITH_MEMORY = `${PLAN}
### Deprecated Requirements

#### R2: One try, as in docs/memory/net/retries.md

## Deletion Candidates

- \`src/once.js\`
`

export const DO_NOT_TOUCH = `- \`vendor/\` and **LICENSE** — they are not ours
- Anything under src/{net,disk}/*.ts,
  [the notes](docs/notes.md)
- package.json, except its scripts
`

export const SETTINGS = `# Ours
source_paths: &code
  - src/
test_paths: *code
agent:
  workers: mine
providers:
  mine:
    headless_command: "./agent --model {model}"
slipway:
  verify: [npm test]
  budgets:
    job: { minutes: 30 }
`

export const KNOBS = `# Code review

## Rework Budget

- Max cycles: 2

## Parsimony Pass

- Enabled: false

## Test Strategy

test-alongside
`

export const TOPIC = `---
type: memory
description: "Retries: their delays"
---
# Retries

## Requirements

A failed upload is tried again (k3x9). See [uploads](uploads.md) and \`send\`.

\`\`\`js
send()
\`\`\`

[limits]: <limits.md> "Limits"
`

export const INDEX = `# Net

<<<<<<< ours
| File | Description |
|---|---|
| [retries](retries.md) | Their delays |
=======
| File | Description |
|---|---|
| [uploads](uploads.md) | The uploader |
>>>>>>> theirs
`

export const LOG = `# Log

## 2026-03-04

<<<<<<< ours
- **Update** [retries](/net/retries.md) — Longer delays (k3x9)
=======
- **Creation** [uploads](/net/uploads.md) — The uploader
  and its queue (ab12)
>>>>>>> theirs
`

export const RULESET = `# Our rules

## Safety

### 1. No secrets in logs

**Severity:** must-fix
**Tags:** security
**Globs:** \`src/**/*.{ts,js}\`
**Sweep:** \`console\\.log\`

A token must never be printed.

### 2a. Errors are handled

\`\`\`js
catch {}
\`\`\`

## Sweeps

| Pattern | Rule |
|---|---|
| \`catch \\{\\}\` | 2a |
`

export const RECORD = `### Code review round 1 - 2026-03-04
Code-review: fixes-required
- HIGH · Bug · src/greet.js:1 - It is curt - Say hello

<!-- slipway-record code id=a1&round=1&saw=b2 -->
`

export const QUEUE = `# Plans

| Stage | Plan | Depends on |
|---|---|---|
| 1 | #12 | - |
| 2 | [Retry](https://github.com/acme/widgets/issues/13) | #12 |
`

export const HANDOFF = `# Handoff

GOAL: Retry failed uploads
ESTABLISHED: The delay doubles

## Next action

Measure it.

\`\`\`sh
npm test
\`\`\`
`

export const SLICES = `# Plan

## Tasks

- [x] T001 Wait longer - Acceptance command: \`npm test -- retry\`
- [ ] T002 Retry from the uploader

## Acceptance

- [ ] A-001 It resumes
`

export const LIST = `# This week

1. Retry failed uploads
   with a longer delay
- [ ] Greet people
- [x] Say goodbye
`

export const PULL_BODY = `## Summary

<!-- What and why -->
Retries \`send\`, for @someone. Closes #12

## Testing

- [ ] I ran the tests

\`\`\`
Fixes #13
\`\`\`
`

export const CHECK_LOG = `2026-03-04T05:06:07.0000000Z ##[group]Run npm test
2026-03-04T05:06:08.0000000Z \x1b[31mFAIL\x1b[0m test/retry.test.ts
2026-03-04T05:06:08.0000000Z Error: expected 2, at /home/me/src/retry.ts:3, with TOKEN=abcdefgh12345678
2026-03-04T05:06:09.0000000Z ##[error]Process completed with exit code 1.
`

export const WORKFLOW = `on:
  pull_request:
    branches: [main]
jobs: {}
`

export const SCRIPT = `import { send as post } from 'widgets/net'
const { wait } = require('widgets')
export * from './delays'
export class Uploader { retry(times: number) { return post(wait(times)) } }
export default Uploader
`

export const PATCH = `diff --git a/a.txt b/a.txt
--- a/a.txt
+++ b/a.txt
@@ -1,2 +1 @@
-one
-two
+three
\\ No newline at end of file
`

export const REMOTES = [
  'https://me:secret@github.com/acme/widgets.git/',
  'git@github.com:acme/widgets.git',
  'ssh://git@ssh.github.com:443/acme/widgets',
]

export const LIMIT_MESSAGES = [
  'You have hit your usage limit, and it resets 5pm (America/Los_Angeles)',
  'usage limit: try again at Dec 28th, 2026 11:43 AM',
  'Your quota is exhausted. Try again in 1 day, 3 hours',
  'session limit until 2026-12-26T08:00:00+02:00',
]

export const EVENTS = {
  claude: [
    { type: 'system', subtype: 'init', session_id: 's' },
    {
      type: 'assistant',
      message: {
        id: 'm',
        usage: { input_tokens: 3, output_tokens: 4 },
        content: [
          { type: 'text', text: 'Looking' },
          { type: 'tool_use', name: 'Edit', input: { file_path: '/a', new_string: 'b' } },
        ],
      },
    },
    { type: 'user', message: { content: [{ type: 'tool_result' }] }, tool_use_result: { stdout: 'ok' } },
    { type: 'result', session_id: 's', structured_output: { a: null }, usage: { output_tokens: 4 }, total_cost_usd: 1 },
    { rate_limit_info: { resetsAt: 1 } },
    { type: 'result', is_error: true, api_error: 'usage_limit_reached', errors: ['No more'] },
  ],
  codex: [
    { type: 'thread.started', thread_id: 't' },
    { type: 'item.started', item: { command: "sh -c 'ls'" } },
    { type: 'item.completed', item: { changes: [{ path: '/a', kind: 'add' }], aggregated_output: 'a', exit_code: 0 } },
    { type: 'item.completed', item: { type: 'agent_message', text: '{"a":null}' } },
    { type: 'error', message: 'Again' },
    { type: 'turn.failed', error: { message: 'usage limit, resets 5pm' } },
    { type: 'turn.completed', usage: { input_tokens: 3, cached_input_tokens: 1, output_tokens: 4 } },
  ],
  gemini: [
    { type: 'init', session_id: 's' },
    { type: 'tool_use', tool_name: 'read_file', tool_id: 'r', parameters: { file_path: '/a' } },
    { type: 'tool_result', tool_id: 'run_shell_command-1', output: 'ok' },
    { type: 'message', role: 'assistant', content: '{"a":null}' },
    { type: 'result', status: 'success', stats: { total_tokens: 7, cached: 1 } },
    { type: 'result', status: 'error', error: { message: 'overloaded' } },
  ],
  opencode: [
    { type: 'tool_use', sessionID: 's', part: { tool: 'bash', state: { input: { command: 'ls' }, output: 'a' } } },
    { type: 'text', part: { text: '{"a":null}' } },
    { type: 'step_finish', part: { reason: 'stop', cost: 1, tokens: { input: 3, output: 4, cache: { write: 1 } } } },
    { type: 'error', error: { name: 'APIError', data: { message: 'quota', statusCode: 429 } } },
  ],
}

const timestamp = '2026-03-04T05:06:07Z'
const codexUsage = { input_tokens: 4, cached_input_tokens: 1, output_tokens: 4 }

/** What each agent keeps of a conversation in a pane. Each tells of 7 tokens, spent in the folder `/`. */
export const JOURNAL_ENTRIES = {
  claude: [
    {
      type: 'assistant',
      timestamp,
      sessionId: 's',
      message: { id: 'm', usage: { input_tokens: 3, output_tokens: 4 } },
    },
    { type: 'cost-state', totalCostUSD: 1 },
    {
      ...{ type: 'assistant', timestamp, isApiErrorMessage: true, apiErrorStatus: 429 },
      message: { content: [{ text: 'You have hit your weekly limit, and it resets in 2 days' }] },
    },
  ],
  codex: [
    { type: 'session_meta', timestamp, payload: { id: 's', cwd: '/' } },
    { timestamp, payload: { info: { last_token_usage: codexUsage, total_token_usage: { ...codexUsage } } } },
    { timestamp, payload: { error: { message: 'usage limit, try again in 2 days' } } },
  ],
  gemini: [
    { sessionId: 's', kind: 'main' },
    { id: 'm', timestamp, tokens: { total: 8, cached: 1 } },
  ],
  opencode: [{ conversation: 's', directory: '/', data: '[1,{"input":3,"output":3,"cache":{"write":1}}]' }],
}

export const HALTED_SCREENS = {
  gemini: '│ Usage limit reached for this model. Try again in 2 hours │\n│ ● 1. Keep trying │',
  opencode: '■■⬝ Your quota is spent [retrying in 2h attempt #1]',
}

export const NAMED_MANIFESTS = {
  'package.json': '{\n  "name": "widgets",\n  "exports": { ".": "./a.js" }\n}\n',
  'Cargo.toml': '[package]\nname = "widgets"\nversion = "1.0.0"\n',
  'pyproject.toml': "[project]\n  name='widgets'\n",
  'go.mod': '// Widgets\nmodule example.invalid/widgets\n\ngo 1.22\n',
}

export const CONFLICT = ['a', '<<<<<<< ours', 'b', '||||||| base', 'c', '=======', 'd', '>>>>>>> theirs', ''].join('\n')
