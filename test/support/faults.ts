import { expect } from 'vitest'

const STACK_OR_ERRNO = /^\s+at .+:\d+:\d+\)?$|\bE(NOSPC|ROFS|ACCES|PERM|NOENT|LOCKED|EXIST)\b/m

/** A failure that says what happened and what to do, in words. */
export function expectTold({ code, stderr, json }, words) {
  expect(stderr).not.toMatch(STACK_OR_ERRNO)
  expect([code, json?.problem ?? json?.error], stderr).toEqual([1, expect.stringMatching(words)])
}

/** The scripted agent's first edit is on the remote, in one pull request. */
export function expectShipped(project, { code, stderr, json }, take = 1) {
  expect([code, json?.progress?.['review-pr']], stderr).toEqual([0, 'done'])
  expect(project.github.pulls).toHaveLength(1)
  expect(project.remoteGit('show', `${json.name}:src/greet.js`)).toContain(`take ${take}`)
}
