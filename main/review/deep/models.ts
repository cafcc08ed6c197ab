// What Slipway takes a model to be able to hold, and to judge. `slipway.models` overrules all of it.
// The windows are from public sources. The profiles are a judgement, and were not measured.
import type { Profile } from '../../../contract/deep-words'
import type { Settings, StatedModel } from '../../settings/settings'

export interface Capacity {
  window: number
  /** Null for a model that is too small to judge code. */
  profile: Profile | null
  /** Neither Slipway nor the settings know its window. */
  isGuessed: boolean
}

type Named = { provider: string; model?: string }

const MILLION = 1_000_000
const SAFE_WINDOW = 128_000

/** The first match counts. Where a name can stand for several models, it has the least of their windows. */
const KNOWN: [name: RegExp, window: number, profile: Profile | null][] = [
  [/haiku|flash-lite|\bnano\b|\b(gpt|o\d|codex).*\bmini\b/, SAFE_WINDOW, null],
  [/fable|opus-[5-9]\b|opus.*\[1m\]/, MILLION, 'full-context'],
  [/opusplan/, 200_000, 'decomposed'],
  [/opus/, 200_000, 'chunked'],
  [/sonnet-[5-9]\b|sonnet.*\[1m\]/, MILLION, 'chunked'],
  [/sonnet/, 200_000, 'decomposed'],
  // Of its 400,000 tokens, 128,000 are kept for output.
  [/gpt-5(?!.*(chat|spark))/, 272_000, 'chunked'],
  [/gemini-(2\.5|3).*pro/, MILLION, 'full-context'],
  [/gemini-(2\.5|3).*flash/, MILLION, 'chunked'],
  // A CLI that is left to pick its own model.
  [/^claude$/, 200_000, 'chunked'],
  [/^codex$/, 272_000, 'chunked'],
  [/^gemini$/, MILLION, 'chunked'],
]

export const modelKey = ({ provider, model }: Named): string => (model ?? provider).toLowerCase()

export const statedOf = (settings: Settings, named: Named): StatedModel =>
  settings.slipway.models[modelKey(named)] ?? {}

export function capacityOf(settings: Settings, named: Named): Capacity {
  const known = KNOWN.find(([name]) => name.test(modelKey(named)))
  const { window, profile } = statedOf(settings, named)
  return {
    window: window ?? known?.[1] ?? SAFE_WINDOW,
    profile: profile ?? (known ? known[2] : 'full-context'),
    isGuessed: !known && window === undefined,
  }
}
