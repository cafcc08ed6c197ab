import { basename, join } from 'node:path'
import type { Document } from 'yaml'
import { z } from 'zod'
import { messageOf } from '../../contract/errors'
import { TrueImpact } from '../../contract/impact'
import {
  byStage,
  CHANGE_TYPES,
  type ChangeType,
  type Progress,
  type Stage,
  STAGES,
  type State,
  STATES,
} from '../../contract/stages'
import { shellWord } from '../../contract/words'
import { readText } from '../store/files'
import { noteSaved, parseYaml, readYaml, type YamlFile } from '../store/yaml-file'

export const STATUS_FILE = '.status.yaml'

const Amount = z.coerce.number().catch(0)
const Texts = z.array(z.coerce.string()).optional().catch(undefined)

const isMiscased = (key: string): boolean => STAGES.some((stage) => stage !== key && stage === key.toLowerCase())

// Only `progress` must be right. Six generations of fab-kit wrote the rest, and any of it can be missing.
const RawStatus = z.object({
  progress: z
    .record(z.string(), z.string().toLowerCase().pipe(z.enum(STATES)), 'expected each stage with its state')
    // Read as an unknown key, "Apply: done" would leave the stage pending.
    .refine((progress) => !Object.keys(progress).some(isMiscased), 'write the stages in lower case'),
  change_type: z.string().toLowerCase().catch(''),
  confidence: z.object({ score: Amount }).catch({ score: 0 }),
  plan: z
    .object({ task_count: Amount, acceptance_count: Amount, acceptance_completed: Amount })
    .optional()
    .catch(undefined),
  checklist: z.object({ total: Amount, completed: Amount }).optional().catch(undefined),
  stage_metrics: z.record(z.string(), z.object({ iterations: Amount }).catch({ iterations: 0 })).catch({}),
  issues: Texts,
  prs: Texts,
  shipped: Texts,
  issue_id: z.string().optional().catch(undefined),
  summary: z.string().catch(''),
  true_impact: TrueImpact.nullable().catch(null),
  created: z.string().nullable().catch(null),
  last_updated: z.string().nullable().catch(null),
})
type RawStatus = z.infer<typeof RawStatus>

export interface Status {
  type: ChangeType
  /** What the file says, where that is no type and `feat` stands in for it. */
  unknownType: string | null
  progress: Progress
  iterations: Record<Stage, number>
  confidence: number
  /** Stored copies of the plan's counts, for changes whose plan is not there to count. */
  counts: { tasks: number; acceptance: number; accepted: number }
  issues: string[]
  prs: string[]
  summary: string
  impact: TrueImpact | null
  createdAt: string | null
  updatedAt: string | null
}

export const recoverAdvice = (folder: string): string =>
  `"slipway recover ${shellWord(basename(folder))}" puts back the last sound copy`

function missing(path: string): never {
  throw new Error(`${path} is missing. Bring it back from git, or remove the change's folder.`)
}

function reading<Result>(folder: string, read: (path: string) => Result): Result {
  try {
    return read(join(folder, STATUS_FILE))
  } catch (cause) {
    throw new Error(`${messageOf(cause)} Or ${recoverAdvice(folder)}.`, { cause })
  }
}

export function readStatusFile(folder: string): YamlFile<RawStatus> & { text: string } {
  return reading(folder, (path) => {
    const text = readText(path) ?? missing(path)
    return { ...parseYaml(path, text, RawStatus), text }
  })
}

export const noteSavedStatus = (text: string, document: Document): void => noteSaved(text, document, RawStatus)

export const readStatus = (folder: string, archived = false): Status =>
  reading(folder, (path) => statusFrom(readYaml(path, RawStatus) ?? missing(path), archived))

const OLD_SPELLINGS_OF_FEAT = ['', 'feature']

export function statusFrom(raw: RawStatus, archived = false): Status {
  const type = CHANGE_TYPES.find((each) => each === raw.change_type)
  const prs = raw.prs ?? raw.shipped ?? []
  const acceptance = raw.plan?.acceptance_count ?? raw.checklist?.total ?? 0
  const accepted = raw.plan?.acceptance_completed ?? raw.checklist?.completed ?? 0
  return {
    type: type ?? 'feat',
    unknownType: type || OLD_SPELLINGS_OF_FEAT.includes(raw.change_type) ? null : raw.change_type,
    progress: progressFrom(raw.progress, archived, prs.length > 0),
    iterations: byStage((stage) => raw.stage_metrics[stage]?.iterations ?? 0),
    confidence: raw.confidence.score,
    counts: { tasks: raw.plan?.task_count ?? 0, acceptance, accepted: Math.min(accepted, acceptance) },
    issues: raw.issues ?? (raw.issue_id ? [raw.issue_id] : []),
    prs,
    summary: raw.summary,
    // fab-kit counts commits alone, so before ship it writes zeros, which mean that nothing is known.
    impact: raw.true_impact?.added || raw.true_impact?.deleted ? raw.true_impact : null,
    createdAt: raw.created,
    updatedAt: raw.last_updated,
  }
}

const STAGES_FOLDED_INTO_APPLY = ['spec', 'specs', 'plan', 'tasks']

/** Maps the stages of older generations onto today's six, in memory only. */
function progressFrom(stored: Record<string, State>, archived: boolean, hasPullRequest: boolean): Progress {
  const untracked = archived ? 'skipped' : 'pending'
  const planning = STAGES_FOLDED_INTO_APPLY.map((key) => stored[key]).find((s) => s === 'active' || s === 'ready')
  const apply = stored.apply ?? 'pending'
  return {
    intake: stored.intake ?? stored.proposal ?? stored.brief ?? 'pending',
    apply: apply === 'pending' ? (planning ?? apply) : apply,
    review: stored.review ?? 'pending',
    hydrate: stored.hydrate ?? stored.archive ?? 'pending',
    ship: stored.ship ?? (archived && hasPullRequest ? 'done' : untracked),
    'review-pr': stored['review-pr'] ?? untracked,
  }
}
