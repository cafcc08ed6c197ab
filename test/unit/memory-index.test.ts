import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Git } from '../../main/git/git'
import { settledText } from '../../main/memory/conflicts'
import { regenerateMemory, settleMemoryConflicts } from '../../main/memory/regenerate'
import { tempFolder } from '../support/folder'
import { writeFiles } from '../support/project'
import { sharedData, unpack } from '../support/shared-data'

const corpus = sharedData('fab-corpus.tar.gz')
const topic = (description, body = '') => `---\ntype: memory\ndescription: ${description}\n---\n# Topic\n${body}`
const change = (name, summary = '') => ({
  [`fab/changes/${name}/.status.yaml`]: `progress: {}\nsummary: "${summary}"\n`,
})
const inMemory = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`docs/memory/${path}`, text]))

function repository() {
  const root = tempFolder()
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1' }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com']
  const sh = (...args) => execFileSync('git', [...identity, ...args], { cwd: root, env, encoding: 'utf8' })
  sh('init', '-q', '-b', 'main')
  sh('commit', '-q', '--allow-empty', '-m', 'Start')
  const git = new Git(root, env)
  return {
    root,
    git,
    sh,
    write: (files) => writeFiles(root, inMemory(files)),
    read: (path) => readFileSync(join(root, 'docs/memory', path), 'utf8'),
    remove: (path) => rmSync(join(root, 'docs/memory', path)),
    index: (options?) => regenerateMemory(git, options),
    commit(subject, date = '2026-03-01', files = {}) {
      writeFiles(root, files)
      sh('add', '-A')
      sh('commit', '-q', '--allow-empty', '-m', subject, `--date=${date}T12:00:00Z`)
    },
    merge(branch) {
      spawnSync('git', [...identity, 'merge', '--no-edit', branch], { cwd: root, env })
      return sh('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean)
    },
  }
}

test('a log joins history with summaries, takes in its seed, and never rewrites an entry', async () => {
  const repo = repository()
  repo.write({
    'net/retries.md': topic('Retries'),
    'net/log.seed.md': '## 2025-01-01\n- **Update** [retries](/net/retries.md) — Before git\n',
  })
  repo.commit('Import the notes', '2026-01-01')
  repo.write({ 'net/retries.md': topic('Retries', 'More'), 'net/dns.md': topic('Names') })
  repo.commit('feat: retry (k3x9)', '2026-02-01', change('260201-k3x9-retry-uploads', 'Uploads retry.'))

  expect(await repo.index({ check: true })).toMatchObject({ tier: 1, warnings: [] })
  expect(existsSync(join(repo.root, 'docs/memory/index.md'))).toBe(false)
  expect((await repo.index()).changed).toEqual(
    ['index.md', 'net/index.md', 'net/log.md'].map((p) => `docs/memory/${p}`),
  )
  expect(repo.read('net/log.md').split('\n').toSpliced(1, 1)).toEqual([
    '# Log — Net Documentation',
    '',
    '## 2026-02-01',
    '- **Creation** [dns](/net/dns.md) — Uploads retry. (k3x9)',
    '- **Update** [retries](/net/retries.md) — Uploads retry. (k3x9)',
    '',
    '## 2026-01-01',
    '- **Creation** [retries](/net/retries.md) — Import the notes',
    '',
    '## 2025-01-01',
    '- **Update** [retries](/net/retries.md) — Before git',
    '',
  ])
  expect((await repo.index({ check: true })).tier).toBe(0)

  const edited = `${repo.read('net/log.md').replace('Uploads retry.', 'Reworded.')}\nA note.\n`.replaceAll('\n', '\r\n')
  repo.write({ 'net/log.md': edited, 'net/dns.md': topic('Names', 'Typo') })
  repo.commit('Mend a typo', '2026-02-02')
  expect((await repo.index()).tier).toBe(0)
  repo.write({ 'net/dns.md': topic('Names', 'Cached') })
  repo.commit('Merge x/260203-a1b2-cache-names', '2026-02-01', change('archive/2026/02/260203-a1b2-cache-names'))
  await repo.index()
  const added = '- **Update** [dns](/net/dns.md) — cache-names (a1b2)\r\n'
  expect(repo.read('net/log.md')).toBe(edited.replace('## 2026-02-01\r\n', `$&${added}`))
})

test("a removed topic's row goes, and a row that somebody wrote is tier 2 and stays", async () => {
  const repo = repository()
  repo.write({ 'net/a.md': topic('A'), 'net/b.md': topic('B'), 'net/c.md': topic('C'), 'net/d.md': topic('D') })
  await repo.index()
  repo.commit('Add')
  repo.remove('net/a.md')
  repo.remove('net/b.md')
  repo.write({ 'net/index.md': repo.read('net/index.md').replace('| B |', '| Retired: see c |') })
  repo.commit('Remove')
  repo.remove('net/d.md')
  repo.write({ 'own/index.md': '| File | Description | Owner |\n|--|--|--|\n', 'net/e.md': topic('E') })

  const { tier, kept } = await repo.index()
  expect(tier).toBe(2)
  expect(kept.map(({ message }) => message)).toEqual([
    expect.stringContaining('row for b.md was kept'),
    expect.stringContaining('columns of its own'),
  ])
  expect(repo.read('net/index.md')).toContain(
    '--|\n| [b](b.md) | Retired: see c |\n| [c](c.md) | C |\n| [e](e.md) | E |\n',
  )
})

test('an index as an editor or a formatter saves it is current', async () => {
  const repo = repository()
  repo.write({ 'net/a.md': `\uFEFF\r\n${topic('"A"').replace('description', 'Description')}`.replaceAll('\n', '\r\n') })
  await repo.index()
  const padded = '| file      | Description |\n| --------- | ----------- |\n| [a](a.md) | A           |  \n\n\n'
  repo.write({ 'net/index.md': `\uFEFF# Net\n\n${padded}`.replaceAll('\n', '\r\n') })
  expect(await repo.index({ check: true })).toEqual({ tier: 0, changed: [], kept: [], warnings: [] })
})

test('an index keeps its BOM, and one that is not UTF-8 keeps every byte', async () => {
  const repo = repository()
  repo.write({ 'net/a.md': topic('A'), 'net/index.md': '\uFEFF# Net\r\n', 'old/b.md': topic('B') })
  const [path, bytes] = [join(repo.root, 'docs/memory/old/index.md'), Buffer.from('# Café\n', 'latin1')]
  writeFileSync(path, bytes)
  expect((await repo.index()).kept).toEqual([
    { path: 'docs/memory/old/index.md', message: expect.stringContaining('Save it as UTF-8') },
  ])
  expect(readFileSync(path)).toEqual(bytes)
  expect(repo.read('net/index.md')).toMatch(/^\uFEFF# Net\r\n[^]*\| \[a\]\(a\.md\) \| A \|\r\n$/)
})

test('each kind of warning is given, and only the gross ones block', async () => {
  const repo = repository()
  repo.commit('Start', undefined, { ...change('260101-k3x9-a-b'), ...change('260101-auth-c-d') })
  repo.write({
    'a/unclosed.md': '---\ndescription: x\n# T\n',
    'a/quote.md': topic('"Half'),
    'a/id.md': topic('Retries (k3x9)'),
    'a/word.md': topic('How auth works', '`[x](/no.md)`\n```\n[x](/no.md)\n```\n[x](/a/id.md#top) [y](https://x.test)'),
    'a/gross.md': topic('é'.repeat(1001)),
    'a/long.md': topic('😀'.repeat(501)),
    'a/fits.md': topic('😀'.repeat(500)),
    'a/bare.md': '# Bare\n',
    'a/big.md': topic('Big', 'x\n'.repeat(400)),
    'a/link.md': topic('Link', '[x](/a/missing.md)'),
    'a/past.md': topic('Past', 'Previously renamed, no longer superseded by k3x9.'),
    'a/cited.md': topic('Cited', 'True (k3x9).\n'.repeat(5)),
    'a/thirteenth.md': topic('Wide'),
    'b/c/d/deep.md': topic('Deep'),
    '_unsorted/note.md': topic('Note'),
  })
  const { warnings } = await repo.index({ check: true })
  expect(warnings.map(({ path, rule, blocking }) => `${path.slice(12)} ${rule}${blocking ? '!' : ''}`).sort()).toEqual([
    '_unsorted/note.md unsorted',
    'a width',
    'a/bare.md description',
    'a/big.md size',
    'a/gross.md description-length!',
    'a/id.md description-id!',
    'a/link.md broken-link',
    'a/long.md description-length',
    'a/past.md history',
    'a/quote.md quote!',
    'a/unclosed.md frontmatter!',
    'b/c/d/deep.md depth',
  ])
})

test.each(['merge', 'diff3', 'zdiff3'])(
  'conflicts in the %s style are settled, and no words are lost',
  async (style) => {
    const repo = repository()
    repo.sh('config', 'merge.conflictStyle', style)
    repo.write({ 'net/old.md': topic('Old'), 'net/shared.md': topic('Shared') })
    repo.commit('Import', '2026-01-01')
    await repo.index()
    repo.commit('Index')
    for (const [id, date] of [
      ['aaa1', '2026-02-01'],
      ['bbb2', '2026-02-02'],
      ['ccc3', '2026-02-01'],
    ]) {
      repo.sh('checkout', '-q', '-b', id, 'main')
      repo.write({
        [`net/${id}.md`]: topic(`About ${id}`),
        [`new/${id}.md`]: topic(`New ${id}`),
        'new/index.md': `---\ndescription: Domain of ${id}\n---\n# Title of ${id}\n\nText of ${id}.\n`,
        'net/index.md': `${repo.read('net/index.md')}\nFootnote of ${id}.\n`,
      })
      if (id === 'bbb2') repo.remove('net/old.md')
      if (id !== 'aaa1') repo.write({ 'net/shared.md': topic('Shared', id) })
      repo.commit(`feat: add (${id})`, date, change(`260201-${id}-add-topic`, `Adds ${id}.`))
      await repo.index()
      repo.write({ 'net/log.md': repo.read('net/log.md').replace(`(${id})\n\n`, `(${id})\n\nRemark of ${id}.\n\n`) })
      repo.commit('Records')
    }

    expect(await settleMemoryConflicts(repo.git, repo.merge('aaa1'))).toEqual([])
    repo.commit('Merge')
    expect(await settleMemoryConflicts(repo.git, repo.merge('bbb2'))).toEqual(['docs/memory/net/shared.md'])
    repo.write({ 'net/shared.md': topic('Shared') })
    repo.commit('Merge')

    expect(await repo.index({ check: true })).toMatchObject({ tier: 0 })
    expect(repo.read('net/index.md')).not.toContain('old.md')
    expect(repo.read('new/index.md').match(/^(description:|# Title).*/gm)).toEqual([
      'description: Domain of bbb2',
      '# Title of bbb2',
    ])
    expect(
      repo
        .read('net/log.md')
        .match(/^## .*|\(\w{4}\)$/gm)
        .join(),
    ).toBe('## 2026-02-02,(bbb2),(bbb2),## 2026-02-01,(aaa1),(ccc3),(ccc3),## 2026-01-01')
    for (const id of ['aaa1', 'bbb2', 'ccc3']) {
      for (const words of ['Domain of', 'Title of', 'Text of', '| New'])
        expect(repo.read('new/index.md')).toContain(`${words} ${id}`)
      expect(repo.read('net/index.md')).toContain(`\n\nFootnote of ${id}.\n`)
      expect(repo.read('net/log.md')).toContain(`Remark of ${id}.`)
      expect(repo.read('new/log.md')).toContain(`Adds ${id}.`)
    }
  },
)

test('a conflict in a table that is laid out by hand is left as it is', async () => {
  const repo = repository()
  const text =
    '| File | Description | Owner |\n|--|--|--|\n<<<<<<< a\n| x | y | z |\n=======\n| u | v | w |\n>>>>>>> b\n'
  repo.write({ 'net/index.md': text })
  expect(await settleMemoryConflicts(repo.git, ['docs/memory/net/index.md'])).toEqual(['docs/memory/net/index.md'])
  expect(repo.read('net/index.md')).toBe(text)
})

test.skipIf(!corpus)("fab-kit's own indexes are current, and emptied tables come back byte for byte", async () => {
  const repo = repository()
  unpack(corpus, repo.root)
  expect(await repo.index({ check: true })).toMatchObject({ tier: 0, warnings: [] })
  const paths = ['', '_shared/', 'distribution/', 'memory-docs/', 'pipeline/', 'runtime/'].map((p) => `${p}index.md`)
  const before = paths.map(repo.read)
  repo.write(Object.fromEntries(paths.map((path) => [path, repo.read(path).replace(/^\| \[.*\n/gm, '')])))
  expect((await repo.index()).changed).toHaveLength(6)
  expect(paths.map(repo.read)).toEqual(before)
})

test('a log in conflict is settled, however many lines a note or an entry has', () => {
  const lines = 200_000
  const ours = `${'note\n'.repeat(lines)}- [b](b.md)\n${' more\n'.repeat(lines)}`
  const settled = settledText('log.md', `## 2026-03-04\n<<<<<<< ours\n${ours}=======\n- [a](a.md)\n>>>>>>> theirs\n`)
  expect([/^note$/gm, /^ more$/gm, /^- /gm].map((line) => settled.match(line).length)).toEqual([lines, lines, 2])
})
