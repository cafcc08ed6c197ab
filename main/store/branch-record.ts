// The jobs and the result of a standard review that stands alone.
import { join } from 'node:path'
import { z } from 'zod'
import { BranchReview } from '../../contract/review'
import { JobLog } from './job-record'
import type { Places } from './places'
import { RecordFile, recordNames } from './record-file'

export const BranchRecord = JobLog.extend({ version: z.literal(1), result: BranchReview.nullable().default(null) })

export const branchRecordPath = (places: Places, id: string): string => join(places.reviewRecords, `${id}.json`)

export const branchRecordIds = (places: Places): string[] => recordNames(places.reviewRecords)

export const readBranchRecord = (places: Places, id: string): z.infer<typeof BranchRecord> | undefined =>
  RecordFile.open(branchRecordPath(places, id), BranchRecord)?.data
