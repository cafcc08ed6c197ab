import './begin.css'
import type { ReactNode } from 'react'
import type { Clarification, Doubt, Doubts } from '../../contract/begin'
import type { Card } from '../../contract/change'
import { CONFIDENCE_GATE } from '../../contract/stages'
import { resume } from '../cards/offers'
import { useAction } from '../engine/hooks'
import { ask } from '../engine/transport'
import { Inline } from '../kit/Inline'
import { useDraft } from '../kit/drafts'
import { isModifiedEnter, MODIFIER } from '../kit/keys'
import { say, showDialog } from '../kit/overlays'
import { Alert, Button, Dialog } from '../kit/parts'

interface Word {
  isConfirmed?: boolean
  answer?: string
}

/** With `goesOn`, it stopped at the gate on its way further, and takes up that run once it passes. */
export async function showClarify(change: string, goesOn: boolean): Promise<void> {
  const open = await ask('change.doubts', { change })
  if (open.doubts.length === 0) return say(`Nothing is left to clarify. Confidence is ${open.confidence.toFixed(1)}.`)
  const saved = await showDialog<Card>((close) => <Clarify {...open} goesOn={goesOn} close={close} />)
  if (goesOn && saved && !saved.need) await resume(saved)
}

type Props = Doubts & { goesOn: boolean; close: (saved?: Card) => void }

function Clarify({ change, version, confidence, doubts, goesOn, close }: Props): ReactNode {
  const [words = {}, setWords] = useDraft<Record<string, Word>>(`clarify ${change} ${version}`)
  const { run, isBusy, error } = useAction()
  const clarifications = doubts.flatMap(({ key }): Clarification[] => {
    const { answer, isConfirmed } = words[key] ?? {}
    return answer?.trim() ? [{ key, answer }] : isConfirmed ? [{ key }] : []
  })
  const canSave = clarifications.length > 0 && !isBusy
  const save = (): void =>
    run(async () => {
      const { card, outcome } = await ask('change.clarify', { change, version, clarifications })
      say(outcome)
      setWords()
      close(card)
    })
  return (
    <Dialog label="Clarify the intake" className="begin" onClose={() => close()}>
      <p className="soft">
        Confidence is {confidence.toFixed(1)}, and the gate is {CONFIDENCE_GATE.toFixed(1)}. Each assumption that you
        settle raises it. Leave the rest open.
      </p>
      <ul className="doubts" onKeyDown={(event) => isModifiedEnter(event) && canSave && save()}>
        {doubts.map((doubt) => (
          <DoubtRow
            key={doubt.key}
            doubt={doubt}
            word={words[doubt.key] ?? {}}
            onChange={(word) => setWords({ ...words, [doubt.key]: word })}
          />
        ))}
      </ul>
      <Alert>{error}</Alert>
      <div className="row">
        <Button onClick={() => close()}>Cancel</Button>
        <Button primary disabled={!canSave} onClick={save}>
          {goesOn ? 'Save and continue' : 'Save and score again'} <kbd aria-hidden>{MODIFIER}↵</kbd>
        </Button>
      </div>
    </Dialog>
  )
}

function DoubtRow({ doubt, word, onChange }: { doubt: Doubt; word: Word; onChange: (word: Word) => void }): ReactNode {
  const { text, assumption } = doubt
  return (
    <li>
      <span className={`label ${assumption && assumption.grade !== 'confident' ? 'warn' : 'soft'}`}>
        {assumption ? `${assumption.grade} assumption` : 'Question'}
      </span>
      <p>
        <Inline>{text}</Inline>
      </p>
      {assumption && (
        <p className="soft">
          <Inline>{assumption.rationale}</Inline>
        </p>
      )}
      <div className="row">
        {assumption && (
          <label>
            <input
              type="checkbox"
              aria-label={`That is right: ${text}`}
              checked={word.isConfirmed ?? false}
              onChange={({ target }) => onChange({ isConfirmed: target.checked })}
            />
            That is right
          </label>
        )}
        <input
          className="field"
          aria-label={`${assumption ? 'In place of' : 'Answer to'}: ${text}`}
          placeholder={assumption ? 'Or say what is' : 'Your answer'}
          value={word.answer ?? ''}
          onChange={({ target }) => onChange({ answer: target.value })}
        />
      </div>
    </li>
  )
}
