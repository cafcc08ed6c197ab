import { join } from 'node:path'
import { z } from 'zod'
import { messageOf } from '../../../contract/errors'
import type { RuledReview } from '../../../contract/kept-review'
import { ruled, standing } from '../../../contract/ruling-words'
import { type ListedReview, ReviewRow } from '../../../contract/rulings'
import type { Repository } from '../../git/repository'
import { branchRecordPath } from '../../store/branch-record'
import { stampOf } from '../../store/files'
import type { Places } from '../../store/places'
import { RecordFile } from '../../store/record-file'
import { readRuled, reviewIds, reviewPath, rulingsPath } from './store'

const newestFirst = (a: { startedAt: string }, b: { startedAt: string }): number =>
  b.startedAt.localeCompare(a.startedAt)

/** Newest first. One that cannot be read is left out here, and has its row in `listReviews`. */
export function allReviews({ places }: Pick<Repository, 'places'>): RuledReview[] {
  const reviews = reviewIds(places).flatMap((id) => {
    try {
      return readRuled(places, id)
    } catch {
      return []
    }
  })
  return reviews.sort(newestFirst)
}

function rowOf(review: RuledReview): ReviewRow {
  const { id, depth, origin, state, verdict, startedAt, mergedAt } = review
  const [{ branch, into, head, base }] = review.pins
  const findings = standing(review).length
  return {
    ...{ id, depth, origin, branch, into, head, base, state, verdict, startedAt, mergedAt, findings },
    confirmed: ruled(review, 'confirmed').length,
    dismissed: ruled(review, 'dismissed').length,
    undecided: ruled(review, null).length,
    killed: review.findings.length - findings,
    problem: null,
  }
}

/** Each row with the state of the files that it came from, so that a listing reads only the reviews that changed. */
const RowsRecord = z.object({ version: z.literal(1), rows: z.array(z.object({ stamp: z.string(), row: ReviewRow })) })
type Stamped = z.infer<typeof RowsRecord>['rows'][number]

const rowsPath = ({ store }: Places): string => join(store, 'review-rows.json')

function knownRows(places: Places): Stamped[] {
  try {
    return RecordFile.open(rowsPath(places), RowsRecord)?.data.rows ?? []
  } catch {
    // It holds nothing that the reviews do not.
    return []
  }
}

function saveRows(places: Places, rows: Stamped[]): void {
  try {
    RecordFile.create(rowsPath(places), { version: 1, rows })
  } catch {
    // On a full or read-only disk the list is only slower.
  }
}

export const reviewStamp = (places: Places, id: string): string =>
  [reviewPath, rulingsPath, branchRecordPath].map((pathOf) => stampOf(pathOf(places, id))).join()

export function listReviews({ places }: Pick<Repository, 'places'>): ListedReview[] {
  const known = new Map(knownRows(places).map((each) => [each.row.id, each]))
  const read: Stamped[] = []
  const damaged: ListedReview[] = []
  for (const id of reviewIds(places)) {
    try {
      const [stamp, last] = [reviewStamp(places, id), known.get(id)]
      read.push(last?.stamp === stamp ? last : { stamp, row: { ...rowOf(readRuled(places, id)), id } })
    } catch (error) {
      damaged.push({ id, problem: messageOf(error) })
    }
  }
  // A running review changes with each request.
  const rows = read.filter(({ row }) => row.state !== 'running')
  if (rows.length !== known.size || rows.some((each) => known.get(each.row.id) !== each)) saveRows(places, rows)
  return [...read.map(({ row }) => row).sort(newestFirst), ...damaged]
}
