import type { MouseEvent } from 'react'
import { openPage } from '../places/place'

let firstPressed: string | undefined

/** For the whole window's `onMouseDown`, because the first click opens a panel that moves the card from under the second. */
export function openOnDoubleClick({ target, detail: presses, button }: MouseEvent): void {
  if (button !== 0 || !(target instanceof Element)) return
  if (presses === 1) firstPressed = target.closest<HTMLElement>('[data-change]')?.dataset.change
  else if (presses === 2 && firstPressed) openPage(firstPressed)
}
