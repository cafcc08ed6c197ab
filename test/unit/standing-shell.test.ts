// Frequent git commands go through a shell, which must add nothing and lose nothing.
import fc from 'fast-check'
import { mkdirSync, realpathSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { gitThat } from '../support/scripted-git'
import { seeded } from '../support/seeded'

const PIECES = [...`'"\`\\$;&|<>(){}*?~!#%= \n\ta-é😀`, '$(touch owned)', '$HOME', '\n}\n', '--']
const word = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''))
const shellOf = (git) => git.text(['var']).then(Number)

test('any word, folder and variable reaches git as it is', async () => {
  const git = gitThat('while [ "$1" != var ]; do shift; done; shift; printf "%s\\0" "$(pwd -P; echo .)" "$MINE" "$@"')
  await fc.assert(
    fc.asyncProperty(word, word, fc.array(word, { maxLength: 4 }), async (name, value, words) => {
      const folder = join(realpathSync(git.folder), `in${name}`)
      mkdirSync(folder, { recursive: true })
      const { stdout } = await git.at(relative('.', folder)).run(['var', ...words], { env: { MINE: value } })
      expect(stdout.split('\0').slice(0, -1)).toEqual([`${folder}\n.`, value, ...words])
    }),
    seeded(100),
  )
  await expect(git.run(['var', 'a\0b'])).rejects.toThrow(/NUL|null/)
})

test('a command gets nothing of the one before it, and none of the next', async () => {
  const git = gitThat('cat; echo "[$MINE]"')
  expect(await git.text(['var'], { env: { MINE: 'first' } })).toBe('[first]')
  expect(await git.text(['var'])).toBe('[]')
  git.env.MINE = 'later'
  expect(await git.text(['var'])).toBe('[later]')
})

test('commands that run at once each get their own output, however long', async () => {
  const git = gitThat('yes "$MINE" | head -n "$MINE"; echo "no $MINE" >&2; exit "$CODE"')
  const sizes = [1, 9_000, 70_000, 300_000]
  const outputs = await Promise.all(sizes.map((size) => git.run(['var'], { env: { MINE: `${size}`, CODE: '0' } })))
  expect(outputs.map(({ stdout }) => stdout)).toEqual(sizes.map((size) => `${size}\n`.repeat(size)))
  await expect(git.run(['var'], { env: { MINE: '1', CODE: '129' } })).rejects.toThrow(/^git var failed: 1\nno 1$/)
})

test.runIf(process.platform === 'linux')('one shell serves on after Ctrl-C, and another after a kill', async () => {
  const git = gitThat('[ -z "$SIGNAL" ] || kill -s "$SIGNAL" $PPID; echo $PPID')
  const first = await shellOf(git)
  expect(first).not.toBe(process.pid)
  await git.run(['var'], { env: { SIGNAL: 'INT' } })
  expect(await shellOf(git)).toBe(first)
  await expect(git.run(['var'], { env: { SIGNAL: 'KILL' } })).rejects.toThrow('The shell that ran it has ended.')
  expect(await shellOf(git)).not.toBe(first)
})

// Only bash takes functions from the environment, so this tells something where /bin/sh is bash.
test("a person's own cd adds nothing to what git prints", async () => {
  const git = gitThat('echo answer')
  git.env['BASH_FUNC_cd%%'] = '() { builtin cd "$@" && echo moved; }'
  expect(await git.text(['var'])).toBe('answer')
})

test.runIf(process.platform === 'linux')(
  'a daemon that outlives the shell is not waited for @slow',
  async () => {
    const git = gitThat('if [ -z "$DIE" ]; then sleep 60 >/dev/null & echo $!; else kill -KILL $PPID; fi')
    const daemon = Number(await git.text(['var']))
    await expect(git.run(['var'], { env: { DIE: '1' } })).rejects.toThrow('The shell that ran it has ended.')
    expect(process.kill(daemon)).toBe(true)
  },
  30_000,
)
