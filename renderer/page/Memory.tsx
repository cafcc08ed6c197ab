import '../findings/findings.css'
import type { ReactNode } from 'react'
import type { ChangeDetail } from '../../contract/change'
import type { MemoryFile } from '../../contract/page'
import { shortCommit } from '../../contract/pull-rules'
import { listSome } from '../../contract/words'
import { useAnswer } from '../engine/hooks'
import { Excerpt } from '../findings/Findings'
import { Markdown } from '../kit/Markdown'
import { Alert, Button, Empty } from '../kit/parts'
import { browseMemoryOf } from '../memory/spot'

const TONES: Record<MemoryFile['kind'], string> = { added: 'good', changed: 'accent', removed: 'bad' }
const FRONTMATTER = /^---\r?\n([^]*?)\r?\n---\r?\n/

export function Memory({ detail: { card, jobs } }: { detail: ChangeDetail }): ReactNode {
  // This call runs git, so it is made again only when a job or a stage has ended.
  const version = JSON.stringify([jobs.length, card.progress, card.undos, card.running])
  const { value, error } = useAnswer('change.memory', { change: card.name }, version)
  if (!value) return <Alert>{error}</Alert>
  const { files, commit, expected } = value
  const named = expected.length > 0 && `The intake names ${listSome(expected)}.`
  if (files.length === 0) {
    return (
      <Empty title={card.finished ? 'No change to the memory was found' : 'The memory has not changed yet'}>
        <p>After a passed review, hydrate writes what the project has learnt to docs/memory. {named}</p>
      </Empty>
    )
  }
  const topicsFirst = [...files].sort((a, b) => Number(b.isTopic) - Number(a.isTopic))
  return (
    <>
      <Alert>{error}</Alert>
      {commit && <p className="soft">From commit {shortCommit(commit)}, which also wrote to this change’s folder.</p>}
      <ul className="rows memory">
        {topicsFirst.map((file) => (
          <li key={file.path}>
            <details open={file.isTopic}>
              <summary>
                <span className={`label ${TONES[file.kind]}`}>{file.kind}</span>
                <code>{file.path}</code>
                {!file.isTopic && <span className="soft">generated</span>}
              </summary>
              <div className="stack">
                <Contents file={file} />
              </div>
            </details>
          </li>
        ))}
      </ul>
      {card.worktree && (
        <div className="row">
          <Button onClick={() => browseMemoryOf(card.name)}>Browse all of its memory</Button>
        </div>
      )}
    </>
  )
}

function Contents({ file: { kind, hunks, path } }: { file: MemoryFile }): ReactNode {
  if (hunks.length === 0) return <p className="soft">It has no changed lines to show.</p>
  if (kind !== 'added' || !path.endsWith('.md'))
    return hunks.map((lines, index) => <Excerpt key={index} lines={lines} />)
  const text = hunks.flatMap((lines) => lines.map((line) => line.text)).join('\n')
  return <Markdown>{text.replace(FRONTMATTER, '```\n$1\n```\n')}</Markdown>
}
