import './settings.css'
import { type ReactNode, useState } from 'react'
import type { ProjectProposal, ProposedFile } from '../../contract/init'
import { count } from '../../contract/words'
import { INIT_WORK } from '../../contract/works'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { attempt, say, showDialog } from '../kit/overlays'
import { Alert, Button, Dialog } from '../kit/parts'
import { withTrust } from '../trust/Trust'

function noteOn({ action, drafted }: ProposedFile, isEdited: boolean): string {
  if (action === 'keep') return 'kept'
  if (isEdited) return 'edited'
  if (action === 'append') return 'add lines'
  return drafted ? 'drafted' : 'new'
}

function ProjectFiles({ first, close }: { first: ProjectProposal; close: () => void }): ReactNode {
  const [{ files, agent, notices }, setProposal] = useState(first)
  const [shownPath, show] = useState(files.find(({ action }) => action !== 'keep')?.path)
  // Apart from the proposal, so that a draft which arrives later replaces nothing that the person typed.
  const [edits, setEdits] = useState<Record<string, string>>({})
  const [unticked, setUnticked] = useState<string[]>([])
  const [drafting, writing] = [useAction(), useAction()]
  const stop = (): void => void attempt(() => ask('work.stop', { work: INIT_WORK }))
  const cancel = (): void => {
    if (drafting.isBusy) stop()
    close()
  }

  const textOf = ({ path, text }: ProposedFile): string => edits[path] ?? text
  const chosen = files.filter(({ path, action }) => action !== 'keep' && !unticked.includes(path))
  const shown = files.find(({ path, action }) => path === shownPath && action !== 'keep')
  const draft = (): void =>
    drafting.run(async () => setProposal(await withTrust(() => ask('init.propose', { draft: true }))))
  const write = (): void =>
    writing.run(async () => {
      const { written, kept } = await ask('init.write', {
        files: chosen.map((file) => ({ path: file.path, text: textOf(file) })),
      })
      const left = kept.length > 0 ? ` ${kept.join(', ')} had appeared since, and was left as it is.` : ''
      say(`Wrote ${count(written.length, 'file')}. Commit and push them to share them.${left}`)
      close()
    })

  return (
    <Dialog label="Project files" className="project-files" onClose={cancel}>
      <p className="prose">
        Every job is given these rules, and fab-kit reads them too. Edit them here or later. No file is overwritten.
      </p>
      <div className="files-and-text">
        <ul aria-label="Files">
          {files.map((file) => (
            <li key={file.path} aria-current={file === shown}>
              <input
                type="checkbox"
                aria-label={`Write ${file.path}`}
                disabled={file.action === 'keep'}
                checked={chosen.includes(file)}
                onChange={({ target }) =>
                  setUnticked(target.checked ? unticked.filter((path) => path !== file.path) : [...unticked, file.path])
                }
              />
              <button
                type="button"
                className="spread"
                disabled={file.action === 'keep'}
                onClick={() => show(file.path)}
              >
                <span className="mono clip">{file.path.replace('fab/project/', '')}</span>
                <span className="soft">{noteOn(file, file.path in edits)}</span>
              </button>
            </li>
          ))}
        </ul>
        {shown && (
          <label>
            <span className="mono soft">{shown.path}</span>
            <textarea
              className="field mono"
              spellCheck={false}
              value={textOf(shown)}
              onChange={({ target }) => setEdits({ ...edits, [shown.path]: target.value })}
            />
          </label>
        )}
      </div>
      {notices.map((notice) => (
        <p key={notice} className="notice">
          {notice}
        </p>
      ))}
      <Alert>{writing.error ?? drafting.error}</Alert>
      <div className="row">
        <Button onClick={cancel}>Cancel</Button>
        {agent && !files.some(({ drafted }) => drafted) && (
          <Button onClick={drafting.isBusy ? stop : draft}>
            {drafting.isBusy ? 'Stop drafting' : `Draft the rules with ${agent}`}
          </Button>
        )}
        <Button primary disabled={chosen.length === 0 || drafting.isBusy || writing.isBusy} onClick={write}>
          Write {count(chosen.length, 'file')}
        </Button>
        <span className="soft" role="status">
          {drafting.isBusy && `${agent} is reading the repository…`}
        </span>
      </div>
    </Dialog>
  )
}

export async function showProjectFiles(): Promise<void> {
  const first = await ask('init.propose', {})
  await showDialog((close) => <ProjectFiles first={first} close={() => close()} />)
}
