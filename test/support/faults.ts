import { expect } from 'vitest'
import { GRAPHQL } from '../../main/demo/stand-in-api'

const STACK_OR_ERRNO = /^\s+at .+:\d+:\d+\)?$|\bE(NOSPC|ROFS|ACCES|PERM|NOENT|LOCKED|EXIST)\b/m

/** A failure that says what happened and what to do, in words. */
export function expectTold({ code, stderr, json }, words) {
  expect(stderr).not.toMatch(STACK_OR_ERRNO)
  expect([code, `${json?.problem}\n${json?.error}`], stderr).toEqual([1, expect.stringMatching(words)])
}

/** The scripted agent's first edit is on the remote, in one pull request. */
export function expectShipped(project, { code, stderr, json }, take = 1) {
  expect([code, json?.progress?.['review-pr']], stderr).toEqual([0, 'done'])
  expect(project.github.pulls).toHaveLength(1)
  expect(project.remoteGit('show', `${json.branch}:src/greet.js`)).toContain(`take ${take}`)
}

/** The route or the mutation by which a request writes. Nothing for one that reads. */
export function writeIn({ route, body }) {
  if (route === GRAPHQL) return /^mutation[^{]*\{\s*(\w+)/.exec(body.query)?.[1]
  return route.startsWith('GET') ? undefined : route
}
