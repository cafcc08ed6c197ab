import type { ReactNode } from 'react'
import type { UnfinishedEval } from '../../../contract/eval'
import { reviewerInWords } from '../../../contract/preflight-words'
import { spendingWords } from '../../../contract/progress-words'
import { useAction } from '../../engine/hooks'
import { ask } from '../../engine/transport'
import { Button } from '../../kit/parts'
import { Run } from '../Run'

type Props = UnfinishedEval & { reload: () => Promise<void> }

export function Unfinished({ id, reviewer, reload, ...run }: Props): ReactNode {
  const { run: act, isBusy, error } = useAction()
  return (
    <Run
      {...run}
      title="Evaluation"
      subtitle={reviewerInWords(reviewer)}
      spending={spendingWords(run.spent, run.budget)}
      error={error ?? run.error}
      cancel={run.state === 'running' ? () => ask('work.stop', { work: id }).then(reload) : undefined}
      resume={(budget) => ask('eval.resume', { budget }).then(reload)}
    >
      {run.state !== 'running' && (
        <Button disabled={isBusy} onClick={() => act(() => ask('eval.discard', {}).then(reload))}>
          Discard it
        </Button>
      )}
    </Run>
  )
}
