import { type ComponentProps, type KeyboardEvent, useId } from 'react'
import { isEnter } from './keys'
import { reveal } from './reveal'

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

interface Options {
  /** One for each row, in order. */
  keys: string[]
  at: number
  moveTo: (index: number) => void
  onEnter: (event: KeyboardEvent) => void
}

interface Combobox {
  field: ComponentProps<'input'>
  list: ComponentProps<'ul'>
  option: (index: number) => ComponentProps<'li'>
}

/** The props of a search field that keeps the focus while the arrow keys go round the list below it. */
export function useCombobox({ keys, at, moveTo, onEnter }: Options): Combobox {
  const id = useId()
  // By its key, so that a screen reader hears of it when a search puts another row in the same place.
  const idOf = (index: number): string | undefined => keys[index] && `${id}-${keys[index].replace(/\s/g, '-')}`
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key]
    if (step && keys.length > 0) moveTo((at + step + keys.length) % keys.length)
    else if (isEnter(event)) onEnter(event)
    else return
    event.preventDefault()
  }
  return {
    field: {
      role: 'combobox',
      'aria-expanded': keys.length > 0,
      'aria-controls': id,
      'aria-activedescendant': idOf(at),
      onKeyDown,
    },
    list: { id, role: 'listbox', tabIndex: -1 },
    option: (index) => ({
      id: idOf(index),
      role: 'option',
      'aria-selected': index === at,
      ref: index === at ? reveal : undefined,
    }),
  }
}
