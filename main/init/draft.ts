// The prose of the project files, from an agent that has read the repository. Each claim names the file that shows it.
import { join } from 'node:path'
import { z } from 'zod'
import { INIT_WORK } from '../../contract/works'
import type { Settings } from '../settings/settings'
import { JobLog } from '../store/job-record'
import { RecordFile } from '../store/record-file'
import { onDetachedBench } from '../workers/detached-bench'
import { runJob } from '../workers/job'
import type { Opener } from '../workers/workbench'
import type { Layout } from './layout'

const Claim = z.object({
  text: z.string().min(1).max(600),
  source: z.string().max(300).describe('The tracked file or folder that shows it, from the root'),
})
export type Claim = z.infer<typeof Claim>

const listOf = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> => z.array(item).max(20).default([])

export const Draft = z.object({
  description: z.string().max(300).optional(),
  principles: listOf(Claim.extend({ name: z.string().min(1).max(80) })),
  constraints: listOf(Claim),
  context: listOf(Claim),
  quality: listOf(Claim),
  antiPatterns: listOf(Claim),
  reviewRules: listOf(Claim),
})
export type Draft = z.infer<typeof Draft>

const LISTS = ['principles', 'constraints', 'context', 'quality', 'antiPatterns', 'reviewRules'] as const

/** The draft without the claims whose source the repository does not have, and those sources. */
export function groundedIn(draft: Draft, tracked: string[]): { draft: Draft; unfounded: string[] } {
  const unfounded: string[] = []
  const isFounded = ({ source }: Claim): boolean => {
    const path = source.trim().replace(/^\.\/|\/$|:\d+(-\d+)?$/g, '')
    const folder = `${path}/`
    const exists = tracked.some((each) => each === path || each.startsWith(folder))
    if (!exists) unfounded.push(source)
    return exists
  }
  const lists = LISTS.map((list) => [list, draft[list].filter(isFounded)])
  return { draft: { ...draft, ...(Object.fromEntries(lists) as Draft) }, unfounded }
}

export const DraftRecord = JobLog.extend({ version: z.literal(1) })

interface DraftOrder {
  settings: Settings
  head: string
  tracked: string[]
  detected: Layout & { verify: string[] }
}

/** Asking again at the same commit costs nothing, and gives the draft that the person has already seen. */
export async function draftProse(
  opener: Opener,
  { settings, head, tracked, detected }: DraftOrder,
): Promise<{ draft: Draft; unfounded: string[] }> {
  const path = join(opener.repository.places.store, 'init.json')
  const jobs = RecordFile.open(path, DraftRecord)?.data.jobs.filter(({ stored }) => stored) ?? []
  const record = RecordFile.create(path, DraftRecord.parse({ version: 1, jobs: jobs.slice(-1) }))
  const { answer } = await onDetachedBench(opener, { work: INIT_WORK, settings, head, base: head, record }, (bench) =>
    runJob(bench, {
      name: 'init',
      role: 'default',
      access: 'read',
      doing: 'Reading the repository',
      attempt: null,
      packet: { detected },
      answer: Draft,
      check: (claimed, _after, isLastRound) =>
        isLastRound
          ? []
          : groundedIn(claimed, tracked).unfounded.map((source) => `No tracked file or folder is called "${source}".`),
    }),
  )
  return groundedIn(answer, tracked)
}
