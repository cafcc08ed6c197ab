import './rulesets.css'
import { Fragment, type ReactNode } from 'react'
import { TIERS } from '../../contract/rule-words'
import type { RulesetSummary } from '../../contract/rulesets'
import { count } from '../../contract/words'
import { useCommands } from '../commands/commands'
import { useAnswer } from '../engine/hooks'
import { useDraft } from '../kit/drafts'
import { joined } from '../kit/format'
import { useLooks } from '../kit/looks'
import { Alert, Button, Entry } from '../kit/parts'
import { showImport } from './ImportDialog'
import { RulesetSheet } from './RulesetSheet'

const GROUPS = [...TIERS, 'removed'] as const
const groupOf = ({ removed, tier }: RulesetSummary): (typeof GROUPS)[number] => (removed ? 'removed' : tier)

export default function Rulesets(): ReactNode {
  const { looks, look } = useLooks()
  const { value, error } = useAnswer('rules.list', { removed: true }, looks)
  const collisions = useAnswer('rules.collisions', {}, looks).value ?? []
  const [chosen, choose] = useDraft('ruleset')

  const all = GROUPS.flatMap((group) => (value ?? []).filter((each) => groupOf(each) === group))
  const shown = all.find(({ name }) => name === chosen) ?? all[0]
  const move = (step: 1 | -1): void => choose((all[all.findIndex((each) => each === shown) + step] ?? shown)?.name)
  const open = (name?: string): void => {
    if (name) choose(name)
    look()
  }
  const importOne = (into?: RulesetSummary): Promise<void> => showImport(all, into).then(open)
  useCommands('Rulesets', [
    { id: 'rulesets.import', label: 'Import a ruleset…', key: 'i', run: () => importOne() },
    { id: 'rulesets.next', label: 'Next ruleset', key: 'j', run: () => move(1) },
    { id: 'rulesets.previous', label: 'Previous ruleset', key: 'k', run: () => move(-1) },
  ])
  const inUse = all.filter((each) => each.inUse)
  const hasRules = inUse.some(({ enabled }) => enabled > 0)

  return (
    <div className="split rulesets">
      <nav className="sidebar" aria-label="Rulesets">
        <header>
          <Button onClick={() => void importOne()}>
            Import… <kbd aria-hidden>i</kbd>
          </Button>
          <Alert>{error}</Alert>
        </header>
        {all.map((each, index) => (
          <Fragment key={each.name}>
            {all.findIndex((other) => groupOf(other) === groupOf(each)) === index && (
              <h2 className="label soft">{groupOf(each)}</h2>
            )}
            <Entry
              title={each.name}
              left={joined(`${each.enabled} of ${count(each.rules, 'rule')}`, `v${each.version}`)}
              right={each.inUse ? 'in use' : ''}
              isCurrent={each === shown}
              onSelect={() => choose(each.name)}
            />
          </Fragment>
        ))}
        {value && (
          <p className={hasRules ? 'soft' : 'warn'}>
            {hasRules
              ? 'A deep review of this repository combines the rulesets in use. Where codes clash, the narrower tier wins.'
              : 'No rule is in use here, so a deep review will be refused.'}
          </p>
        )}
        {collisions.length > 0 && (
          <details>
            <summary className="warn">{count(collisions.length, 'rule')} overridden or renamed</summary>
            {collisions.map((text) => (
              <p key={text} className="soft">
                {text}
              </p>
            ))}
          </details>
        )}
      </nav>
      {shown && (
        <RulesetSheet
          key={shown.name}
          name={shown.name}
          looks={looks}
          open={open}
          importAgain={() => importOne(shown)}
        />
      )}
    </div>
  )
}
