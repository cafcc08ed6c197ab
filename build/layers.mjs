// The order of the engine's parts and of the window's, which ESLint holds: each may import only from those listed before it.
import { readdirSync } from 'node:fs'
import { dirname, extname, join } from 'node:path'

const ENGINE = [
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
  // A run is put together from the pipeline and what extends it.
  'pipeline/load-extensions.ts',
  'pipeline/open-change.ts',
  // A tracked change merges only if its issue agrees.
  'pulls/merge-reviewed.ts',
  'api',
  'desktop',
  'cli',
]

const WINDOW = [
  'public',
  'kit',
  'engine',
  'places',
  'commands',
  'trust',
  'cards',
  'findings',
  'plan-review',
  'deliver',
  'rulesets',
  'memory',
  'ties',
  'terminals',
  'settings',
  'insights',
  'reports',
  'preview',
  'stages',
  'issues',
  'diff',
  'rounds',
  'reviews',
  'begin',
  'change',
  'page',
  'queue',
  'archive',
  'board',
  'shell',
]

const entriesOf = (folder) => readdirSync(folder).map((name) => join(folder, name))

function zonesIn(top, names) {
  const root = join(import.meta.dirname, '..', top)
  const layers = names.map((name) => join(root, name))
  const unplaced = entriesOf(root).find((path) => !extname(path) && !layers.includes(path))
  if (unplaced) throw new Error(`Give ${unplaced} its place in build/layers.mjs.`)

  // A folder, less those of its files that have a place of their own.
  const pathsOf = (layer) =>
    layers.some((other) => dirname(other) === layer)
      ? entriesOf(layer).filter((path) => !layers.includes(path))
      : [layer]
  return layers.slice(0, -1).map((layer, place) => ({
    target: pathsOf(layer),
    from: layers.slice(place + 1).flatMap(pathsOf),
    message: 'Imports point one way: see build/layers.mjs.',
  }))
}

export const layerZones = [...zonesIn('main', ENGINE), ...zonesIn('renderer', WINDOW)]
