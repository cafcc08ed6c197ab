import '../commands/commands.css'
import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import { matches } from '../../contract/words'
import { standingOf } from '../cards/standing'
import { type Command, currentCommands } from '../commands/commands'
import { keyName } from '../kit/keys'
import { attempt, showDialog } from '../kit/overlays'
import { Dialog } from '../kit/parts'
import { openPage } from '../places/place'

const MOST_ROWS = 40
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

type Row = Command & { group: string }

export async function showPalette(cards: Card[]): Promise<void> {
  if (document.querySelector('dialog[open]')) return
  const changes = cards.map((card) => ({
    id: card.name,
    label: card.title,
    group: card.archived ? 'Archived' : standingOf(card).text,
    run: () => openPage(card.name),
  }))
  const rows = [...currentCommands().filter(({ id }) => id !== 'window.palette'), ...changes]
  const chosen = await showDialog<Row>((close) => <Palette rows={rows} close={close} />)
  if (chosen) await attempt(chosen.run)
}

function Palette({ rows, close }: { rows: Row[]; close: (row?: Row) => void }): ReactNode {
  const [search, setSearch] = useState('')
  const [at, setAt] = useState(0)
  const found = rows.filter(({ id, label, group, hint = '' }) => matches(search, `${label} ${group} ${id} ${hint}`))
  const byLabel = (row: Row): number => Number(!matches(search, row.label))
  const shown = found.sort((a, b) => byLabel(a) - byLabel(b)).slice(0, MOST_ROWS)
  return (
    <Dialog label="Commands and changes" className="palette" onClose={() => close()}>
      <input
        className="field"
        role="combobox"
        aria-label="Find a command or a change"
        aria-expanded
        aria-controls="palette-rows"
        aria-activedescendant={shown[at] && `palette-row-${at}`}
        placeholder="Find a command or a change"
        value={search}
        onChange={({ target }) => {
          setSearch(target.value)
          setAt(0)
        }}
        onKeyDown={(event) => {
          const step = STEPS[event.key]
          if (step) setAt((at + step + shown.length) % shown.length || 0)
          else if (event.key === 'Enter' && shown[at]) close(shown[at])
          else return
          event.preventDefault()
        }}
      />
      <ul id="palette-rows" role="listbox" aria-label="Matches" tabIndex={-1}>
        {shown.map((row, index) => (
          <li
            key={`${row.group} ${row.id}`}
            id={`palette-row-${index}`}
            role="option"
            aria-selected={index === at}
            ref={index === at ? (element) => element?.scrollIntoView({ block: 'nearest' }) : undefined}
            onClick={() => close(row)}
          >
            <span className="clip">{row.label}</span>
            <span className="soft clip">{row.group}</span>
            {row.key && <kbd>{keyName(row.key)}</kbd>}
          </li>
        ))}
      </ul>
      <p className="soft palette-hint">{shown.length === 0 ? 'No command or change matches.' : shown[at]?.hint}</p>
    </Dialog>
  )
}
