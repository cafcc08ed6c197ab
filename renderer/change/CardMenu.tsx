import { Fragment, type MouseEvent, type ReactNode } from 'react'
import type { Card } from '../../contract/change'
import type { ChangeAction } from '../cards/offers'
import { attempt, showDialog } from '../kit/overlays'
import { sectionsFor } from './actions'

const MARGIN_PX = 8
const STEPS: Record<string, (at: number) => number> = {
  ArrowDown: (at) => at + 1,
  ArrowUp: (at) => at - 1,
  j: (at) => at + 1,
  k: (at) => at - 1,
  Home: () => 0,
  End: () => -1,
}

interface Point {
  x: number
  y: number
}

/** Opens under an element, or at a point. */
export function showCardMenu(card: Card, near: Element | Point | null): void {
  const box = near instanceof Element ? near.getBoundingClientRect() : null
  const at = box ? { x: box.left, y: box.bottom + 4 } : ((near as Point | null) ?? { x: innerWidth / 2, y: 80 })
  void showDialog<ChangeAction>((close) => <Menu card={card} at={at} close={close} />).then(
    (action) => action && attempt(action.run),
  )
}

/** For `onContextMenu`. */
export const menuAtPointer =
  (card: Card) =>
  (event: MouseEvent): void => {
    event.preventDefault()
    showCardMenu(card, { x: event.clientX, y: event.clientY })
  }

function Menu({ card, at, close }: { card: Card; at: Point; close: (action?: ChangeAction) => void }): ReactNode {
  const open = (dialog: HTMLDialogElement | null): void => {
    if (!dialog || dialog.open) return
    dialog.showModal()
    const within = (wanted: number, size: number): string => `max(0px, min(${wanted}px, 100% - ${size + MARGIN_PX}px))`
    dialog.style.left = within(at.x, dialog.offsetWidth)
    dialog.style.top = within(at.y, dialog.offsetHeight)
  }
  const sections = sectionsFor(card)
  const label = `Actions for ${card.title}`
  return (
    <dialog
      ref={open}
      className="menu"
      aria-label={label}
      onClose={() => close()}
      onClick={({ target, currentTarget }) => target === currentTarget && close()}
      onKeyDown={(event) => {
        const keyed = sections.flat().find(({ key }) => key === event.key)
        if (keyed && !event.ctrlKey && !event.metaKey) return close(keyed)
        const items = [...event.currentTarget.querySelectorAll('button')]
        const next = STEPS[event.key]?.(items.findIndex((item) => item === document.activeElement))
        if (next === undefined) return
        event.preventDefault()
        items.at(next % items.length)?.focus()
      }}
    >
      <div role="menu" aria-label={label}>
        {sections.map((actions, index) => (
          <Fragment key={index}>
            {index > 0 && <hr />}
            {actions.map((action) => (
              <button
                key={action.id}
                type="button"
                role="menuitem"
                className="spread"
                title={action.hint}
                onClick={() => close(action)}
              >
                <span>{action.label}</span>
                {action.key && <kbd aria-hidden>{action.key}</kbd>}
              </button>
            ))}
          </Fragment>
        ))}
      </div>
    </dialog>
  )
}
