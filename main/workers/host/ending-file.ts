import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { RecordFile } from '../../store/record-file'
import { Told } from '../journals/journal'
import type { Ending } from '../program'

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

export const hasEnded = (jobFolder: string): boolean => existsSync(pathIn(jobFolder))
