import fc from 'fast-check'
import { chmodSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { LIMITS } from '../../contract/limits'
import { entryInWorktree } from '../../main/changes/catalog'
import { allComments, windBackComments } from '../../main/diff/comments'
import { entriesOf, pieceOf, quoteOf, readDiff } from '../../main/diff/files'
import { rangeOf } from '../../main/diff/range'
import { Repository } from '../../main/git/repository'
import { Worktree } from '../../main/git/worktree'
import { reworkBrief } from '../../main/pipeline/stages/rework'
import { createChangeRecord } from '../../main/store/change-record'
import { append } from '../../renderer/diff/model'
import { commentNote, findingNotes } from '../../renderer/diff/notes'
import { rowsOf } from '../../renderer/diff/rows'
import { makeProject, writeFiles } from '../support/project'

const NAME = '261225-abcd-work'

async function changeIn(files) {
  const project = await makeProject({ remote: 'none', files })
  onTestFinished(() => project.dispose())
  const path = join(project.base, 'worktree')
  project.git('worktree', 'add', '-b', NAME, path)
  const repository = await Repository.open(project.root, project.env)
  return { project, path, repository, entry: entryInWorktree(NAME, path, NAME) }
}

test('a diff names every kind of entry, leaves the records out, and disturbs nothing', async () => {
  const moved = 'one\ntwo\nthree\nfour\n'
  const { project, path, repository, entry } = await changeIn({ 'old.txt': moved, 'gone.txt': 'x\n', 'run.sh': 'y\n' })
  for (const name of ['old.txt', 'gone.txt']) rmSync(join(path, name))
  chmodSync(join(path, 'run.sh'), 0o755)
  symlinkSync('run.sh', join(path, 'link'))
  project.gitIn(path, 'clone', project.root, 'vendor')
  writeFiles(path, {
    'a "b"\n:1 2 é.txt': 'diff --git a/x b/x\r\n@@ -1 +1 @@',
    'new.txt': `${moved}five\n`,
    'logo.png': '\0',
    [`fab/changes/${NAME}/plan.md`]: '# Plan\n',
    [`fab/changes/${NAME}/hook.js`]: 'ships\n',
  })
  const traces = () => [project.git('for-each-ref'), readFileSync(join(project.root, '.git/worktrees/worktree/index'))]
  const before = traces()

  const range = await rangeOf(repository, entry)
  const files = await readDiff(repository.git, range)

  expect(traces()).toEqual(before)
  expect(files.map(({ path, status, added, removed, remarks }) => [path, status, added, removed, ...remarks])).toEqual([
    ['a "b"\n:1 2 é.txt', 'added', 2, 0],
    [`fab/changes/${NAME}/hook.js`, 'added', 1, 0],
    ['gone.txt', 'deleted', 0, 1],
    ['link', 'added', 1, 0, 'symbolic link'],
    ['logo.png', 'added', 0, 0, 'binary'],
    ['new.txt', 'renamed', 1, 0],
    ['run.sh', 'modified', 0, 0, 'mode 100644 → 100755'],
    ['vendor', 'added', 1, 0, 'submodule'],
  ])
  expect(files[0].hunks[0].lines).toMatchObject([
    { text: 'diff --git a/x b/x', ending: 'crlf' },
    { text: '@@ -1 +1 @@', ending: 'none' },
  ])
  expect(await quoteOf(repository.git, range, { path: 'new.txt', side: 'old', line: 2 })).toBe('two')

  const place = { work: NAME, path, base: range.from, branch: NAME }
  rmSync(join(path, 'vendor'), { recursive: true })
  await (await Worktree.open(repository, place)).remove()
  const archived = await readDiff(repository.git, await rangeOf(repository, { ...entry, archived: true }))
  expect(archived).toEqual(files.slice(0, -1))
})

test('a large diff arrives whole in pieces, a long line is cut, and one past the limit is refused', async () => {
  const { path, repository, entry } = await changeIn({})
  const read = async () => readDiff(repository.git, await rangeOf(repository, entry))
  writeFiles(path, { 'big.txt': `${'x'.repeat(LIMITS.shownLineChars + 7)}\n${'line\n'.repeat(4000)}` })
  const all = entriesOf(await read())
  const files = []
  let pieces = 0
  for (let start = 0; start < all.length; pieces++) {
    const { entries, isLast } = pieceOf(all, start)
    append(files, entries)
    start += entries.length
    expect(isLast).toBe(start === all.length)
  }
  const { lines } = files[0].hunks[0]
  expect([pieces, lines.length, lines[0].cut, lines.at(-1).number]).toEqual([3, 4001, 7, 4001])

  writeFiles(path, { 'big.txt': '\n'.repeat(LIMITS.diffLines) })
  await expect(read()).rejects.toThrow(/over the limit of 100000 lines.*Most of its lines are in big\.txt\.$/)
  const third = '\n'.repeat(LIMITS.diffLines / 2.5)
  writeFiles(path, { 'big.txt': 'small', 'src/made/a': third, 'src/made/b': third, 'src/made/c/d': third })
  await expect(read()).rejects.toThrow(/Most of its lines are in src\/made\.$/)
})

test('a comment that an undo takes back is a draft, and no worker is asked for it', async () => {
  const { repository, path } = await changeIn({})
  const { places } = repository
  const place = { name: NAME, worktree: path, branch: NAME, defaultBranch: 'main', base: 'HEAD', tip: 'HEAD' }
  const sent = { id: 1, batch: 1, path: 'a.js', side: 'new', line: 1, quote: '', text: 'Warmer' }
  const record = createChangeRecord(places, { ...place, lineComments: [sent], commentBatches: 1, repair: 'fix-code' })
  const acceptance = ['A-001', 'comment-1-1'].map((id) => ({ id, met: false }))
  const failed = { verdict: 'fail', acceptance }
  const unmet = () =>
    reworkBrief({ record: { data: { ...record.data, reviews: [failed] } } }).unmetAcceptance.map(({ id }) => id)
  expect(unmet()).toEqual(['A-001', 'comment-1-1'])

  // A job that ran after an earlier undo had the batch counted, and the comment as a draft.
  windBackComments(places, record, { ...record.data, lineComments: [] })
  expect(allComments(places, NAME, record.data)).toMatchObject([{ text: 'Warmer', state: 'draft' }])
  expect(unmet()).toEqual(['A-001'])
})

/** A file of one hunk, from lines that each start with their mark. */
function fileOf(marked) {
  let [number, oldNumber] = [0, 0]
  const lines = marked.map(([mark, ...text]) => ({
    mark,
    text: text.join(''),
    number: mark === '-' ? null : ++number,
    oldNumber: mark === '+' ? null : ++oldNumber,
  }))
  return { path: 'a.js', hunks: [{ header: '@@', lines }] }
}

test('either layout has each side whole and in order', () => {
  const holds = (marks, isSplit) => {
    const file = fileOf(marks)
    const rows = rowsOf([file], [], isSplit)
    const without = (mark) => file.hunks[0].lines.filter((line) => line.mark !== mark)
    expect(rows.flatMap((row) => row.old ?? [])).toEqual(without('+'))
    expect(rows.flatMap((row) => row.new ?? [])).toEqual(without('-'))
  }
  fc.assert(fc.property(fc.array(fc.constantFrom(' ', '+', '-')), fc.boolean(), holds), { seed: 1 })
})

const comment = (fields) => commentNote({ id: 1, path: 'a.js', side: 'new', ...fields })
const finding = (fields) => findingNotes([{ findings: [{ path: 'a.js', side: 'new', ...fields }] }], undefined)[0]

test.each([
  ['a comment at its line', comment({ line: 4, quote: '}' }), 'new 4'],
  ['one whose line has moved', comment({ line: 9, quote: 'added(1)' }), 'new 2'],
  ['one that could be at two lines', comment({ line: 9, quote: '}' }), 'file'],
  ['one whose line is gone', comment({ line: 2, quote: 'added' }), 'file'],
  ['one whose line was rewritten', comment({ line: 2, quote: 'removed()' }), 'old 2'],
  ['one on another file', comment({ path: 'b.js', line: 1, quote: 'start' }), 'elsewhere'],
  ['a finding on deleted code', finding({ side: 'old', lineStart: 2, lineEnd: 2, quote: 'removed' }), 'old 2'],
  ['one on several lines', finding({ lineStart: 7, lineEnd: 8, quote: 'added(1)\r\n}' }), 'new 3'],
])('where %s goes', (_, note, expected) => {
  const rows = rowsOf([fileOf([' start', '-removed()', '+  added(1)', ' }', ' }'])], [note], false)
  const above = rows[rows.findIndex(({ kind }) => kind === 'note') - 1]
  const place = above.new ? `new ${above.new.number}` : above.old ? `old ${above.old.oldNumber}` : above.kind
  expect(place).toBe(expected)
})
