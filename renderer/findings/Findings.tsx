import './findings.css'
import { Fragment, type ReactNode } from 'react'
import { PROTECTED_FINDING } from '../../contract/enforcement-words'
import { shortCommit } from '../../contract/pull-rules'
import type { ExcerptLine, Finding, Review } from '../../contract/review'
import { parsimonyOf } from '../../contract/review-words'
import { count } from '../../contract/words'
import { headline } from '../kit/format'
import { Inline } from '../kit/Inline'
import { Entry } from '../kit/parts'
import { groupName, type ReviewItem } from './items'
import { Reproducer } from './Reproducer'

interface ListProps {
  items: ReviewItem[]
  current: ReviewItem | undefined
  onSelect: (index: number) => void
}

export function FindingList({ items, current, onSelect }: ListProps): ReactNode {
  return items.map((item, index) => (
    <Fragment key={index}>
      {item.group !== items[index - 1]?.group && <h2 className={`label ${item.group}`}>{groupName(item.group)}</h2>}
      <Entry
        title={item.title}
        left={item.place}
        right={item.note}
        isCurrent={item === current}
        onSelect={() => onSelect(index)}
      />
    </Fragment>
  ))
}

export function FindingSheet({ item, review }: { item: ReviewItem; review: Review }): ReactNode {
  const explanation = explain(item)
  return (
    <>
      <div className="stack">
        <div className="row">
          <span className={`tag label ${item.group}`}>{groupName(item.group)}</span>
          <code className="soft">{item.place}</code>
        </div>
        <h1>
          <Inline>{item.title}</Inline>
        </h1>
        {explanation && (
          <p className="prose">
            <Inline>{explanation}</Inline>
          </p>
        )}
      </div>
      <Evidence item={item} review={review} />
    </>
  )
}

export function Evidence({ item, review, next }: { item: ReviewItem; review: Review; next?: Review }): ReactNode {
  return (
    <>
      {'finding' in item && <Proof finding={item.finding} review={review} />}
      {'finding' in item && <Reproducer finding={item.finding} next={next} />}
      {'verify' in item && <pre className="output">{item.verify.output}</pre>}
      {'discarded' in item && <pre className="output">{item.discarded.quote}</pre>}
    </>
  )
}

export function explain(item: ReviewItem): string {
  if ('finding' in item) return headline(item.finding.issue)[1]
  if ('acceptance' in item) return `${headline(item.acceptance.text)[1]}\n${item.acceptance.evidence}`.trim()
  if ('verify' in item) return 'Slipway ran it in the worktree. This is the end of what it printed.'
  return `${headline(item.discarded.issue)[1]}\nThis does not count towards the verdict. ${item.discarded.reason} The reviewer quoted:`.trim()
}

function Proof({ finding, review }: { finding: Finding; review: Review }): ReactNode {
  const { excerpt, survived, side, lineStart, lineEnd, isCarried } = finding
  const parsimony = parsimonyOf(finding)
  const finder = finding.id.startsWith(PROTECTED_FINDING) ? 'Slipway' : 'A fresh reviewer'
  const failing = review.verify.filter(({ passed }) => !passed)
  const isQuoted = (number: number | null): boolean =>
    side === 'old' ? number === null : number !== null && lineStart <= number && number <= lineEnd
  return (
    <>
      <div className="proofs">
        <Fact
          mark="✓"
          tone="good"
          title={excerpt.length > 0 ? 'Quote matches the file' : 'The file is in the diff'}
          detail={isCarried ? 'As an earlier review saw it' : `Checked at snapshot ${shortCommit(review.snapshot)}`}
        />
        {review.verify.length > 0 && (
          <Fact
            {...(failing.length > 0
              ? { mark: '✗', tone: 'bad', title: 'Verify fails' }
              : { mark: '✓', tone: 'good', title: 'Verify passes' })}
            detail={(failing.length > 0 ? failing : review.verify).map(({ command }) => command).join(', ')}
          />
        )}
        {parsimony && <Fact mark="−" tone="warn" title="Could be less code" detail={parsimony} />}
        {survived > 0 && (
          <Fact
            mark="↻"
            tone="warn"
            title={`Survived ${count(survived, 'repair')}`}
            detail={isCarried ? 'Its reproducer still fails' : `${finder} found it again`}
          />
        )}
      </div>
      {excerpt.length > 0 && <Excerpt lines={excerpt} caption={finding.path} isQuoted={isQuoted} />}
    </>
  )
}

interface ExcerptProps {
  lines: ExcerptLine[]
  caption?: ReactNode
  isQuoted?: (number: number | null, index: number) => boolean
  drawText?: (index: number) => ReactNode
}

export function Excerpt({ lines, caption, isQuoted, drawText }: ExcerptProps): ReactNode {
  return (
    <figure className="excerpt mono">
      {caption && <figcaption>{caption}</figcaption>}
      <div tabIndex={0}>
        {lines.map(({ number, mark, text }, index) => (
          <div key={index} data-mark={mark} data-quoted={isQuoted?.(number, index)}>
            <span className="soft">{number}</span>
            <span className="soft">{mark}</span>
            <span>{drawText?.(index) ?? text}</span>
          </div>
        ))}
      </div>
    </figure>
  )
}

export function Fact({ mark, tone, title, detail }: Record<'mark' | 'tone' | 'title' | 'detail', string>): ReactNode {
  return (
    <div>
      <p>
        <span className={tone}>{mark}</span> {title}
      </p>
      <p className="soft clip" title={detail}>
        {detail}
      </p>
    </div>
  )
}
