import './insights.css'
import { type ReactNode, useState } from 'react'
import { MEASURES, NO_INSIGHTS, totalsOf, unreadableNote } from '../../contract/insight-words'
import type { Insights as Found, InsightsFilter } from '../../contract/insights'
import { useAnswer } from '../engine/hooks'
import { Alert, Button, Empty } from '../kit/parts'
import { showReviewsView } from '../places/review-spot'
import { FigureTables } from './FigureTables'
import { MeasurePanel } from './MeasurePanel'
import { RuleYields } from './RuleYields'

const SPANS = [7, 30, 90, undefined]

export function Insights(): ReactNode {
  const [filter, setFilter] = useState<InsightsFilter>({})
  const [asTables, setAsTables] = useState(false)
  const { value, error } = useAnswer('insights.get', filter)
  return (
    <div className="sheet insights">
      <Alert>{error}</Alert>
      {!value && !error && <p className="soft">Counting…</p>}
      {value && value.models.length > 0 && (
        <header className="row">
          <div>
            <h1>Insights</h1>
            <p className="soft">
              {totalsOf(value.total)}{' '}
              {value.overTime.filter(({ reviews, changes }) => reviews + changes > 0).length === 1 &&
                `Trends begin with a second ${value.period}.`}
            </p>
          </div>
          <div className="row">
            {SPANS.map((days) => (
              <button
                key={days ?? 'all'}
                type="button"
                className="chip"
                aria-pressed={days === filter.days}
                onClick={() => setFilter({ ...filter, days })}
              >
                {days ? `${days} days` : 'All time'}
              </button>
            ))}
            <select
              className="chip"
              aria-label="Model"
              value={filter.model ?? ''}
              onChange={({ target }) => setFilter({ ...filter, model: target.value || undefined })}
            >
              <option value="">Every model</option>
              {value.models.map((model) => (
                <option key={model}>{model}</option>
              ))}
            </select>
            <button type="button" className="chip" aria-pressed={asTables} onClick={() => setAsTables(!asTables)}>
              As tables
            </button>
          </div>
        </header>
      )}
      {value && value.unreadable > 0 && <p className="warn">{unreadableNote(value.unreadable)}</p>}
      {value && <Figures insights={value} asTables={asTables} />}
    </div>
  )
}

function Figures({ insights, asTables }: { insights: Found; asTables: boolean }): ReactNode {
  if (insights.models.length === 0) {
    return (
      <Empty title="Nothing to count yet">
        <p>{NO_INSIGHTS} They show what reviews cost, and which models and rules are worth your attention.</p>
        <Button primary onClick={() => showReviewsView('new')}>
          Review a branch
        </Button>
      </Empty>
    )
  }
  if (insights.byModel.length === 0) {
    return (
      <Empty title="Nothing was reviewed in that time">
        <p>Choose a longer time, or another model.</p>
      </Empty>
    )
  }
  return (
    <>
      {asTables ? (
        <FigureTables insights={insights} />
      ) : (
        <div className="measures">
          {MEASURES.map((measure) => (
            <MeasurePanel key={measure.key} measure={measure} insights={insights} />
          ))}
        </div>
      )}
      <RuleYields rules={insights.rules} />
    </>
  )
}
