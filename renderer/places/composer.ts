import { createRef } from 'react'
import { flushSync } from 'react-dom'
import { go } from './place'

export const composerField = createRef<HTMLTextAreaElement>()

export function focusComposer(): void {
  flushSync(() => go({ screen: 'board' }))
  composerField.current?.focus()
}
