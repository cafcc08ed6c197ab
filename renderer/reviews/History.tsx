import { Fragment, type ReactNode, useEffect } from 'react'
import { byPair, DELETION_WARNING, rowWords, shortReview, VERDICT_NAMES } from '../../contract/ruling-words'
import type { ListedReview } from '../../contract/rulings'
import { useCommands } from '../commands/commands'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { Some } from '../kit/Some'
import { forgetLastingDrafts } from '../kit/drafts'
import { age, joined, useNow } from '../kit/format'
import { attempt, confirm } from '../kit/overlays'
import { Button, Entry } from '../kit/parts'
import { showReview, spot } from '../places/review-spot'
import { reviewStanding } from './standing'

export async function deleteReview(id: string): Promise<void> {
  if (!(await confirm(`Delete review ${shortReview(id)}?`, DELETION_WARNING, 'Delete'))) return
  await ask('review.delete', { review: id })
  forgetLastingDrafts(`review.${id}.`)
  spot.set({ view: 'new', review: null })
}

export const DeleteButton = ({ review }: { review: string }): ReactNode => (
  <Button onClick={() => void attempt(() => deleteReview(review))}>Delete this review…</Button>
)

interface Props {
  rows: ListedReview[] | null
  /** Standard reviews under way. */
  running: { id: string; branch: string }[]
  current: string | null
}

export function History({ rows, running, current }: Props): ReactNode {
  const now = useNow()
  const { waiting } = reviewStanding.use()
  const { run, error } = useAction()
  // Only as it comes into view, so that an idle window starts no git process.
  useEffect(() => run(markMerged), [run])
  const pairs = byPair(rows?.filter((row) => !running.some(({ id }) => id === row.id)) ?? [])
  const damaged = rows?.filter(({ problem }) => problem !== null) ?? []
  const focusRow = (step: number): void => {
    const entries = [...document.querySelectorAll<HTMLElement>('.review-history .entry')]
    entries[Math.max(0, entries.findIndex((entry) => entry === document.activeElement) + step)]?.focus()
  }
  useCommands('Reviews', [
    { id: 'reviews.next', label: 'Next review', key: 'j', run: () => focusRow(1) },
    { id: 'reviews.previous', label: 'Previous review', key: 'k', run: () => focusRow(-1) },
  ])
  const entry = (id: string, title: string, left: string, right?: string): ReactNode => (
    <Entry key={id} {...{ title, left, right }} isCurrent={id === current} onSelect={() => showReview(id)} />
  )

  return (
    <nav className="sidebar review-history" aria-label="Kept reviews">
      {running.length > 0 && <h2 className="label accent">Running</h2>}
      {running.map(({ id, branch }) => entry(id, branch, joined(shortReview(id), 'standard')))}
      <Some items={pairs} current={pairs.find(([, some]) => some.some(({ id }) => id === current))}>
        {(shown) =>
          shown.map(([pair, some]) => (
            <Fragment key={pair}>
              <h2 className="spread review-pair">
                <span className="clip" title={pair}>
                  {some[0]?.branch} <span className="soft">into {some[0]?.into}</span>
                </span>
                {some[0]?.mergedAt && <span className="tag label good">Merged</span>}
              </h2>
              {some.map((row) => {
                const { id, depth, verdict, origin, mergedAt, startedAt } = row
                const isWanted = row.state === 'running' && waiting.some((each) => each.id === id)
                const words = isWanted ? 'your turn' : joined(verdict && VERDICT_NAMES[verdict], rowWords(row))
                const title = words.charAt(0).toUpperCase() + words.slice(1)
                const pull = origin.kind === 'pull' && `#${origin.number}`
                const merged = mergedAt && !some[0]?.mergedAt && 'merged'
                return entry(id, title, joined(shortReview(id), depth, pull, merged), age(startedAt, now))
              })}
            </Fragment>
          ))
        }
      </Some>
      {damaged.length > 0 && <h2 className="label bad">Cannot be read</h2>}
      {damaged.map(({ id, problem }) => entry(id, shortReview(id), problem?.replace(/^.*[\\/]/, '') ?? ''))}
      {rows?.length === 0 && running.length === 0 && (
        <>
          <h2 className="label soft">No reviews yet</h2>
          <p className="soft">Each review is kept here, under its two branches, until you delete it.</p>
        </>
      )}
      {error && <p className="warn">{error}</p>}
    </nav>
  )
}

async function markMerged(): Promise<void> {
  const { problem } = await ask('reviews.markMerged', {})
  if (problem) throw new Error(problem)
}
