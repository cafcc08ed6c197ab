import './issues.css'
import { type ComponentProps, type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import type { PlanMode } from '../../contract/plan-words'
import { FormDialog } from '../commands/FormDialog'
import { ask } from '../engine/transport'
import { Segments, TextField } from '../kit/fields'
import { say, showDialog } from '../kit/overlays'
import { go, place } from '../places/place'
import { withTrust } from '../trust/Trust'

const MODE_NAMES: [PlanMode, string][] = [
  ['plan-and-implement', 'Plan and implement'],
  ['plan-only', 'Plan only'],
]
const AFTERWARDS: Record<PlanMode, string> = {
  'plan-and-implement': 'When you continue it, it is built on a branch that is linked to the issue.',
  'plan-only': 'It gets no branch and no code, unless you have it implemented later.',
}

export const publish = (card: Card): Promise<unknown> => showDialog((close) => <Publish card={card} close={close} />)

/** Resolves to whether it was retired. */
export const retire = async (issue: number, hasChange: boolean): Promise<boolean> =>
  (await showDialog<boolean>((close) => <Retire issue={issue} hasChange={hasChange} close={close} />)) ?? false

function Form({ verb, ...form }: ComponentProps<typeof FormDialog>): ReactNode {
  return (
    <FormDialog
      {...form}
      className="issue-form"
      verb={
        <>
          {verb} <kbd aria-hidden>↵</kbd>
        </>
      }
    />
  )
}

function Publish({ card, close }: { card: Card; close: () => void }): ReactNode {
  const [mode, setMode] = useState<PlanMode>('plan-and-implement')
  const submit = (): Promise<void> =>
    withTrust(() => ask('plan.publish', { change: card.name, mode })).then(() => close())
  return (
    <Form label="Publish its plan as an issue?" verb="Publish" submit={submit} close={close}>
      <p className="prose">
        Anyone who can read the repository on GitHub will see the plan, its reviews and its progress. This run ends with
        the review of the plan.
      </p>
      <Segments label="Mode" value={mode} options={MODE_NAMES} onChoose={setMode} />
      <p className="soft">{AFTERWARDS[mode]}</p>
    </Form>
  )
}

interface RetireProps {
  issue: number
  hasChange: boolean
  close: (isRetired?: boolean) => void
}

function Retire({ issue, hasChange, close }: RetireProps): ReactNode {
  const [reason, setReason] = useState('')
  const submit = async (): Promise<void> => {
    const { change, notes } = await ask('plan.retire', { issue, reason })
    say([`Retired #${issue}.`, ...notes].join(' '))
    if (place.get().screen === 'board' && place.get().change === change) go({ change: null })
    close(true)
  }
  return (
    <Form label={`Retire the plan of #${issue}?`} verb="Retire" submit={submit} close={close}>
      <p className="prose">
        The reason is posted on the issue, which is closed as not planned.
        {hasChange && ' Its change is abandoned. The branch and the work are kept, and Restore brings it back.'}
      </p>
      <TextField label="Reason, in one line" value={reason} onText={setReason} />
    </Form>
  )
}
