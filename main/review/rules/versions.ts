import { join } from 'node:path'
import { z } from 'zod'
import { TIERS } from '../../../contract/rules'
import { digestOf, listFolder, subfolders } from '../../store/files'
import { slipwayHome } from '../../store/home'
import { withLock } from '../../store/lock'
import { RecordFile } from '../../store/record-file'
import defaultDocument from './default-ruleset.md?raw'

/** One version of a ruleset. It is written once, and never changed or deleted. */
const VersionRecord = z.object({
  version: z.literal(1),
  name: z.string(),
  number: z.int(),
  at: z.string().nullable(),
  /** What set it apart from the one before, in words. */
  change: z.string(),
  tier: z.enum(TIERS),
  removed: z.boolean(),
  /** The codes of the rules that are switched off. */
  disabled: z.array(z.string()),
  document: z.string(),
})
export type Version = z.infer<typeof VersionRecord>
export type Edit = Omit<Version, 'version' | 'number' | 'at'>

/** Not stored, so that it improves with Slipway for everyone who has not edited it. */
export const BUILT_IN: Version = {
  version: 1,
  name: 'default',
  number: 1,
  at: null,
  change: 'Comes with Slipway',
  tier: 'global',
  removed: false,
  disabled: [],
  // A checkout on Windows may have given the file other line ends.
  document: defaultDocument.replaceAll('\r\n', '\n'),
}

/** A name is text, and may hold anything that a path may not. Letter case does not tell two names apart. */
const keyOf = (name: string): string => digestOf(name.trim().normalize().toLowerCase()).slice(0, 24)

const BUILT_IN_KEY = keyOf(BUILT_IN.name)

/** Every version of every ruleset of this user, whatever the repository. */
export class Versions {
  private readonly folder: string

  constructor(env: NodeJS.ProcessEnv) {
    this.folder = join(slipwayHome(env), 'rulesets')
  }

  /** The latest version of each ruleset, removed ones too. */
  allLatest(): Version[] {
    return [...new Set([BUILT_IN_KEY, ...subfolders(this.folder)])].flatMap((key) => this.latestOf(key) ?? [])
  }

  latest(name: string): Version | null {
    return this.latestOf(keyOf(name))
  }

  /** The newest first. */
  history(name: string): Version[] {
    const key = keyOf(name)
    return this.numbers(key).flatMap((number) => this.read(key, number) ?? [])
  }

  /** Adds the version that `edit` makes of the latest, unless it gives null. The app and the CLI may both be editing. */
  async add(name: string, edit: (latest: Version | null) => Edit | null): Promise<void> {
    await withLock(this.folder, () => {
      const latest = this.latest(name)
      const next = edit(latest)
      if (!next) return
      const number = (latest?.number ?? 0) + 1
      const record: Version = { ...next, version: 1, number, at: new Date().toISOString() }
      RecordFile.create(join(this.folder, keyOf(name), `${number}.json`), record)
    })
  }

  private latestOf(key: string): Version | null {
    const [number] = this.numbers(key)
    return number ? this.read(key, number) : null
  }

  private numbers(key: string): number[] {
    const stored = listFolder(join(this.folder, key)).flatMap(({ name }) => /^\d+(?=\.json$)/.exec(name) ?? [])
    return [...stored.map(Number), ...(key === BUILT_IN_KEY ? [1] : [])].sort((a, b) => b - a)
  }

  private read(key: string, number: number): Version | null {
    if (key === BUILT_IN_KEY && number === 1) return BUILT_IN
    return RecordFile.open(join(this.folder, key, `${number}.json`), VersionRecord)?.data ?? null
  }
}
