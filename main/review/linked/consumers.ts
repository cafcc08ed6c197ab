// Which files of the reviewed repository use a linked package's exports.
import type { Node, Program } from '@babel/types'
import { groupBy } from '../../../contract/group-by'
import type { ChangedExport } from './changed-exports'
import { exportsOf, importedBy } from './exports'
import { isScript, namesIn, parseScript, requiredBy, walk } from './syntax'

/** What one file takes from the package. */
export interface Use {
  path: string
  imported: Set<string>
  /** It holds the package as a whole, so any name in it may be one of the package's. */
  holdsAll: boolean
  /** Its own exports that are the package's: the package's name for each, by the file's. `*` stands for all. */
  forwards: Map<string, string>
  /** What it imports from anywhere else. */
  importedElsewhere: Set<string>
  names: Set<string>
}

/** Null unless this node loads a module. */
function loadOf(node: Node): { from: string; names: string[] } | null {
  if (node.type === 'ImportDeclaration' || (node.type === 'ExportNamedDeclaration' && node.source))
    return { from: node.source?.value ?? '', names: node.specifiers.map(importedBy) }
  if (node.type === 'ExportAllDeclaration') return { from: node.source.value, names: [] }
  if (node.type === 'TSImportType') return { from: node.argument.value, names: ['*'] }
  if (node.type === 'TSExternalModuleReference') return { from: node.expression.value, names: ['*'] }
  const from = requiredBy(node)
  return from === null ? null : { from, names: ['*', 'default'] }
}

function useIn(path: string, program: Program, isOurs: (specifier: string) => boolean): Use {
  const loads = [...walk(program)].flatMap(([node]) => loadOf(node) ?? [])
  const taken = (ours: boolean): Set<string> =>
    new Set(loads.flatMap(({ from, names }) => (isOurs(from) === ours ? names : [])))
  const imported = taken(true)
  const forwards = exportsOf(program).forwards.filter(({ from }) => isOurs(from))
  return {
    path,
    imported,
    // A default import of a CommonJS package is all of its exports.
    holdsAll: imported.has('*') || imported.has('default'),
    forwards: new Map(forwards.map(({ name, imported: theirs }) => [name, theirs])),
    importedElsewhere: taken(false),
    names: namesIn(program),
  }
}

/** A file that cannot be parsed, such as a component with a template, is taken to use every word in it. */
export function useOf(path: string, text: string, packageName: string): Use {
  const isOurs = (specifier: string): boolean => `${specifier}/`.startsWith(`${packageName}/`)
  const program = isScript(path) ? parseScript(path, text) : null
  if (program) return useIn(path, program, isOurs)
  const names = new Set(text.match(/[\p{L}\p{N}_$]+/gu))
  const holdsAll = [...text.matchAll(/(?:from|import|require)\s*(?:\(\s*)?['"]([^'"\n]+)['"]/g)].some(([, from = '']) =>
    isOurs(from),
  )
  return { path, imported: new Set(), holdsAll, forwards: new Map(), importedElsewhere: names, names }
}

/** Indexes the files once, and then answers for each export. */
export function consumersAmong(uses: Use[]): (symbol: ChangedExport) => string[] {
  const index = (keysOf: (use: Use) => Iterable<string>): ((key: string) => string[]) => {
    const entries = uses.flatMap((use) => [...keysOf(use)].map((key) => ({ key, path: use.path })))
    const byKey = groupBy(entries, ({ key }) => key)
    return (key) => byKey.get(key)?.map(({ path }) => path) ?? []
  }
  const takesAny = (use: Use): boolean => use.holdsAll || use.imported.size > 0
  const importing = index((use) => (use.holdsAll ? [...use.imported, ...use.names] : use.imported))
  const naming = index((use) => (takesAny(use) ? use.names : []))
  const importingElsewhere = index((use) => use.importedElsewhere)
  const forwards = uses.flatMap((use) => [...use.forwards])

  return ({ name, aliases, members }) => {
    if (name.startsWith('*')) return uses.filter(takesAny).map(({ path }) => path)
    // Behind a barrel that gives it a name, a module's default is not the package's.
    const names = name === 'default' && aliases.length > 0 ? aliases : [name, ...aliases]
    const handedOn = forwards.flatMap(([ours, theirs]) => {
      if (ours === '*') return names
      return theirs === '*' || names.includes(theirs) ? ours : []
    })
    const paths = [
      ...names.flatMap(importing),
      ...handedOn.filter((each) => each !== 'default').flatMap(importingElsewhere),
      // A value can reach a file that never names its type.
      ...members.flatMap(naming),
    ]
    return [...new Set(paths)].sort()
  }
}
