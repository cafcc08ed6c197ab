import type { ReactNode } from 'react'
import type { Card } from '../../contract/change'
import { useDetail } from '../engine/hooks'
import { Section } from '../kit/Section'
import { takeFocus } from '../kit/keys'
import { Alert } from '../kit/parts'
import { go, openPage } from '../places/place'
import { Summary } from './Summary'
import { Work } from './Work'

export function ChangePanel({ card }: { card: Card }): ReactNode {
  const { value: detail, error } = useDetail(card)
  return (
    <aside className="change-panel" aria-label={card.title} ref={takeFocus} tabIndex={-1}>
      <header className="stack">
        <div className="spread">
          <span className="mono soft clip">{card.name}</span>
          <span className="row">
            <button type="button" className="quiet" onClick={() => openPage(card.name)}>
              Page <kbd aria-hidden>o</kbd>
            </button>
            <button type="button" className="quiet" onClick={() => go({ change: null })}>
              Close <kbd aria-hidden>esc</kbd>
            </button>
          </span>
        </div>
        <Summary card={card} sentence={detail?.sentence} />
      </header>
      <Alert>{error}</Alert>
      {detail && <Work detail={detail} />}
      {card.worktree && (
        <Section title="Worktree">
          <code className="soft">{card.worktree}</code>
        </Section>
      )}
    </aside>
  )
}
