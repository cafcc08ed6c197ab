import { z } from 'zod'
import { JobSummary } from '../../contract/change'
import { ManualRequest } from '../../contract/manual'
import { WorkerAlert } from '../../contract/workers'

export const Conversation = z.object({
  provider: z.string(),
  id: z.string(),
  /** The whole conversation's, so a job's own share is the rise in them. */
  costUsd: z.number(),
  tokens: z.number().default(0),
})
export type Conversation = z.infer<typeof Conversation>

/** An answer, and the hash of its question with the files as the job left them. */
const StoredAnswer = z.object({ question: z.string(), answer: z.unknown() })
export type StoredAnswer = z.infer<typeof StoredAnswer>

export const JobRecord = JobSummary.extend({
  provider: z.string().default(''),
  before: z.string(),
  after: z.string(),
  conversation: Conversation.nullable(),
  /** Present on an accepted job. */
  stored: StoredAnswer.optional(),
})
export type JobRecord = z.infer<typeof JobRecord>

/** A program that has been started, with all that another process needs to see it through. */
export const OpenJob = z.object({
  name: z.string(),
  folder: z.string(),
  /** Names the question that it answers. Empty for a command, or a person. */
  key: z.string().default(''),
  provider: z.string().default(''),
  resume: Conversation.nullable().default(null),
  inPane: z.boolean().default(false),
  corrects: z.boolean().default(false),
  startedAt: z.string().default(''),
  before: z.string().default(''),
  /** The snapshot that the files go back to when it ends, however it ends. */
  restores: z.string().optional(),
})
export type OpenJob = z.infer<typeof OpenJob>

/** An answer that was paid for and sent back, with the conversation that gave it and its job's folder. */
export const SentBack = z.object({
  /** As on the `OpenJob` that gave it. */
  key: z.string(),
  problems: z.array(z.string()),
  answer: z.string().nullable(),
  conversation: Conversation.nullable(),
  folder: z.string(),
})
export type SentBack = z.infer<typeof SentBack>

/** An edit that a job may not make, and that a person may have made after a crash. */
export const UnclaimedEdit = z.object({
  job: z.string(),
  folder: z.string(),
  path: z.string(),
  /** The snapshot that it would go back to. With none, that is the copy in the job's folder. */
  from: z.string().optional(),
  /** A digest. Null for a file that has been deleted. */
  content: z.string().nullable(),
  changedAt: z.number(),
})
export type UnclaimedEdit = z.infer<typeof UnclaimedEdit>

/** The part of a change's or a review's record that jobs and their supervisor keep. */
export const JobLog = z.object({
  jobs: z.array(JobRecord).default([]),
  /** What is running. One found here at the start of a run was left by a Slipway that has gone. */
  openJob: OpenJob.nullable().default(null),
  /** A turn that has ended, and whose answer has not been judged yet. */
  endedJob: OpenJob.nullable().default(null),
  /** The answer that waits for its correction. */
  sentBack: SentBack.nullable().default(null),
  /** A job that may write no code has begun on this snapshot, and what it wrote has not been taken back yet. */
  recordsOnly: z.object({ job: z.string(), from: z.string() }).nullable().default(null),
  unclaimed: z.array(UnclaimedEdit).default([]),
  waiting: z.string().nullable().default(null),
  alert: WorkerAlert.nullable().default(null),
  manual: ManualRequest.optional(),
  approved: z.array(z.string()).default([]),
  notices: z.array(z.string()).default([]),
  /** By subject, those of the notices that say how things stand, and so can stop being true. */
  conditions: z.record(z.string(), z.array(z.string())).optional(),
  /** By the commands' purpose, the code that they wrote and that is still part of the change. */
  leftovers: z.record(z.string(), z.array(z.object({ path: z.string(), blob: z.string() }))).optional(),
  /** The last job's answer, if it was a question for a person. A run that ends by showing it drops it. */
  blockedAnswer: StoredAnswer.optional(),
})
export type JobLog = z.infer<typeof JobLog>

/** The jobs of that name are then asked afresh, though the files are as they left them. */
export const withoutAnswersOf = (jobs: JobRecord[], name: string): JobRecord[] =>
  jobs.map((job) => (job.name === name ? { ...job, stored: undefined } : job))
