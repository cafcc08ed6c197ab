import { type ReactNode, useState } from 'react'
import type { Tier } from '../../contract/rule-words'
import { FormDialog } from '../commands/FormDialog'
import { ask } from '../engine/transport'
import { showDialog } from '../kit/overlays'
import { NameAndTier } from './parts'

/** Resolves to the name of the copy. */
export const showCopy = (name: string): Promise<string | undefined> =>
  showDialog<string>((close) => <CopyDialog name={name} close={close} />)

function CopyDialog({ name, close }: { name: string; close: (name?: string) => void }): ReactNode {
  const [to, setTo] = useState('')
  const [tier, setTier] = useState<Tier>('project')
  const copy = async (): Promise<void> => close((await ask('rules.copy', { name, to, tier })).name)
  return (
    <FormDialog label={`Duplicate “${name}”`} className="ruleset-import" verb="Duplicate" submit={copy} close={close}>
      <NameAndTier label="Name of the copy" name={to} tier={tier} onName={setTo} onTier={setTier} />
    </FormDialog>
  )
}
