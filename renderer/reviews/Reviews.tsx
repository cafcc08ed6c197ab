import './desk.css'
import './reviews.css'
import { type ComponentType, lazy, type ReactNode, Suspense, useEffect } from 'react'
import type { Output } from '../../contract/calls'
import { pairOf, shortReview } from '../../contract/ruling-words'
import { useCommands } from '../commands/commands'
import { useAnswer } from '../engine/hooks'
import { ask, engine } from '../engine/transport'
import { type ReviewsView, showReviewsView, spot } from '../places/review-spot'
import { stopAction, WorkerPane } from '../terminals/WorkerPane'
import { showAdopt } from './AdoptDialog'
import { History } from './History'
import { NewReview } from './NewReview'
import { OpenReview } from './OpenReview'
import { EMPTY_FORM, reviewForm } from './review-form'
import { useKeepStanding } from './use-news'

interface View {
  view: ReviewsView
  label: string
  /** Fills the screen below the tabs. It is mounted only while it shows. */
  Screen?: ComponentType
}

const VIEWS: View[] = [
  { view: 'new', label: 'New review' },
  { view: 'rulesets', label: 'Rulesets', Screen: lazy(() => import('../rulesets/Rulesets')) },
  {
    view: 'insights',
    label: 'Insights',
    Screen: lazy(async () => ({ default: (await import('../insights/Insights')).Insights })),
  },
  { view: 'evaluation', label: 'Evaluation', Screen: lazy(() => import('./eval/Evaluation')) },
]

export function Reviews({ isShown }: { isShown: boolean }): ReactNode {
  const { view, review } = spot.use()
  const Screen = VIEWS.find((each) => each.view === view)?.Screen
  const { value: rows, reload } = useAnswer('reviews.list', {}, isShown && view)
  useEffect(() => engine.listen(({ type }) => type === 'ruled' && view === 'new' && void reload()), [view, reload])
  const running = useRunning()
  useKeepStanding()
  useEffect(() => forgetRepository, [])
  const standard = running.find(({ id }) => id === review)
  const row = rows?.find(({ id }) => id === review)
  const name = standard?.branch ?? (row?.problem === null ? pairOf(row) : shortReview(review ?? ''))
  const tabs = review ? [...VIEWS, { view: 'review' as const, label: name }] : VIEWS

  useCommands(
    'Go to',
    VIEWS.map((each) => ({ id: `reviews.${each.view}`, label: each.label, run: () => showReviewsView(each.view) })),
  )
  useCommands('Window', [{ id: 'window.adopt', label: 'Adopt a branch or a pull request…', run: () => showAdopt() }])
  const back = { id: 'reviews.back', label: 'Back to all reviews', key: 'b', run: () => showReviewsView('new') }
  useCommands('Reviews', isShown && view === 'review' ? [back] : [])

  const history = <History rows={rows} running={running} current={view === 'review' ? review : null} />
  return (
    <>
      <nav className="tabs reviews-views" aria-label="Views of reviews" data-scrolls-sideways>
        {tabs.map((each) => (
          <button
            key={each.view}
            type="button"
            className="clip"
            aria-current={each.view === view}
            onClick={() => showReviewsView(each.view)}
          >
            {each.label}
          </button>
        ))}
      </nav>
      {/* It stays mounted, so that what was typed, and why a review failed, outlive a look elsewhere. */}
      <div className="split reviews-home" hidden={view !== 'new'}>
        {isShown && view === 'new' && history}
        <NewReview isShown={isShown && view === 'new'} />
      </div>
      <Suspense>
        {isShown && view === 'review' && standard && (
          <div className="split">
            {history}
            <WorkerPane
              work={standard.id}
              title={standard.branch}
              subtitle="review"
              tone="accent"
              actions={[stopAction(standard.id)]}
            />
          </div>
        )}
        {isShown && view === 'review' && review && !standard && (
          <OpenReview key={review} id={review} history={history} />
        )}
        {isShown && Screen && <Screen />}
      </Suspense>
    </>
  )
}

/** The next repository in this window must inherit neither an open review nor the trust in a branch's name. */
function forgetRepository(): void {
  spot.set({ view: 'new', review: null })
  reviewForm.set(EMPTY_FORM)
}

/** The standard reviews under way. The screen follows one that begins, and leaves one that stops short. */
function useRunning(): Output<'branch.running'> {
  const running = useAnswer('branch.running', {}).value ?? []
  const newest = running.at(-1)?.id
  useEffect(() => {
    if (!newest) return
    if (spot.get().view === 'new') spot.set({ view: 'review', review: newest })
    const leave = (): void => {
      const { view, review } = spot.get()
      if (review === newest) spot.set({ view: view === 'review' ? 'new' : view, review: null })
    }
    return () => void ask('review.get', { review: newest }).then(({ state }) => state === 'examined' || leave(), leave)
  }, [newest])
  return running
}
