import { type ReactNode, useState } from 'react'
import type { BacklogItem, Move } from '../../contract/archive'
import { count } from '../../contract/words'
import { ask } from '../engine/transport'
import { say, showDialog } from '../kit/overlays'
import { Button, Dialog } from '../kit/parts'

interface Props {
  title: string
  items: BacklogItem[]
  close: (ids?: string[]) => void
}

function BacklogOffer({ title, items, close }: Props): ReactNode {
  const [chosen, setChosen] = useState<string[]>([])
  const toggle = (id: string): void =>
    setChosen(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id])
  return (
    <Dialog label="Are these backlog items done too?" onClose={() => close()}>
      <p className="prose">{`"${title}" is archived. These open items of fab/backlog.md share words with it.`}</p>
      {items.map(({ id, text }, index) => (
        <label key={index} className="backlog-item">
          <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
          {`[${id}] ${text}`}
        </label>
      ))}
      <div className="row">
        <Button onClick={() => close()}>Leave them open</Button>
        <Button primary disabled={chosen.length === 0} onClick={() => close(chosen)}>
          Tick as done
        </Button>
      </div>
    </Dialog>
  )
}

export async function offerBacklog({ card, backlog }: Move): Promise<void> {
  if (backlog.length === 0) return
  const tick = await showDialog<string[]>((close) => <BacklogOffer title={card.title} items={backlog} close={close} />)
  if (!tick) return
  await ask('change.archive', { change: card.name, tick })
  say(`Ticked ${count(tick.length, 'item')} in fab/backlog.md. Nothing was committed.`)
}
