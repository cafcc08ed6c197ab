// What a change is known by: its slug, and its tickets.
import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { isEnter } from '../kit/keys'
import { say, showDialog } from '../kit/overlays'
import { Alert, Button, Dialog } from '../kit/parts'
import { go, place } from '../places/place'

interface Props {
  title: string
  label: string
  advice: string
  verb: string
  initial: string
  save: (text: string) => Promise<void>
  close: () => void
}

function OneField({ title, label, advice, verb, initial, save, close }: Props): ReactNode {
  const [text, setText] = useState(initial)
  const { run, isBusy, error } = useAction()
  const submit = (): void => void (isBusy || run(() => save(text).then(() => close())))
  return (
    <Dialog label={title} onClose={() => close()}>
      <p className="soft">{advice}</p>
      <input
        className="field mono"
        aria-label={label}
        spellCheck={false}
        value={text}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => isEnter(event) && submit()}
      />
      <Alert>{error}</Alert>
      <div className="row">
        <Button onClick={() => close()}>Cancel</Button>
        <Button primary disabled={isBusy} onClick={submit}>
          {verb}
        </Button>
      </div>
    </Dialog>
  )
}

export function showRename({ name }: Card): Promise<unknown> {
  const save = async (slug: string): Promise<void> => {
    const { card, notes } = await ask('change.rename', { change: name, slug })
    if (place.get().change === name) go({ change: card.name })
    say([`It is now ${card.name}.`, ...notes].join(' '))
  }
  return showDialog((close) => (
    <OneField
      title="Rename the change"
      label="Slug"
      advice="Two to six words. Its folder, branch and worktree take the name; its id and title stay. Earlier jobs can then no longer be undone."
      verb="Rename"
      initial={name.split('-').slice(2).join('-')}
      save={save}
      close={close}
    />
  ))
}

export function showTickets({ name, issues }: Card): Promise<unknown> {
  const save = async (text: string): Promise<void> => {
    const wanted = text.split(/[\s,;]+/).filter(Boolean)
    const lacking = (list: string[], from: string[]): string[] =>
      from.filter((ticket) => !list.some((each) => each.toUpperCase() === ticket.toUpperCase()))
    const edit = { add: lacking(issues, wanted), remove: lacking(wanted, issues) }
    const { notes } = await ask('change.link', { change: name, ...edit })
    if (notes.length > 0) say(notes.join(' '))
  }
  return showDialog((close) => (
    <OneField
      title="Link a ticket"
      label="Tickets"
      advice="Ids such as ABC-123, with commas between them. They go into the title and the Meta block of its pull request."
      verb="Save"
      initial={issues.join(', ')}
      save={save}
      close={close}
    />
  ))
}
