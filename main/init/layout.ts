// Where a repository keeps its code and its tests, told from the names of its tracked files.
import { posix } from 'node:path'

const LANGUAGES: Record<string, string> = {
  TypeScript: 'ts tsx mts cts',
  JavaScript: 'js jsx mjs cjs',
  Vue: 'vue',
  Svelte: 'svelte',
  Astro: 'astro',
  HTML: 'html',
  CSS: 'css scss less',
  Python: 'py',
  Go: 'go',
  Rust: 'rs',
  Ruby: 'rb rake erb',
  Java: 'java',
  Kotlin: 'kt',
  Scala: 'scala',
  Clojure: 'clj cljs',
  'C#': 'cs',
  C: 'c h',
  'C++': 'cc cpp cxx hpp',
  Swift: 'swift',
  Dart: 'dart',
  PHP: 'php',
  Elixir: 'ex exs',
  Haskell: 'hs',
  OCaml: 'ml',
  Lua: 'lua',
  Zig: 'zig',
  SQL: 'sql',
  Shell: 'sh bash',
  Terraform: 'tf',
}
const LANGUAGE_OF = new Map(
  Object.entries(LANGUAGES).flatMap(([name, endings]) => endings.split(' ').map((ending) => [`.${ending}`, name])),
)
const NOT_OWN_CODE = /^(docs?|fab|dist|out|target)\/|(^|\/)(\.[^/]*|node_modules\/|vendor\/|third[_-]party\/)/i
const TOOL_SETTINGS = /^([^/]*\.conf(ig)?\.\w+|setup\.py|conftest\.py|noxfile\.py|manage\.py|build\.rs|mix\.exs)$/i
/** With this share of the code at the top, a new file there is ordinary, and no folder can stand for the source. */
const FLAT_SHARE = 0.2

const TEST_FOLDERS = ['test', 'tests', 'Tests', '__tests__', 'spec', 'e2e']
const TEST_NAMES = ['*.test.*', '*.spec.*', '*_test.*', '*_spec.*', 'test_*.py', 'tests.py']
/** Git's globs, each with what it matches. Folders come first, since they can make a pattern for names needless. */
const TEST_GLOBS: [string, RegExp][] = [
  ...TEST_FOLDERS.map((folder): [string, RegExp] => [`**/${folder}/**`, new RegExp(`(^|/)${folder}/`)]),
  ...TEST_NAMES.map((name): [string, RegExp] => [
    `**/${name}`,
    new RegExp(`(^|/)${name.replaceAll('.', '\\.').replaceAll('*', '[^/]*')}$`),
  ]),
]

export interface Layout {
  sourcePaths: string[]
  testPaths: string[]
  /** Most used first. */
  languages: { name: string; files: number }[]
}

export function layoutOf(tracked: string[]): Layout {
  const counts = new Map<string, number>()
  const code = tracked.filter((path) => {
    const language =
      !NOT_OWN_CODE.test(path) && !TOOL_SETTINGS.test(path) && LANGUAGE_OF.get(posix.extname(path).toLowerCase())
    if (language) counts.set(language, (counts.get(language) ?? 0) + 1)
    return language
  })
  const inFolders = code.filter((path) => path.includes('/'))

  let untested = code
  const testPaths = TEST_GLOBS.flatMap(([glob, matcher]) => {
    const before = untested.length
    untested = untested.filter((path) => !matcher.test(path))
    return untested.length < before ? [glob] : []
  })
  // Tests do not count, or many of them would hide a package that is one file at the top.
  const isFlat = [code, untested].some(
    (paths) => paths.filter((path) => !path.includes('/')).length > paths.length * FLAT_SHARE,
  )
  return {
    sourcePaths: isFlat ? ['.'] : [...new Set(inFolders.map((path) => `${path.split('/')[0]}/`))].sort(),
    testPaths,
    languages: [...counts].map(([name, files]) => ({ name, files })).sort((a, b) => b.files - a.files),
  }
}
