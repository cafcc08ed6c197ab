import { type ReactNode, useEffect, useState } from 'react'
import type { Card } from '../../contract/change'
import type { Check, RepositoryInfo } from '../../contract/repository'
import { count } from '../../contract/words'
import { devServerOf } from '../../contract/works'
import { spendingOf } from '../cards/standing'
import { useAction, useAnswer } from '../engine/hooks'
import { ask } from '../engine/transport'
import { joined } from '../kit/format'
import { Button, Dialog } from '../kit/parts'
import { reviewStanding } from '../reviews/standing'

const LOOKS = { ok: ['✓', 'good'], warning: ['!', 'warn'], failed: ['✗', 'bad'] } as const

export function StatusBar({ cards, repository }: { cards: Card[]; repository: RepositoryInfo }): ReactNode {
  const [checks, setChecks] = useState<Check[]>([])
  const [isOpen, setIsOpen] = useState(false)
  const { agent, settingsProblem, trust } = repository
  // The checks reach the network, so they run when their inputs change or a person looks, and not on every event.
  useEffect(() => {
    ask('repository.doctor', {}).then(setChecks, () => setChecks([]))
  }, [agent, settingsProblem, trust?.digest, isOpen])

  const { run, isBusy } = useAction()
  const probe = (): void => run(() => ask('repository.doctor', { probe: true }).then(setChecks))

  const changes = cards.filter(({ activity }) => activity)
  const reviews = (useAnswer('branch.running', {}).value?.length ?? 0) + reviewStanding.use().running.length
  const version = changes.map(({ name, activity, waiting }) => [name, activity?.worker, waiting]).join()
  const { busy = 0, most, today, workers = [] } = useAnswer('workers.list', {}, version).value ?? {}
  const servers = workers.filter(({ work }) => work.endsWith(devServerOf(''))).length
  const waiting = changes.filter((card) => card.waiting).length
  const running = joined(
    changes.length > waiting && count(changes.length - waiting, 'change'),
    reviews > 0 && count(reviews, 'review'),
    servers > 0 && count(servers, 'dev server'),
  )
  const spent = today && spendingOf({ costUsd: today.usd, tokens: today.tokens })
  return (
    <footer className="bar status-bar">
      <span>
        <span className={running ? 'dot accent' : 'dot'} />
        {running || 'Nothing'} running
      </span>
      {waiting > 0 && <span>{`${waiting} waiting`}</span>}
      {busy > 0 && <span>{`${busy} of ${most} workers busy`}</span>}
      <button type="button" className="quiet checks" title="Show all checks" onClick={() => setIsOpen(true)}>
        {checks
          .filter(({ name, status }) => name === agent || name === 'GitHub' || status === 'failed')
          .map((check) => (
            <span key={check.name} className={check.status === 'failed' ? 'bad' : undefined}>
              {check.name}: {briefly(check)}
            </span>
          ))}
      </button>
      {spent && <span>Today: {spent}</span>}
      {isOpen && (
        <Dialog label="Checks" onClose={() => setIsOpen(false)}>
          <dl className="check-list">
            {checks.map(({ name, status, detail }) => (
              <div key={name}>
                <dt>
                  <span className={LOOKS[status][1]}>{LOOKS[status][0]}</span> {name}
                </dt>
                <dd className="soft">{detail}</dd>
              </div>
            ))}
          </dl>
          <div className="row">
            <Button onClick={() => setIsOpen(false)}>Close</Button>
            <Button
              disabled={isBusy}
              title="One short question to each model in use, which costs a little"
              onClick={probe}
            >
              {isBusy ? 'Asking…' : 'Ask the models'}
            </Button>
          </div>
        </Dialog>
      )}
    </footer>
  )
}

function briefly({ name, status, detail }: Check): string {
  if (status === 'failed') return 'needs attention'
  if (name === 'GitHub') return status === 'ok' ? detail : 'not connected'
  return detail.startsWith('signed in') ? 'signed in' : 'ready'
}
