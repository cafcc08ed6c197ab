import './preview.css'
import { type ReactNode, useEffect, useState } from 'react'
import type { ChangeDetail } from '../../contract/change'
import type { DevServer } from '../../contract/preview'
import { UNREVIEWED_WRITES } from '../../contract/review-words'
import { listSome } from '../../contract/words'
import { useCommands } from '../commands/commands'
import { useAction, useAnswer } from '../engine/hooks'
import { ask } from '../engine/transport'
import { Alert, Button, Empty, WebLink } from '../kit/parts'
import { go } from '../places/place'
import { WorkerPane } from '../terminals/WorkerPane'
import { withTrust } from '../trust/Trust'

const LOOK_MS = { starting: 300, ready: 3000 }
// The page keeps its own origin, which is never Slipway's. It may not open windows, download, or lead this one away.
const SANDBOX = 'allow-scripts allow-same-origin allow-forms'

export function Preview({ detail: { card } }: { detail: ChangeDetail }): ReactNode {
  const change = card.name
  const { value: server, error: readError, reload } = useAnswer('dev.get', { change })
  const { run, isBusy, error } = useAction()
  useEffect(() => {
    if (server?.state !== 'starting' && server?.state !== 'ready') return
    const timer = setTimeout(() => void reload(), LOOK_MS[server.state])
    return () => clearTimeout(timer)
  }, [server, reload])

  const start = (): void => run(() => withTrust(() => ask('dev.start', { change })).then(reload))
  const stop = (work: string): void => run(() => ask('work.stop', { work }).then(reload))
  return (
    <div className="preview">
      <Alert>{error ?? readError}</Alert>
      {server?.url && <Running server={server} url={server.url} onStop={() => stop(server.work)} />}
      {server && !server.url && <AtRest server={server} isBusy={isBusy} onStart={start} />}
    </div>
  )
}

function AtRest({ server, isBusy, onStart }: { server: DevServer; isBusy: boolean; onStart: () => void }): ReactNode {
  const { command, ending } = server
  useCommands('Preview', command ? [{ id: 'preview.start', label: 'Start the dev server', run: onStart }] : [])
  const toSettings = <Button onClick={() => go({ screen: 'settings' })}>Open Settings</Button>
  if (!command) {
    return (
      <Empty title="No dev command is set">
        <p>With one, each change runs from its own worktree on a port of its own, and shows here.</p>
        {toSettings}
      </Empty>
    )
  }
  return (
    <Empty title={ending ? `The dev server ended with exit code ${ending.exitCode}` : 'See this change running'}>
      {ending && (
        <pre className="output" tabIndex={0}>
          {ending.output}
        </pre>
      )}
      <p>
        Slipway runs <code className="inline">{command}</code> in its worktree.
      </p>
      <div className="row">
        <Button primary disabled={isBusy} onClick={onStart}>
          {ending ? 'Start it again' : 'Start the dev server'}
        </Button>
        {ending && toSettings}
      </div>
    </Empty>
  )
}

function Running({ server, url, onStop }: { server: DevServer; url: string; onStop: () => void }): ReactNode {
  const { work, command, wrote } = server
  const isReady = server.state === 'ready'
  const [loads, setLoads] = useState(0)
  const [wantsTerminal, setWantsTerminal] = useState<boolean>()
  const showsTerminal = wantsTerminal ?? !isReady
  const loadAgain = (): void => setLoads(loads + 1)
  const toggleTerminal = (): void => setWantsTerminal(!showsTerminal)
  useCommands('Preview', [
    { id: 'preview.reload', label: 'Reload the preview', run: loadAgain },
    { id: 'preview.terminal', label: "Show or hide the dev server's terminal", run: toggleTerminal },
    { id: 'preview.stop', label: 'Stop the dev server', run: onStop },
  ])
  return (
    <>
      <div className="bar">
        <p className="clip" role="status">
          <span className={`dot ${isReady ? 'good' : 'warn'}`} />
          {isReady ? 'Ready' : 'Starting'} <code className="soft">{url}</code>
        </p>
        {isReady && <Button onClick={loadAgain}>Reload</Button>}
        {isReady && <WebLink url={url}>Open in the browser</WebLink>}
        <Button aria-pressed={showsTerminal} onClick={toggleTerminal}>
          Terminal
        </Button>
        <Button onClick={onStop}>Stop the server</Button>
      </div>
      {wrote.length > 0 && (
        <p className="warn">
          As it started, {listSome(wrote)} changed. {UNREVIEWED_WRITES}
        </p>
      )}
      {isReady ? (
        <iframe key={loads} title="Preview of the change" src={url} sandbox={SANDBOX} referrerPolicy="no-referrer" />
      ) : (
        <Empty title="Waiting for its port to answer">
          <p>
            If the terminal names another port, the command ignores <code>PORT</code>. Pass it <code>{'{port}'}</code>{' '}
            in Settings.
          </p>
        </Empty>
      )}
      {showsTerminal && <WorkerPane work={work} title="Dev server" subtitle={command ?? ''} tone="soft" actions={[]} />}
    </>
  )
}
