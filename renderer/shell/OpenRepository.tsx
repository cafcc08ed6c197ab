import { type ReactNode, useState } from 'react'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { Alert, Button } from '../kit/parts'

export function OpenRepository({ canBrowse, onOpened }: { canBrowse: boolean; onOpened?: () => void }): ReactNode {
  const [path, setPath] = useState('')
  const { run, isBusy, error } = useAction()
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault()
        run(() => ask('window.open', { path }).then(onOpened))
      }}
    >
      <input
        className="field"
        aria-label="Path of a repository"
        placeholder="Path of a git repository"
        autoFocus
        value={path}
        onChange={({ target }) => setPath(target.value)}
      />
      <div className="row">
        <Button primary type="submit" disabled={isBusy}>
          Open
        </Button>
        {canBrowse && (
          <Button disabled={isBusy} onClick={() => run(() => ask('window.browse', {}))}>
            Choose a folder…
          </Button>
        )}
        <Button disabled={isBusy} onClick={() => run(() => ask('window.demo', {}))}>
          Watch the demo
        </Button>
      </div>
      <Alert>{error}</Alert>
    </form>
  )
}
