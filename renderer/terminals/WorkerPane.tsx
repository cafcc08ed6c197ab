import './terminals.css'
import { type ReactNode, useEffect, useRef } from 'react'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { attachTerminal } from './attach'

interface Props {
  work: string
  title: string
  subtitle: string
  isRunning: boolean
  onClose?: () => void
}

export function WorkerPane({ work, title, subtitle, isRunning, onClose }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null)
  const { run, isBusy } = useAction()
  useEffect(() => (host.current ? attachTerminal(host.current, work) : undefined), [work])
  return (
    <section className="pane" aria-label={`Terminal of ${title}`}>
      <header>
        <span className={isRunning ? 'dot accent' : 'dot soft'} />
        <strong className="clip">{title}</strong>
        <span className="soft clip">{subtitle}</span>
        <button
          type="button"
          className="quiet"
          disabled={isBusy}
          onClick={isRunning ? () => run(() => ask('work.stop', { work })) : onClose}
        >
          {isBusy ? 'Stopping…' : isRunning ? 'Stop' : 'Close'}
        </button>
      </header>
      <div className="pane-screen" ref={host} />
    </section>
  )
}
