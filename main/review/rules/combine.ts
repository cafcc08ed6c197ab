import { groupBy } from '../../../contract/group-by'
import { type FrozenRules, TIERS } from '../../../contract/rules'
import { parseDocument } from './parse'
import type { Version } from './versions'

export type Layer = Pick<Version, 'name' | 'tier' | 'number' | 'disabled' | 'document'>

export const widestFirst = (a: Layer, b: Layer): number =>
  TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) || (a.name < b.name ? -1 : 1)

/**
 * Of the enabled rules that share a code, those of the narrowest tier stand. If that leaves several, neither has a
 * claim over the other, so all stand, each as `ruleset/code`.
 */
export function combine(chosen: Layer[]): FrozenRules {
  const layers = [...chosen].sort(widestFirst).map((layer) => ({ ...layer, ...parseDocument(layer.document) }))
  const enabled = layers.flatMap((layer) =>
    layer.rules.filter(({ code }) => !layer.disabled.includes(code)).map((rule) => ({ rule, layer })),
  )
  const byCode = groupBy(enabled, ({ rule }) => rule.code)

  const notes: string[] = []
  const rules = enabled.flatMap(({ rule: { code, title, severity, tags, globs, sweeps, markdown }, layer }) => {
    const holders = byCode.get(code)?.map((each) => each.layer) ?? []
    const standing = holders.filter(({ tier }) => tier === holders.at(-1)?.tier)
    const others = standing.flatMap((other) => (other === layer ? [] : [`"${other.name}"`])).join(' and ')
    const rule = { code, title, severity, tags, globs, sweeps, markdown, ruleset: layer.name }
    if (!standing.includes(layer)) {
      notes.push(`Rule ${code} of "${layer.name}" (${title}) is overridden by rule ${code} of ${others}.`)
      return []
    }
    if (standing.length === 1) return [rule]
    const longCode = `${layer.name}/${code}`
    notes.push(`Rule ${code} of "${layer.name}" is called ${longCode}, since the code is also used by ${others}.`)
    // The heading comes first, and a model cites what it reads there.
    return [{ ...rule, code: longCode, markdown: markdown.replace(code, () => longCode) }]
  })
  return {
    rulesets: layers.map(({ name, tier, number }) => ({ name, tier, version: number })),
    directives: layers.flatMap(({ directives }) => directives),
    rules,
    notes,
  }
}
