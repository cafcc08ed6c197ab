import type { ReactNode } from 'react'
import type { Card } from '../../contract/change'
import { resume } from '../cards/offers'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { YesOrSendBack } from './YesOrSendBack'

interface Props {
  card: Card
  /** Of the plan that is on the screen. */
  version: string
  hasDraft: boolean
}

export function PlanApproval({ card, version, hasDraft }: Props): ReactNode {
  const { run, isBusy, error } = useAction()
  const approve = (): void =>
    run(async () => {
      if (hasDraft) throw new Error('Your draft is not part of the plan yet. Save it or discard it, then approve.')
      await ask('plan.approve', { change: card.name, version })
      await resume(card)
    })

  return (
    <YesOrSendBack
      {...{ isBusy, error }}
      change={card.name}
      document="plan"
      label="Your approval"
      question="What should change"
      yes={{ id: 'plan.approve', label: 'Approve the plan', button: 'Approve the plan', run: approve }}
      onSendBack={(text, forgetNote) => run(() => resume(card, { kind: 'answer', text }).then(forgetNote))}
    />
  )
}
