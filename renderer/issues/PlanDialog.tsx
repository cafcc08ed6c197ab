import type { ReactNode } from 'react'
import type { PlanMode } from '../../contract/plan-words'
import type { IssueRow } from '../../contract/plans'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { say, showDialog } from '../kit/overlays'
import { Alert, Button, Dialog, WebLink } from '../kit/parts'
import { openPage } from '../places/place'
import { PlanSheet } from './PlanSheet'
import { retire } from './dialogs'
import { awaitsArchive, isClosed, type StartChoices, startIssue, whyForeign } from './rows'
import { useGitHub } from './use-github'

const STARTS: Record<PlanMode, string> = {
  'plan-and-implement': 'Reviews the plan if it needs that, and then builds it on a linked branch',
  'plan-only': 'Goes as far as a plan that has passed its review, with no branch and no code',
}

/** Either way the person is now looking at a change. */
type Ending = 'started' | 'shown'

/** A plan that has no card on the board, with what can be done about it. */
export const showPlan = (row: IssueRow, choices?: StartChoices): Promise<Ending | undefined> =>
  showDialog<Ending>((close) => <PlanDialog listed={row} choices={choices} close={close} />)

interface Props {
  listed: IssueRow
  choices: StartChoices | undefined
  close: (ending?: Ending) => void
}

function PlanDialog({ listed, choices, close }: Props): ReactNode {
  const reading = useGitHub('plan.show', { issue: listed.number })
  const { run, isBusy, error } = useAction()
  const row = reading.value?.issue ?? listed
  const { number, title, url, change, isForeign } = row
  const isMine = !isForeign && !isClosed(row)
  // The usual button follows the plan's own mode, so there is none until that is known.
  const own = reading.value && (reading.value.body?.mode ?? 'plan-and-implement')

  const starter = (mode: PlanMode, label: string): ReactNode => (
    <Button
      primary={mode === own}
      title={STARTS[mode]}
      disabled={isBusy}
      onClick={() => run(() => startIssue(number, mode, choices).then(() => close('started')))}
    >
      {label}
    </Button>
  )
  const archive = async (): Promise<void> => {
    await ask('plan.archive', { issue: number })
    say(`Archived #${number}.`)
    close()
  }
  const showChange = (name: string): void => {
    close('shown')
    openPage(name, 'issue')
  }
  return (
    <Dialog label={`#${number} ${title}`} className="plan-dialog" onClose={() => close()}>
      {/* It comes first so that it has the focus: the arrow keys scroll, and Enter starts nothing. */}
      <div className="plan-scroll" role="region" aria-label="The plan" tabIndex={0}>
        <PlanSheet reading={reading} />
      </div>
      {isForeign && <p className="notice">{whyForeign(row)}</p>}
      <Alert>{error}</Alert>
      {error && awaitsArchive(row) && (
        <p className="soft">To take it off the board with no proof, remove its phase label on GitHub.</p>
      )}
      <div className="row">
        {isMine && !change && starter('plan-and-implement', 'Implement it')}
        {isMine && !change && starter('plan-only', 'Plan only')}
        {change && <Button onClick={() => showChange(change)}>Open its change</Button>}
        {awaitsArchive(row) && (
          <Button primary disabled={isBusy} onClick={() => run(archive)}>
            Archive
          </Button>
        )}
        {isMine && (
          <Button disabled={isBusy} onClick={() => run(async () => (await retire(number, change !== null)) && close())}>
            Retire…
          </Button>
        )}
        <WebLink url={url}>On GitHub ↗</WebLink>
        <button type="button" className="quiet leave" onClick={() => close()}>
          Close <kbd aria-hidden>esc</kbd>
        </button>
      </div>
    </Dialog>
  )
}
