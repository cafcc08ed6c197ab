// Rulesets belong to the user, so these commands need no engine, and all but `use` work outside a repository.
import { EXIT_CODES, UsageError } from '../../contract/errors'
import type { Tier } from '../../contract/rules'
import type { Ruleset } from '../../contract/rulesets'
import { Repository } from '../git/repository'
import { readRulesFile } from '../review/rules/file'
import { Rulesets } from '../review/rules/rulesets'
import { severityNamed } from '../review/rules/severity'
import {
  describeRule,
  describeRules,
  describeRuleset,
  describeRulesets,
  describeVersions,
  describeWarnings,
} from './describe-rules'
import { type GlobalOptions, note, print, printDocument } from './output'

type Options = GlobalOptions & { name: string; tier?: Tier; at?: number; off?: boolean; removed?: boolean }
type Action = (name: string, options: Options, all: string[]) => Promise<number>

async function open(options: GlobalOptions, needsRepository = false): Promise<Rulesets> {
  if (options.trust) await (await import('./attend')).trustOnly(options)
  const repository = await Repository.open(options.repo ?? '.', process.env).catch((error: unknown) => {
    if (needsRepository || options.repo !== undefined) throw error
    return null
  })
  return new Rulesets(process.env, repository?.places ?? null)
}

function report({ json }: Options, ruleset: Ruleset, describe = describeRuleset(ruleset)): number {
  print(json, ruleset, () => describe)
  return EXIT_CODES.done
}

const noteCollisions = (rulesets: Rulesets): void => rulesets.collisions().forEach((text) => note(`note: ${text}`))

/** A command that makes one edit, and says how the ruleset now stands. */
const editing =
  (edit: (rulesets: Rulesets, name: string, rest: string[], options: Options) => Promise<Ruleset>): Action =>
  async (name, options, [, ...rest]) =>
    report(options, await edit(await open(options), name, rest, options))

export const list: Action = async (stray, options) => {
  if (stray) throw new UsageError(`There is no command "rules ${stray}". "slipway rules --help" lists them.`)
  const rulesets = await open(options)
  const all = rulesets.list(options.removed)
  print(options.json, all, () => describeRulesets(all))
  noteCollisions(rulesets)
  return EXIT_CODES.done
}

export const importFile: Action = async (file, options) => {
  const text = readRulesFile(file)
  const rulesets = await open(options)
  const before = rulesets.latest(options.name)?.number
  const ruleset = await rulesets.import(options.name, text, options.tier)
  describeWarnings(ruleset.warnings).forEach(note)
  if (ruleset.inUse) noteCollisions(rulesets)
  else note('"slipway rules use NAME", in a repository, adds it to the deep reviews there.')
  if (before === ruleset.version) return report(options, ruleset, `Nothing changed in ${describeRuleset(ruleset)}`)
  if (before) note(`Version ${before} is kept. "slipway rules restore NAME --at ${before}" brings it back.`)
  return report(options, ruleset, `Imported ${describeRuleset(ruleset)}`)
}

export const exportDocument: Action = async (typed, options) => {
  const rulesets = await open(options)
  const { name, tier, version, document } = rulesets.get(typed, options.at ?? rulesets.present(typed).number)
  if (options.json) print(true, { name, tier, version, document }, () => '')
  else printDocument(document)
  return EXIT_CODES.done
}

export const show: Action = async (name, options, [, code]) => {
  const ruleset = (await open(options)).get(name, options.at)
  if (code === undefined) {
    describeWarnings(ruleset.warnings).forEach(note)
    return report(options, ruleset, `${describeRuleset(ruleset)}\n\n${describeRules(ruleset)}`)
  }
  const rule = ruleset.entries.find((each) => each.code === code)
  if (!rule) throw new UsageError(`"${ruleset.name}" has no rule ${code}. Leave out the code to list its rules.`)
  print(options.json, rule, () => describeRule(rule))
  return EXIT_CODES.done
}

export const versions: Action = async (name, options) => {
  const ruleset = (await open(options)).get(name)
  print(options.json, ruleset.versions, () => describeVersions(ruleset))
  return EXIT_CODES.done
}

export const use: Action = async (name, options) => {
  const rulesets = await open(options, true)
  const ruleset = rulesets.use(name, !options.off)
  noteCollisions(rulesets)
  return report(options, ruleset)
}

export const enable = editing((rulesets, name, codes) => rulesets.toggle(name, codes, true))
export const disable = editing((rulesets, name, codes) => rulesets.toggle(name, codes, false))
export const tier = editing((rulesets, name, [chosen]) => rulesets.setTier(name, chosen as Tier))
export const copy = editing((rulesets, name, [to = ''], options) => rulesets.copy(name, to, options.tier))
export const restore = editing((rulesets, name, _rest, { at }) => rulesets.restore(name, at))

export const severity = editing((rulesets, name, [code = '', word = '']) => {
  const chosen = severityNamed(word)
  if (!chosen) throw new UsageError(`"${word}" is not a severity. Give must-fix, should-fix or nice-to-have.`)
  return rulesets.setSeverity(name, code, chosen)
})

export const remove = editing(async (rulesets, name) => {
  const removed = await rulesets.remove(name)
  note('Its versions are kept. "slipway rules restore NAME" brings it back.')
  return removed
})
