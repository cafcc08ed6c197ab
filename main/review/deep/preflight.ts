import { groupBy } from '../../../contract/group-by'
import type { KeptReview, Reviewer } from '../../../contract/kept-review'
import type { Preflight } from '../../../contract/preflight'
import { total } from '../../../contract/total'
import { type ChangedFile, linesMarked, type Unit, unitsOf } from '../inventory'
import { planScopes } from './batches'
import type { Material } from './material'
import { eachOnce } from './notes'
import { pack } from './pack'
import { briefing, indexOf, lessBriefing, packByFile, pathsOf, tokensOfUnit } from './packets'
import type { Price } from './price'
import { profilesUpTo } from './profiles'
import { removalsIn } from './removals'
import { ENTRY_TOKENS, PROMPT_TOKENS, roomOf, tokensIn } from './tokens'

type Planned = Pick<KeptReview, 'pins' | 'description' | 'rules' | 'reviewer' | 'budget' | 'notes'>

export function preflightOf(material: Material, review: Planned, price: Price | null = null): Preflight {
  const { pins, rules, reviewer, budget } = review
  const { files, hits } = material
  const { plan, sizes, ...estimate } = estimateOf(material, review, reviewer)
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0)
  const cost = price && { usd: price.usd * estimate[price.per], basis: price.basis }
  const hitsOf = groupBy(hits, ({ ruleCode }) => ruleCode)
  const ruleNotes = review.rules.notes.map((text) => ({ kind: 'note' as const, text }))
  const notes = [...review.notes, ...ruleNotes, ...material.notes, ...plan.notes]
  return {
    pins,
    reviewer,
    rulesets: rules.rulesets,
    counts: {
      files: files.length,
      hunks: unitsOf(files).length,
      added: linesMarked(files, '+'),
      removed: linesMarked(files, '-'),
      deletions: files.filter((file) => removalsIn(file).length > 0).length,
      symbols: material.symbols.length,
      rules: rules.rules.length,
      sweepHits: hits.length,
      leftOut: plan.leftOut.length,
    },
    sweeps: rules.rules
      .map(({ code, title }) => ({ ruleCode: code, title, hits: hitsOf.get(code)?.length ?? 0 }))
      .filter((sweep) => sweep.hits > 0)
      .sort((a, b) => b.hits - a.hits),
    ...estimate,
    largestRequest: largest + PROMPT_TOKENS,
    fits: largest <= roomOf(reviewer),
    profiles: profilesUpTo(reviewer.highestProfile ?? reviewer.profile).map((profile) => {
      const under =
        profile === reviewer.profile ? { plan, ...estimate } : estimateOf(material, review, { ...reviewer, profile })
      return { profile, requests: under.requests, tokens: under.tokens, leftOut: under.plan.leftOut.length }
    }),
    cost,
    budget,
    withinBudget: reviewer.mode === 'manual' ? null : isWithin(budget, estimate.tokens, cost?.usd),
    notes: eachOnce(notes),
  }
}

type Estimate = Pick<Preflight, 'stages' | 'requests' | 'tokens'> & {
  plan: ReturnType<typeof planScopes>
  sizes: number[]
}

/** Divides the work as the stages will. Only the order of the files, which S1 decides, is not known yet. */
function estimateOf(material: Material, review: Planned, reviewer: Reviewer): Estimate {
  const { files } = material
  const byPath = new Map(files.map((file) => [file.path, file]))
  const inquiry = { review: { ...review, reviewer }, material, files: byPath, context: {} }
  const plan = planScopes(material, review.rules, lessBriefing(inquiry))
  const briefed = tokensIn(JSON.stringify(briefing(inquiry)))
  const nameTokens = ({ path }: ChangedFile): number => tokensIn(path)
  const sizesByFile = (units: Unit[], carried?: unknown): number[] =>
    packByFile(inquiry, units, carried).map(
      (batch) => briefed + pathsOf(batch).length * ENTRY_TOKENS + total(batch, (unit) => tokensOfUnit(inquiry, unit)),
    )
  const requests = [
    {
      stage: 'risk',
      sizes: pack(files, nameTokens, reviewer).map((batch) => total(batch, (file) => nameTokens(file) + ENTRY_TOKENS)),
    },
    { stage: 'comprehension', sizes: sizesByFile(unitsOf(files)) },
    { stage: 'adversarial', sizes: plan.scopes.map(({ tokens }) => tokens) },
    { stage: 'deletions', sizes: sizesByFile(files.flatMap(removalsIn), indexOf(review.rules.rules)) },
    { stage: 'verification', sizes: [0] },
  ] as const
  const stages = requests.map(({ stage, sizes }) => ({
    stage,
    requests: sizes.length,
    tokens: total<number>(sizes, (size) => size + PROMPT_TOKENS),
  }))
  return {
    plan,
    sizes: requests.flatMap(({ sizes }) => sizes),
    stages,
    requests: total(stages, (stage) => stage.requests),
    tokens: total(stages, (stage) => stage.tokens),
  }
}

function isWithin(budget: Preflight['budget'], tokens: number, usd: number | undefined): boolean | null {
  const byTokens = budget.tokens === undefined ? null : tokens <= budget.tokens
  const byMoney = budget.usd === undefined || usd === undefined ? null : usd <= budget.usd
  if (byTokens === false || byMoney === false) return false
  return budget.usd === undefined ? byTokens : byMoney
}
