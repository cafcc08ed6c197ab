import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileOf, folderOf, test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const topic = (description, body = '') => `---\ndescription: ${description}\n---\n# Topic\n\n${body}\n`
const otherChange = (name, hydrate) => ({
  [`fab/changes/${name}/.status.yaml`]: `progress: { intake: done, hydrate: ${hydrate} }\n`,
  [`fab/changes/${name}/intake.md`]: '## Affected Memory\n\n- `greetings/words`: (modify) shorter\n',
})

test("hydrate's faults go back in one correction, the old ones aside, and the person hears of the rest @slow", async ({
  open,
  expect,
}) => {
  const project = await open({
    files: {
      'docs/memory/greetings/old.md': topic('Old'),
      'docs/memory/greetings/words.md': topic('Words', 'Previously [curt](/gone.md).\n\n## Requirements\n### Brevity'),
      'docs/memory/people/names.md': topic('Names', 'See [old](/greetings/old.md).'),
      ...otherChange('260101-a1b2-shorter-words', 'pending'),
      ...otherChange('260101-c3d4-long-finished', 'done'),
    },
    script: {
      intake: (a) => {
        a.honestly()
        const items = ['tone`: (new)', 'words`: (modify)', 'old`: (remove)', 'forms`: (new)']
        const list = items.map((item) => '- `greetings/' + item).join('\n')
        a.edit(`${a.folder}/intake.md`, '## Why', `## Affected Memory\n\n${list}\n\n## Why`)
        return a.done
      },
      plan: (a) => (
        a.honestly(),
        a.edit(a.plan, '## Tasks', '### Deprecated Requirements\n\n#### Brevity\n\n## Tasks'),
        a.done
      ),
      hydrate: (a) => {
        if (a.turn === 1) {
          a.write('src/extra.js', 'UNREVIEWED')
          a.write('src/theirs.js', 'UNREVIEWED')
          a.write('docs/memory/greetings/log.md', 'UNREVIEWED')
          a.write('docs/memory/greetings/tone.md', '# Tone\n\n## Changelog\n')
          a.edit('docs/memory/greetings/words.md', '# Topic', '# Topic\n\nWe now say hello.')
          a.fs.rmSync('docs/memory/greetings/old.md')
          return a.done
        }
        a.honestly()
        a.fs.rmSync('src/theirs.js')
        a.edit('docs/memory/greetings/words.md', '### Brevity', '### Warmth')
        a.edit('docs/memory/people/names.md', 'old.md', 'tone.md')
        return { ...a.done, departures: [{ topic: 'greetings/forms', reason: 'Tone covers it.' }] }
      },
    },
  })
  const { json: change } = await project.run('--until', 'review')
  const plan = `${fileOf(change, 'plan.md').split('## Deletion')[0]}\n## Deletion Candidates\n\n- \`src/old.js\` — unused\n`
  writeFiles(folderOf(change), { 'plan.md': plan.replace('[x] A-002', '[ ] A-002') })
  expect(await project.finish(change)).toMatchObject({
    code: 3,
    json: { needs: expect.stringContaining('1 open item') },
  })
  writeFiles(folderOf(change), { 'plan.md': plan })
  const { code, stderr } = await project.finish(change)

  expect(code, stderr).toBe(0)
  expect(project.jobNames().slice(3)).toEqual(['review', 'hydrate', 'hydrate'])
  const [first, second] = project.jobs('hydrate')
  expect(first.packet.deletionCandidates).toEqual(['`src/old.js` — unused'])
  expect(second.packet.corrections.map((text) => text.replace('docs/memory/', '').split('. ')[0]).sort()).toEqual(
    [
      'greetings/forms.md: The intake says to write it, and nothing was written',
      'greetings/log.md: This is not yours to change',
      'greetings/tone.md:3: A topic has no changelog: its log is made from your summary',
      'greetings/tone.md: Its frontmatter has no description',
      'greetings/words.md:11: The plan deprecates "Brevity"',
      'greetings/words.md:6: It says "now"',
      'people/names.md:6: It links to /greetings/old.md, which is removed',
      'src/extra.js: This is not yours to change',
      'src/theirs.js: This is not yours to change',
    ].sort(),
  )
  expect(project.record(change).notices.filter((text) => /hydrate|memory/i.test(text))).toEqual([
    expect.stringContaining('260101-a1b2-shorter-words also names docs/memory/greetings/words.md'),
    expect.stringMatching(/^Took back edits to src\/theirs.js .* git restore --source=/),
    expect.stringContaining('Took back edits to docs/memory/greetings/log.md, src/extra.js'),
    // Slipway has added the line with its type by then.
    expect.stringContaining('words.md:7: It says "now"'),
    'Hydrate departs from the intake on greetings/forms: Tone covers it.',
  ])
  expect(project.everythingPushed()).not.toContain('UNREVIEWED')
  const pushed = (path) => project.remoteGit('show', `${change.name}:docs/memory/${path}`)
  expect(pushed('greetings/words.md')).toMatch(/^---\ntype: memory\ndescription: Words\n---\n/)
  expect(pushed('greetings/index.md')).not.toContain('old.md')
  expect(await project.slipway('memory', 'index', '--check', '--repo', change.worktree)).toMatchObject({ code: 0 })
  expect((await project.slipway('memory', 'read', 'tone', '--change', change.id)).json.linkedFrom).toEqual([
    'docs/memory/people/names.md',
  ])
})

test('a frontmatter that stays broken stops hydrate, and its edit to the code is still taken back', async ({
  open,
  expect,
}) => {
  const project = await open({
    script: { hydrate: (a) => (a.write('docs/memory/a/b.md', '---\ndescription: B\n'), a.write('x.js', ''), a.done) },
  })
  const { code, json: change } = await project.runWritten()
  expect([code, change.stage]).toEqual([1, 'hydrate'])
  expect(change.error).toContain('docs/memory/a/b.md: Its frontmatter never closes')
  expect(existsSync(join(change.worktree, 'x.js'))).toBe(false)
})

test('two changes that each add a topic to one domain both merge locally @slow', async ({ open, expect }) => {
  const project = await open({
    remote: 'none',
    script: {
      apply: (a) => (a.write(`src/${a.turn}.js`, '// More\n'), a.tick(), a.done),
      hydrate: (a) => (a.write(`docs/memory/net/t${a.turn}.md`, `---\ndescription: Topic ${a.turn}\n---\n`), a.done),
    },
  })
  const changes = [(await project.runPlanned()).json, (await project.runPlanned()).json]
  for (const { id } of changes) expect(await project.slipway('merge', id)).toMatchObject({ code: 0 })

  expect(project.git('status', '--porcelain')).toBe('')
  const log = readFileSync(join(project.root, 'docs/memory/net/log.md'), 'utf8')
  expect(log.match(/\(\w{4}\)$/gm).sort()).toEqual(changes.map(({ id }) => `(${id})`).sort())
  expect(await project.slipway('memory', 'index', '--check')).toMatchObject({ code: 0, json: { tier: 0 } })
})

test('the memory is checked, indexed, listed, read and searched from the command line', async ({ open, expect }) => {
  const project = await open({
    files: {
      'docs/memory/net/retries.md': topic('How uploads are retried', 'It pauses for a **second** between tries.'),
      'docs/memory/net/tls/retries.md': topic('Handshakes', 'A second one follows.'),
    },
  })
  const memory = (...args) => project.slipway('memory', ...args)
  expect(await memory('index', '--check')).toMatchObject({ code: 1, json: { tier: 1 } })
  expect(project.git('status', '--porcelain')).toBe('')
  expect((await memory('index')).code).toBe(0)
  expect(await memory('index', '--check')).toMatchObject({ code: 0, json: { tier: 0, changed: [] } })

  expect((await memory('list', 'net/tls')).json.map(({ kind }) => kind)).toEqual(['index', 'topic', 'log'])
  expect((await memory('read', 'NET/retries')).json.description).toBe('How uploads are retried')
  expect(await memory('read', 'retries')).toMatchObject({ code: 2, stderr: expect.stringContaining('net/tls/retries') })
  expect((await memory('read', '../../README')).code).toBe(2)
  expect((await memory('search', 'Second', 'uploads')).json).toMatchObject([
    { path: 'docs/memory/net/retries.md', lines: [{ number: 6, text: 'It pauses for a second between tries.' }] },
  ])

  project.write({ 'docs/memory/net/retries.md': topic('"Half') })
  await memory('index')
  expect(await memory('index', '--check')).toMatchObject({ code: 1, json: { tier: 0, warnings: [{ blocking: true }] } })
  project.write({ 'docs/memory/net/index.md': '| File | Description | Owner |\n|--|--|--|\n' })
  expect(await memory('index', '--check')).toMatchObject({ code: 3, json: { tier: 2 } })
})
