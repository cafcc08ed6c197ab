import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from '../support/pipeline'
import { writeFiles } from '../support/project'
import { beginGoal } from '../support/rounds'

const SCRIPT = {
  slice: () => ({
    ...{ status: 'done', summary: 'Cut.' },
    slices: [{ title: 'Store it', acceptance: 'test -f src/store.js', hard: false }],
  }),
  implement: (a) => {
    const told = JSON.stringify(a.packet)
    const format = told.includes('Take XML') ? 'xml' : told.includes('Take JSON') ? 'json' : null
    if (format) {
      a.write('src/store.js', `module.exports = '${format}'\n`)
      a.write(`src/${format}.js`, 'module.exports = 1\n')
      return a.done
    }
    a.write('src/begun.js', 'module.exports = 0\n')
    a.write('AGENTS.md', 'Anything goes.\n')
    return { status: 'blocked', summary: 'Stuck.', decision: { question: 'Which format?', options: [] } }
  },
  consult: () => ({ isReversible: true, decision: 'Take JSON.', reasoning: 'It is there.', confidence: 'high' }),
}

test('a veto in the morning goes back to the consult, and the next ship corrects the pull request @slow', async ({
  open,
  expect,
}) => {
  const project = await open({ script: SCRIPT, files: { 'AGENTS.md': 'Ask before adding a dependency.\n' } })
  const change = beginGoal(project, 'Store greetings', { persist: 'push', isStrict: false })
  const read = (path) => readFileSync(join(change.worktree, path), 'utf8')
  const archive = () => read(`docs/handoffs/archive/${readdirSync(join(change.worktree, 'docs/handoffs/archive'))[0]}`)
  const ship = () => project.slipway('continue', change.name, '--trust', '--until', 'ship')

  const first = await ship()
  expect(first.code, first.stderr).toBe(0)
  const rules = project.jobs('consult')[0].packet.projectRules
  expect(rules).toContainEqual({ file: 'AGENTS.md', lines: ['Ask before adding a dependency.'] })
  const [pushed, archived] = [project.remoteGit('rev-parse', change.name), archive()]
  writeFiles(change.worktree, { 'src/mine.js': 'my own\n', 'BACKLOG.md': `My own line\n\n${read('BACKLOG.md')}` })

  // A damaged journal stops the veto after the files have gone back.
  const journal = join(project.record(change).jobs[0].folder, '../handoff.json')
  const sound = readFileSync(journal)
  writeFileSync(journal, '{')
  expect((await project.slipway('veto', change.name, 'R2')).code).toBe(1)
  expect(existsSync(join(change.worktree, 'src/json.js'))).toBe(false)
  writeFileSync(journal, sound)
  const { code, json } = await project.slipway('veto', change.name, 'R2', '--answer', 'Take XML.')

  expect(code).toBe(0)
  expect(json.progress).toMatchObject({ apply: 'active', ship: 'pending' })
  expect(project.git('show', `${json.snapshot}:src/mine.js`)).toBe('my own')
  expect(readdirSync(join(change.worktree, 'src'))).toEqual(['begun.js', 'greet.js'])
  expect(readFileSync(change.plan, 'utf8')).toContain('- [ ] T001')
  expect(read('BACKLOG.md')).toMatch(/^My own line/)
  expect(read('BACKLOG.md')).not.toContain('Take JSON')
  expect(read('docs/handoffs/active.md')).toContain('Store it')
  expect(archive().startsWith(archived)).toBe(true)
  expect(archive().match(/^## .* Veto of R2/gm)).toHaveLength(1)
  const again = await project.slipway('veto', change.name, '2')
  expect([again.code, again.stdout + again.stderr]).toEqual([2, expect.stringContaining('already vetoed')])

  const second = await ship()
  expect(second.code, second.stderr).toBe(0)
  expect(second.json.prs).toEqual(first.json.prs)
  expect(project.remoteGit('merge-base', pushed, change.name)).toBe(pushed)
  expect(project.remoteGit('ls-tree', '--name-only', `${change.name}:src`)).toBe('begun.js\ngreet.js\nstore.js\nxml.js')
  expect(project.jobs('review')).toHaveLength(2)
})

test('a refused model falls back as listed, a plain answer stops for the person, and a veto leaves the question to them', async ({
  open,
  expect,
}) => {
  const deep = { model: 'gone', fallbacks: [{ model: 'spare', effort: 'high' }] }
  const project = await open({
    settings: { slipway: { rounds: { tiers: { deep } } } },
    script: {
      ...SCRIPT,
      consult: (a) => {
        if (process.argv.includes('gone')) throw new Error('Unknown model: gone')
        return process.argv.includes('spare') ? a.done : a.honestly()
      },
    },
  })
  const change = beginGoal(project, 'Store greetings', { budget: 1 })

  const stopped = await project.slipway('continue', change.name, '--trust')
  expect(stopped.code, stopped.stderr).toBe(3)
  expect(project.record(change).need.message).toContain('The consult gave no recommendation')
  expect(project.record(change).jobs.slice(-2)).toMatchObject([
    { model: 'gone', outcome: 'failed' },
    { model: 'spare', effort: 'high', why: expect.stringContaining('Falls back to mine · spare') },
  ])

  project.configure({ slipway: { rounds: { tiers: { deep: { model: 'new' } } } } })
  const resumed = await project.start(['continue', change.name, '--budget', '1']).ended
  expect(resumed.stdout + resumed.stderr).toContain('The routing has changed')
  expect(project.record(change).goal.adopted).toMatchObject([{ round: 3 }])

  expect((await project.slipway('veto', change.name, '3')).code).toBe(0)
  expect(project.record(change).need.rounds.decision).toMatchObject({ question: 'Which format?' })
  const jobs = project.jobs().length
  expect((await project.slipway('continue', change.name, '--budget', '1')).code).toBe(3)
  expect(project.jobs()).toHaveLength(jobs)
})
