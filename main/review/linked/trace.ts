// From a linked repository's diff to the files that use what it changes.
import { qualified } from '../../../contract/deep-words'
import type { Pin, RunNote } from '../../../contract/kept-review'
import { count, listSome } from '../../../contract/words'
import type { Git } from '../../git/git'
import type { Repository } from '../../git/repository'
import type { ChangedSymbol } from '../deep/material'
import type { ChangedFile } from '../inventory'
import { type ChangedExport, changedExports, Scripts } from './changed-exports'
import { consumersAmong, useOf } from './consumers'
import { linkNamed } from './links'
import { extensionOf, isScript, SCRIPT_PATHSPECS } from './syntax'
import { textsHolding } from './texts'

const TEMPLATES = ['vue', 'svelte', 'astro', 'mdx'].map((extension) => `:(icase)*.${extension}`)
const NOT_VENDORED = ':(exclude,glob)**/node_modules/**'
const PROSE = ['md', 'txt', 'rst']

/** From the word `import` to the dot that begins its path. */
const RELATIVE_IMPORT = /^import\b(?:(?!^import\b)[\w$\s,{}*])+['"]\./gm

/** By the text alone, since to parse all of a large repository would take seconds. */
function relaysOf(changed: ChangedExport[], files: ChangedFile[], { texts }: Scripts): string[] {
  const names = new Set(changed.flatMap(({ name, aliases, change }) => (change === 'added' ? [] : [name, ...aliases])))
  const inDiff = new Set(files.map(({ path }) => path))
  const importsOne = (text: string): boolean =>
    (text.match(RELATIVE_IMPORT) ?? []).some((clause) => clause.split(/[^\w$]+/).some((word) => names.has(word)))
  return [...texts].flatMap(([path, text]) => (!inDiff.has(path) && importsOne(text) ? [path] : []))
}

/** `files` is the linked repository's diff, by its own paths. */
export async function traceExports(
  repository: Repository,
  reviewed: Pin,
  { git, pin, files }: { git: Git; pin: Pin; files: ChangedFile[] },
  signal?: AbortSignal,
): Promise<{ symbols: ChangedSymbol[]; notes: RunNote[] }> {
  const { name, packageName } = linkNamed(repository, pin.repo ?? '')
  const scriptsAt = async (commit: string): Promise<Scripts> =>
    new Scripts(
      await textsHolding(git, commit, { strings: ['export'], pathspecs: [...SCRIPT_PATHSPECS, NOT_VENDORED] }, signal),
    )
  const [old, now] = await Promise.all([scriptsAt(pin.base), scriptsAt(pin.head)])
  const changed = changedExports(files, old, now)

  const pathspecs = [...SCRIPT_PATHSPECS, ...TEMPLATES, NOT_VENDORED]
  const texts = await textsHolding(repository.git, reviewed.head, { strings: [packageName], pathspecs }, signal)
  const uses = [...texts].map(([path, text]) => useOf(path, text, packageName))
  // Only a repository that exports the package's names again has consumers that do not name the package.
  const handedOn = uses.flatMap(({ forwards }) => [...forwards.keys()])
  if (handedOn.length > 0 && changed.length > 0) {
    const strings = [...handedOn, ...changed.flatMap((symbol) => [symbol.name, ...symbol.aliases])].filter(
      (each) => each !== '*' && each !== 'default',
    )
    const more =
      strings.length > 0 ? await textsHolding(repository.git, reviewed.head, { strings, pathspecs }, signal) : []
    for (const [path, text] of more) if (!texts.has(path)) uses.push(useOf(path, text, packageName))
  }
  const consumersOf = consumersAmong(uses)

  const others = files.map(({ path }) => path).filter((path) => !isScript(path) && !PROSE.includes(extensionOf(path)))
  const kinds = [...new Set(others.map((path) => (extensionOf(path) ? `.${extensionOf(path)}` : path)))]
  const unparsed = [...new Set([...old.unparsed, ...now.unparsed])].sort()
  const relays = relaysOf(changed, files, now)
  const gaps = [
    others.length > 0 &&
      'Exports are traced in TypeScript and JavaScript only. ' +
        `Not traced in ${name}: ${count(others.length, 'changed file')} (${listSome(kinds, 10)}). Their hunks are reviewed all the same.`,
    unparsed.length > 0 &&
      `These files of ${name} could not be parsed, so their exports were not traced: ${listSome(unparsed, 10)}.`,
    relays.length > 0 &&
      `These unchanged files of ${name} import a changed export. What they pass on was not traced: ${listSome(relays, 10)}.`,
    changed.length > 0 &&
      !uses.some((use) => use.holdsAll || use.imported.size > 0 || use.forwards.size > 0) &&
      `No file here imports ${packageName}, so no export of ${name} has a known consumer. If that is the wrong name, remove the link and add it again.`,
  ]
  return {
    symbols: changed.map((symbol) => ({
      ...symbol,
      path: qualified(name, symbol.path),
      consumers: consumersOf(symbol),
    })),
    notes: gaps.flatMap((text): RunNote[] => (text ? [{ kind: 'unchecked', text }] : [])),
  }
}
