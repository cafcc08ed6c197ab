// What a person says to a goal.
import './rounds.css'
import { type ReactNode, useState } from 'react'
import type { Card } from '../../contract/change'
import type { RoundsView } from '../../contract/rounds'
import { FormDialog } from '../commands/FormDialog'
import { ask } from '../engine/transport'
import { TextField, Tick } from '../kit/fields'
import { say, showDialog } from '../kit/overlays'
import { lossFrom } from './model'

interface Request {
  title: string
  terms: string
  label: string
  yes: string
  send: (text: string) => Promise<unknown>
}

function RequestForm({ title, terms, label, yes, send, close }: Request & { close: () => void }): ReactNode {
  const [text, setText] = useState('')
  return (
    <FormDialog label={title} verb={yes} submit={() => send(text).then(() => close())} close={close}>
      <p className="prose">{terms}</p>
      <TextField label={label} value={text} onText={setText} />
    </FormDialog>
  )
}

const request = (asked: Request): Promise<unknown> => showDialog((close) => <RequestForm {...asked} close={close} />)

const sayWhen = ({ running }: Card, what: string): void =>
  say(`${what} ${running ? 'after the round under way' : 'when the change goes on'}.`)

export const explore = (card: Card): Promise<unknown> =>
  request({
    title: 'Ask for an exploration',
    terms: 'A worker reads the code to answer one question, and changes nothing. It takes one round of the budget.',
    label: 'Question',
    yes: 'Ask',
    send: (question) =>
      ask('rounds.explore', { change: card.name, question }).then(() => sayWhen(card, 'It is explored')),
  })

export const recut = (card: Card): Promise<unknown> =>
  request({
    title: 'Cut the open slices again',
    terms: 'An agent replaces the slices that no review has seen. It takes no round of the budget.',
    label: 'What is to change',
    yes: 'Cut again',
    send: (why) => ask('rounds.recut', { change: card.name, why }).then(() => sayWhen(card, 'They are cut again')),
  })

export const deepReview = (card: Card): Promise<unknown> =>
  ask('rounds.deepReview', { change: card.name }).then(() => sayWhen(card, 'The deep review is queued, and can begin'))

export const veto = ({ name: change }: Card, view: RoundsView, round: number): Promise<unknown> =>
  request({
    title: `Veto the advice of R${round}?`,
    terms: [
      `The files and the slices go back to how they were at that consult. ${lossFrom(view, round)}`,
      'A snapshot is taken first. What was spent stays counted.',
    ].join('\n'),
    label: 'What you decide in its place (or leave it for later)',
    yes: 'Veto',
    send: (text) => ask('rounds.veto', { change, round, answer: text.trim() || undefined }),
  })

export interface SliceDraft {
  id?: string
  title: string
  acceptance: string
  hard: boolean
}

interface SliceProps {
  slice: SliceDraft
  save: (slice: SliceDraft) => Promise<unknown>
}

function SliceForm({ slice, save, close }: SliceProps & { close: () => void }): ReactNode {
  const [draft, setDraft] = useState(slice)
  return (
    <FormDialog
      label={slice.id ? `Edit ${slice.id}` : 'Add a slice'}
      verb="Save"
      submit={() => save(draft).then(() => close())}
      close={close}
    >
      <TextField label="Title" required value={draft.title} onText={(title) => setDraft({ ...draft, title })} />
      <label className="named">
        <span className="soft">A shell command that passes once it is done</span>
        <textarea
          className="field mono"
          required
          spellCheck={false}
          value={draft.acceptance}
          onChange={({ target }) => setDraft({ ...draft, acceptance: target.value })}
        />
      </label>
      <Tick isOn={draft.hard} onTick={(hard) => setDraft({ ...draft, hard })}>
        Hard <span className="soft">It gets a stronger worker, and may get a deep review of its own</span>
      </Tick>
    </FormDialog>
  )
}

export const editSlice = (props: SliceProps): Promise<unknown> =>
  showDialog((close) => <SliceForm {...props} close={close} />)
