import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Git, GitOutputTooLarge } from '../../main/git/git'
import { tempFolder } from '../support/folder'
import { gitThat } from '../support/scripted-git'

test('the exit code decides, whatever git says', async () => {
  expect(await gitThat('echo warning >&2; echo fine').text(['status'])).toBe('fine')
  expect(await gitThat('exit 1').run(['status'], { expect: [1] })).toEqual({ stdout: '', exitCode: 1 })
  await expect(gitThat('exit 3').run(['commit'])).rejects.toThrow('git commit failed: exit code 3, with no message')
  await expect(gitThat('kill -KILL $$').run(['add'])).rejects.toThrow(/^git add failed: .*It was ended by SIGKILL/s)
  await expect(gitThat('kill -KILL $$').run(['push'])).rejects.toThrow('git push failed: It was ended by SIGKILL.')
})

test('input is closed even when it is empty, and may be left unread', async () => {
  expect(await gitThat('cat').text(['mktree'], { input: '' })).toBe('')
  expect(await gitThat('cat').text(['mktree'], { input: 'é'.repeat(100_000) })).toBe('é'.repeat(100_000))
  await expect(gitThat('echo no >&2; exit 2').run(['mktree'], { input: 'x'.repeat(2 ** 22) })).rejects.toThrow('no')
})

test('a git that is silent or says too much is stopped, and one that is missing is named', async () => {
  const network = { silenceMinutes: 0.001 }
  await expect(gitThat('exec sleep 60').run(['fetch'], { network })).rejects.toThrow('It said nothing for')
  await expect(gitThat('exec yes').run(['log'], { mostBytes: 1000 })).rejects.toThrow(GitOutputTooLarge)
  for (const command of ['log', 'push'])
    await expect(new Git(tempFolder(), { PATH: tempFolder() }).run([command])).rejects.toThrow('git is not on PATH')
})

test('a stop waits until git has cleared up', async () => {
  const git = gitThat('trap "sleep 0.1; rm lock; exit 1" INT; touch lock; for n in $(seq 3000); do sleep 0.02; done')
  const stopper = new AbortController()
  const running = git.run(['commit'], { signal: stopper.signal })
  await expect.poll(() => existsSync(join(git.folder, 'lock')), { interval: 10 }).toBe(true)
  stopper.abort(new Error('Stopped'))
  await expect(running).rejects.toThrow('Stopped')
  expect(existsSync(join(git.folder, 'lock'))).toBe(false)
})

test('a daemon that a hook leaves on the pipes does not hold git up @slow', async () => {
  const git = gitThat('sleep 600 & echo $! > daemon; echo done')
  onTestFinished(() => process.kill(Number(readFileSync(join(git.folder, 'daemon'), 'utf8'))))
  expect(await git.text(['commit'])).toBe('done')
})
