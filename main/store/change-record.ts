import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { Need } from '../../contract/need'
import { PullStanding } from '../../contract/pull'
import { Review } from '../../contract/review'
import { CHANGE_TYPES, LANES, REPAIR_ACTIONS, type Stage, STAGES } from '../../contract/stages'
import { Wait } from '../../contract/ties'
import { Adoption } from './adoption'
import { SentComment, SortedComment } from './comments'
import { Goal, Veto } from './goal'
import { Inherited } from './inherited'
import { Conversation, JobLog } from './job-record'
import type { Places } from './places'
import { PlanLoop, PlanReviews } from './plan-reviews'
import { RecordFile, recordNames } from './record-file'
import { Routing } from './routing'
import { Tracking } from './tracking'
import { Trouble } from './trouble'

const orNull = <Schema extends z.ZodType>(schema: Schema): z.ZodDefault<z.ZodNullable<Schema>> =>
  schema.nullable().default(null)

export const Fork = z.object({ remote: z.string(), owner: z.string(), repo: z.string() })
export type Fork = z.infer<typeof Fork>

const BoundReview = Review.extend({
  /** The fingerprint of everything but the records. The verdict holds for exactly this. */
  code: z.string(),
  /** The digest of what the plan asked for, which the verdict is bound to as well. */
  terms: orNull(z.string()),
  judgesRepair: z.boolean(),
  /** Which entry into the review stage it decides. Null for a review of a pull request's repair. */
  iteration: orNull(z.number()),
  /** The change's base at the time. Null where that was not recorded. */
  base: orNull(z.string()),
})
export type BoundReview = z.infer<typeof BoundReview>

/** The backlog item and the tickets that a change was started from. Tickets that are linked later are in its status. */
const Origin = z.object({ backlog: z.string().nullable(), tickets: z.array(z.string()), isBug: z.boolean() })
export type Origin = z.infer<typeof Origin>

const Repairs = z.array(z.enum(REPAIR_ACTIONS)).default([])

export const ChangeRecord = JobLog.extend({
  version: z.literal(1),
  name: z.string(),
  /** What it was called before each rename, and how many jobs had run by then. */
  formerNames: z.array(z.object({ name: z.string(), jobCount: z.int() })).default([]),
  sentence: orNull(z.string()),
  origin: orNull(Origin),
  /** The one small edit that the change comes to, where its intake found that it is no more. */
  micro: orNull(z.string()),
  target: z.enum(STAGES).default('review-pr'),
  forced: z.boolean().default(false),
  lane: orNull(z.enum(LANES)),
  /** What a person chose at the start of a change in the rounds lane. */
  goalTerms: orNull(Goal.pick({ isStrict: true, persist: true, budget: true })),
  /** Set once the rounds lane has begun on it. */
  goal: orNull(Goal),
  /** The rounds have met the goal and closed its handoff. Apply is then as in the full lane. */
  roundsEnded: z.boolean().default(false),
  /** The files at the lane's last stop, and how many rounds were in force then. */
  roundsStop: orNull(z.object({ snapshot: z.string(), rounds: z.int() })),
  /** Set for a goal that was resumed from a handoff in the checkout. */
  inherited: orNull(Inherited),
  routing: orNull(Routing),
  /** A veto that is under way, or that was cut off. */
  veto: orNull(Veto),
  /** What a person gave at the start. Once there is a status, the type is read from that. */
  chosenType: orNull(z.enum(CHANGE_TYPES)),
  /** Whether its plan waits for a person's yes. Null leaves it to the settings. */
  approvePlan: orNull(z.boolean()),

  worktree: z.string(),
  branch: z.string(),
  defaultBranch: z.string(),
  /** Has the default branch, and the pull request. */
  remote: orNull(z.string()),
  /** Takes the change's branch, where `remote` does not. */
  fork: orNull(Fork),
  /** Where the change's diff starts. */
  base: z.string(),
  /** What the next commit is made on: the base, or the last commit that shipped. */
  tip: z.string(),
  /** Set for finished work. `branch` is then the person's, and the worktree has one of its own. */
  adopted: orNull(Adoption),
  /** Set for a change whose record is an issue. `branch` is then its linked branch, once it has one. */
  tracked: orNull(Tracking),
  /** Until this wait ends, no job runs and the base is provisional. A person can lift it. */
  waitsFor: orNull(Wait.extend({ isLifted: z.boolean().default(false) })),
  /** The change whose commit it started on, until that one has merged. `isLifted` once a person asks to leave it. */
  stackedOn: orNull(z.object({ change: z.string(), commit: z.string(), isLifted: z.boolean().optional() })),
  /** Files that `copy` brought in. They never ship. */
  copied: z.array(z.string()).default([]),
  /** The blobs of the code that `setup` wrote. They ship, but are no sign that apply did anything. */
  setupBlobs: z.array(z.string()).default([]),
  /** From when to when `copy` and `setup` ran, in milliseconds. That tells their ignored files from a person's. */
  setupTimes: z.array(z.tuple([z.number(), z.number()])).default([]),
  /** The snapshot that a missing worktree is being made again from. Until that is done, its files are not the work. */
  rescuing: orNull(z.string()),
  /** The change's folder is being written into a new worktree, so what is there may be only part of it. */
  seedOwed: z.boolean().default(false),
  /** The worktree has been made again since `setup` ran. */
  setupOwed: z.boolean().default(false),
  /** The entries of `copy` and `setup` that the worktree has had. Null where that was not recorded. */
  furnishedWith: orNull(z.array(z.string())),
  /** The git settings that decide which hooks run and where a push goes. Null until `setup` has finished. */
  gitSettings: orNull(z.record(z.string(), z.string())),
  gitSettingsAtRest: orNull(z.record(z.string(), z.string())),

  /** What the person has said since the sentence: answers, and notes on rework. `round` first gave it to a worker. */
  guidance: z.array(z.object({ asked: z.string(), said: z.string(), round: z.int().optional() })).default([]),
  declined: z.array(z.string()).default([]),
  author: orNull(Conversation),
  /** A person has had the worktree, and nothing has yet looked at what they did. */
  takenOver: z.boolean().default(false),
  planOwed: z.boolean().default(false),
  hydrateOwed: z.boolean().default(true),

  /** The stages that a person has skipped, and that stay skipped through a repair. */
  skips: z.array(z.enum(STAGES)).default([]),
  /** A person's word that this code ships with no review, and how many reviews there had been by then. */
  waiver: orNull(z.object({ code: z.string(), reason: z.string(), reviewCount: z.int() })),
  /** The activation of a stage that has had its `pre` hook, and has not had its `post` hook. */
  entered: orNull(z.object({ stage: z.enum(STAGES), iteration: z.int() })),
  /** The hook that was last started, until it is known to have passed. */
  hookRun: orNull(z.object({ key: z.string(), folder: z.string() })),

  planReviews: PlanReviews,
  planLoop: PlanLoop.prefault({}),

  reviews: z.array(BoundReview).default([]),
  /** The kept review that is in hand, or that was its last review. */
  deepReview: orNull(z.object({ id: z.string(), why: z.string() })),
  /** A mark for each of the repository's dismissals when this run began. Null at rest. */
  dismissedAtStart: orNull(z.array(z.string())),
  /** Those that appeared while it ran. */
  dismissedMeanwhile: z.array(z.string()).default([]),
  /** How often a person has had the review done afresh. */
  reviewResets: z.int().default(0),
  repairs: z.object({ review: Repairs, feedback: Repairs }).prefault({}),
  /** The person's own comments from the diff, and how many times they have sent some. */
  lineComments: z.array(SentComment).default([]),
  commentBatches: z.int().default(0),
  /** The repair in hand, from its start until the review that judges it. */
  repair: orNull(z.enum(REPAIR_ACTIONS)),

  /** How the change stood before each undo, oldest first. */
  undos: z.array(z.object({ snapshot: z.string(), folder: z.string(), jobCount: z.int() })).default([]),

  /** A commit whose code a hook changed, kept while that is reviewed. */
  hookedCommit: orNull(z.string()),
  /** The commit that is being pushed, or whose push seemed to fail. */
  unpushed: orNull(z.string()),
  recordsOwed: z.boolean().default(false),
  shipped: orNull(z.enum(['pull-request', 'compare-link', 'local'])),
  pullNumber: orNull(z.int()),
  pull: orNull(PullStanding),
  pullFailure: orNull(z.string()),
  compareUrl: orNull(z.string()),
  merged: z.boolean().default(false),
  /** Commits that are on their way into the files, and a snapshot from before them. */
  bringingIn: orNull(z.object({ before: z.string(), from: z.string(), to: z.string() })),
  /** The files in which a local merge conflicted. That holds for as long as the change has this base. */
  localConflict: orNull(z.object({ base: z.string(), files: z.array(z.string()) })),
  comments: z.array(SortedComment).default([]),
  /** The request for Copilot's review. `wanted` is a person's own wish, which overrules the project's switch. */
  copilot: orNull(
    z.object({
      state: z.enum(['wanted', 'asked', 'reviewed', 'unavailable']),
      at: z.number(),
      earlierReviews: z.int(),
    }),
  ),
  feedback: orNull(z.enum(['unresolved', 'repairing', 'reviewing', 'pushing', 'replying'])),
  /** A person asked for it to run through review-pr, which is what lets a watch spend on it. */
  ranToEnd: z.boolean().default(false),
  /** The checks and the conflicts are to be looked at, before the comments. */
  inspectOwed: z.boolean().default(false),
  /** The watch started the run that is going, or that quitting cut off. */
  isWatchRun: z.boolean().default(false),
  troubles: z.array(Trouble).default([]),
  /** How often the watch has started a run for comments since it last asked. */
  unaskedSortings: z.int().default(0),

  /** The process that is running the change. After a crash it names one that is no longer the owner. */
  runningIn: orNull(z.int()),
  /** How far it was going, if it should go on by itself when a window next opens. */
  wanted: orNull(z.enum(STAGES)),
  /** Orders the changes that go on by themselves. */
  queuedAt: z.number().default(0),
  need: orNull(Need),
  error: orNull(z.string()),
})
export type ChangeRecord = z.infer<typeof ChangeRecord>
export type ChangeRecordFile = RecordFile<ChangeRecord>

/** The remote that has the change's own branch. */
export const pushRemoteOf = ({ remote, fork }: Pick<ChangeRecord, 'remote' | 'fork'>): string | null =>
  fork?.remote ?? remote

export const commentsToFix = (record: Pick<ChangeRecord, 'comments'>): SortedComment[] =>
  record.comments.filter(({ disposition, closed }) => disposition === 'fix' && !closed)

/** An undo can be taken back until another job has run. */
export const redoable = ({ undos, jobs }: ChangeRecord): ChangeRecord['undos'] =>
  undos.filter(({ jobCount }) => jobCount === jobs.length)

export const changeRecordPath = (places: Places, name: string): string => join(places.changeRecords, `${name}.json`)

export function openChangeRecord(places: Places, name: string): ChangeRecordFile | null {
  return RecordFile.open(changeRecordPath(places, name), ChangeRecord)
}

export function createChangeRecord(
  places: Places,
  fields: Omit<z.input<typeof ChangeRecord>, 'version'>,
): ChangeRecordFile {
  return RecordFile.create(changeRecordPath(places, fields.name), ChangeRecord.parse({ version: 1, ...fields }))
}

/** For a record whose worktree could not be made, and which so holds nothing. */
export const removeChangeRecord = (places: Places, name: string): void => rmSync(changeRecordPath(places, name))

export function recordedChanges(places: Places): string[] {
  return recordNames(places.changeRecords)
}

/** Null for a record that is missing or damaged. Its own card says what is wrong with it. */
export function readableRecord(places: Places, name: string): ChangeRecord | null {
  try {
    return openChangeRecord(places, name)?.data ?? null
  } catch {
    return null
  }
}

export const readableRecords = (places: Places): ChangeRecord[] =>
  recordedChanges(places).flatMap((name) => readableRecord(places, name) ?? [])

/** In the order in which they were asked for. */
export function wantedChanges(places: Places): { name: string; until: Stage; waits: boolean }[] {
  return readableRecords(places)
    .sort((a, b) => a.queuedAt - b.queuedAt)
    .flatMap(({ name, wanted, waitsFor }) => (wanted ? [{ name, until: wanted, waits: waitsFor !== null }] : []))
}
