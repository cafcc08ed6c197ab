// What the tracing of exports needs of a JavaScript or TypeScript file.
import { posix } from 'node:path'
import { parse, type ParserPlugin } from '@babel/parser'
import type { Node, Program } from '@babel/types'
import { LIMITS } from '../../../contract/limits'

/** The parser keeps each error that it gets over, at a kilobyte apiece, and every other character can be one. */
const FORGIVEN_CHARS = 100_000
const EXTENSIONS = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs']
export const SCRIPT_PATHSPECS = EXTENSIONS.map((extension) => `:(icase)*.${extension}`)

export const extensionOf = (path: string): string => posix.extname(path).slice(1).toLowerCase()
export const isScript = (path: string): boolean => EXTENSIONS.includes(extensionOf(path))

/** Null for a file that does not parse, or is too long to. */
export function parseScript(path: string, text: string): Program | null {
  if (text.length > LIMITS.parsedScriptChars) return null
  const extension = extensionOf(path)
  // In a .ts file, `<T>value` is a cast.
  const plugins: ParserPlugin[] =
    extension === 'tsx' ? ['typescript', 'jsx'] : [/ts$/.test(extension) ? 'typescript' : 'jsx']
  try {
    return parse(text.replace(/^\uFEFF/, ''), {
      sourceType: 'module',
      errorRecovery: text.length <= FORGIVEN_CHARS,
      attachComment: false,
      plugins: [...plugins, 'decorators', 'decoratorAutoAccessors'],
    }).program
  } catch {
    return null
  }
}

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null && 'type' in value

/** Every node, each with its parent. It keeps its own stack, since generated code can nest deeper than Node's. */
export function* walk(root: Node): Generator<[node: Node, parent: Node | null]> {
  const stack: [Node, Node | null][] = [[root, null]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    yield next
    const [node] = next
    for (const child of Object.values(node).flat()) if (isNode(child)) stack.push([child, node])
  }
}

export function nameOf(node: Node | null | undefined): string | null {
  if (node?.type === 'Identifier' || node?.type === 'JSXIdentifier') return node.name
  return node?.type === 'StringLiteral' ? node.value : null
}

export const namesIn = (root: Node): Set<string> => new Set([...walk(root)].flatMap(([node]) => nameOf(node) ?? []))

/** The module of `require('…')` or `import('…')`. */
export function requiredBy(node: Node | null | undefined): string | null {
  if (node?.type !== 'CallExpression') return null
  const [argument] = node.arguments
  const isLoad = node.callee.type === 'Import' || nameOf(node.callee) === 'require'
  return isLoad && argument?.type === 'StringLiteral' ? argument.value : null
}

/** A path without what an import may leave out or, in TypeScript, spell otherwise. */
export const moduleOf = (path: string): string =>
  path.replace(/(\.d)?\.[cm]?[jt]sx?$/i, '').replace(/(^|\/)index$|\/$|^\.$/, '')

/** Null for another package. */
export const moduleFrom = (path: string, specifier: string): string | null =>
  specifier.startsWith('.') ? moduleOf(posix.join(posix.dirname(path), specifier)) : null
