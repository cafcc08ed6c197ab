import './diff.css'
import { type ReactNode, useEffect, useMemo, useState, useSyncExternalStore } from 'react'
import type { ChangeDetail } from '../../contract/change'
import { total } from '../../contract/total'
import { count } from '../../contract/words'
import { useCommands } from '../commands/commands'
import { useKept } from '../kit/kept'
import { attempt } from '../kit/overlays'
import { Alert, Button, Empty } from '../kit/parts'
import { go } from '../places/place'
import { Counts } from './FileList'
import { Lines } from './Lines'
import type { FileModel } from './model'
import { findingNotes } from './notes'
import { askedRound } from './offers'
import { rowsOf } from './rows'
import { useComments } from './use-comments'
import { useDiff } from './use-diff'

const WIDE = matchMedia('(min-width: 900px)')

function watchWidth(onChange: () => void): () => void {
  WIDE.addEventListener('change', onChange)
  return () => WIDE.removeEventListener('change', onChange)
}

export function Viewer({ detail: { card, reviews } }: { detail: ChangeDetail }): ReactNode {
  const [{ asked, round }, setRange] = useState({ asked: 0, round: askedRound.get() })
  const setCycle = (number: number): void => setRange({ asked: number, round: undefined })
  useEffect(() => askedRound.set(undefined), [])
  // An undo can take the chosen cycle away.
  const cycle = asked > 0 && asked <= reviews.length ? asked : undefined
  const [wantsSplit, setWantsSplit] = useKept('diff.split', false)
  const isWide = useSyncExternalStore(watchWidth, () => WIDE.matches)
  const isSplit = wantsSplit && isWide
  const { files, error, reload } = useDiff(card, cycle, round)
  const comments = useComments(card)
  const rows = useMemo(
    () => files && rowsOf(files, [...(round ? [] : findingNotes(reviews, cycle)), ...comments.notes], isSplit),
    [files, reviews, cycle, round, comments.notes, isSplit],
  )

  const nextCycle = (): void => setCycle(((cycle ?? 0) + 1) % (reviews.length + 1))
  useCommands('Diff', [
    { id: 'diff.layout', label: 'Switch between unified and split', key: 's', run: () => setWantsSplit(!wantsSplit) },
    { id: 'diff.cycle', label: 'Next cycle, or the whole change', key: 'y', run: nextCycle },
    { id: 'diff.refresh', label: 'Read the diff again', key: 'r', run: reload },
    { id: 'diff.send', label: 'Send the draft comments to the worker', key: 'S', run: comments.send },
  ])

  return (
    <div className="diff">
      <div className="row diff-tools">
        <select
          className="chip"
          aria-label="Range"
          value={round ? 'round' : (cycle ?? 0)}
          onChange={({ target }) => setCycle(Number(target.value))}
        >
          <option value={0}>Whole change</option>
          {round && <option value="round">Round {round}</option>}
          {reviews.map(({ verdict }, index) => (
            <option key={index} value={index + 1}>
              Cycle {index + 1}: {verdict === 'pass' ? 'passed' : 'failed'}
            </option>
          ))}
        </select>
        {round && (
          <button type="button" className="chip" onClick={() => go({ tab: 'rounds' })}>
            Back to the ledger
          </button>
        )}
        {isWide && (
          <button type="button" className="chip" aria-pressed={isSplit} onClick={() => setWantsSplit(!wantsSplit)}>
            Split
          </button>
        )}
        <button type="button" className="chip" onClick={reload}>
          Refresh
        </button>
        <span className="soft diff-total">{files && files.length > 0 && <Total files={files} />}</span>
        {comments.drafts > 0 ? (
          <Button primary onClick={() => void attempt(comments.send)}>
            Send {count(comments.drafts, 'comment')} <kbd aria-hidden>S</kbd>
          </Button>
        ) : (
          !card.archived &&
          Boolean(files?.length) && (
            <span className="soft wide-only">
              To comment, click a line’s number, or press <kbd>c</kbd> on it
            </span>
          )
        )}
      </div>
      <Alert>{(files && error) ?? comments.error}</Alert>
      {files && rows && rows.length > 0 ? (
        <Lines files={files} rows={rows} isSplit={isSplit} comments={comments} />
      ) : (
        <NoLines isRead={files !== null} error={error} cycle={cycle} />
      )}
    </div>
  )
}

function Total({ files }: { files: FileModel[] }): ReactNode {
  const sum = (side: 'added' | 'removed'): number => total(files, (file) => file[side])
  return (
    <>
      {count(files.length, 'file')} <Counts added={sum('added')} removed={sum('removed')} />
    </>
  )
}

function NoLines({ isRead, error, cycle }: { isRead: boolean; error: string | null; cycle?: number }): ReactNode {
  if (isRead) {
    return (
      <Empty title="No file differs">
        <p>{cycle ? 'This cycle left the code as it was.' : 'The code shows here once a worker has written some.'}</p>
      </Empty>
    )
  }
  return (
    <Empty title={error ? 'The diff cannot be shown' : 'Reading the diff…'}>
      {error && <p role="alert">{error}</p>}
    </Empty>
  )
}
