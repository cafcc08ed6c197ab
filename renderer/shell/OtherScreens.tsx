import { lazy, type ReactNode, Suspense } from 'react'
import type { Card } from '../../contract/change'
import { Archive } from '../archive/Archive'
import { Empty } from '../kit/parts'
import { ChangePage } from '../page/ChangePage'
import { place } from '../places/place'
import { Queue } from '../queue/Queue'
import { Reviews } from '../reviews/Reviews'
import { Settings } from '../settings/Settings'

// It brings the Markdown parser with it.
const MemoryScreen = lazy(async () => ({ default: (await import('../memory/MemoryScreen')).MemoryScreen }))

interface Props {
  cards: Card[]
  open: Card[]
  selected: Card | undefined
}

/** Every screen but the board. */
export function OtherScreens({ cards, open, selected }: Props): ReactNode {
  const { screen, tab } = place.use()
  return (
    <>
      {/* These stay mounted, so that a running review and unsaved edits outlive a look elsewhere. */}
      <main hidden={screen !== 'reviews'}>
        <Reviews isShown={screen === 'reviews'} />
      </main>
      <main hidden={screen !== 'settings'}>
        <Settings isShown={screen === 'settings'} />
      </main>
      {screen === 'queue' && (
        <main>
          <Queue cards={open} />
        </main>
      )}
      {screen === 'archive' && (
        <main>
          <Archive cards={cards.filter(({ archived }) => archived)} />
        </main>
      )}
      {screen === 'memory' && (
        <main>
          <Suspense>
            <MemoryScreen cards={open} />
          </Suspense>
        </main>
      )}
      {screen === 'change' && (
        <main>
          {selected ? (
            <ChangePage key={selected.name} card={selected} tab={tab} />
          ) : (
            <Empty title="That change is gone">
              <p>Its folder may have been renamed or removed. The board has those that are left.</p>
            </Empty>
          )}
        </main>
      )}
    </>
  )
}
