// The one place where a stage's request becomes a job.
import { join } from 'node:path'
import type { Snapshot } from '../../git/worktree'
import { readText } from '../../store/files'
import { type Job, keptKey, runJob, sentBackFor } from '../../workers/job'
import { readingCopyOf } from '../../workers/reading-copy'
import type { Route } from '../../workers/routing'
import { STREAM_FORMATS } from '../../workers/streams/formats'
import { eventsIn, type StreamFormat } from '../../workers/streams/stream'
import type { Workbench } from '../../workers/workbench'
import type { ReviewFile } from '../kept/store'
import { checkpointOf } from './checkpoints'
import { pathFrom, type Reply, type StageRequest } from './inquiry'
import { askPerson } from './manual'
import { charge } from './progress'

export const routeOfReview = ({ data: { reviewer } }: ReviewFile): Route => {
  const { provider, model, effort } = reviewer
  return { provider, model, effort, why: 'Chosen when the review began' }
}

/** Answers from the checkpoint if there is one. `of` is the worktree as the review found it. */
export async function ask<Answer>(
  bench: Workbench,
  file: ReviewFile,
  request: StageRequest<Answer>,
  of: Snapshot,
): Promise<Reply<Answer>> {
  const { stage, doing, packet, attachments } = request
  bench.signal.throwIfAborted()
  const checkpoint = checkpointOf(bench.repository.places, file.data.id, request)
  // A custom agent knows the job called `review`, and its answer is understood here too.
  const name = stage === 'adversarial' ? 'review' : (`review-${stage}` as const)
  const key = keptKey(bench, { name, attempt: checkpoint.key })
  const { accepted, sentBack } = checkpoint
  if (sentBack) {
    bench.record.set({ sentBack: { ...sentBack, key } })
    checkpoint.write({})
  }
  // After a kill between the checkpoint and the record, the turn is judged again, and so is counted as accepted.
  if (accepted && bench.record.data.endedJob?.key !== key)
    return { ...accepted, answer: request.answer.parse(accepted.answer), isReplayed: true }

  const route = routeOfReview(file)
  let kept: Pick<Reply<Answer>, 'reads' | 'corrects'> = { reads: null }
  const keep = (answer: Answer, folder?: string): void => {
    const corrected = sentBackFor(bench, key)
    const reads = folder ? readsIn(bench, route.provider, [...(corrected ? [corrected.folder] : []), folder]) : null
    kept = { reads, corrects: corrected?.answer }
    checkpoint.write({ accepted: { answer, ...kept } })
  }
  const job: Job<Answer> = {
    name,
    skill: `review-${stage}`,
    role: 'review',
    route,
    access: 'read',
    doing,
    of,
    attempt: checkpoint.key,
    packet,
    attachments,
    answer: request.answer,
    check: (answer, _after, isLastRound) => request.check(answer, isLastRound),
    keeper: keep,
  }
  if (file.data.reviewer.mode === 'manual') {
    const answer = await askPerson(bench, job, route)
    keep(answer)
    bench.record.set({ sentBack: null })
    return { answer, ...kept, isReplayed: false }
  }
  const turnsBefore = bench.record.data.jobs.length
  try {
    const { answer } = await runJob(bench, job)
    return { answer, ...kept, isReplayed: false }
  } finally {
    charge(file, stage, bench.record.data.jobs.slice(turnsBefore))
  }
}

/** Codex reads through a shell, and a custom agent has no log, so neither can be told. */
export function readsIn(bench: Workbench, provider: string, folders: string[]): string[] | null {
  if (provider !== 'claude' && provider !== 'gemini' && provider !== 'opencode') return null
  const logs = folders.flatMap((folder) => readText(join(folder, 'events.jsonl'), Infinity) ?? [])
  if (logs.length === 0) return null
  const cwd = provider === 'claude' ? bench.worktree.path : readingCopyOf(bench)
  const format: StreamFormat = STREAM_FORMATS[provider]
  const doings = eventsIn(format, logs.join('\n')).flatMap((event) => format.narrate(event, cwd))
  const paths = doings.flatMap(({ activity }) => /^Reading (.+)/.exec(activity ?? '')?.[1] ?? [])
  return [...new Set(paths.map((path) => pathFrom(cwd, bench.lent, path)))]
}
