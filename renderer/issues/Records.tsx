import type { ReactNode } from 'react'
import type { IssueRecord } from '../../contract/issue-record'
import { planPassWords, sourceOf } from '../../contract/plan-view-words'
import type { PlanView } from '../../contract/plans'
import { Inline } from '../kit/Inline'
import { Section } from '../kit/Section'
import { Some } from '../kit/Some'
import { Marked } from '../kit/parts'
import { isWebAddress } from '../kit/web'

/** The review records on an issue: the two that count, and what only looks like one. */
export function Records({ view: { records, isPlanPassCurrent } }: { view: PlanView }): ReactNode {
  const { plan, code, ignored } = records
  return (
    <>
      <Section title="Reviews that count">
        <Verdict name="Plan review" record={plan} isOutdated={isPlanPassCurrent === false}>
          {plan?.verdict === 'pass' && planPassWords(isPlanPassCurrent)}
        </Verdict>
        <Verdict name="Code review" record={code} />
      </Section>
      {ignored.length > 0 && (
        <Section title="Ignored" aside={String(ignored.length)}>
          <Some items={ignored.slice().reverse()} current={undefined}>
            {(some) =>
              some.map(({ url, author, says, why }, index) => (
                <Marked key={index} mark="–" tone="soft">
                  {says} <Source url={url}>by {author}</Source>
                  <p className="soft">{why}</p>
                </Marked>
              ))
            }
          </Some>
        </Section>
      )}
    </>
  )
}

function Source({ url, children }: { url: string | undefined; children: ReactNode }): ReactNode {
  return isWebAddress(url) ? (
    <a className="soft" href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    <span className="soft">{children}</span>
  )
}

interface VerdictProps {
  name: string
  record: IssueRecord | null
  isOutdated?: boolean
  children?: ReactNode
}

function Verdict({ name, record, isOutdated = false, children }: VerdictProps): ReactNode {
  if (!record)
    return (
      <Marked mark="○" tone="soft">
        {name}: <span className="soft">none</span>
      </Marked>
    )
  const [mark, tone] = record.verdict !== 'pass' ? ['✗', 'bad'] : isOutdated ? ['!', 'warn'] : ['✓', 'good']
  return (
    <Marked mark={mark} tone={tone}>
      {name}: <span className={tone}>{record.verdict}</span>{' '}
      <Source url={record.comment?.url}>{sourceOf(record)}</Source>
      {children && <p className={isOutdated ? 'warn' : 'soft'}>{children}</p>}
      {record.findings.map((finding, index) => (
        <p key={index} className="soft">
          <Inline>{finding}</Inline>
        </p>
      ))}
    </Marked>
  )
}
