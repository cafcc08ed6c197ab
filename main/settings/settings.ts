import { isAbsolute, join, posix } from 'node:path'
import { z } from 'zod'
import { readYaml } from '../changes/yaml-file'

export const PROJECT_FOLDER = 'fab/project'
export const SETTINGS_FILE = `${PROJECT_FOLDER}/config.yaml`

// YAML reads the command `true` as a boolean, and a model such as `5` as a number.
const Text = z.union([z.string(), z.number(), z.boolean()], 'expected text; put quotes around it').transform(String)
const TextList = z.preprocess((value) => (typeof value === 'object' ? value : [value]), z.array(Text)).default([])

const InsidePath = z
  .string()
  .transform((path) => posix.normalize(path).replace(/\/$/, ''))
  .refine((path) => !isAbsolute(path) && !/^(\.|\.\.|\.git)(\/|$)/.test(path), 'expected a path inside the repository')

// These end up in a shell command, and are not among the commands that the person is shown for trust.
const PlainName = Text.pipe(
  z.string().regex(/^\w[\w.:/@[\]-]*$/, 'expected a plain name, with no spaces or shell characters'),
)

const Profile = z.object({ provider: Text.optional(), model: PlainName.optional(), effort: PlainName.optional() })
const Profiles = z.record(z.string(), Profile)
const Minutes = z
  .number()
  .positive()
  .max(24 * 60)

const Settings = z.object({
  project: z.object({ linear_workspace: Text.optional() }).prefault({}),
  source_paths: TextList,
  test_paths: TextList,
  true_impact_exclude: TextList,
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
        headless_command: Text.optional(),
        dispatch_command: Text.optional(),
        profiles: Profiles.default({}),
      }),
    )
    .default({}),
  // Strict, because a misspelt `verify` would otherwise mean that no test is ever run.
  slipway: z
    .strictObject({
      setup: TextList,
      copy: TextList.pipe(z.array(InsidePath)),
      verify: TextList,
      commit_records: z.boolean().default(true),
      job_minutes: Minutes.default(120),
      command_minutes: Minutes.default(30),
    })
    .prefault({}),
})
export type Settings = z.infer<typeof Settings>

export const DEFAULT_SETTINGS = Settings.parse({})

/** In fab-kit's settings, null and the empty string mean that a key is not set. */
function withoutUnset(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  const entries = Object.entries(value).filter(([, member]) => member !== null && member !== '')
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutUnset(member)]))
}

/** `root` is the main checkout. A worktree's copy is never read, since a worker can edit it. */
export function readSettings(root: string): Settings {
  return readYaml(join(root, SETTINGS_FILE), z.preprocess(withoutUnset, Settings))?.data ?? DEFAULT_SETTINGS
}

export function commandOf(settings: Settings, provider: string): string | undefined {
  const entry = settings.providers[provider]
  return entry?.headless_command ?? entry?.dispatch_command
}
