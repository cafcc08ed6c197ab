// Whether a change gets a deep review.
import { z } from 'zod'
import type { Settings } from '../settings/settings'
import type { Places } from '../store/places'
import { SideRecord } from '../store/side-record'

const requests = new SideRecord('deep-requests', z.object({ version: z.literal(1), asked: z.boolean() }))

export const askForDeep = (places: Places, name: string, asked: boolean): void =>
  requests.write(places, name, { version: 1, asked })

export const isDeepAsked = (places: Places, name: string): boolean => requests.read(places, name)?.asked ?? false

/** Null for a standard review. `changed` holds both names of a file that was renamed. */
export async function whyDeep(
  places: Places,
  name: string,
  { slipway }: Settings,
  changed: { path: string }[],
): Promise<string | null> {
  if (isDeepAsked(places, name)) return 'You asked for it.'
  if (slipway.deep_review) return 'slipway.deep_review is on.'
  const path = slipway.deep_paths.length > 0 && (await firstMatch(slipway.deep_paths, changed))
  return path ? `It touches ${path}, which is among slipway.deep_paths.` : null
}

/**
 * The last pattern that fits a path decides. One that misses costs a deep review unnoticed, so letter case, the kind of
 * slash and a folder's last one do not matter, and `app/[id]` also means the folder of that very name.
 */
export async function firstMatch(patterns: string[], changed: { path: string }[]): Promise<string | undefined> {
  const { matchesGlob } = await import('../system/globs')
  const tests = patterns.map((pattern) => {
    const text = pattern.trim().toLowerCase().replaceAll('\\', '/')
    const glob = text.replace(/^!/, '')
    const forms = glob.endsWith('/') ? [glob] : [glob, `${glob}/`]
    return { asks: glob === text, globs: forms.flatMap((form) => [form, form.replace(/[[\]]/g, '\\$&')]) }
  })
  const asksFor = (path: string): boolean | undefined =>
    tests.findLast(({ globs }) => globs.some((glob) => matchesGlob(glob, path)))?.asks
  return changed.find(({ path }) => asksFor(path.toLowerCase()))?.path
}
