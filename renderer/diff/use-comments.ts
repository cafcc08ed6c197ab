import { useMemo, useState } from 'react'
import type { Card } from '../../contract/change'
import type { LineComment } from '../../contract/diff'
import { count } from '../../contract/words'
import { resume } from '../cards/offers'
import { useAnswer } from '../engine/hooks'
import { ask } from '../engine/transport'
import { confirm, say } from '../kit/overlays'
import { type Anchor, commentNote, type Note } from './notes'

export interface Comments {
  change: string
  /** With the comment that is being written, if there is one. */
  notes: Note[]
  error: string | null
  drafts: number
  editing: Note | null
  begin: (anchor: Anchor) => void
  edit: (note: Note | null) => void
  save: (note: Note, text: string) => Promise<void>
  /** Deletes a draft, or makes a waiting comment a draft again. */
  remove: (comment: LineComment) => Promise<void>
  send: () => Promise<void>
}

export function useComments(card: Card): Comments {
  const change = card.name
  // The engine announces the card after each change to its comments, whoever made it.
  const { value, error } = useAnswer('comments.list', { change }, card)
  const [opened, edit] = useState<Note | null>(null)
  const drafts = value?.filter(({ state }) => state === 'draft') ?? []
  // A draft can be sent or deleted from elsewhere while it is open here.
  const editing = opened && 'comment' in opened && !drafts.some(({ id }) => id === opened.comment.id) ? null : opened
  const notes = useMemo(
    () => [...(value ?? []).map(commentNote), ...(editing && 'isNew' in editing ? [editing] : [])],
    [value, editing],
  )

  return {
    change,
    notes,
    error,
    drafts: drafts.length,
    editing,
    edit,
    begin(anchor) {
      if (card.archived) throw new Error('This change is archived. Restore it to comment on it.')
      edit({ isNew: true, key: `new ${anchor.side} ${anchor.line} ${anchor.path}`, anchor, reach: 0 })
    },
    async save(note, text) {
      if ('comment' in note) await ask('comments.edit', { change, id: note.comment.id, text })
      else await ask('comments.add', { change, ...note.anchor, text })
      edit(null)
    },
    async remove({ id, state, text }) {
      if (state !== 'draft') await ask('comments.takeBack', { change, id })
      else if (await confirm('Delete this draft?', text, 'Delete')) await ask('comments.drop', { change, id })
    },
    async send() {
      if (editing) throw new Error('A comment is still being written. Save it or cancel it, then send.')
      await resume(card, { kind: 'send-comments' })
      say(`Sent ${count(drafts.length, 'comment')} to the worker.`)
    },
  }
}
