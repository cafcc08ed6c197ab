import { type ReactNode, useState } from 'react'
import { describeRework, postedPlace } from '../../contract/delivery-words'
import { lineName } from '../../contract/diff-words'
import { shortCommit } from '../../contract/pull-rules'
import { count } from '../../contract/words'
import { type Answer, useAction, useAnswer } from '../engine/hooks'
import { ask } from '../engine/transport'
import { Tick } from '../kit/fields'
import { isEnter } from '../kit/keys'
import { say } from '../kit/overlays'
import { Alert, Button, Dialog } from '../kit/parts'
import { openPage } from '../places/place'
import { withTrust } from '../trust/Trust'

interface Props {
  review: string
  close: () => void
}

export function PostDialog({ review, close }: Props): ReactNode {
  const [inBody, setInBody] = useState(false)
  const [pull, setPull] = useState<number>()
  const posting = { review, inBody, pull }
  const answer = useAnswer('delivery.previewPost', posting)
  const choosePull = ({ value }: HTMLInputElement): void =>
    setPull(Number(/^#?(\d{1,9})$/.exec(value.trim())?.[1]) || undefined)
  return (
    <Sending
      label="Post to the pull request"
      verb="Post"
      answer={answer}
      close={close}
      describe={({ pull, commit }) =>
        `One review on #${pull.number}, at ${shortCommit(commit)}, in your name. This is its exact text.`
      }
      parts={({ body, comments }) => [
        ['The body', body],
        ...comments.map((comment): Part => [postedPlace(comment), comment.body]),
      ]}
      send={async ({ digest }) => {
        if (!(await ask('delivery.post', { ...posting, digest }))) say('It has been posted meanwhile.')
      }}
    >
      <div className="row sending-options">
        <label className="row">
          Pull request
          <input
            className="field"
            inputMode="numeric"
            placeholder={answer.value ? String(answer.value.pull.number) : 'Number'}
            onBlur={({ currentTarget }) => choosePull(currentTarget)}
            onKeyDown={(event) => isEnter(event) && choosePull(event.currentTarget)}
          />
        </label>
        <Tick isOn={inBody} onTick={setInBody}>
          Put everything in the body
        </Tick>
      </div>
    </Sending>
  )
}

export function ReworkDialog({ review, close }: Props): ReactNode {
  return (
    <Sending
      label="Send as rework"
      verb="Send"
      answer={useAnswer('delivery.previewRework', { review })}
      close={close}
      describe={describeRework}
      parts={({ comments }) => comments.map((comment): Part => [lineName(comment), comment.text])}
      send={async ({ digest }) =>
        openPage((await withTrust(() => ask('delivery.rework', { review, digest }))).card.name)
      }
    />
  )
}

type Part = [place: string, text: string]

interface SendingProps<Preview> {
  label: string
  verb: string
  answer: Answer<Preview>
  describe: (preview: Preview) => string
  parts: (preview: Preview) => Part[]
  send: (preview: Preview) => Promise<unknown>
  close: () => void
  children?: ReactNode
}

function Sending<Preview extends { findings: string[]; notes: string[] }>(props: SendingProps<Preview>): ReactNode {
  const { label, verb, answer, describe, parts, send, close, children } = props
  const { run, isBusy, error } = useAction()
  const preview = answer.error ? null : answer.value
  const going = preview?.findings.length ? preview : null
  const sendNow = (shown: Preview): Promise<void> =>
    send(shown).then(close, async (failure: unknown) => {
      await answer.reload()
      throw failure
    })
  return (
    <Dialog label={label} className="sending" onClose={close}>
      {!answer.error && (
        <p className="prose" role="status">
          {going ? describe(going) : preview ? 'There is nothing new to send.' : 'Looking…'}
        </p>
      )}
      {preview?.notes.map((note) => (
        <p key={note} className="notice">
          {note}
        </p>
      ))}
      {going && (
        <section className="stack sending-parts" aria-label="What will be sent" tabIndex={0}>
          {parts(going).map(([place, text], index) => (
            <figure key={index}>
              <figcaption className="mono soft">{place}</figcaption>
              <pre className="output whole">{text}</pre>
            </figure>
          ))}
        </section>
      )}
      {children}
      <Alert>{error ?? answer.error}</Alert>
      <div className="row">
        <Button onClick={close}>Cancel</Button>
        <Button primary disabled={!going || isBusy} onClick={() => going && run(() => sendNow(going))}>
          {isBusy ? 'Sending…' : going ? `${verb} ${count(going.findings.length, 'finding')}` : verb}
        </Button>
      </div>
    </Dialog>
  )
}
