import { z } from 'zod'
import { JobSummary } from '../../contract/change'

export const Conversation = z.object({
  provider: z.string(),
  id: z.string(),
  /** Agents report the cost of a whole conversation, so a job's own cost is the rise since this. */
  costUsd: z.number(),
})
export type Conversation = z.infer<typeof Conversation>

export const JobRecord = JobSummary.extend({
  before: z.string(),
  after: z.string(),
  conversation: Conversation.nullable(),
  /** Present on an accepted job: its answer, and the hash of the question with the files as the job left them. */
  stored: z.object({ question: z.string(), answer: z.unknown() }).optional(),
})
export type JobRecord = z.infer<typeof JobRecord>

/** The part of a change's or a review's record that the job runner keeps. */
export const JobLog = z.object({
  jobs: z.array(JobRecord).default([]),
  /** The job that is running. One found here at the start of a run was cut off by a crash. */
  openJob: z.object({ name: z.string(), folder: z.string() }).nullable().default(null),
  notices: z.array(z.string()).default([]),
})
export type JobLog = z.infer<typeof JobLog>
