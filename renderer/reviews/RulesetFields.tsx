import type { ReactNode } from 'react'
import { useAnswer } from '../engine/hooks'
import { Tick } from '../kit/fields'
import { showReviewsView } from '../places/review-spot'
import { edit, type ReviewForm } from './review-form'

/** Until the person chooses, a deep review has those that are in use, and a standard one has none. */
export function RulesetFields({ form }: { form: ReviewForm }): ReactNode {
  const { value, error } = useAnswer('rules.list', {})
  const rulesets = value ?? []
  const names = form.rulesets ?? rulesets.filter(({ inUse }) => inUse && form.depth === 'deep').map(({ name }) => name)
  return (
    <div className="named" role="group" aria-label="Rulesets">
      <span className="spread soft">
        Rulesets
        <button type="button" className="quiet" onClick={() => showReviewsView('rulesets')}>
          Edit them
        </button>
      </span>
      {rulesets.map(({ name, tier, version }) => (
        <Tick
          key={name}
          isOn={names.includes(name)}
          onTick={(isOn) => edit({ rulesets: isOn ? [...names, name] : names.filter((each) => each !== name) })}
        >
          {name} <span className="mono soft">{`${tier} · v${version}`}</span>
        </Tick>
      ))}
      {error && <p className="warn remark">{error}</p>}
    </div>
  )
}
