// The sidebar: every file by its folder, or what a search has found.
import type { ReactNode } from 'react'
import type { MemoryEntry, MemoryMatch, MemoryWarning } from '../../contract/memory'
import { topicNameOf } from '../../contract/memory-words'
import { count, matches as hasAll } from '../../contract/words'
import { Inline } from '../kit/Inline'
import { reveal } from '../kit/reveal'
import { Some } from '../kit/Some'

interface Choice {
  current: string | undefined
  onOpen: (path: string) => void
}

const folderOf = (path: string): string => topicNameOf(path).split('/').slice(0, -1).join('/')

function File({ path, current, onOpen, children }: Choice & { path: string; children: ReactNode }): ReactNode {
  return (
    <button
      ref={path === current ? reveal : undefined}
      type="button"
      className="entry"
      aria-current={path === current}
      onClick={() => onOpen(path)}
    >
      {children}
    </button>
  )
}

export function Contents({
  entries,
  warnings,
  ...choice
}: Choice & { entries: MemoryEntry[]; warnings: MemoryWarning[] }): ReactNode {
  const warned = new Set(warnings.map(({ path }) => path))
  const blocked = new Set(warnings.filter(({ blocking }) => blocking).map(({ path }) => path))
  const line = ({ path, kind, title }: MemoryEntry, above: MemoryEntry | undefined): ReactNode => {
    const folder = folderOf(path)
    const lacksIndex = kind !== 'index' && folder !== (above ? folderOf(above.path) : '')
    return (
      <div key={path} className={kind === 'index' && folder ? 'memory-domain' : undefined}>
        {lacksIndex && <h2 className="label soft">{folder}</h2>}
        <File path={path} {...choice}>
          <span className="spread">
            <span className={{ topic: 'clip', index: folder ? 'label soft clip' : 'clip', log: 'soft' }[kind]}>
              <Inline>{{ topic: title, index: folder || 'All domains', log: logName(path) }[kind]}</Inline>
            </span>
            {warned.has(path) && (
              <span className={blocked.has(path) ? 'dot bad' : 'dot warn'} role="img" aria-label="Has a warning" />
            )}
          </span>
        </File>
      </div>
    )
  }
  return (
    <Some items={entries} current={entries.find(({ path }) => path === choice.current)}>
      {(shown) => shown.map((entry, index) => line(entry, shown[index - 1]))}
    </Some>
  )
}

const logName = (path: string): string => (path.endsWith('.seed.md') ? 'Log seed' : 'Log')

export function Matches({
  matches,
  search,
  ...choice
}: Choice & { matches: MemoryMatch[]; search: string }): ReactNode {
  return (
    <>
      <p className="soft" role="status">
        {matches.length > 0 ? `${count(matches.length, 'file')} with every word` : 'No topic or log has every word.'}
      </p>
      <Some items={matches} current={matches.find(({ path }) => path === choice.current)}>
        {(shown) =>
          shown.map(({ path, title, description, lines }) => (
            <File key={path} path={path} {...choice}>
              <span className="spread">
                <span className="clip">
                  <Marked search={search}>{title}</Marked>
                </span>
                <span className="mono soft clip">{folderOf(path)}</span>
              </span>
              <span className="soft passage">
                <Marked search={search}>
                  {(lines.find(({ text }) => hasAll(search, text)) ?? lines[0])?.text ?? description ?? ''}
                </Marked>
              </span>
            </File>
          ))
        }
      </Some>
    </>
  )
}

function Marked({ search, children }: { search: string; children: string }): ReactNode {
  const words = search.split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  return children
    .split(new RegExp(`(${words.join('|')})`, 'i'))
    .map((part, index) => (index % 2 === 0 ? part : <mark key={index}>{part}</mark>))
}
