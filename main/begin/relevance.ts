import { messageOf } from '../../contract/errors'
import { privateCommit } from '../git/trees'
import { deleteSnapshots } from '../git/worktree'
import { readSettings } from '../settings/settings'
import { requireTrust } from '../settings/trust'
import { JobLog } from '../store/job-record'
import { onDetachedBench } from '../workers/detached-bench'
import { runJob } from '../workers/job'
import type { Opener, Workbench } from '../workers/workbench'
import { checkRelevance, type Draft, type Relevance, RelevanceAnswer } from './proceed'

/** Asks which drafts are the same piece of work as a request. If no answer can be had, none is. */
export async function judgeDrafts(opener: Opener, work: string, request: string, drafts: Draft[]): Promise<Relevance> {
  const { repository } = opener
  const { git } = repository
  const settings = readSettings(repository)
  requireTrust(repository, settings)

  // The packet is all that it needs, and an empty worktree costs nothing in a repository of any size.
  const head = await privateCommit(git, await git.text(['mktree'], { input: '' }), [], 'Nothing')
  const data = JobLog.parse({})
  const record: Workbench['record'] = { data, set: (fields) => void Object.assign(data, fields) }
  try {
    return await onDetachedBench(opener, { work, settings, record, head, base: head }, (bench) =>
      judge(bench, request, drafts),
    )
  } finally {
    await deleteSnapshots(git, work)
  }
}

async function judge(bench: Workbench, request: string, drafts: Draft[]): Promise<Relevance> {
  try {
    const { answer } = await runJob(bench, {
      name: 'relevance',
      role: 'default',
      access: 'read',
      doing: 'Comparing the request with the drafts',
      attempt: null,
      packet: { request, drafts },
      answer: RelevanceAnswer,
      check: (claimed, _after, isLastRound) =>
        isLastRound ? [] : checkRelevance(request, drafts, claimed.drafts).problems,
    })
    return { relevant: checkRelevance(request, drafts, answer.drafts).relevant, failure: null }
  } catch (error) {
    bench.signal.throwIfAborted()
    return { relevant: [], failure: messageOf(error) }
  }
}
