import { lazy, Suspense } from 'react'
import type { Card } from '../../contract/change'
import type { Offers } from '../cards/offers'
import type { Command } from '../commands/commands'
import { ask } from '../engine/transport'
import { say, showDialog } from '../kit/overlays'
import { runChoices } from './run-choices'

const Stages = lazy(async () => ({ default: (await import('./Stages')).Stages }))

export function recoverChoices({ name: change, problem, notices }: Card): Command[] {
  if (![problem, ...notices].some((text) => text?.includes('"slipway recover '))) return []
  const run = async (): Promise<void> => say((await ask('change.recover', { change })).outcome)
  return [{ id: 'change.recover', label: 'Recover its files', hint: 'From the last sound copy', run }]
}

export const stageActions: Offers = (card) => {
  if (card.archived || card.activity || card.pull?.state === 'merged') return []
  return [
    ...recoverChoices(card).map((choice) => ({ ...choice, button: 'plain' as const })),
    ...(card.problem ? [] : runChoices(card)),
    {
      id: 'change.stages',
      label: 'Stages, lane and type…',
      hint: 'Reset or skip a stage',
      key: 'T',
      run: () =>
        showDialog((close) => (
          <Suspense>
            <Stages shown={card} close={close} />
          </Suspense>
        )),
    },
  ]
}
