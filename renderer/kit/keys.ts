// Keys are bound before a screen is painted, or one that is pressed as it appears would be lost.
import { type KeyboardEvent as KeyPress, useLayoutEffect } from 'react'

/** Holding any other key down must not act twice. */
const REPEATING = ['j', 'k']

/** The field or the dialog that a key is meant for. A dialog has no focus once its pressed button is disabled. */
export const fieldOf = ({ target }: KeyboardEvent): HTMLElement | null =>
  (target instanceof Element
    ? target.closest<HTMLElement>('input:not([type=checkbox]), textarea, select, dialog')
    : null) ?? document.querySelector('dialog:modal')

/** Single-key shortcuts, which stay out of the way while a person types or a dialog is open. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const field = fieldOf(event)
      if (event.key === 'Escape' && !event.defaultPrevented) field?.blur()
      const action = actions[event.key]
      const isHeld = event.repeat && !REPEATING.includes(event.key)
      if (!action || field || isHeld || event.ctrlKey || event.metaKey || event.altKey) return
      event.preventDefault()
      action()
    }
    addEventListener('keydown', press)
    return () => removeEventListener('keydown', press)
  }, [actions])
}

/** The key that brought a control into focus would, if it were held, go on to press it or type in it. */
export function ignoreHeld(event: KeyPress, key: string | false): void {
  if (event.repeat && event.key === key) event.preventDefault()
}

/** An input method takes Enter to accept a word that is still being composed, and that press is no command. */
export const isEnter = ({ key, nativeEvent }: KeyPress): boolean => key === 'Enter' && !nativeEvent.isComposing

/** With Ctrl or ⌘, which sends a text of several lines. */
export const isModifiedEnter = (event: KeyPress): boolean => isEnter(event) && (event.ctrlKey || event.metaKey)

/** For `onKeyDown` of a search field, which Enter and the down arrow leave for what it has found. */
export function leaveSearch(event: KeyPress<HTMLElement>, openFirst: () => void): void {
  if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return
  event.preventDefault()
  event.currentTarget.blur()
  openFirst()
}

/** A ref for a region that has just opened, so that Tab goes on from there. It never takes focus from a typist. */
export function takeFocus(element: HTMLElement | null): void {
  if (!document.activeElement?.closest('textarea, input')) element?.focus()
}

export const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+'

const KEY_NAMES: Record<string, string> = {
  Escape: 'esc',
  Enter: '↵',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
}
export const keyName = (key: string): string => KEY_NAMES[key] ?? key

/** A key with Ctrl or ⌘, which works while a person types too. A terminal keeps Ctrl for its program. */
export function useModifiedKey(key: string, action: () => void): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.key !== key || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return
      event.preventDefault()
      action()
    }
    addEventListener('keydown', press)
    return () => removeEventListener('keydown', press)
  }, [key, action])
}
