// fab-kit's layers, strongest first: the environment, the user's file, the project's file.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { parse } from 'yaml'
import { z } from 'zod'
import { messageOf } from '../../contract/errors'
import type { Scope } from '../../contract/settings'
import { readYaml } from '../store/yaml-file'
import { nearestNames } from '../system/nearest-names'

type Tree = Record<string, unknown>

export interface Layer {
  /** As a person would name it. */
  origin: string
  values: Tree
}

/** What belongs to the person and their machine. Everything else is the project's alone. */
const PERSONAL_KEYS = [
  ...['agent.session', 'agent.workers', 'agent.profiles', 'agent.tiers', 'providers', 'dispatch.mode'],
  ...[
    'launcher',
    'approve_plan',
    'review_plan',
    'watch',
    'watch_seconds',
    'editor',
    'max_workers',
    'budgets',
    'models',
    'rounds',
    'stall_minutes',
    'retry_seconds',
    'notifications',
  ].map((key) => `slipway.${key}`),
]

export const isTree = (value: unknown): value is Tree =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const USER_FILE = '~/.fab-kit/config.yaml'
export const userFileIn = (env: NodeJS.ProcessEnv): string => join(env.HOME ?? homedir(), '.fab-kit', 'config.yaml')

/** The files in which a key counts. */
export function scopesOf(key: string): Scope[] {
  if (key === 'slipway.editor') return ['user']
  return PERSONAL_KEYS.some((each) => `${key}.`.startsWith(`${each}.`)) ? ['project', 'user'] : ['project']
}

export const valueIn = (tree: unknown, path: string[]): unknown =>
  path.reduce((at, part) => (isTree(at) ? at[part] : undefined), tree)
export const valueAt = (tree: unknown, key: string): unknown => valueIn(tree, key.split('.'))

export const treeAt = (path: string[], value: unknown): Tree =>
  path.reduceRight<unknown>((inner, part) => ({ [part]: inner }), value) as Tree
const treeOf = (key: string, value: unknown): Tree => treeAt(key.split('.'), value)

/** Maps merge by key, and anything else replaces. Null, the empty string and the empty list mean "not set". */
export function merged(weaker: Tree, stronger: Tree): Tree {
  const entries = Object.entries(stronger).flatMap(([key, value]): [string, unknown][] => {
    if (value === null || value === undefined || value === '' || (Array.isArray(value) && value.length === 0)) return []
    return [[key, isTree(value) ? merged(isTree(weaker[key]) ? weaker[key] : {}, value) : value]]
  })
  return { ...weaker, ...Object.fromEntries(entries) }
}

/** Every key of the schema is in lower case. A provider's name is the person's own, and stays as it is. */
function withLowerCaseKeys(tree: Tree, path: string[] = []): Tree {
  const holdsNames = path.join('.') === 'providers'
  const spellings = new Map<string, string>()
  const entries = Object.entries(tree).map(([typed, value]): [string, unknown] => {
    const key = holdsNames ? typed : typed.toLowerCase()
    const twin = spellings.get(key)
    if (twin) throw new Error(`${[...path, key].join('.')} is there twice, as "${twin}" and as "${typed}"`)
    spellings.set(key, typed)
    return [key, isTree(value) ? withLowerCaseKeys(value, [...path, key]) : value]
  })
  return Object.fromEntries(entries)
}

const withNearestKeys: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== 'unrecognized_keys' || !(issue.inst instanceof z.ZodObject)) return undefined
  const known = Object.keys(issue.inst.shape)
  const keys = issue.keys.map((key) => {
    const meant = nearestNames(key, known).join(' or ')
    return meant ? `"${key}" (did you mean ${meant}?)` : `"${key}"`
  })
  return `Unrecognized key${keys.length > 1 ? 's' : ''}: ${keys.join(', ')}`
}

/** What one file must hold. `pick` takes the keys that count in it. */
export function fileSchema(schema: z.ZodObject, pick = (tree: Tree): Tree => merged({}, tree)): z.ZodType<Tree> {
  const known = (tree: Tree): Tree =>
    Object.fromEntries(Object.entries(tree).filter(([key]) => Object.hasOwn(schema.shape, key.toLowerCase())))
  const picked = z.record(z.string(), z.unknown()).transform((tree) => pick(withLowerCaseKeys(known(tree))))
  return picked.superRefine((tree, context) =>
    schema
      .safeParse(tree, { error: withNearestKeys })
      .error?.issues.forEach(({ path, message }) => context.addIssue({ code: 'custom', path, message })),
  )
}

const personal = (tree: Tree): Tree =>
  PERSONAL_KEYS.reduce((kept, key) => merged(kept, treeOf(key, valueAt(tree, key))), {})

// Settings are read at every step, and to build these takes longer than to read them.
const fileSchemas = new Map<z.ZodObject, Record<Scope, z.ZodType<Tree>>>()

/** `schema` is applied to each file by itself, so that a mistake is reported in the file that has it. */
export function readLayers(root: string, projectFile: string, env: NodeJS.ProcessEnv, schema: z.ZodObject): Layer[] {
  const schemas = fileSchemas.get(schema) ?? { user: fileSchema(schema, personal), project: fileSchema(schema) }
  fileSchemas.set(schema, schemas)
  return [
    ...PERSONAL_KEYS.flatMap((key) => fromEnvironment(key, env, schema)),
    { origin: USER_FILE, values: readYaml(userFileIn(env), schemas.user) ?? {} },
    { origin: projectFile, values: readYaml(join(root, projectFile), schemas.project) ?? {} },
  ]
}

function fromEnvironment(key: string, env: NodeJS.ProcessEnv, schema: z.ZodType): Layer[] {
  const name = `FAB_${key.toUpperCase().replaceAll('.', '_')}`
  const text = env[name]
  if (!text) return []
  try {
    const values = merged({}, withLowerCaseKeys(treeOf(key, parse(text))))
    schema.parse(values, { error: withNearestKeys })
    return [{ origin: name, values }]
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause)
    throw new Error(`The variable ${name} cannot be read: ${reason}\nCorrect it, or unset it.`, { cause })
  }
}
