import './shell.css'
import { Fragment, type ReactNode, useEffect, useLayoutEffect, useState } from 'react'
import type { Place } from '../../contract/place'
import { runCommand, useCommandIds } from '../commands/commands'
import { useAnswer, useCards } from '../engine/hooks'
import { engine } from '../engine/transport'
import { Overlays } from '../kit/overlays'
import { applyTheme } from '../kit/theme'
import { go, place, START } from '../places/place'
import { showReview } from '../places/review-spot'
import { DropTarget } from './DropTarget'
import { RepositoryWindow } from './RepositoryWindow'
import { Welcome } from './Welcome'

export function App(): ReactNode {
  useEffect(
    () =>
      engine.listen((event) => {
        if (event.type === 'go') arriveAt(event.place)
        if (event.type === 'command') void runCommand(event.id, event.label)
      }),
    [],
  )
  return (
    <>
      <Screen />
      <DropTarget />
      <Overlays />
    </>
  )
}

/** The desktop names a review as a tab of Reviews. */
function arriveAt(to: Place): void {
  const review = to.screen === 'reviews' && to.change === null && to.tab
  go(review ? { ...to, tab: null } : to)
  if (review) showReview(review)
}

function Screen(): ReactNode {
  // Asked for just ahead of the repository, so that the first drawing of the window has its cards.
  const board = useCards()
  const { value: state, error } = useAnswer('window.get', {})
  const isAnswered = (state ?? error) !== null
  useLayoutEffect(() => void (isAnswered && applyTheme()), [isAnswered])
  if (!state?.repository) return isAnswered ? <Welcome state={state} error={error} /> : null
  return (
    <Fragment key={state.repository.root}>
      <Visit from={state.place} />
      {window.slipway && <Reporter />}
      <RepositoryWindow {...state} {...board} repository={state.repository} />
    </Fragment>
  )
}

/** Begins where the repository's window last was, and leaves nothing of it behind for the next repository. */
function Visit({ from }: { from: Place | null }): ReactNode {
  const [first] = useState(from)
  useLayoutEffect(() => {
    if (first) arriveAt(first)
    return () => go(START)
  }, [first])
  return null
}

/** Tells the desktop where the page is and what it can do. */
function Reporter(): ReactNode {
  const report = JSON.stringify({ place: place.use(), commands: useCommandIds() })
  useEffect(() => void engine.send('window.report', JSON.parse(report)), [report])
  return null
}
