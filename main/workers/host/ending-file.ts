import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { LIMITS } from '../../../contract/limits'
import { readText } from '../../store/files'
import { RecordFile } from '../../store/record-file'
import { Told } from '../journals/journal'
import type { Ending } from '../program'
import { parseEvent } from '../streams/stream'
import { ORDER_FILE, SUCCESS_FILE } from './runner-protocol'

const EndingRecord = z.object({
  version: z.literal(1),
  exitCode: z.int(),
  cause: z.enum(['exit', 'stopped', 'time', 'budget', 'orphaned']),
  output: z.string(),
  seconds: z.number(),
  told: Told.optional(),
})

const ORPHANED: Ending = { exitCode: 1, cause: 'orphaned', output: '', seconds: 0 }

const pathIn = (jobFolder: string): string => join(jobFolder, 'ending.json')

/** How a program ended, kept for an app that was not there to see it. */
export function saveEnding(jobFolder: string, ending: Ending): void {
  try {
    RecordFile.create(pathIn(jobFolder), { version: 1, ...ending })
  } catch {
    // An app that is waiting hears it directly, and one that is not will take the job for an orphan.
  }
}

export function savedEnding(jobFolder: string): Ending {
  try {
    return RecordFile.open(pathIn(jobFolder), EndingRecord)?.data ?? ORPHANED
  } catch {
    return ORPHANED
  }
}

export function hasAnswer(file: string): boolean {
  try {
    // Waiting cannot make it smaller. Whoever reads the answer refuses it.
    if (statSync(file).size > LIMITS.answerBytes) return true
    return parseEvent(readText(file, LIMITS.answerBytes) ?? '') !== null
  } catch {
    return false
  }
}

/**
 * An agent that had finished when its host died is no orphan: its answer is in its files, and needs no screen. One in a
 * pane never exits by itself, and has finished once it has written `answerFile`.
 */
export const endingOfTurn = (jobFolder: string, ending: Ending, answerFile?: string): Ending =>
  ending.cause === 'orphaned' &&
  (existsSync(join(jobFolder, SUCCESS_FILE)) || (answerFile !== undefined && hasAnswer(answerFile)))
    ? { ...ending, cause: 'exit', exitCode: 0 }
    : ending

/** By the file system's own clock. Undefined if nobody saw it end. */
export const endedAt = (jobFolder: string): number | undefined =>
  statSync(pathIn(jobFolder), { throwIfNoEntry: false })?.mtimeMs

export const succeededAt = (jobFolder: string): number | undefined =>
  statSync(join(jobFolder, SUCCESS_FILE), { throwIfNoEntry: false })?.mtimeMs

export const startedAt = (jobFolder: string): number | undefined =>
  statSync(join(jobFolder, ORDER_FILE), { throwIfNoEntry: false })?.mtimeMs

export const wasStarted = (jobFolder: string): boolean => existsSync(join(jobFolder, ORDER_FILE))

export const hasEnded = (jobFolder: string): boolean => existsSync(pathIn(jobFolder))
