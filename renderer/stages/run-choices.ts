import type { Card } from '../../contract/change'
import { lastOpenStage } from '../../contract/stage-rules'
import { isSettled, type Lane } from '../../contract/stages'
import type { Command } from '../commands/commands'
import { ask } from '../engine/transport'
import { withTrust } from '../trust/Trust'

/** How far a change at rest can be run. */
export function runChoices({ name: change, progress, finished, need }: Card, lane?: Lane): Command[] {
  if (finished || (need && need.kind !== 'attention')) return []
  const reaches = [
    { until: 'next', label: 'Run one stage' },
    ...(isSettled(progress.hydrate) ? [] : [{ until: 'hydrate', label: 'Run through hydrate' } as const]),
    { until: lastOpenStage(progress), label: 'Run to the end' },
  ] as const
  return reaches.map(({ until, label }) => ({
    id: `change.${label}`,
    label,
    run: () => withTrust(() => ask('change.continue', { change, until, lane })),
  }))
}
