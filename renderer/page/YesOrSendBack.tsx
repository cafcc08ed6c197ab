import { type ReactNode, useRef } from 'react'
import { useCommands } from '../commands/commands'
import type { Action } from '../engine/hooks'
import { useDraft } from '../kit/drafts'
import { isModifiedEnter, MODIFIER } from '../kit/keys'
import { Alert, Button } from '../kit/parts'

interface Props extends Pick<Action, 'isBusy' | 'error'> {
  change: string
  document: 'intake' | 'plan'
  label: string
  /** What a note should say, such as "What is wrong". */
  question: string
  yes: { id: string; label: string; button: string; run: () => void }
  onSendBack: (note: string, forgetNote: () => void) => void
  children?: ReactNode
}

/** A person's answer to a document: a yes, or a note that sends it back to its author. */
export function YesOrSendBack(props: Props): ReactNode {
  const { change, document, label, question, yes, isBusy, error } = props
  const [note = '', setNote] = useDraft(`${change}/${document}-note`)
  const field = useRef<HTMLTextAreaElement>(null)
  const sendBack = (): void => (note.trim() ? props.onSendBack(note, () => setNote()) : field.current?.focus())
  const commands = [
    { id: yes.id, label: yes.label, key: 'a', run: yes.run },
    { id: `${document}.sendBack`, label: `Send the ${document} back with a note`, key: 'b', run: sendBack },
  ]
  useCommands('This change', isBusy ? [] : commands)

  return (
    <section className="stack plan-approval" aria-label={label}>
      {props.children}
      <textarea
        ref={field}
        className="field"
        aria-label={`${question} in the ${document}`}
        placeholder={`To send it back, say ${question.toLowerCase()}. ${MODIFIER}Enter sends it.`}
        rows={2}
        value={note}
        onChange={({ target }) => setNote(target.value)}
        onKeyDown={(event) => isModifiedEnter(event) && !isBusy && sendBack()}
      />
      <div className="row">
        <Button primary disabled={isBusy} onClick={yes.run}>
          {yes.button} <kbd aria-hidden>a</kbd>
        </Button>
        <Button disabled={isBusy} onClick={sendBack}>
          Send it back <kbd aria-hidden>b</kbd>
        </Button>
      </div>
      <Alert>{error}</Alert>
    </section>
  )
}
