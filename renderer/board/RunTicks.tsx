// The composer's ticks, each of which shows the project's setting until the person chooses.
import type { ComponentProps, ReactNode } from 'react'
import { useAnswer } from '../engine/hooks'

interface Props {
  /** Undefined until the person chooses, which leaves it to the settings. */
  chosen: boolean | undefined
  onChoose: (isAsked: boolean) => void
}

type TickProps = Pick<Props, 'onChoose'> & Pick<ComponentProps<'input'>, 'checked' | 'disabled' | 'title' | 'children'>

function RunTick({ title, children, onChoose, ...box }: TickProps): ReactNode {
  return (
    <label className="soft plan-first" title={title}>
      <input type="checkbox" {...box} onChange={({ target }) => onChoose(target.checked)} />
      {children}
    </label>
  )
}

export function ReviewFirst({ chosen, onChoose }: Props): ReactNode {
  const byDefault = useAnswer('plan.reviewedByDefault', {}).value ?? false
  return (
    <RunTick
      title="A fresh reviewer reads the plan before any code is written"
      checked={chosen ?? byDefault}
      onChoose={onChoose}
    >
      Review plan
    </RunTick>
  )
}

export function PlanFirst({ chosen, onChoose }: Props): ReactNode {
  const byDefault = useAnswer('plan.heldByDefault', {}).value ?? false
  return (
    <RunTick
      title="No code is written until you have approved the plan"
      checked={chosen ?? byDefault}
      onChoose={onChoose}
    >
      Approve plan
    </RunTick>
  )
}

export function DeepFirst({ chosen, onChoose }: Props): ReactNode {
  const isAlways = useAnswer('change.deepByDefault', {}).value ?? false
  const title = isAlways ? 'slipway.deep_review is on' : 'Several requests, and each finding is verified. It costs more'
  return (
    <RunTick title={title} checked={chosen || isAlways} disabled={isAlways} onChoose={onChoose}>
      Deep review
    </RunTick>
  )
}
