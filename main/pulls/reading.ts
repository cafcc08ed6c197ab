// What GitHub says of a pull request, kept on its change's record.
import { messageOf } from '../../contract/errors'
import type { PullStanding } from '../../contract/pull'
import type { Git } from '../git/git'
import { type GitHub, reachGitHub } from '../github/client'
import { HOW_TO_SET_TOKEN, howToSetToken } from '../github/connection'
import { readStanding } from '../github/standing'
import type { ChangeRecordFile } from '../store/change-record'
import type { ChangeBench } from '../workers/workbench'

export async function requireGitHub(git: Git, remote: string | null, signal: AbortSignal): Promise<GitHub> {
  const github = await reachGitHub(git, remote, signal)
  if (github?.client) return github.client
  const advice = github ? howToSetToken(github.repository) : HOW_TO_SET_TOKEN
  throw new Error(`The pull request cannot be read without a GitHub remote and a token. ${advice}`)
}

/** Once a pull request is merged or closed, nothing that its change was waiting for matters. */
export function keepReading(record: ChangeRecordFile, pull: PullStanding): void {
  const hasEnded = pull.state !== 'open' && pull.state !== record.data.pull?.state
  const ending = hasEnded && { need: null, error: null, wanted: null, waiting: null }
  record.set({ pull, pullNumber: pull.number, pullFailure: null, merged: pull.state === 'merged', ...ending })
}

/** Reads the pull request after work that is done whether or not this succeeds. */
export async function notePull(
  record: ChangeRecordFile,
  number: number,
  github: GitHub | Promise<GitHub>,
): Promise<void> {
  try {
    keepReading(record, await readStanding(await github, number, record.data.tip))
  } catch (failure) {
    record.set({ pullFailure: messageOf(failure) })
  }
}

/** A run may have opened the pull request, or pushed to it. One that failed keeps its error in view. */
export async function notePullAfterRun({ record, repository, signal }: ChangeBench): Promise<void> {
  const { pullNumber, remote, error } = record.data
  if (pullNumber === null || error !== null || signal.aborted) return
  await notePull(record, pullNumber, requireGitHub(repository.git, remote, signal))
}
