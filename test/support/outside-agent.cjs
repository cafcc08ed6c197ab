#!/usr/bin/env node
// An agent as an outsider would write it. It knows the published variables, packet and answers, and fab-kit's two
// documents. It must never learn anything else about Slipway.
const fs = process.getBuiltinModule('node:fs')
const { join } = process.getBuiltinModule('node:path')

const { SLIPWAY_JOB: job, SLIPWAY_CHANGE_DIR: folder, SLIPWAY_PACKET, SLIPWAY_SCHEMA, SLIPWAY_RESULT } = process.env
const read = (path) => fs.readFileSync(path, 'utf8')
const [packet, schema] = [SLIPWAY_PACKET, SLIPWAY_SCHEMA].map((path) => JSON.parse(read(path)))
const log = process.argv[2]

const INTAKE = `# Intake: Retry uploads

## Why

They fail.

## Assumptions

| # | Grade | Decision | Rationale | Scores |
|---|---|---|---|---|
| 1 | Certain | Three tries | Usual | S:90 R:90 A:90 D:90 |
`
const PLAN = `# Plan: Retry uploads

## Tasks

- [ ] T001 Set the number of tries
- [ ] T002 Mark the folder

## Acceptance

- [ ] A-001 An upload is tried three times
`

const JOBS = {
  intake: () => fs.writeFileSync(join(folder, 'intake.md'), INTAKE),
  plan() {
    if (!fs.existsSync(join(folder, 'plan.md'))) fs.writeFileSync(join(folder, 'plan.md'), PLAN)
  },
  apply() {
    if (fs.existsSync('BLOCKED')) return { status: 'blocked', summary: 'The server is unknown.' }
    const plan = join(folder, 'plan.md')
    // One task for each turn.
    fs.writeFileSync(plan, read(plan).replace('- [ ] T', '- [x] T'))
    fs.writeFileSync('src/keep', '')
    fs.appendFileSync('src/tries.js', fs.existsSync('STUBBORN') ? 'const bug = 3\n' : 'exports.tries = 3\n')
    if (read(plan).includes('- [ ] T')) return { status: 'progress', summary: 'One task is left.' }
  },
  review() {
    const paths = [...new Set(packet.hunks.map(({ path }) => path))]
    const faulty = paths.filter((path) => read(path).startsWith('const bug'))
    return {
      findings: faulty.map((path) => ({
        ...{ severity: 'must-fix', path, lineStart: 1, lineEnd: 1 },
        ...{ quote: read(path).split('\n')[0], issue: 'It is a bug.' },
      })),
      cleared: paths.map((path) => ({ path, reason: 'Read all of it' })),
      acceptance: packet.acceptance.map(({ id }) => ({ id, met: true, evidence: 'src/tries.js' })),
    }
  },
  hydrate() {
    fs.mkdirSync('docs/memory/uploads', { recursive: true })
    fs.writeFileSync('docs/memory/uploads/tries.md', '---\ntype: memory\ndescription: How often\n---\n# Tries\n')
  },
}

const answer = JOBS[job]() ?? { status: 'done', summary: 'Uploads are tried again.' }
const seen = { job, folder, packet, schema, answer, prompt: read(0), cwd: process.cwd() }
fs.appendFileSync(log, `${JSON.stringify(seen)}\n`)
fs.writeFileSync(SLIPWAY_RESULT, JSON.stringify(answer))
