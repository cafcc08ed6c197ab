import type { ReactNode } from 'react'
import { LIMITS } from '../../contract/limits'
import { type Tier, TIER_MEANINGS, TIERS } from '../../contract/rule-words'
import type { RuleWarning } from '../../contract/rulesets'
import { count } from '../../contract/words'
import { Inline } from '../kit/Inline'

const MOST_WARNINGS = 100

export function Warnings({ warnings }: { warnings: RuleWarning[] }): ReactNode {
  if (warnings.length === 0) return null
  return (
    <ul className="rule-warnings" aria-label="Warnings" tabIndex={0}>
      {warnings.slice(0, MOST_WARNINGS).map(({ line, message }, index) => (
        <li key={index}>
          <span className="mono warn">line {line}</span>
          <span>
            <Inline>{message}</Inline>
          </span>
        </li>
      ))}
      {warnings.length > MOST_WARNINGS && <li>{count(warnings.length - MOST_WARNINGS, 'more warning')}</li>}
    </ul>
  )
}

interface TierProps {
  tier: Tier
  onChange: (tier: Tier) => void
}

export function TierChoice({ tier, onChange }: TierProps): ReactNode {
  return (
    <select
      className="field tier-choice"
      aria-label="Tier"
      value={tier}

      onChange={({ target }) => onChange(target.value as Tier)}
    >
      {TIERS.map((each) => (
        <option key={each} value={each}>{`${each}: ${TIER_MEANINGS[each]}`}</option>
      ))}
    </select>
  )
}

interface NameProps {
  label: string
  name: string
  tier: Tier
  onName: (name: string) => void
  onTier: (tier: Tier) => void
}

export function NameAndTier({ label, name, tier, onName, onTier }: NameProps): ReactNode {
  return (
    <div className="row">
      <input
        className="field"
        aria-label={label}
        placeholder={label}
        required
        maxLength={LIMITS.rulesetNameChars}
        value={name}
        onChange={({ target }) => onName(target.value)}
      />
      <TierChoice tier={tier} onChange={onTier} />
    </div>
  )
}
