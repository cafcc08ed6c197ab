// Changes some values in the text of a settings file, and leaves the rest as its author wrote it.
import { isDeepStrictEqual } from 'node:util'
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from 'yaml'
import type { SettingValue } from '../../contract/settings'

export interface Assignment {
  path: string[]
  /** Null removes the key. */
  value: SettingValue
}

const BOM = '\uFEFF'

const parsed = (text: string): Document => parseDocument(text, { merge: true })
const dataIn = (text: string): unknown => parsed(text).toJS()

export function withValues(original: string, assignments: Assignment[]): string {
  const lineEnd = /\r\n?|\n/.exec(original)?.[0] ?? '\n'
  const text = original.replace(BOM, '').replace(/\r\n?/g, '\n')
  const document = parsed(text)
  const root = (document.contents = isMap(document.contents) ? document.contents : mapInPlaceOf(document.contents))
  for (const { path, value } of assignments) assign(document, root, path, value)
  if (root.items.length === 0) document.contents = withComments(new Scalar(null), commentsIn(root))

  const written = withSpacingOf(text, document.toString({ ...indentationOf(text), lineWidth: 0, nullStr: '' }))
  refuseSideEffects(dataIn(text), dataIn(written), assignments)
  return (original.startsWith(BOM) ? BOM : '') + written.replaceAll('\n', lineEnd)
}

function assign(
  document: Document,
  map: YAMLMap,
  [key = '', ...rest]: string[],
  value: SettingValue,
  parent = '',
): void {
  const spelling = (typed: string): string => (parent === 'providers' ? typed : typed.toLowerCase())
  let pair: Pair | undefined = map.items.find((item) => isScalar(item.key) && spelling(String(item.key.value)) === key)
  if (!pair && value === null) return
  if (!pair) map.add((pair = document.createPair(key, null)))
  // What an alias stands for is shared, so the edit goes to a copy.
  if (isAlias(pair.value))
    pair.value = withComments(document.createNode(pair.value.toJS(document)), commentsIn(pair.value))

  if (rest.length > 0) {
    const inner = (pair.value = isMap(pair.value) ? pair.value : mapInPlaceOf(pair.value))
    assign(document, inner, rest, value, key)
    if (inner.items.length === 0) remove(map, pair)
  } else if (value === null) remove(map, pair)
  else pair.value = Array.isArray(value) ? listInPlaceOf(pair.value, value) : scalarInPlaceOf(pair.value, value)
}

/** A key with a comment stays, with no value, which means the same as being absent. */
function remove(map: YAMLMap, pair: Pair): void {
  const comments = commentsIn(pair.value)
  if (comments.length + commentsIn(pair.key).length === 0) map.items.splice(map.items.indexOf(pair), 1)
  else pair.value = Object.assign(new Scalar(null), { comment: comments.join('\n') || undefined })
}

const mapInPlaceOf = (old: unknown): YAMLMap => withComments(new YAMLMap(), commentsIn(old))

function scalarInPlaceOf(old: unknown, value: string | number | boolean): Scalar {
  const scalar = isScalar(old) ? old : withComments(new Scalar(value), commentsIn(old))
  // Without quotes, the library writes some texts of several lines in a form that it cannot read back.
  if (String(value).includes('\n') && scalar.type !== Scalar.BLOCK_LITERAL) scalar.type = Scalar.QUOTE_DOUBLE
  return Object.assign(scalar, { value, minFractionDigits: undefined, format: undefined })
}

/** An item that stays keeps its comment, and a reworded one takes that of the item which it replaces. */
function listInPlaceOf(old: unknown, values: string[]): YAMLSeq {
  const list = isSeq(old) ? old : withComments(new YAMLSeq(), commentsIn(old))
  const spare = [...list.items]
  const take = (value: string): unknown => {
    const index = spare.findIndex((item) => isScalar(item) && String(item.value) === value)
    return index < 0 ? undefined : spare.splice(index, 1)[0]
  }
  list.items = values
    .map((value) => ({ value, kept: take(value) }))
    .map(({ value, kept }) => kept ?? scalarInPlaceOf(spare.shift(), value))
  list.comment = [...spare.flatMap(commentsIn), ...(list.comment ? [list.comment] : [])].join('\n') || undefined
  return list
}

function commentsIn(root: unknown): string[] {
  const comments: string[] = []
  if (isNode(root))
    visit(root, { Node: (_key, node) => void comments.push(node.commentBefore ?? '', node.comment ?? '') })
  return comments.filter(Boolean)
}

const withComments = <Some extends Node>(node: Some, comments: string[]): Some =>
  Object.assign(node, { commentBefore: comments.join('\n') || undefined })

export function indentationOf(text: string): { indent: number; indentSeq: boolean } {
  const indent = /^( +)[^\s#-]/m.exec(text)?.[1]?.length ?? 2
  return { indent, indentSeq: !/^( *)[^\s#-].*:\n\1- /m.test(text) }
}

/** The library evens out the spaces in brackets and around comments. Lines that differ in that alone are put back. */
export function withSpacingOf(original: string, written: string): string {
  const essence = (line: string): string =>
    /^\s*#/.test(line) ? line.trim() : line.replace(/(?<=\S)\s+/g, '').trimEnd()
  const spellings = new Map<string, string[]>()
  for (const line of original.split('\n').reverse()) {
    const known = spellings.get(essence(line))
    if (known) known.push(line)
    else spellings.set(essence(line), [line])
  }
  const restored = written.replace(/.+/g, (line) => spellings.get(essence(line))?.pop() ?? line)
  if (restored === written) return written
  const document = parsed(restored)
  return document.errors.length === 0 && isDeepStrictEqual(document.toJS(), dataIn(written)) ? restored : written
}

/** Anchors and merge keys tie values together, so that one edit could change another setting, or none. */
function refuseSideEffects(before: unknown, after: unknown, assignments: Assignment[]): void {
  const wanted = new Map(leavesOf(before))
  for (const { path, value } of assignments) {
    const key = path.join('.').toLowerCase()
    if (value === null) wanted.delete(key)
    else wanted.set(key, asText(value))
  }
  const got = new Map(leavesOf(after))
  const tied = [...wanted.keys(), ...got.keys()].find((key) => wanted.get(key) !== got.get(key))
  if (tied) throw new Error(`${tied} shares its value through a YAML anchor`)
}

/** YAML reads the command `true` as a boolean, and it is still the command that was asked for. */
const asText = (value: unknown): string => String(value)

function leavesOf(value: unknown, path: string[] = []): [string, string][] {
  if (typeof value !== 'object' || Array.isArray(value)) return [[path.join('.').toLowerCase(), asText(value)]]
  return Object.entries(value ?? {}).flatMap(([key, inner]) => leavesOf(inner, [...path, key]))
}
