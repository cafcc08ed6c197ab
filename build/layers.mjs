// The order of the engine's parts, which ESLint holds: each may import only from those listed before it.
import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'

const LAYERS = [
  'system',
  'store',
  'web',
  'git',
  'settings',
  'changes',
  'overlaps',
  'github',
  // Which remote is the base, where there are several, is for GitHub to say.
  'git/remote.ts',
  'git/history.ts',
  'workers',
  'host',
  'privacy',
  'demo',
  'review',
  'memory',
  'pulls',
  'diff',
  'adopt',
  'archive',
  'begin',
  'pipeline',
  'preview',
  'init',
  'eval',
  'rounds',
  'plans',
  // A tracked change merges only if its issue agrees.
  'pulls/merge-reviewed.ts',
  'api',
  'desktop',
  'cli',
].map((layer) => join(import.meta.dirname, '../main', layer))

const entriesOf = (folder) => readdirSync(folder).map((name) => join(folder, name))

/** A folder, less those of its files that have a place of their own. */
const pathsOf = (layer) =>
  LAYERS.some((other) => dirname(other) === layer) ? entriesOf(layer).filter((path) => !LAYERS.includes(path)) : [layer]

const unplaced = entriesOf(dirname(LAYERS[0])).find((path) => !path.endsWith('.json') && !LAYERS.includes(path))
if (unplaced) throw new Error(`Give ${unplaced} its place in build/layers.mjs.`)

export const layerZones = LAYERS.slice(0, -1).map((layer, place) => ({
  target: pathsOf(layer),
  from: LAYERS.slice(place + 1).flatMap(pathsOf),
  message: 'Imports point one way: see build/layers.mjs.',
}))
