// A dev server runs a change's unreviewed code, and goes on while the change rests.
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { devServerOf } from '../../contract/works'
import { writeText } from '../store/files'
import type { Places } from '../store/places'
import type { HostLink } from './host/link'

// A file of its own, since a change that is running would write over its record.
const markOf = (places: Places, change: string): string => join(places.store, 'served', change)

export const markServed = (places: Places, change: string): void => writeText(markOf(places, change), '')

export async function isServed(host: HostLink, change: string): Promise<boolean> {
  return ((await host.callIfThere('list', {})) ?? []).some(({ work }) => work === devServerOf(change))
}

export const wasServed = (places: Places, change: string): boolean => existsSync(markOf(places, change))

/** Takes the mark away, unless the server still runs. */
export async function forgetServed(places: Places, host: HostLink, change: string): Promise<void> {
  if (!(await isServed(host, change))) rmSync(markOf(places, change), { force: true })
}
