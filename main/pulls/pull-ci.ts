// Whether a pull request can expect checks, going by the files that set them up.
import { z } from 'zod'
import { LIMITS } from '../../contract/limits'
import type { Git } from '../git/git'
import { fileAt } from '../git/trees'
import { parseYaml } from '../store/yaml-file'

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/
const OTHER_SERVICES = [
  '.circleci/config.yml',
  '.buildkite/pipeline.yml',
  '.travis.yml',
  'azure-pipelines.yml',
  'Jenkinsfile',
]

const namesIn = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : typeof value === 'object' && value ? Object.keys(value) : [value]

function triggersIn(workflow: string): { push?: unknown } | null | undefined {
  try {
    return parseYaml('The workflow', workflow, z.object({ on: z.custom<{ push?: unknown } | null>() })).data.on
  } catch {
    return null
  }
}

/** A workflow for pushes to any branch reports on a pull request's head too. GitHub runs none that it cannot read. */
export function runsOnPulls(workflow: string): boolean {
  const on = triggersIn(workflow)
  const events = namesIn(on)
  if (events.includes('pull_request') || events.includes('pull_request_target')) return true
  return events.includes('push') && !namesIn(on?.push).some((filter) => filter === 'branches' || filter === 'tags')
}

/** The first such file in any of these commits, or null. */
export async function pullCiIn(git: Git, commits: string[]): Promise<string | null> {
  for (const commit of commits) {
    const listing = await git.text([
      'ls-tree',
      '-z',
      '--name-only',
      commit,
      '--',
      '.github/workflows/',
      ...OTHER_SERVICES,
    ])
    for (const path of listing.split('\0')) {
      if (OTHER_SERVICES.includes(path)) return path
      if (WORKFLOW.test(path) && runsOnPulls((await fileAt(git, commit, path, LIMITS.documentBytes)) ?? '')) return path
    }
  }
  return null
}
