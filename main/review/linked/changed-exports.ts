// Which exports a linked repository's diff changes. It errs towards too many: one that is missed is never examined.
import { groupBy } from '../../../contract/group-by'
import type { ChangedSymbol } from '../deep/material'
import type { ChangedFile } from '../inventory'
import { changedMembers, differing, type Exports, exportsOf, exportsUsing, type Forward } from './exports'
import { isScript, moduleFrom, moduleOf, parseScript } from './syntax'

export type ChangedExport = Required<Omit<ChangedSymbol, 'consumers'>>

/** The scripts of one commit, by path. Each is parsed when it is first needed. */
export class Scripts {
  readonly unparsed = new Set<string>()
  private readonly parsed = new Map<string, Exports>()
  private readonly modules: Map<string, string[]>

  constructor(readonly texts: Map<string, string>) {
    this.modules = groupBy([...texts.keys()], moduleOf)
  }

  exportsOf(path: string): Exports {
    const known = this.parsed.get(path)
    if (known) return known
    const program = parseScript(path, this.texts.get(path) ?? '')
    if (!program) this.unparsed.add(path)
    const exports = program ? exportsOf(program) : { own: new Map(), forwards: [], locals: new Map(), imports: [] }
    this.parsed.set(path, exports)
    return exports
  }

  /** Every name that a file exports by way of another, with where it comes from. Stars are spelt out where they can be. */
  forwardedBy(path: string, seen = new Set([path])): Map<string, string> {
    const entries = this.exportsOf(path).forwards.flatMap(({ name, imported, from }): [string, string][] => {
      const module = moduleFrom(path, from)
      if (name !== '*') return [[name, `${module ?? from} ${imported}`]]
      const targets = module === null ? undefined : this.modules.get(module)
      if (!targets) return [[`* from ${from}`, from]]
      return targets
        .filter((target) => !seen.has(target) && seen.add(target))
        .flatMap((target) => [...this.exportsOf(target).own.keys(), ...this.forwardedBy(target, seen).keys()])
        .flatMap((each): [string, string][] => (each === 'default' ? [] : [[each, `${module} ${each}`]]))
    })
    return new Map(entries)
  }
}

const changeOf = (was: boolean, is: boolean): ChangedSymbol['change'] => (was ? (is ? 'modified' : 'removed') : 'added')
const keyOf = ({ name, imported, from }: Forward): string => `${name} ${imported} ${from}`

function changedIn({ path, oldPath }: ChangedFile, old: Scripts, now: Scripts): ChangedExport[] {
  const [before, after] = [old.exportsOf(oldPath), now.exportsOf(path)]
  if (old.unparsed.has(oldPath) || now.unparsed.has(path)) return []
  const importsBefore = new Set(before.imports.map(keyOf))
  const repointed = after.imports.filter((each) => !importsBefore.has(keyOf(each))).map(({ name }) => name)
  const names = new Set([
    ...differing(before.own, after.own),
    ...exportsUsing(after, [...differing(before.locals, after.locals), ...repointed]),
    // Whoever imports a moved file by its path has lost all of it.
    ...(path === oldPath ? [] : after.own.keys()),
  ])
  const [wasForwarded, isForwarded] = [old.forwardedBy(oldPath), now.forwardedBy(path)]
  for (const name of [...wasForwarded.keys(), ...isForwarded.keys()]) {
    if (wasForwarded.get(name) !== isForwarded.get(name)) names.add(name)
  }
  return [...names].map((name) => ({
    name,
    path,
    change: changeOf(before.own.has(name) || wasForwarded.has(name), after.own.has(name) || isForwarded.has(name)),
    members:
      before.own.has(name) && after.own.has(name) ? changedMembers(before.own.get(name), after.own.get(name)) : [],
    aliases: [],
  }))
}

/** A list of exports, a default that is a bare name, or CommonJS. A file with none of them need not be parsed. */
const MAY_FORWARD = /\bexport\s*(type\s*)?[*{]|\bexport\s+default\s+[\w$]+\s*?(;\s*?)?$|\bmodule\.exports/m

/** For a module and one of its names, or `*`: the modules that hand it on, and under which name. */
function forwardsTo(scripts: Scripts): Map<string, (Forward & { module: string })[]> {
  const forwards = [...scripts.texts].flatMap(([path, text]) =>
    MAY_FORWARD.test(text)
      ? scripts.exportsOf(path).forwards.map((each) => ({ ...each, module: moduleOf(path), path }))
      : [],
  )
  return groupBy(forwards, ({ path, from, imported }) => `${moduleFrom(path, from)}\0${imported}`)
}

export function changedExports(files: ChangedFile[], old: Scripts, now: Scripts): ChangedExport[] {
  const indexes = [forwardsTo(old), forwardsTo(now)]
  const aliasesOf = ({ path, oldPath }: ChangedFile, name: string): string[] => {
    const reached = new Set([path, oldPath].map((each) => `${moduleOf(each)}\0${name}`))
    for (const key of reached) {
      const [module, known] = key.split('\0')
      for (const forward of indexes.flatMap((index) => [key, `${module}\0*`].flatMap((at) => index.get(at) ?? []))) {
        if (forward.name !== '*') reached.add(`${forward.module}\0${forward.name}`)
        else if (known !== 'default') reached.add(`${forward.module}\0${known}`)
      }
    }
    return [...new Set([...reached].map((key) => key.slice(key.indexOf('\0') + 1)))].filter((each) => each !== name)
  }
  return files
    .filter(({ path, oldPath }) => isScript(path) || isScript(oldPath))
    .flatMap((file) =>
      changedIn(file, old, now).map((symbol) => ({ ...symbol, aliases: aliasesOf(file, symbol.name).sort() })),
    )
}
