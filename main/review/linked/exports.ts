// What one file exports, in a form that two versions of it can be compared by.
import type { Node, Program, Statement } from '@babel/types'
import { groupBy } from '../../../contract/group-by'
import { digestOf } from '../../store/files'
import { nameOf, namesIn, requiredBy, walk } from './syntax'

/** Hands on another module's export. `*` as the name is all of them, and as `imported` alone it is their namespace. */
export interface Forward {
  name: string
  imported: string
  from: string
}

export interface Exports {
  /** The code behind each export. Overloads and merged declarations are several nodes. */
  own: Map<string, Node[]>
  forwards: Forward[]
  /** The same for each name at the top of the file, exported or not. */
  locals: Map<string, Node[]>
  imports: Forward[]
}

const LAYOUT = new Set(['start', 'end', 'loc', 'range', 'extra'])

/** Blind to comments, spacing, quotation marks and line ends. */
const shapeOf = (nodes: Node[] = []): string =>
  digestOf(JSON.stringify(nodes, (key, value: unknown) => (LAYOUT.has(key) ? undefined : value)))

function add(map: Map<string, Node[]>, name: string | null, node: Node): void {
  if (name === null) return
  const nodes = map.get(name) ?? []
  nodes.push(node)
  map.set(name, nodes)
}

function boundBy(pattern: Node | null): string[] {
  if (pattern?.type === 'ObjectPattern') return pattern.properties.flatMap(boundBy)
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(boundBy)
  if (pattern?.type === 'ObjectProperty') return boundBy(pattern.value)
  if (pattern?.type === 'RestElement') return boundBy(pattern.argument)
  if (pattern?.type === 'AssignmentPattern') return boundBy(pattern.left)
  return pattern?.type === 'Identifier' ? [pattern.name] : []
}

function declaredBy(node: Node | null | undefined): [name: string, node: Node][] {
  if (node?.type === 'VariableDeclaration')
    return node.declarations.flatMap((each) => boundBy(each.id).map((name): [string, Node] => [name, each]))
  const name = node && 'id' in node ? nameOf(node.id) : null
  return node && name !== null ? [[name, node]] : []
}

function importsOf(statement: Statement): Forward[] {
  if (statement.type !== 'ImportDeclaration') return []
  return statement.specifiers.map((specifier) => ({
    name: specifier.local.name,
    imported: importedBy(specifier),
    from: statement.source.value,
  }))
}

export function importedBy(specifier: Node): string {
  if (specifier.type === 'ImportSpecifier') return nameOf(specifier.imported) ?? '*'
  if (specifier.type === 'ExportSpecifier') return nameOf(specifier.local) ?? '*'
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*'
}

const dotted = (node: Node): string =>
  node.type === 'MemberExpression' ? `${dotted(node.object)}.${nameOf(node.property)}` : (nameOf(node) ?? '?')

export function exportsOf({ body }: Program): Exports {
  const found: Exports = { own: new Map(), forwards: [], locals: new Map(), imports: body.flatMap(importsOf) }
  const { own, forwards, locals } = found
  const imports = new Map(found.imports.map((each) => [each.name, each]))
  for (const statement of body) {
    const declaration = 'declaration' in statement ? statement.declaration : statement
    for (const [name, node] of declaredBy(declaration)) add(locals, name, node)
  }
  const expose = (name: string | null, value: Node): void => {
    const local = value.type === 'Identifier' ? value.name : ''
    const imported = imports.get(local)
    if (imported && name !== null) forwards.push({ ...imported, name })
    else for (const node of locals.get(local) ?? [value]) add(own, name, node)
  }
  const exposeWhole = (value: Node): void => {
    const from = requiredBy(value)
    if (from !== null) return void forwards.push({ name: '*', imported: '*', from })
    if (value.type !== 'ObjectExpression') return expose('default', value)
    for (const property of value.properties) {
      if (property.type === 'SpreadElement') exposeWhole(property.argument)
      else expose(nameOf(property.key), property.type === 'ObjectProperty' ? property.value : property)
    }
  }

  for (const statement of body) {
    if (statement.type === 'ExportAllDeclaration') {
      forwards.push({ name: '*', imported: '*', from: statement.source.value })
    } else if (statement.type === 'ExportDefaultDeclaration') {
      expose('default', statement.declaration)
    } else if (statement.type === 'TSExportAssignment') {
      exposeWhole(statement.expression)
    } else if (statement.type === 'ExportNamedDeclaration') {
      for (const [name, node] of declaredBy(statement.declaration)) add(own, name, node)
      for (const specifier of statement.specifiers) {
        const name = nameOf(specifier.exported) ?? ''
        if (statement.source) forwards.push({ name, imported: importedBy(specifier), from: statement.source.value })
        else if (specifier.type === 'ExportSpecifier') expose(name, specifier.local)
      }
    } else if (statement.type === 'ExpressionStatement' && statement.expression.type === 'AssignmentExpression') {
      const { left, right } = statement.expression
      const [target, name] = /^(?:module\.)?exports(?:\.([^.]+))?$/.exec(dotted(left)) ?? []
      if (name) expose(name, right)
      else if (target) exposeWhole(right)
    }
  }
  return found
}

/** The fields, methods, enum members and keys of a declaration, at any depth. */
function membersOf(nodes: Node[] = []): Map<string, Node[]> {
  const members = new Map<string, Node[]>()
  for (const [node] of nodes.flatMap((root) => [...walk(root)])) {
    if (node.type === 'TSEnumMember') add(members, nameOf(node.id), node)
    else if ('key' in node) add(members, nameOf(node.key), node)
  }
  return members
}

/** The names whose code differs between two versions, or that only one has. */
export function differing(before: Map<string, Node[]>, after: Map<string, Node[]>): string[] {
  const names = new Set([...before.keys(), ...after.keys()])
  return [...names].filter((name) => shapeOf(before.get(name)) !== shapeOf(after.get(name)))
}

export const changedMembers = (before?: Node[], after?: Node[]): string[] =>
  differing(membersOf(before), membersOf(after)).sort()

/** The exports that use one of these names of the file, directly or through its other declarations. */
export function exportsUsing({ own, locals }: Exports, names: string[]): string[] {
  const uses = [...locals].flatMap(([user, nodes]) =>
    nodes.flatMap((node) => [...namesIn(node)].map((name) => ({ user, name }))),
  )
  const usesOf = groupBy(uses, ({ name }) => name)
  const reached = new Set(names)
  for (const name of reached) for (const { user } of usesOf.get(name) ?? []) reached.add(user)
  const isReached = (node: Node): boolean => [...namesIn(node)].some((name) => reached.has(name))
  return [...own].flatMap(([name, nodes]) => (nodes.some(isReached) ? [name] : []))
}
