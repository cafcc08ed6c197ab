// Whether a change's pull request is kept green without being asked, and what its card says of that.
import { z } from 'zod'
import type { Card } from '../../contract/change'
import type { Watching } from '../../contract/watch'
import { count } from '../../contract/words'
import type { Repository } from '../git/repository'
import { readableSettings } from '../settings/settings'
import { type ChangeRecord, commentsToFix } from '../store/change-record'
import type { Places } from '../store/places'
import { readPullNote } from '../store/pull-note'
import { SideRecord } from '../store/side-record'
import { describeLeft, describeTrouble, describeUntried, FEEDBACK_REPAIRS, openTroubles } from './troubles'

const Switch = z.object({ version: z.literal(1), on: z.boolean() })
const switches = new SideRecord('watching', Switch)

export function switchWatch(places: Places, name: string, on: boolean): void {
  switches.write(places, name, { version: 1, on })
}

/** A person's word on this change comes first. Without one, only a change that they ran to the end may spend more. */
export function isWatched(repository: Repository, { name, ranToEnd, skips }: ChangeRecord): boolean {
  if (skips.includes('review-pr')) return false
  const asked = switches.read(repository.places, name)?.on
  return asked ?? (ranToEnd && readableSettings(repository)?.slipway.watch === true)
}

const hasOpenPull = ({ pullNumber, pull, merged }: ChangeRecord): boolean =>
  pullNumber !== null && !merged && pull?.state !== 'closed'

export function watchingOf(repository: Repository, record: ChangeRecord): Watching | null {
  if (!hasOpenPull(record)) return null
  const { pull, repairs, feedback } = record
  const comments = commentsToFix(record).length
  return {
    on: isWatched(repository, record),
    repairs: { used: repairs.feedback.length, limit: FEEDBACK_REPAIRS },
    repairing: [...openTroubles(record).map(describeTrouble), ...(comments > 0 ? [count(comments, 'comment')] : [])],
    untried: pull && !feedback ? describeUntried(pull, record) : [],
    left: pull ? describeLeft(pull, record) : [],
  }
}

/** For the card of a change that has no record. */
export function notedPullFields(places: Places, { name, prs, finished }: Card): Partial<Card> {
  const url = prs.at(-1)
  const reading = url ? readPullNote(places, name, url) : null
  return { ...reading, finished: finished || (reading?.pull?.state ?? 'open') !== 'open' }
}
