import type { ReactNode } from 'react'
import type { Place } from '../../contract/place'
import type { RepositoryInfo, WindowState } from '../../contract/repository'
import { runCommand, useCommands } from '../commands/commands'
import { ask } from '../engine/transport'
import { MODIFIER } from '../kit/keys'
import { attempt, showDialog } from '../kit/overlays'
import { Dialog } from '../kit/parts'
import { chooseTheme, useTheme } from '../kit/theme'
import { go, place } from '../places/place'
import { reviewStanding } from '../reviews/standing'
import { OpenRepository } from './OpenRepository'

const SCREENS: [Place['screen'], string][] = [
  ['board', 'Board'],
  ['queue', 'Needs you'],
  ['reviews', 'Reviews'],
  ['archive', 'Archive'],
  ['settings', 'Settings'],
  ['memory', 'Memory'],
]

type Props = WindowState & { repository: RepositoryInfo; waiting: number }

export function TopBar({ repository, canBrowse, beforeDemo, waiting }: Props): ReactNode {
  const waitingOn: Partial<Record<Place['screen'], number>> = {
    queue: waiting,
    reviews: reviewStanding.use().waiting.length,
  }
  const current = place.use().screen
  const otherTheme = useTheme() === 'dark' ? 'light' : 'dark'
  const themeLabel = otherTheme === 'dark' ? 'Dark theme' : 'Light theme'
  const openAnother = (): Promise<unknown> =>
    showDialog((close) => (
      <Dialog label="Open another repository" onClose={() => close()}>
        <p className="soft">
          {canBrowse
            ? 'Each repository has a window of its own.'
            : 'Changes that are running here go on until they finish.'}
        </p>
        <OpenRepository canBrowse={canBrowse} onOpened={() => close()} />
      </Dialog>
    ))
  useCommands(
    'Go to',
    SCREENS.map(([screen, label], index) => ({
      id: `go.${screen}`,
      label,
      key: `${index + 1}`,
      run: () => go({ screen }),
    })),
  )
  useCommands('Window', [
    { id: 'window.open', label: 'Open another repository…', run: openAnother },
    { id: 'window.theme', label: themeLabel, run: () => chooseTheme(otherTheme) },
  ])

  return (
    <header className="bar top-bar">
      <button
        type="button"
        className="repository clip"
        title={`${repository.root}\nOpen another repository`}
        onClick={() => void openAnother()}
      >
        {repository.name}{' '}
        <span className="soft" aria-hidden>
          ▾
        </span>
      </button>
      <span className="mono soft clip wide-only">{repository.branch}</span>
      <nav className="tabs" aria-label="Screens">
        {SCREENS.map(([screen, label], index) => (
          <button
            key={screen}
            type="button"
            aria-current={screen === current}
            title={`Press ${index + 1}`}
            onClick={() => go({ screen })}
          >
            {label} {Boolean(waitingOn[screen]) && <span className="badge">{waitingOn[screen]}</span>}
          </button>
        ))}
      </nav>
      {repository.demo && <span className="tag label warn">Scripted demo</span>}
      {beforeDemo && (
        <button
          type="button"
          className="quiet"
          onClick={() => void attempt(() => ask('window.open', { path: beforeDemo.root }))}
        >
          Back to {beforeDemo.name}
        </button>
      )}
      <button type="button" className="quiet" onClick={() => void runCommand('window.palette', 'Commands')}>
        Commands{' '}
        <kbd className="wide-only" aria-hidden>
          {MODIFIER}K
        </kbd>
      </button>
      <button type="button" className="quiet wide-only" onClick={() => chooseTheme(otherTheme)}>
        {themeLabel}
      </button>
    </header>
  )
}
