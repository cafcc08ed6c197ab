import type { Terminal } from '@xterm/xterm'
import { type ReactNode, useCallback } from 'react'
import type { JobSummary } from '../../contract/change'
import { amountOf } from '../../contract/words'
import { useAction, useAnswer } from '../engine/hooks'
import { ask } from '../engine/transport'
import { dollars, joined } from '../kit/format'
import { Alert, Button, Dialog } from '../kit/parts'
import { withTrust } from '../trust/Trust'
import { TerminalFrame } from './TerminalFrame'

interface Props {
  change: string
  job: JobSummary
  number: number
  onClose: () => void
}

export function Transcript({ change, job, number, onClose }: Props): ReactNode {
  const { value, error } = useAnswer('job.transcript', { change, job: number })
  const feed = useCallback(
    (terminal: Terminal) => terminal.write(value === '' ? 'It printed nothing.' : (value ?? '')),
    [value],
  )
  const action = useAction()
  const facts = joined(
    job.agent,
    job.model,
    job.effort,
    `${job.seconds}s`,
    job.tokens > 0 && amountOf('tokens', job.tokens),
    dollars(job.costUsd),
  )
  return (
    <Dialog label={`Job ${number}: ${job.name}`} onClose={onClose}>
      <p className="soft">{job.why}</p>
      <div className="framed-pane">
        <TerminalFrame label="Transcript" feed={feed} heading={<span className="subtitle clip soft">{facts}</span>} />
      </div>
      <div className="row">
        <Button onClick={onClose}>Close</Button>
        <Button
          disabled={action.isBusy}
          onClick={() =>
            action.run(() => withTrust(() => ask('change.takeOver', { change, job: number })).then(onClose))
          }
        >
          Take over this conversation
        </Button>
      </div>
      <Alert>{error ?? action.error}</Alert>
    </Dialog>
  )
}
