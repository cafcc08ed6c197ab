import type { ReactNode } from 'react'
import { attempt } from '../kit/overlays'
import { Button } from '../kit/parts'
import { type Command, useCommands } from './commands'

interface Props {
  choices: Command[]
  /** The id of the usual choice. */
  usual?: string
  isBusy?: boolean
}

/** The choices about the item in hand: as buttons, as keys, and in the palette and the shortcut sheet. */
export function KeyedButtons({ choices: offered, usual, isBusy }: Props): ReactNode {
  // They come from several features. The first keeps a key that two of them want.
  const choices = offered.map((choice) =>
    offered.find(({ key }) => key === choice.key) === choice ? choice : { ...choice, key: undefined },
  )
  useCommands('This item', isBusy ? [] : choices)
  return (
    <div className="row">
      {choices.map(({ id, label, key, hint, run }) => (
        <Button key={id} primary={id === usual} title={hint} disabled={isBusy} onClick={() => void attempt(run)}>
          {label} {key && <kbd aria-hidden>{key}</kbd>}
        </Button>
      ))}
    </div>
  )
}
