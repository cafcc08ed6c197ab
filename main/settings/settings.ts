import { isAbsolute, posix } from 'node:path'
import { z } from 'zod'
import { PROFILES } from '../../contract/deep-words'
import { LIMITS } from '../../contract/limits'
import { byStage } from '../../contract/stages'
import { parseYaml } from '../store/yaml-file'
import { fileSchema, type Layer, merged, readLayers, treeAt, valueAt, valueIn } from './layers'
import { PlainName, Text } from './plain-text'
import { onlyMaps } from './stage-hooks'
import { RoundsSettings } from './tiers'

export { PlainName }

export const PROJECT_FOLDER = 'fab/project'
export const SETTINGS_FILE = `${PROJECT_FOLDER}/config.yaml`

const listOf = (item: z.ZodType<string>): z.ZodDefault<z.ZodType<string[]>> =>
  z.preprocess((value) => (typeof value === 'object' ? value : [value]), z.array(item)).default([])
const TextList = listOf(Text)
// YAML reads a sentence with a colon in it as a map.
const RuleList = listOf(z.unknown().transform((rule) => (typeof rule === 'string' ? rule : JSON.stringify(rule))))

// To a shell, a no-break space is part of the program's name. Further on, one may be meant.
const Command = Text.refine((command) => !/^[^\s"']*\u00A0/.test(command), 'a no-break space follows the program')

export const BUBBLEWRAP = 'bubblewrap'
const Launcher = Command.transform((command) => (command.toLowerCase() === BUBBLEWRAP ? BUBBLEWRAP : command))

const InsidePath = z
  .string()
  .transform((path) => posix.normalize(path).replace(/\/$/, ''))
  .refine((path) => !isAbsolute(path) && !/^(\.|\.\.|\.git)(\/|$)/.test(path), 'expected a path inside the repository')

const Profile = z.object({ provider: Text.optional(), model: PlainName.optional(), effort: PlainName.optional() })
const Profiles = z.record(z.string(), Profile)
const Minutes = z
  .number()
  .positive()
  .max(24 * 60)

const On = z.boolean().default(true)

const Budget = z
  .strictObject({ minutes: z.number().positive(), tokens: z.number().positive(), usd: z.number().positive() })
  .partial()
export type Budget = z.infer<typeof Budget>

const StatedModel = z
  .strictObject({
    window: z.int().min(LIMITS.leastWindowTokens, `expected at least ${LIMITS.leastWindowTokens} tokens`),
    profile: z.string().toLowerCase().pipe(z.enum(PROFILES)),
    usd_per_million_tokens: z.number().nonnegative(),
  })
  .partial()
export type StatedModel = z.infer<typeof StatedModel>

const Hooks = z.object({ pre: Command, post: Command }).partial().optional()
const StageHooks = z.preprocess(onlyMaps, z.object(byStage(() => Hooks)))

export const Settings = z.object({
  dispatch: z
    .object({
      mode: z
        .string()
        .toLowerCase()
        .pipe(z.enum(['native', 'headless', 'pane']))
        .default('native'),
    })
    .prefault({}),
  project: z.object({ linear_workspace: Text.optional() }).prefault({}),
  source_paths: TextList,
  test_paths: TextList,
  true_impact_exclude: TextList,
  checklist: z.object({ extra_categories: TextList }).prefault({}),
  code_quality: z
    .object({ principles: RuleList, anti_patterns: RuleList, test_strategy: Text.optional() })
    .prefault({}),
  stage_hooks: StageHooks.default({}),
  agent: z
    .object({
      session: Text.optional(),
      workers: Text.optional(),
      profiles: Profiles.optional(),
      tiers: Profiles.optional(),
    })
    .prefault({}),
  providers: z
    .record(
      z.string(),
      z.object({
        headless_command: Command.optional(),
        dispatch_command: Command.optional(),
        interactive_command: Command.optional(),
        session_command: Command.optional(),
        profiles: Profiles.default({}),
      }),
    )
    .default({}),
  // Strict, because a misspelt `verify` would otherwise mean that no test is ever run.
  slipway: z
    .strictObject({
      setup: listOf(Command),
      copy: TextList.pipe(z.array(InsidePath)),
      verify: listOf(Command),
      dev: Command.optional(),
      commit_records: z.boolean().default(true),
      approve_plan: z.boolean().default(false),
      review_plan: z.boolean().default(false),
      deep_review: z.boolean().default(false),
      deep_paths: listOf(Text.refine((pattern) => pattern.trim() !== '', 'expected a pattern, such as src/auth/')),
      watch: On,
      watch_seconds: z.number().positive().max(3600).default(60),
      /** Read from the person's own layers only. */
      editor: z.string().optional(),
      launcher: Launcher.optional(),
      max_workers: z.int('expected a whole number above 0').positive().default(4),
      budgets: z
        .strictObject({
          job: Budget.extend({ minutes: Minutes.default(120) }).prefault({}),
          change: Budget.prefault({}),
          day: Budget.prefault({}),
        })
        .prefault({}),
      /** By the model's name in lower case, or the provider's where no model is named. */
      models: z.record(z.string(), StatedModel).default({}),
      /** An entry replaces a weaker layer's whole, so routes are read from the layers and not from here. */
      rounds: RoundsSettings.optional(),
      stall_minutes: Minutes.default(10),
      retry_seconds: z.number().positive().max(3600).default(30),
      command_minutes: Minutes.default(30),
      copilot_minutes: Minutes.default(10),
      review_bots: TextList,
      reproducers: On,
      reproducer_minutes: Minutes.default(3),
      notifications: z.strictObject({ questions: On, reviews: On, pull_requests: On, errors: On }).prefault({}),
    })
    .prefault({}),
})
export type Settings = z.infer<typeof Settings> & { layers: Layer[] }

export const DEFAULT_SETTINGS: Settings = { ...Settings.parse({}), layers: [] }

/** The project's file is the main checkout's. A worktree's copy is never read, since a worker can edit it. */
export function readSettings({ root, env }: { root: string; env: NodeJS.ProcessEnv }): Settings {
  const layers = readLayers(root, SETTINGS_FILE, env, Settings)
  return { ...Settings.parse(layers.reduceRight((weaker, { values }) => merged(weaker, values), {})), layers }
}

/** For cards and polls. Settings that cannot be read are reported once, for the repository, and cost neither. */
export function readableSettings(place: { root: string; env: NodeJS.ProcessEnv }): Settings | null {
  try {
    return readSettings(place)
  } catch {
    return null
  }
}

/** Throws what reading this text as the project's file would. */
export const checkSettingsText = (text: string): void => void parseYaml(SETTINGS_FILE, text, fileSchema(Settings))

/** One value as it would be read from a file. Throws the schema's objection, as a sentence. */
export function parseSetting(path: string[], value: unknown): unknown {
  const { data, error } = Settings.safeParse(treeAt(path, value))
  const problem = error?.issues[0]?.message
  if (problem) throw new Error(`${problem.charAt(0).toUpperCase()}${problem.slice(1)}.`)
  return valueIn(data, path)
}

export const originOf = ({ layers }: Settings, key: string): string =>
  layers.find(({ values }) => valueAt(values, key) !== undefined)?.origin ?? SETTINGS_FILE

export function commandOf(
  settings: Settings,
  provider: string,
  mode: 'headless' | 'interactive' = 'headless',
): string | undefined {
  const entry = settings.providers[provider]
  return mode === 'headless'
    ? (entry?.headless_command ?? entry?.dispatch_command)
    : (entry?.interactive_command ?? entry?.session_command)
}
