import { type ReactNode, useEffect, useMemo, useState } from 'react'
import type { Card } from '../../contract/change'
import { needsPerson } from '../../contract/filter'
import type { RepositoryInfo, WindowState } from '../../contract/repository'
import { Board } from '../board/Board'
import { useArchiveCommands } from '../cards/archive-actions'
import { showCardMenu } from '../change/CardMenu'
import { actionsFor } from '../change/actions'
import { openOnDoubleClick } from '../change/double-click'
import { showShortcuts } from '../commands/Shortcuts'
import { useCommands } from '../commands/commands'
import { useModifiedKey } from '../kit/keys'
import { Alert } from '../kit/parts'
import { place } from '../places/place'
import type * as Others from './OtherScreens'
import { showPalette } from './Palette'
import { StatusBar } from './StatusBar'
import { TopBar } from './TopBar'

type Props = WindowState & { repository: RepositoryInfo; cards: Card[] | null; error: string | null }

export function RepositoryWindow({ cards, error, ...state }: Props): ReactNode {
  const { repository } = state
  const { screen, change } = place.use()
  const open = useMemo(() => cards?.filter(({ archived }) => !archived) ?? null, [cards])
  const waiting = open?.filter(needsPerson) ?? []
  const selected = cards?.find(({ name }) => name === change)
  // A key must never act on a change that the screen does not show.
  const isInView = screen === 'change' || screen === (selected?.archived ? 'archive' : 'board')

  // Loaded once the board's cards are drawn, so that it does not wait for them and they are there at the first key.
  const [{ OtherScreens }, setOthers] = useState<Partial<typeof Others>>({})
  const hasCards = cards !== null
  useEffect(() => {
    if (hasCards) requestAnimationFrame(() => setTimeout(() => void import('./OtherScreens').then(setOthers)))
  }, [hasCards])

  const palette = (): Promise<void> => showPalette(cards ?? [])
  useModifiedKey('k', () => void palette())
  useArchiveCommands(open ?? [])
  useCommands('Window', [
    { id: 'window.palette', label: 'Commands and changes', run: palette },
    { id: 'window.shortcuts', label: 'Keyboard shortcuts', key: '?', run: showShortcuts },
  ])

  return (
    <div className="window" onMouseDown={openOnDoubleClick}>
      <title>{`${repository.name} · Slipway`}</title>
      {selected && isInView && <ChangeCommands card={selected} />}
      <TopBar {...state} waiting={waiting.length} />
      <Alert>{error ?? repository.settingsProblem}</Alert>
      {/* It stays mounted, so that a half-typed sentence and the panes outlive a look elsewhere. */}
      <main hidden={screen !== 'board'}>
        <Board cards={open} agent={repository.agent} isDemo={repository.demo} isShown={screen === 'board'} />
      </main>
      {OtherScreens && cards && open && <OtherScreens cards={cards} open={open} selected={selected} />}
      <StatusBar cards={open ?? []} repository={repository} />
    </div>
  )
}

function ChangeCommands({ card }: { card: Card }): ReactNode {
  const showMenu = (): void => showCardMenu(card, document.querySelector('main:not([hidden]) [aria-haspopup="menu"]'))
  useCommands('This change', [
    ...actionsFor(card),
    { id: 'change.menu', label: 'Open its menu', key: 'm', run: showMenu },
  ])
  return null
}
