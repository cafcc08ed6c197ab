// Gives a review's confirmed findings to a worker. They travel as a person's line comments do.
import type { Output } from '../../contract/calls'
import type { ReworkPreview } from '../../contract/delivery'
import { UsageError } from '../../contract/errors'
import type { KeptFinding, RuledReview } from '../../contract/kept-review'
import { LIMITS } from '../../contract/limits'
import type { FindingComment } from '../../contract/line-comment'
import { call, type Transport } from '../../contract/transport'
import { count } from '../../contract/words'
import { findFinishedWork } from '../adopt/source'
import type { Repository } from '../git/repository'
import { clipped, wordsOf } from '../review/deliver/compose'
import { confirmedIn, noteDelivery, requireAsShown } from '../review/deliver/record'
import { changeOf } from '../review/deliver/target'
import { digestOf } from '../store/files'

const sourceOf = ({ origin, pins }: RuledReview): string =>
  origin.kind === 'pull' ? `#${origin.number}` : pins[0].branch

/** Of this review alone, so that a finding which outlives its repair can be sent again from the next. */
const markOf = (review: RuledReview, finding: KeptFinding): string => digestOf([review.id, finding.id]).slice(0, 12)

function commentOn(review: RuledReview, finding: KeptFinding): FindingComment {
  const { path, side, lineStart, quote, mechanism, id } = finding
  const edited = review.rulings[id]?.comment
  const text = [wordsOf(finding, edited), ...(edited || !mechanism ? [] : [`How it goes wrong: ${mechanism}`])]
  return {
    path,
    side,
    line: Math.max(1, lineStart),
    quote: quote.slice(0, LIMITS.shownLineChars),
    text: clipped(text.join('\n\n'), LIMITS.commentChars),
    finding: markOf(review, finding),
  }
}

export async function previewRework(repository: Repository, review: RuledReview): Promise<ReworkPreview> {
  const confirmed = confirmedIn(review)
  const change = changeOf(repository, review)
  if (!change && review.origin.kind === 'change')
    throw new UsageError(`${review.origin.change} is no longer in the pipeline, so it takes no rework.`)
  const work = change ? null : await findFinishedWork(repository, sourceOf(review))

  const marks = new Set(change?.lineComments.map(({ finding }) => finding))
  const sent = confirmed.filter((finding) => marks.has(markOf(review, finding)))
  // A crash can come between the sending and its record.
  if (change)
    note(
      repository,
      review,
      change.name,
      sent.map(({ id }) => id),
    )
  const linked = confirmed.filter(({ repo }) => repo !== null)
  const fresh = confirmed.filter((finding) => finding.repo === null && !marks.has(markOf(review, finding)))
  const taken = fresh.slice(0, LIMITS.draftComments)
  const [pin] = review.pins
  const notes = [
    work &&
      work.head !== pin.head &&
      `${work.branch} has moved since the review. The worker finds each place by its quote.`,
    sent.length > 0 && `Already with the worker, and not sent again: ${count(sent.length, 'finding')}.`,
    linked.length > 0 &&
      `Left out, since a worker cannot edit a linked repository: ${count(linked.length, 'finding')}.`,
    fresh.length > taken.length && `One repair takes ${taken.length} findings. Send again afterwards, for the rest.`,
  ].filter((each) => typeof each === 'string')
  const comments = taken.map((finding) => commentOn(review, finding))
  const going = { change: change?.name ?? null, branch: (change ?? work ?? pin).branch, comments }
  return { ...going, findings: taken.map(({ id }) => id), notes, digest: digestOf(going) }
}

export async function rework(
  repository: Repository,
  engine: Transport,
  review: RuledReview,
  digest: string,
): Promise<Output<'delivery.rework'>> {
  const preview = await previewRework(repository, review)
  const { change, comments, findings, notes } = preview
  if (findings.length === 0) throw new UsageError(`There is nothing to send. ${notes.join(' ')}`)
  requireAsShown(preview, digest)
  const started = await (change
    ? call(engine, 'change.continue', { change, until: 'target', decision: { kind: 'send-comments', comments } })
    : call(engine, 'change.adopt', { source: sourceOf(review), comments }))
  note(repository, review, started.card.name, findings)
  return started
}

function note({ places }: Repository, { id }: RuledReview, change: string, findings: string[]): void {
  noteDelivery(places, id, { to: 'rework', change, findings, at: new Date().toISOString() })
}
