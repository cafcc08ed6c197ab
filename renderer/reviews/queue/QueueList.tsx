import { Fragment, memo, type ReactNode, useLayoutEffect, useRef } from 'react'
import type { KeptFinding, RuledReview } from '../../../contract/kept-review'
import {
  citationOf,
  decisionWord,
  examinedWords,
  failedChecks,
  pairOf,
  ruled,
  standing,
  VERDICT_NAMES,
} from '../../../contract/ruling-words'
import { count } from '../../../contract/words'
import { Inline } from '../../kit/Inline'
import { headline, joined } from '../../kit/format'
import { showReviewsView } from '../../places/review-spot'

interface Props {
  review: RuledReview
  listed: KeptFinding[]
  current: string | undefined
  showsKilled: boolean
  toggleKilled: () => void
  onSelect: (id: string) => void
  onAbout: () => void
}

const groupOf = (finding: KeptFinding | undefined): string | undefined =>
  finding?.status === 'killed' ? 'killed' : finding?.severity

export function QueueList({ review, listed, current, showsKilled, toggleKilled, onSelect, onAbout }: Props): ReactNode {
  const { depth, verdict, mergedAt, origin, notes, findings, rulings } = review
  const total = standing(review).length
  const decided = total - ruled(review, null).length
  const killed = findings.length - total
  const [failed] = failedChecks(review)

  const list = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>('[aria-current=true]')
    row?.scrollIntoView({ block: 'nearest' })
    // Or Enter would press the button that was last clicked.
    if (!document.activeElement?.closest('input, textarea, dialog')) row?.focus({ preventScroll: true })
  }, [current])

  return (
    <div className="queue-side">
      <header>
        <div className="spread">
          <h2 className="clip" title={pairOf(review.pins[0])}>
            {origin.kind === 'pull' ? `#${origin.number} ${origin.title}` : pairOf(review.pins[0])}
          </h2>
          <button type="button" className="quiet" onClick={() => showReviewsView('new')}>
            All reviews <kbd aria-hidden>b</kbd>
          </button>
        </div>
        <p className="spread soft">
          <span>{joined(verdict && `Verdict: ${VERDICT_NAMES[verdict]}`, depth, mergedAt && 'merged')}</span>
          {total > 0 && (
            <span className={decided === total ? 'good' : undefined}>
              {decided} of {total} decided
            </span>
          )}
        </p>
        {total > 0 && <progress aria-label="Findings decided" max={total} value={decided} />}
        {failed && (
          <button type="button" className="quiet bad clip" onClick={onAbout}>
            ✗ {failed}
          </button>
        )}
      </header>
      {/* One handler for all the rows, so that a key redraws only those that it changes. */}
      <div
        ref={list}
        className="sidebar"
        onClick={({ target }) => {
          const id = (target as Element).closest<HTMLElement>('.entry')?.dataset.finding
          if (id) onSelect(id)
        }}
      >
        {listed.map((finding, index) => {
          const group = groupOf(finding)
          return (
            <Fragment key={finding.id}>
              {group !== groupOf(listed[index - 1]) && (
                <h3 className={`label ${group}`}>{group?.replaceAll('-', ' ')}</h3>
              )}
              <Row
                finding={finding}
                word={decisionWord(finding, rulings[finding.id])}
                isCurrent={finding.id === current}
                isTabStop={current === undefined ? index === 0 : finding.id === current}
              />
            </Fragment>
          )
        })}
      </div>
      <footer>
        <p className="soft wide-only">{examinedWords(review)}</p>
        <div className="spread">
          <button type="button" className="quiet" aria-pressed={current === undefined} onClick={onAbout}>
            What was examined{notes.length > 0 && <span className="warn"> · {count(notes.length, 'note')}</span>}{' '}
            <kbd aria-hidden>i</kbd>
          </button>
          {killed > 0 && (
            <button type="button" className="quiet" aria-pressed={showsKilled} onClick={toggleKilled}>
              {killed} killed <kbd aria-hidden>K</kbd>
            </button>
          )}
        </div>
      </footer>
    </div>
  )
}

interface RowProps {
  finding: KeptFinding
  word: string | null
  isCurrent: boolean
  isTabStop: boolean
}

const Row = memo(function Row({ finding, word, isCurrent, isTabStop }: RowProps): ReactNode {
  const shown = word ?? (finding.status === 'open-question' ? 'open question' : '')
  return (
    <button
      type="button"
      className="entry"
      aria-current={isCurrent}
      tabIndex={isTabStop ? 0 : -1}
      data-finding={finding.id}
      data-word={shown}
    >
      <span>
        <Inline>{headline(finding.issue)[0]}</Inline>
      </span>
      <span className="spread mono soft">
        <span className="clip">{citationOf(finding)}</span>
        <span className="queue-word">{shown}</span>
      </span>
    </button>
  )
})
