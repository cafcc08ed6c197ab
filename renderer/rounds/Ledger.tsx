import { Fragment, type ReactNode, useEffect } from 'react'
import type { ChangeDetail } from '../../contract/change'
import type { LedgerRow, RoundsView } from '../../contract/rounds'
import { total } from '../../contract/total'
import { clockTime, count } from '../../contract/words'
import { spendingOf } from '../cards/standing'
import { Inline } from '../kit/Inline'
import { Some } from '../kit/Some'
import { useDraft } from '../kit/drafts'
import { duration, joined } from '../kit/format'
import { Part } from './Part'
import { RoundDetail } from './RoundDetail'
import { ROLE_NAMES, stretchesOf, verdictOfRound } from './model'

const figuresOf = (rounds: LedgerRow[]): string =>
  joined(
    count(rounds.length, 'round'),
    duration(total(rounds, ({ seconds }) => seconds)),
    spendingOf({ costUsd: total(rounds, ({ costUsd }) => costUsd), tokens: total(rounds, ({ tokens }) => tokens) }),
  )

export function Ledger({ detail, view }: { detail: ChangeDetail; view: RoundsView }): ReactNode {
  const { ledger, open, slices } = view
  const { name, activity } = detail.card
  // It outlives the tab, so that a look at a round's diff comes back to that round.
  const [opened, setOpened] = useDraft<number>(`${name}/round`)
  useEffect(() => document.querySelector<HTMLElement>('.round[aria-expanded="true"]')?.focus(), [])
  if (ledger.length === 0 && !open) return null

  const stretches = stretchesOf(ledger, slices)
  const row = (round: LedgerRow): ReactNode => {
    const { number, role, summary, worker, seconds, isUndone } = round
    const { text, tone } = verdictOfRound(round)
    const isOpen = number === opened
    return (
      <li key={number} data-undone={isUndone}>
        <button
          type="button"
          className="round"
          data-stop
          aria-expanded={isOpen}
          onClick={() => setOpened(isOpen ? undefined : number)}
        >
          <code className="soft">R{number}</code>
          <b>{ROLE_NAMES[role]}</b>
          <span className={tone}>{text}</span>
          <span className={isOpen ? 'summary' : 'clip summary'}>
            <Inline>{summary}</Inline>
          </span>
          <span className="mono soft clip worker" title={worker}>
            {worker}
          </span>
          <span className="mono soft cost">{joined(spendingOf(round), duration(seconds))}</span>
        </button>
        {isOpen && <RoundDetail detail={detail} round={round} />}
      </li>
    )
  }
  return (
    <Part title="Ledger" aside={figuresOf(ledger)}>
      {open && (
        <p className="rows round under-way" role="status">
          <code className="soft">R{open.number}</code>
          <b>{ROLE_NAMES[open.role]}</b>
          <span className={activity ? 'accent' : 'warn'}>{activity ? 'under way' : 'cut off'}</span>
          <span className="clip summary">{activity ? view.next : 'It is taken up again when the change goes on.'}</span>
          <span className="mono soft cost">since {clockTime(Date.parse(open.startedAt))}</span>
        </p>
      )}
      <Some items={stretches} current={stretches.find(({ rounds }) => rounds.some(({ number }) => number === opened))}>
        {(shown) =>
          shown.map(({ run, title, rounds }, index) => (
            <Fragment key={rounds.at(-1)?.number}>
              {view.run > 1 && run !== shown[index - 1]?.run && (
                <h3 className="run">
                  Run {run} <span className="mono soft">{figuresOf(ledger.filter((each) => each.run === run))}</span>
                </h3>
              )}
              <div className="stretch">
                <p className="soft clip">{title}</p>
                <ol className="rows">{rounds.map(row)}</ol>
              </div>
            </Fragment>
          ))
        }
      </Some>
    </Part>
  )
}
