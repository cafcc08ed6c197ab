import './terminals.css'
import type { Terminal } from '@xterm/xterm'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { isEnter } from '../kit/keys'
import type { Xterm } from './xterm'

interface Props {
  label: string
  /** Fills the terminal, and returns the way to stop. It must keep its identity for as long as the content does. */
  feed: (terminal: Terminal) => (() => void) | void
  wantsKeys?: boolean
  share?: number
  heading: ReactNode
  actions?: ReactNode
}

/** A terminal with its header and its search. */
export function TerminalFrame({ label, feed, wantsKeys, share, heading, actions }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null)
  const [xterm, setXterm] = useState<Xterm | null>(null)
  const [isFinding, setIsFinding] = useState(false)

  useEffect(() => {
    let isMounted = true
    let close = (): void => undefined
    // Not with the page, so that a board with no terminal does not wait for xterm's code.
    void import('./xterm').then(async ({ fontIsLoaded, openXterm }) => {
      await Promise.allSettled([fontIsLoaded()])
      if (!isMounted || !host.current) return
      const opened = openXterm(host.current, () => setIsFinding(true))
      const stopFeeding = feed(opened.terminal)
      setXterm(opened)
      close = () => {
        stopFeeding?.()
        opened.dispose()
      }
    })
    return () => {
      isMounted = false
      close()
    }
  }, [feed])
  useEffect(() => void (wantsKeys && xterm?.terminal.focus()), [wantsKeys, xterm])

  return (
    <section className="pane" aria-label={label} style={{ flexGrow: share }}>
      <header className="bar">
        {isFinding && xterm ? <Finder xterm={xterm} onClose={() => setIsFinding(false)} /> : heading}
        <button
          type="button"
          className="quiet"
          title="Ctrl+F"
          aria-pressed={isFinding}
          onClick={() => setIsFinding(!isFinding)}
        >
          Find
        </button>
        {actions}
      </header>
      <div className="pane-screen" ref={host} />
    </section>
  )
}

function Finder({ xterm: { search, terminal }, onClose }: { xterm: Xterm; onClose: () => void }): ReactNode {
  const [isMissing, setIsMissing] = useState(false)
  const find = (text: string, how: 'typing' | 'older' | 'newer'): void => {
    const found = how === 'newer' ? search.findNext(text) : search.findPrevious(text, { incremental: how === 'typing' })
    setIsMissing(text !== '' && !found)
  }
  return (
    <>
      <input
        className="field finder"
        aria-label="Find in the terminal"
        placeholder="Find. Enter goes back, Shift+Enter forward"
        autoFocus
        onChange={({ target }) => find(target.value, 'typing')}
        onKeyDown={(event) => {
          if (isEnter(event)) find(event.currentTarget.value, event.shiftKey ? 'newer' : 'older')
          if (event.key !== 'Escape') return
          event.preventDefault()
          event.stopPropagation()
          onClose()
          terminal.focus()
        }}
      />
      {isMissing && <span className="bad">No match</span>}
    </>
  )
}
